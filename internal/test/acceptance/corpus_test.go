package acceptance_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

var corpusReleases = []string{"v1.6.2", "pr-3797"}

func TestSpecsThatHelmAcceptsArriveAsWrittenAndImport(t *testing.T) {
	t.Parallel()
	for _, release := range corpusReleases {
		t.Run(release, func(t *testing.T) {
			t.Parallel()
			samples := readChartSamples(t, release, "accept")
			w := harness.New(t, sandbox.Options{Release: release})
			writeChartSamples(w, samples)
			w.Converge("")
			wantSamplesStored(t, w.Sandbox, samples)
			importChartSamples(t, w.Sandbox, samples)
			wantSamplesStored(t, w.Sandbox, samples)
			t.Logf("%d specs were applied and imported", len(samples))
		})
	}
}

func wantSamplesStored(t *testing.T, server *sandbox.Server, samples []*chartSample) {
	t.Helper()
	for _, s := range samples {
		for _, path := range s.dropped {
			if !slices.Contains(s.UnknownKeys, path) && (s.Kind != "VMInstance" || path != "spec.subnets") {
				t.Errorf("%s: no attribute offers %s", s.ID, path)
			}
		}
		want := s.offered
		// The charts crash on a database without roles.
		databases, _ := want["databases"].(spec.Object)
		for name := range databases {
			at := spec.Path{"databases", name, "roles"}
			if _, written := at.Get(want); !written {
				want = at.Set(want, spec.Object{})
			}
		}
		stored, _ := server.Stored(s.Kind, s.namespace, s.Name)
		harness.WantJSON(t, "stored spec of "+s.ID, stored, spec.Encode(want))
	}
}

// importChartSamples adopts the samples with generated configuration, in a new workspace.
func importChartSamples(t *testing.T, server *sandbox.Server, samples []*chartSample) {
	t.Helper()
	w := harness.NewWithKubeconfig(t, server.Kubeconfig(sandbox.Admin))
	var blocks strings.Builder
	var actions []string
	for _, s := range samples {
		fmt.Fprintf(&blocks, "import {\n to = %s\n id = \"%s/%s\"\n}\n", s.address(), s.namespace, s.Name)
		actions = append(actions, s.address(), "import")
	}
	w.Configure(blocks.String()).Plan("-generate-config-out=generated.tf").OK()
	w.Apply().Plans(actions...)

	// With no change planned, state holds what the generated configuration sets.
	state := w.State()
	for _, s := range samples {
		written := jsonLeaves(s.attributes)
		imported := state[s.address()].Attributes
		for path, value := range jsonLeaves(specAttributes(s.kind, imported)) {
			_, isWritten := spec.Path(strings.Split(path, ".")).Get(s.attributes)
			if _, isLeaf := written[path]; !isLeaf && !isWritten && !strings.HasSuffix(path, ".roles") {
				t.Errorf("%s: the generated configuration sets %s = %s, which nobody wrote", s.ID, path, spec.Encode(value))
			}
		}
		var secrets []string
		for node := range s.kind.Spec().Walk(s.offered) {
			if node.Field.Sensitive {
				secrets = append(secrets, s.kind.Spec().Label(node.Path, s.offered))
			}
		}
		for _, left := range imported["unmanaged_fields"].(spec.List) {
			if !slices.Contains(secrets, left.(string)) {
				t.Errorf("%s: the import leaves out %s, which is no secret", s.ID, left)
			}
		}
	}
}

func TestSpecsThatHelmRejectsAreRefusedOrRepaired(t *testing.T) {
	t.Parallel()
	for _, release := range corpusReleases {
		t.Run(release, func(t *testing.T) {
			t.Parallel()
			samples := readChartSamples(t, release, "reject")
			w := harness.New(t, sandbox.Options{Release: release})
			writeChartSamples(w, samples)
			afterValidate := removeRefusedSamples(t, w, samples, w.Validate())
			passed := removeRefusedSamples(t, w, afterValidate, w.Plan())

			w.Apply().OK()
			repaired := 0
			for _, s := range passed {
				stored, _ := w.Sandbox.Stored(s.Kind, s.namespace, s.Name)
				blamed := spec.Path(strings.Split(strings.TrimPrefix(s.Path, "spec."), "."))
				_, written := blamed.Get(s.offered)
				if _, sent := blamed.Get(stored); sent && !written {
					repaired++
				} else {
					t.Logf("%s breaks %s, and was applied", s.ID, s.Rule)
				}
			}
			t.Logf("of %d specs, validate refuses %d, plan refuses %d and %d are repaired",
				len(samples), len(samples)-len(afterValidate), len(afterValidate)-len(passed), repaired)
			if missed := len(passed) - repaired; missed*20 > len(samples) {
				t.Errorf("%d of %d specs that Helm rejects were applied, which is over 5%%", missed, len(samples))
			}
		})
	}
}

// placedDiagnostic is a diagnostic with the file that it points at.
type placedDiagnostic struct {
	harness.Diagnostic
	Range struct{ Filename string }
}

func placedDiagnostics(result *harness.Result) []placedDiagnostic {
	var all []placedDiagnostic
	for decoder := json.NewDecoder(strings.NewReader(result.Output)); ; {
		var message struct {
			Diagnostic  *placedDiagnostic
			Diagnostics []placedDiagnostic
		}
		if decoder.Decode(&message) != nil {
			return all
		}
		if all = append(all, message.Diagnostics...); message.Diagnostic != nil {
			all = append(all, *message.Diagnostic)
		}
	}
}

// removeRefusedSamples deletes the file of each sample that has an error, and returns the other samples.
func removeRefusedSamples(t *testing.T, w *harness.Workspace, samples []*chartSample, result *harness.Result) []*chartSample {
	t.Helper()
	refusals := map[string]string{}
	for _, d := range placedDiagnostics(result) {
		if d.Severity == "error" {
			refusals[d.Range.Filename] += d.Summary + ": " + d.Detail + "\n"
		}
	}
	var passed []*chartSample
	for _, s := range samples {
		said, refused := refusals[s.file()]
		if !refused {
			passed = append(passed, s)
			continue
		}
		delete(refusals, s.file())
		if cause := s.cause(); !strings.Contains(said, cause) {
			t.Errorf("%s is refused without a word of %s:\n%s", s.ID, cause, said)
		}
		if err := os.Remove(w.Path(s.file())); err != nil {
			t.Fatal(err)
		}
	}
	if len(refusals) > 0 {
		t.Fatalf("errors on no resource: %v", refusals)
	}
	return passed
}

// cause is what an error must name: the chart's rule, or the attribute that breaks the schema.
func (s *chartSample) cause() string {
	if s.By == "template" {
		_, rule, _ := strings.Cut(s.Rule, "/")
		// One rule of ours may stand for several of the chart's.
		return cmp.Or(map[string]string{"unquoted-scalar": "unquoted", "volume-source-kind": "volume-one-source"}[rule], rule)
	}
	path := spec.Path(strings.FieldsFunc(s.Path, func(r rune) bool { return strings.ContainsRune(".[]", r) })[1:])
	fields := s.kind.Spec().Trace(path, s.offered)
	if name := fields[len(fields)-1].Name; name != "" {
		return name
	}
	return path[len(path)-1]
}
