package catalog

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/generated"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/codec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

const baseline = "v1.6.2"

// releases are those whose upstream files the tests can read.
var releases = []string{"v1.5.4", baseline, "pr-3797", "v1.7"}

// definition is an ApplicationDefinition. The tests read it themselves, so
// that a fault in the generator's reader cannot hide.
type definition struct {
	Application struct{ Kind, OpenAPISchema string }
	Secrets     struct{ Include []selector }
}

type selector struct {
	ResourceNames []string
	MatchLabels   map[string]string
}

// definitions returns those of a release, by kind.
func definitions(t *testing.T, release string) map[string]definition {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(testenv.Shared(t, "cozystack/"+release), "packages/system/*-rd/cozyrds/*.yaml"))
	if err != nil || len(files) == 0 {
		t.Fatalf("%s has no definitions: %v", release, err)
	}
	byKind := map[string]definition{}
	for _, file := range files {
		var document struct{ Spec definition }
		if err := yaml.Unmarshal(read(t, file), &document); err != nil {
			t.Fatalf("%s: %v", file, err)
		}
		byKind[document.Spec.Application.Kind] = document.Spec
	}
	return byKind
}

// withDefaults returns a stored spec as the server reports it.
func (d definition) withDefaults(t *testing.T, stored spec.Object) spec.Object {
	t.Helper()
	schema, err := spec.ParseSchema(json.RawMessage(d.Application.OpenAPISchema))
	if err != nil {
		t.Fatal(err)
	}
	return schema.WithDefaults(stored)
}

func read(t *testing.T, file string) []byte {
	t.Helper()
	content, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func kindNamed(t *testing.T, name string) *codec.Kind {
	t.Helper()
	kinds := generated.Kinds()
	index := slices.IndexFunc(kinds, func(k *codec.Kind) bool { return k.Name == name })
	if index < 0 {
		t.Fatalf("no kind %s is generated", name)
	}
	return kinds[index]
}

// fieldAt follows dotted JSON keys, with * for an entry or item. It returns the
// field and the attribute names that lead to it, or nil.
func fieldAt(k *codec.Kind, path string) (field *spec.Field, names []string) {
	field = k.Spec()
	for key := range strings.SplitSeq(path, ".") {
		if key == spec.Wildcard && field.Elem != nil {
			field = field.Elem
			continue
		}
		index := slices.IndexFunc(field.Fields, func(child *spec.Field) bool { return child.Key == key })
		if index < 0 {
			return nil, nil
		}
		field = field.Fields[index]
		names = append(names, field.Name)
	}
	return field, names
}
