package values

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Check refuses stored values as Helm would, in its words, when it renders the named chart.
func (s *Schema) Check(chart string, stored json.RawMessage) error {
	validator, err := s.validator()
	if err != nil {
		return err
	}
	err = validator.Validate(coalesce(s.root.valuesFile(), decode(stored)))
	var invalid *jsonschema.ValidationError
	if !errors.As(err, &invalid) {
		return err
	}
	lines := causes(invalid)
	slices.Sort(lines)
	return fmt.Errorf("values don't meet the specifications of the schema(s) in the following chart(s):\n%s:\n%s",
		chart, strings.Join(lines, "\n"))
}

func compile(text json.RawMessage) (*jsonschema.Schema, error) {
	const address = "file:///values.schema.json"
	compiler := jsonschema.NewCompiler()
	compiler.Draft = jsonschema.Draft7
	compiler.LoadURL = func(url string) (io.ReadCloser, error) {
		return nil, fmt.Errorf("the schema refers to %s, which is outside it", url)
	}
	if err := compiler.AddResource(address, bytes.NewReader(text)); err != nil {
		return nil, err
	}
	return compiler.Compile(address)
}

// valuesFile rebuilds the chart's values.yaml: the defaults of fixed blocks,
// and none inside map entries or list items.
func (n *node) valuesFile() spec.Object {
	file := spec.Object{}
	for key, child := range n.properties {
		if block, ok := child.fallback.(spec.Object); ok {
			file[key] = coalesce(child.valuesFile(), block)
		} else if child.fallback != nil {
			file[key] = child.fallback
		}
	}
	return file
}

// coalesce lays values over defaults. A null removes the default under it.
func coalesce(defaults, given spec.Object) spec.Object {
	merged := spec.Object{}
	maps.Copy(merged, defaults)
	for key, value := range given {
		fallback, hasDefault := defaults[key]
		under, underIsObject := fallback.(spec.Object)
		over, overIsObject := value.(spec.Object)
		switch {
		case value == nil && hasDefault:
			delete(merged, key)
		case underIsObject && overIsObject:
			merged[key] = coalesce(under, over)
		default:
			merged[key] = value
		}
	}
	return merged
}

func causes(invalid *jsonschema.ValidationError) []string {
	if len(invalid.Causes) == 0 {
		return []string{fmt.Sprintf("- at '%s': %s", invalid.InstanceLocation, invalid.Message)}
	}
	var lines []string
	for _, cause := range invalid.Causes {
		lines = append(lines, causes(cause)...)
	}
	return lines
}

// Declares says whether the schema names a top-level key.
func (s *Schema) Declares(key string) bool {
	return s.root.properties[key] != nil
}

// DropRequiredNulls removes each null at a required key that has a default, and gives their
// paths. Like the server, it does not look inside maps or lists.
func (s *Schema) DropRequiredNulls(values spec.Object) []string {
	return s.root.dropRequiredNulls(values, "")
}

func (n *node) dropRequiredNulls(values spec.Object, prefix string) (paths []string) {
	for _, key := range slices.Sorted(maps.Keys(values)) {
		child := n.properties[key]
		switch inner, isObject := values[key].(spec.Object); {
		case child == nil:
		case isObject:
			paths = append(paths, child.dropRequiredNulls(inner, prefix+key+".")...)
		case values[key] == nil && child.fallback != nil && slices.Contains(n.required, spec.Value(key)):
			delete(values, key)
			paths = append(paths, prefix+key)
		}
	}
	return paths
}
