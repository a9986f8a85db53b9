package harness

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

// Diagnostic is an error or a warning of the CLI.
type Diagnostic struct {
	Severity, Summary, Detail, Address string
}

// AnnouncesRemoval reports whether a warning is about a type or attribute that the newest
// release has dropped, or that a release after [testenv.Baseline] deprecates and so may drop.
func (d Diagnostic) AnnouncesRemoval() bool {
	dropped := strings.Contains(strings.ToLower(d.Summary), "deprecated") &&
		(strings.Contains(d.Detail, "Upstream has removed it.") || strings.Contains(d.Detail, "No known release has it any more."))
	return d.Severity == "warning" && (dropped || testenv.DeprecatedAfterBaseline(d.Detail))
}

// Result is what a command printed. Its assertions return it, so that they chain.
type Result struct {
	tb       testing.TB
	command  string
	Output   string
	ExitCode int
	// Diagnostics leave out the CLI's own warning about development overrides.
	Diagnostics []Diagnostic
	// removals are kept apart, since they come with each bump and say nothing of the
	// release under test: where that lacks something, the provider says so itself.
	removals []Diagnostic
	// Actions are the planned changes by address: create, update, replace, delete, read, import or move.
	Actions map[string]string
}

// message is a line of the machine-readable UI, or the whole output of validate.
type message struct {
	Type        string
	Diagnostic  *Diagnostic
	Diagnostics []Diagnostic
	Change      struct {
		Action   string
		Resource struct{ Addr string }
	}
}

func parseResult(tb testing.TB, command, output string, exitCode int) *Result {
	r := &Result{tb: tb, command: command, Output: output, ExitCode: exitCode, Actions: map[string]string{}}
	texts := strings.Split(output, "\n")
	if command == "validate" {
		texts = []string{output}
	}
	for _, text := range texts {
		var m message
		if json.Unmarshal([]byte(text), &m) != nil {
			continue
		}
		if r.Diagnostics = append(r.Diagnostics, m.Diagnostics...); m.Diagnostic != nil {
			r.Diagnostics = append(r.Diagnostics, *m.Diagnostic)
		}
		if m.Type == "planned_change" {
			r.Actions[m.Change.Resource.Addr] = m.Change.Action
		}
	}
	r.Diagnostics = slices.DeleteFunc(r.Diagnostics, func(d Diagnostic) bool {
		if d.AnnouncesRemoval() {
			r.removals = append(r.removals, d)
		}
		return d.AnnouncesRemoval() || d.Summary == "Provider development overrides are in effect"
	})
	return r
}

// String gives the diagnostics, or the whole output if there are none.
func (r *Result) String() string {
	if len(r.Diagnostics) == 0 {
		return r.Output
	}
	var text strings.Builder
	for _, d := range r.Diagnostics {
		fmt.Fprintf(&text, "%s: %s (%s)\n    %s\n", d.Severity, d.Summary, d.Address, d.Detail)
	}
	return text.String()
}

// OK stops the test unless the command succeeded.
func (r *Result) OK() *Result {
	r.tb.Helper()
	if r.ExitCode != 0 {
		r.tb.Fatalf("%s failed:\n%s", r.command, r)
	}
	return r
}

// Plans asserts success with exactly these actions, given as address and action in turn.
func (r *Result) Plans(addressesAndActions ...string) *Result {
	r.tb.Helper()
	want := map[string]string{}
	for pair := range slices.Chunk(addressesAndActions, 2) {
		want[pair[0]] = pair[1]
	}
	if !maps.Equal(r.OK().Actions, want) {
		r.tb.Fatalf("%s has the actions %v, want %v", r.command, r.Actions, want)
	}
	return r
}

// Empty asserts success with no action.
func (r *Result) Empty() *Result {
	r.tb.Helper()
	return r.Plans()
}

// Fails asserts failure, with one error that holds all the fragments.
func (r *Result) Fails(fragments ...string) *Result {
	r.tb.Helper()
	if r.ExitCode == 0 || !r.Has("error", fragments...) {
		r.tb.Fatalf("%s ended with %d, want an error with %q:\n%s", r.command, r.ExitCode, fragments, r)
	}
	return r
}

// Warns asserts that one warning holds all the fragments.
func (r *Result) Warns(fragments ...string) *Result {
	r.tb.Helper()
	if !r.Has("warning", fragments...) {
		r.tb.Errorf("%s gave no warning with %q:\n%s", r.command, fragments, r)
	}
	return r
}

// BesideDeprecations drops the warnings about deprecated attributes, for a test that has to set one.
func (r *Result) BesideDeprecations() *Result {
	r.Diagnostics = slices.DeleteFunc(r.Diagnostics, func(d Diagnostic) bool { return strings.HasPrefix(d.Summary, "Cozystack deprecates") })
	return r
}

// Quiet asserts that there is no diagnostic.
func (r *Result) Quiet() *Result {
	r.tb.Helper()
	if len(r.Diagnostics) > 0 {
		r.tb.Errorf("%s should say nothing:\n%s", r.command, r)
	}
	return r
}

// Has reports whether one diagnostic of that severity holds all the fragments.
func (r *Result) Has(severity string, fragments ...string) bool {
	return slices.ContainsFunc(slices.Concat(r.Diagnostics, r.removals), func(d Diagnostic) bool {
		text := d.Address + "\n" + d.Summary + "\n" + d.Detail
		return d.Severity == severity && !slices.ContainsFunc(fragments, func(f string) bool { return !strings.Contains(text, f) })
	})
}
