package testenv

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// recorder notes how a test would have ended.
type recorder struct {
	testing.TB
	outcome string
}

func (r *recorder) Skip(...any)           { r.outcome = "skipped" }
func (r *recorder) Skipf(string, ...any)  { r.outcome = "skipped" }
func (r *recorder) Fatalf(string, ...any) { r.outcome = "failed" }

func TestMissingThingsFailOnlyInCI(t *testing.T) {
	list := filepath.Join(t.TempDir(), "skipped")
	t.Setenv("COZYSTACK_TEST_SKIPPED", list)
	for ci, want := range map[string]string{"": "skipped", "false": "skipped", "true": "failed"} {
		t.Setenv("CI", ci)
		for name, ask := range map[string]func(testing.TB, string) string{"Shared": Shared, "Program": Program} {
			if name == "Program" && testing.Short() {
				continue // It always skips.
			}
			r := &recorder{TB: t}
			ask(r, "nonesuch")
			if r.outcome != want {
				t.Errorf("CI=%s: %s %s, want %s", ci, name, r.outcome, want)
			}
		}
	}
	if skipped, _ := os.ReadFile(list); strings.Count(string(skipped), "`"+t.Name()+"` needs `../shared/nonesuch`") != 2 {
		t.Errorf("the skips were listed as:\n%s", skipped)
	}
}

func TestRootIsTheCheckout(t *testing.T) {
	if _, err := os.Stat(filepath.Join(Root(t), "internal", "test", "testenv")); err != nil {
		t.Error(err)
	}
}
