package catalog

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// leaves lists the properties that have none of their own, descending through
// lists and maps of objects.
func leaves(schema spec.Object, path spec.Path) []string {
	var found []string
	properties, _ := schema["properties"].(spec.Object)
	for key, property := range properties {
		below := leaves(property.(spec.Object), path.Child(key))
		if below == nil {
			below = []string{strings.Join(path.Child(key), ".")}
		}
		found = append(found, below...)
	}
	for _, keyword := range []string{"items", "additionalProperties"} {
		if element, ok := schema[keyword].(spec.Object); ok {
			found = append(found, leaves(element, path.Child(spec.Wildcard))...)
		}
	}
	return found
}

func (d definition) leaves(t *testing.T) []string {
	t.Helper()
	var schema spec.Object
	if err := json.Unmarshal([]byte(d.Application.OpenAPISchema), &schema); err != nil {
		t.Fatal(err)
	}
	return leaves(schema, nil)
}

func TestBaselineHas30KindsAnd555Fields(t *testing.T) {
	all, count := definitions(t, baseline), 0
	for _, d := range all {
		count += len(d.leaves(t))
	}
	if len(all) != 30 || count != 555 {
		t.Errorf("%s has %d kinds and %d fields", baseline, len(all), count)
	}
}

func TestEveryFieldIsOfferedButOne(t *testing.T) {
	for _, release := range releases {
		t.Run(release, func(t *testing.T) {
			var absent []string
			for name, d := range definitions(t, release) {
				k := kindNamed(t, name)
				inputs, reports := resourceAttributes(t, k), dataSourceAttributes(t, k)
				for _, leaf := range d.leaves(t) {
					field, names := fieldAt(k, leaf)
					if field == nil {
						absent = append(absent, name+" "+leaf)
						continue
					}
					label := strings.Join(names, ".")
					if input, ok := inputs[label]; !ok || !input.IsOptional() && !input.IsRequired() {
						t.Errorf("the resource %s cannot set %s", k.TypeName, label)
					}
					if report, ok := reports[label]; !ok || !report.IsComputed() {
						t.Errorf("the data source %s does not report %s", k.TypeName, label)
					}
				}
			}
			slices.Sort(absent)
			if diff := cmp.Diff([]string{"VMInstance subnets.*.name"}, absent); diff != "" {
				t.Errorf("fields without an attribute (-omitted +absent):\n%s", diff)
			}
		})
	}
}
