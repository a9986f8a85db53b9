// Package schemas holds the ledger, which cozygen writes and package ledger reads.
package schemas

import "embed"

// FS holds the ledger's files at its root.
//
//go:embed *.yaml
var FS embed.FS
