package expr_test

import (
	"regexp"
	"slices"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/generated"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/expr"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// reach returns the fields that a pattern stands for. A free-form field stands for all below it.
func reach(field *spec.Field, pattern spec.Path) []*spec.Field {
	if len(pattern) == 0 || field.Type == spec.TypeJSON {
		return []*spec.Field{field}
	}
	if field.Elem != nil {
		return reach(field.Elem, pattern[1:])
	}
	if len(field.Fields) == 0 && slices.Equal(pattern, spec.Path{spec.Wildcard}) {
		return []*spec.Field{field} // a loop over the keys of an empty spec
	}
	var found []*spec.Field
	for _, child := range field.Fields {
		if pattern[0] == child.Key || pattern[0] == spec.Wildcard {
			found = append(found, reach(child, pattern[1:])...)
		}
	}
	return found
}

func specPaths(t *testing.T, source string, rule kind.Rule) []spec.Path {
	t.Helper()
	if source == "" {
		return nil
	}
	paths, err := expr.SpecPaths(source, rule)
	if err != nil {
		t.Fatal(err)
	}
	return paths
}

func TestDetailsReadNoSecret(t *testing.T) {
	for _, k := range generated.Kinds() {
		root := k.Spec()
		for _, rule := range k.Rules {
			for _, path := range specPaths(t, rule.Detail, rule) {
				if slices.ContainsFunc(reach(root, path), func(field *spec.Field) bool { return field.Sensitive }) {
					t.Errorf("%s: the detail of %s reads %v, which is sensitive", k.Name, rule.ID, path)
				}
			}
		}
	}
}

func attributeNames(field *spec.Field) []string {
	names := []string{field.Name}
	if field.Elem != nil {
		names = append(names, attributeNames(field.Elem)...)
	}
	for _, child := range field.Fields {
		names = append(names, attributeNames(child)...)
	}
	return names
}

func TestMessagesSpellAttributesAsTerraformDoes(t *testing.T) {
	quoted, word := regexp.MustCompile(`"[^"]*"`), regexp.MustCompile(`\b[a-z][a-z0-9]*[_A-Z]\w*`)
	for _, k := range generated.Kinds() {
		names := slices.Concat(attributeNames(k.Spec()), kind.Reserved, []string{"status_namespace"})
		for _, rule := range k.Rules {
			for _, name := range word.FindAllString(quoted.ReplaceAllString(rule.Message, ""), -1) {
				if !slices.Contains(names, name) {
					t.Errorf("%s: the message of %s names %s, which is no attribute", k.Name, rule.ID, name)
				}
			}
		}
	}
}
