package apps

import (
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

func TestWhatADeleteMakesOfAHelmRelease(t *testing.T) {
	for name, c := range map[string]struct {
		status          string
		held, suspended bool
		want            string
	}{
		"installed":                            {status: `{"observedGeneration": 2, "lastAttemptedGeneration": 2}`, held: true, want: "delete"},
		"rewritten with the same values":       {status: `{"observedGeneration": 2, "lastAttemptedGeneration": 2}`, want: "trigger"},
		"rewritten while its action runs":      {status: `{"observedGeneration": 1, "lastAttemptedGeneration": 2}`, want: "trigger"},
		"observed, with no attempt on record":  {status: `{"observedGeneration": 2}`, want: "trigger"},
		"new values that Flux has yet to take": {status: `{"observedGeneration": 1, "lastAttemptedGeneration": 1}`, want: "wait"},
		"suspended":                            {status: `{"observedGeneration": 1}`, held: true, suspended: true, want: "trigger"},
	} {
		status, err := spec.Decode([]byte(c.status))
		if err != nil {
			t.Fatal(err)
		}
		release := &helmRelease{Generation: 2, Status: status.(spec.Object)}
		release.Spec = spec.Object{"suspend": c.suspended}
		if c.held {
			release.Finalizers = []string{fluxFinalizer}
		}
		got := "wait"
		if release.wouldUninstall() {
			got = "delete"
		} else if release.needsTrigger() {
			got = "trigger"
		}
		if got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}
