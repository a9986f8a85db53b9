package acceptance_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/acceptance/harness"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/generated"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/testenv"
)

// chartSample is a spec with Helm's verdict on it.
type chartSample struct {
	ID, Source, Release, Kind, Name, Verdict, By, Rule, Path string
	Spec                                                     json.RawMessage
	UnknownKeys                                              []string `json:"unknown_keys"`

	kind      *kind.Kind
	namespace string
	// attributes say in Terraform's names what offered says in the chart's.
	attributes, offered spec.Object
	dropped             []string
}

func (s *chartSample) address() string { return "cozystack_" + s.kind.TypeName + "." + s.ID }

func (s *chartSample) file() string { return s.ID + ".tf.json" }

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
			if s.Release != release || s.Verdict != verdict || s.isStale() {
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

func kindNamed(t *testing.T, name string) *kind.Kind {
	t.Helper()
	for _, k := range generated.Kinds() {
		if k.Name == name {
			return k
		}
	}
	t.Fatalf("the provider has no kind %s", name)
	return nil
}

// asAttributes renames the keys of a value as a user would. It also returns the
// value less the keys that no attribute offers, and adds those to dropped.
func asAttributes(field *spec.Field, value spec.Value, at spec.Path, dropped *[]string) (attributes, offered spec.Value) {
	if field.Type == spec.TypeJSON {
		return spec.Encode(value), value
	}
	switch value := value.(type) {
	case spec.List:
		items, kept := make(spec.List, len(value)), make(spec.List, len(value))
		for index, item := range value {
			items[index], kept[index] = asAttributes(field.Elem, item, at.Child(strconv.Itoa(index)), dropped)
		}
		return items, kept
	case spec.Object:
		members, kept := spec.Object{}, spec.Object{}
		for key, member := range value {
			if member == nil {
				continue // Null is an absent key.
			}
			if child := field.Child(key, member); child != nil {
				members[cmp.Or(child.Name, key)], kept[key] = asAttributes(child, member, at.Child(key), dropped)
			} else {
				*dropped = append(*dropped, strings.Join(at.Child(key), "."))
			}
		}
		return members, kept
	case json.Number:
		if field.Type == spec.TypeIntOrString || field.Type == spec.TypeQuantity {
			if value == "0" {
				return "0", value
			}
			return string(value), string(value)
		}
	case string:
		if value == "0" && (field.Type == spec.TypeIntOrString || field.Type == spec.TypeQuantity) {
			return value, json.Number(value)
		}
	}
	return value, value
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

// jsonLeaves gives each scalar, empty list and empty object that is not null, by dotted path.
func jsonLeaves(value spec.Value) map[string]spec.Value {
	leaves := map[string]spec.Value{}
	var visit func(spec.Path, spec.Value)
	visit = func(at spec.Path, value spec.Value) {
		before := len(leaves)
		switch value := value.(type) {
		case spec.Object:
			for key, member := range value {
				visit(at.Child(key), member)
			}
			if len(leaves) == before && len(at) > 0 {
				leaves[strings.Join(at, ".")] = spec.Object{}
			}
			return
		case spec.List:
			for index, item := range value {
				visit(at.Child(strconv.Itoa(index)), item)
			}
		}
		if len(leaves) == before && value != nil {
			leaves[strings.Join(at, ".")] = value
		}
	}
	visit(nil, value)
	return leaves
}

// specAttributes returns the part of a resource's or data source's state that holds its spec.
func specAttributes(k *kind.Kind, state spec.Object) spec.Object {
	attributes := spec.Object{}
	for _, field := range k.Spec().Fields {
		attributes[field.Name] = state[field.Name]
	}
	return attributes
}
