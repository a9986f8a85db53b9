// Package provider is the Terraform side of the runtime: schemas, attributes,
// diagnostics and migrations. What a write does is decided in package rules.
//
// Each request turns attributes into specs through the type's [form], asks a
// lifecycle.Instance, and turns the answer back. Whatever it has to say is a
// finding until diagnostics.go prints it.
package provider
