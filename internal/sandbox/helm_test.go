package sandbox_test

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

// verdict waits for Ready to turn true or false.
func (c cluster) verdict(kind, namespace, name string) (ready string) {
	c.t.Helper()
	for _, served := range c.Charts() {
		if served.Kind == kind {
			c.eventually(func() bool {
				ready = condition(c.get(apps+namespace+"/"+served.Plural+"/"+name), "Ready")
				return ready != "" && !strings.HasPrefix(ready, "Unknown")
			}, kind, name)
		}
	}
	return ready
}

// installable adds the values without which one chart never becomes ready.
func installable(kind string, values spec.Object) spec.Object {
	if kind == "HTTPCache" {
		values["replicas"] = 2
		if endpoints, _ := values["endpoints"].(spec.List); len(endpoints) == 0 {
			values["endpoints"] = spec.List{"192.0.2.1:80"}
		}
	}
	return values
}

// The sandbox runs no templates, so the cases that a template refuses say nothing about it.
func TestFluxAgreesWithHelmOnTheSchema(t *testing.T) {
	t.Parallel()
	clusters, verdicts := map[string]cluster{}, map[bool]int{}
	for i, line := range strings.Split(strings.TrimSpace(string(must(os.ReadFile(testenv.Shared(t, "charts/cases.jsonl"))))), "\n") {
		var example struct {
			ID, Release, Kind, Name, Verdict, By string
			Spec                                 spec.Object
		}
		if err := json.Unmarshal([]byte(line), &example); err != nil {
			t.Fatal(err)
		}
		accepted := example.Verdict == "accept"
		if !accepted && example.By != "schema" {
			continue
		}
		if _, ok := clusters[example.Release]; !ok {
			clusters[example.Release] = start(t, sandbox.Options{Release: example.Release})
		}
		c, namespace := clusters[example.Release], fmt.Sprint("tenant-n", i)
		c.Store(example.Kind, namespace, example.Name, installable(example.Kind, example.Spec))
		ready := c.verdict(example.Kind, namespace, example.Name)
		// Helm's verdict ends at rendering. Kubernetes may still refuse what was rendered.
		rendered := strings.HasPrefix(ready, "True") || strings.Contains(ready, " is invalid: ")
		if accepted && !rendered || !accepted && !strings.Contains(ready, "don't meet the specifications") {
			t.Errorf("%s: Helm's verdict is %s, and Ready is %s", example.ID, example.Verdict, ready)
		}
		verdicts[accepted]++
	}
	if verdicts[true] == 0 || verdicts[false] == 0 {
		t.Errorf("the verdicts are %v", verdicts)
	}
	t.Logf("%d accepted, %d refused", verdicts[true], verdicts[false])
}

func TestEveryKindInstallsWithItsDefaults(t *testing.T) {
	t.Parallel()
	for _, release := range []string{"v1.5.4", "v1.6.2", "pr-3797", "v1.7"} {
		c := start(t, sandbox.Options{Release: release})
		for _, served := range c.Charts() {
			name := strings.ToLower(served.Kind)
			c.Store(served.Kind, "tenant-x", name, installable(served.Kind, spec.Object{}))
			if ready := c.verdict(served.Kind, "tenant-x", name); !strings.HasPrefix(ready, "True") {
				t.Errorf("%s of %s: %s", served.Kind, release, ready)
			}
		}
	}
}
