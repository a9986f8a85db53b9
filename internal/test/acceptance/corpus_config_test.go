package acceptance_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/codec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

// chartSample is a spec with Helm's verdict on it.
type chartSample struct {
	ID, Source, Release, Kind, Name, Verdict, By, Rule, Path string
	Spec                                                     json.RawMessage
	UnknownKeys                                              []string `json:"unknown_keys"`

	kind      *codec.Kind
	namespace string
	// attributes say in Terraform's names what offered says in the chart's.
	attributes, offered spec.Object
	dropped             []string
}

func (s *chartSample) address() string { return "cozystack_" + s.kind.TypeName + "." + s.ID }

func (s *chartSample) file() string { return s.ID + ".tf.json" }

// isRefusedByKubernetes holds for the samples that render what Kubernetes refuses: a name with a
// capital and an underscore, a Service with no port, and a volume name that is too long.
func (s *chartSample) isRefusedByKubernetes() bool {
	return s.ID == "bucket-user-name-unchecked" || s.ID == "vm-instance-empties" || s.Name == "clickhouse-restore"
}

// readChartSamples gives the samples of one release and verdict, each in a namespace of its own.
func readChartSamples(t *testing.T, release, verdict string) []*chartSample {
	t.Helper()
	var samples []*chartSample
	for _, name := range []string{"charts/cases.jsonl", "charts/real-specs.jsonl"} {
		text, err := os.ReadFile(testenv.Shared(t, name))
		if err != nil {
			t.Fatal(err)
		}
		for index, line := range slices.Collect(bytes.Lines(text)) {
			s := &chartSample{Release: "v1.6.2", Verdict: "accept", ID: fmt.Sprintf("upstream-%d", index+1)}
			if err := json.Unmarshal(line, s); err != nil {
				t.Fatal(err)
			}
			if s.Release != release || s.Verdict != verdict || s.isStale() || s.isRefusedByKubernetes() {
				continue
			}
			s.kind, s.namespace = kindNamed(t, s.Kind), fmt.Sprintf("tenant-n%d", len(samples))
			if s.Kind == "BootBox" {
				s.namespace = sandbox.RootNamespace
			}
			attributes, offered := asAttributes(s.kind.Spec(), harness.Decode(t, cmp.Or(string(s.Spec), "{}")), spec.Path{"spec"}, &s.dropped)
			s.attributes, s.offered = attributes.(spec.Object), offered.(spec.Object)
			samples = append(samples, s)
		}
	}
	if len(samples) == 0 {
		t.Fatalf("no sample of %s has the verdict %s", release, verdict)
	}
	return samples
}

// isStale reports whether Helm refuses one of upstream's own examples, or its kind is gone.
func (s *chartSample) isStale() bool {
	return s.Source != "" && (s.Kind == "VirtualMachine" || s.Name == "foo-bar" ||
		s.Source == "packages/apps/vpc/README.md" || s.Source == "hack/kubernetes-md0-migration.bats")
}

// writeChartSamples gives each sample a file, so that a diagnostic's file names its resource.
func writeChartSamples(w *harness.Workspace, samples []*chartSample) {
	literal := strings.NewReplacer("${", "$${", "%{", "%%{")
	for _, s := range samples {
		w.Sandbox.AddNamespace(s.namespace)
		body := spec.Path{"name"}.Set(spec.Path{"namespace"}.Set(s.attributes, s.namespace), s.Name)
		w.WriteFile(s.file(), literal.Replace(spec.Encode(spec.Path{"resource", "cozystack_" + s.kind.TypeName, s.ID}.Set(nil, body))))
	}
}
