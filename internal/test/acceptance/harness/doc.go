// Package harness drives tofu or terraform in tests. A [Workspace] is a
// working directory with a sandbox behind it; its commands return the CLI's
// diagnostics and planned actions as data.
package harness
