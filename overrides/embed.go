// Package overrides holds the files that people write about the kinds, so that
// cozygen works outside a checkout.
package overrides

import "embed"

// FS holds this folder. The loader picks the YAML files, with either extension.
//
//go:embed * objects/*
var FS embed.FS
