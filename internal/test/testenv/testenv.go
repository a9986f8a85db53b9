// Package testenv gives tests what lives outside their package: the checkout,
// the reference data beside it, and external programs.
//
// A test that cannot have what it asks for is skipped, except when CI=true:
// there it fails, so that a green run means that everything ran.
package testenv

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/dev/tools"
)

// Root returns the absolute path of the checkout.
func Root(tb testing.TB) string {
	tb.Helper()
	root, err := tools.Checkout()
	if err != nil {
		tb.Fatal(err)
	}
	return root
}

// Shared returns the absolute path of a file or folder of the reference data
// in ../shared. rel is written with slashes.
func Shared(tb testing.TB, rel string) string {
	tb.Helper()
	path := filepath.Join(Root(tb), "..", "shared", filepath.FromSlash(rel))
	if _, err := os.Stat(path); err != nil {
		unavailable(tb, err)
	}
	return path
}

// Program returns the absolute path of an external program. It comes from
// PATH, else from the checkout's .tools folder, where it is installed if need be.
func Program(tb testing.TB, name string) string {
	tb.Helper()
	path, err := tools.NewFinder(Root(tb)).Find(tb.Context(), name)
	if err != nil {
		unavailable(tb, err)
	}
	return path
}

func unavailable(tb testing.TB, err error) {
	tb.Helper()
	if os.Getenv("CI") == "true" {
		tb.Fatalf("required when CI=true: %v", err)
	} else {
		tb.Skip(err)
	}
}
