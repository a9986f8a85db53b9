// Package tools finds the external programs that tests and make targets run,
// so that a contributor needs only Go and make.
//
// A program comes from PATH, unless that one is too old, else from the
// checkout's .tools folder. It is installed there on first use, at a pinned
// version: from conda-forge through micromamba, else from its makers' release,
// with the checksum verified.
//
// The folders below this one are the small programs behind the Makefile.
package tools
