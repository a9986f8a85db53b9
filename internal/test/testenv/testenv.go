// Package testenv gives tests what lives outside their package: the checkout,
// the reference data beside it, and external programs.
//
// A test that cannot have what it asks for is skipped, except when CI=true:
// there it fails, so that a green run means that everything ran. Each such skip
// is also a line in the file that COZYSTACK_TEST_SKIPPED names, if any.
package testenv

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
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
// in ../shared. rel is written with slashes. Upstream's schemas, below cozystack/,
// may also come from `go run ./internal/dev/upstream`.
func Shared(tb testing.TB, rel string) string {
	tb.Helper()
	// .ci/run runs the tests of this list once more, without the data.
	if list := os.Getenv("COZYSTACK_TEST_SHARED_READERS"); list != "" {
		if err := appendLine(list, tb.Name()); err != nil {
			tb.Fatal(err)
		}
	}
	path := filepath.Join(Root(tb), "..", "shared", filepath.FromSlash(rel))
	_, err := os.Stat(path)
	if below, ok := strings.CutPrefix(rel, "cozystack/"); ok && err != nil {
		path = filepath.Join(tools.UpstreamSchemas(Root(tb)), filepath.FromSlash(below))
		_, err = os.Stat(path)
	}
	if err != nil {
		unavailable(tb, "../shared/"+rel, err)
	}
	return path
}

// Program returns the absolute path of an external program. It comes from
// PATH, else from the checkout's .tools folder, where it is installed if need be.
// Under -short the test is skipped.
func Program(tb testing.TB, name string) string {
	tb.Helper()
	if testing.Short() {
		tb.Skip("runs " + name)
	}
	path, err := tools.NewFinder(Root(tb)).Find(tb.Context(), name)
	if err != nil {
		unavailable(tb, name, err)
	}
	return path
}

func unavailable(tb testing.TB, what string, err error) {
	tb.Helper()
	if os.Getenv("CI") == "true" {
		tb.Fatalf("required when CI=true: %v", err)
		return
	}
	if list := os.Getenv("COZYSTACK_TEST_SKIPPED"); list != "" {
		if err := appendLine(list, "- `"+tb.Name()+"` needs `"+what+"`"); err != nil {
			tb.Fatal(err)
		}
	}
	tb.Skipf("needs %s: %v", what, err)
}

func appendLine(path, line string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(file, line)
	return errors.Join(err, file.Close())
}
