// Package tools finds the external programs that tests and make targets run,
// so that a contributor needs only Go and make.
//
// A program comes from PATH, else from the checkout's .tools folder. One that
// is in neither is installed there at a pinned version: from conda-forge through
// micromamba, else from its makers' release, with the checksum verified.
//
// The folders below this one are the small programs behind the Makefile.
package tools
