package testenv

import (
	"cmp"
	"os"
	"slices"
	"sync"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/schemas"
)

// Baseline is the release that tests run on by default. It is fixed, so that
// folding in a newer release changes no expectation.
const Baseline = "v1.6.2"

var recorded = sync.OnceValues(func() (*ledger.Ledger, error) { return ledger.Load(schemas.FS) })

// Ledger returns the built-in ledger, which all tests share and none may change.
func Ledger(tb testing.TB) *ledger.Ledger {
	tb.Helper()
	l, err := recorded()
	if err != nil {
		tb.Fatal(err)
	}
	return l
}

// Release returns the release for a test that is about none in particular:
// the one that COZYSTACK_TEST_RELEASE names, or else [Baseline].
func Release(tb testing.TB) string {
	tb.Helper()
	return Current(tb, cmp.Or(os.Getenv("COZYSTACK_TEST_RELEASE"), Baseline))
}

// Current returns the name under which the ledger has a release now. A
// reconstruction such as v1.7 gives way to the real release, with no edit to a test.
func Current(tb testing.TB, release string) string {
	tb.Helper()
	return Ledger(tb).Current(release)
}

// OnRelease reports whether [Release] is one of these, for an expectation that differs between releases.
func OnRelease(tb testing.TB, releases ...string) bool {
	tb.Helper()
	return slices.ContainsFunc(releases, func(release string) bool { return Ledger(tb).Current(release) == Release(tb) })
}
