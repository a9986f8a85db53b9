package pipeline

import (
	"maps"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/emit"
)

func TestRunAfterAKilledOneCleansUp(t *testing.T) {
	root := project(t)
	result := build(t, root, catalog(t, "v1.0.0", widget))
	if _, err := result.Write(); err != nil {
		t.Fatal(err)
	}
	want := slices.Sorted(maps.Keys(snapshot(t, root)))

	for name, text := range map[string]string{
		"internal/generated/kinds.go":           "out of date",
		"internal/generated/kinds.go.new":       emit.Header,
		"internal/generated/widget/kind.go.new": emit.Header,
		"internal/generated/gadget/kind.go.new": "",
		"schemas/gadget.yaml.new":               "format:",
	} {
		writeFile(t, root, name, text)
	}
	if _, err := result.Write(); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, slices.Sorted(maps.Keys(snapshot(t, root)))); diff != "" {
		t.Error(diff)
	}
	if changes, err := result.Compare(); err != nil || len(changes.Written) > 0 {
		t.Errorf("still to write: %v, %v", changes.Written, err)
	}
}
