// Package structural treats an object's spec as kube-apiserver treats that of
// a custom resource: it prunes, fills in defaults and validates.
package structural

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Schema is a structural schema. A nil Schema takes any value as it is.
type Schema struct {
	Type                 typeNames
	Properties           map[string]*Schema
	AdditionalProperties *Schema
	Items                *Schema
	Required             []string
	Default              json.RawMessage
	Enum                 []json.RawMessage
	Pattern              string
	MinLength            int
	Open                 bool                    `json:"x-kubernetes-preserve-unknown-fields"`
	Rules                []struct{ Rule string } `json:"x-kubernetes-validations"`
}

// typeNames is JSON Schema's type: one name, or a list of them.
type typeNames []string

func (t *typeNames) UnmarshalJSON(text []byte) error {
	if text[0] != '[' {
		text = slices.Concat([]byte("["), text, []byte("]"))
	}
	return json.Unmarshal(text, (*[]string)(t))
}

// Parse reads a schema.
func Parse(text json.RawMessage) (*Schema, error) {
	var schema Schema
	if err := json.Unmarshal(text, &schema); err != nil {
		return nil, fmt.Errorf("reading the schema: %w", err)
	}
	return &schema, nil
}

func (s *Schema) child(key string) *Schema {
	if property, declared := s.Properties[key]; declared {
		return property
	}
	return s.AdditionalProperties
}

// Prune removes in place the keys that the schema lacks, and gives their paths. Nulls go in silence.
func (s *Schema) Prune(path *field.Path, value spec.Value) (unknown []string) {
	if s == nil {
		return nil
	}
	switch value := value.(type) {
	case spec.Object:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			switch child := s.child(key); {
			case child == nil && (s.Open || len(s.Type) == 0):
			case child == nil:
				unknown = append(unknown, path.Child(key).String())
				delete(value, key)
			case value[key] == nil && !slices.Contains(child.Type, "null"):
				delete(value, key)
			default:
				unknown = append(unknown, child.Prune(path.Child(key), value[key])...)
			}
		}
	case spec.List:
		for i, item := range value {
			unknown = append(unknown, s.Items.Prune(path.Index(i), item)...)
		}
	}
	return unknown
}

// Fill adds the defaults in place.
func (s *Schema) Fill(value spec.Value) {
	if s == nil {
		return
	}
	switch value := value.(type) {
	case spec.Object:
		for key, property := range s.Properties {
			if _, present := value[key]; !present && property.Default != nil {
				value[key], _ = spec.Decode(property.Default)
			}
		}
		for key, child := range value {
			s.child(key).Fill(child)
		}
	case spec.List:
		for _, item := range value {
			s.Items.Fill(item)
		}
	}
}

// Check validates a value. The old one, or nil, is what an immutable field must equal.
func (s *Schema) Check(path *field.Path, value, old spec.Value) (problems field.ErrorList) {
	if s == nil {
		return nil
	}
	if found := typeOf(value); len(s.Type) > 0 && !slices.Contains(s.Type, found) && (found != "integer" || !slices.Contains(s.Type, "number")) {
		return field.ErrorList{field.TypeInvalid(path, found, fmt.Sprintf("%s in body must be of type %s: %q", path, s.Type[0], found))}
	}
	problems = s.checkOwn(path, value, old)
	switch value := value.(type) {
	case spec.Object:
		for _, key := range s.Required {
			if _, present := value[key]; !present {
				problems = append(problems, field.Required(path.Child(key), ""))
			}
		}
		before, _ := old.(spec.Object)
		for _, key := range slices.Sorted(maps.Keys(value)) {
			problems = append(problems, s.child(key).Check(path.Child(key), value[key], before[key])...)
		}
	case spec.List:
		for i, item := range value {
			problems = append(problems, s.Items.Check(path.Index(i), item, nil)...)
		}
	}
	return problems
}

func (s *Schema) checkOwn(path *field.Path, value, old spec.Value) (problems field.ErrorList) {
	var allowed []string
	for _, choice := range s.Enum {
		allowed = append(allowed, string(choice))
	}
	if allowed != nil && !slices.Contains(allowed, spec.Encode(value)) {
		problems = append(problems, field.NotSupported(path, value, unquoted(allowed)))
	}
	if text, ok := value.(string); ok {
		if len(text) < s.MinLength {
			problems = append(problems, field.Invalid(path, text, fmt.Sprintf("%s in body should be at least %d chars long", path, s.MinLength)))
		}
		if matched, _ := regexp.MatchString(s.Pattern, text); !matched {
			problems = append(problems, field.Invalid(path, text, fmt.Sprintf("%s in body should match '%s'", path, s.Pattern)))
		}
	}
	for _, rule := range s.Rules {
		if rule.Rule == "self == oldSelf" && old != nil && !reflect.DeepEqual(value, old) {
			problems = append(problems, field.Invalid(path, value, "the value cannot change"))
		}
	}
	return problems
}

func unquoted(texts []string) []string {
	for i, text := range texts {
		if plain, err := strconv.Unquote(text); err == nil {
			texts[i] = plain
		}
	}
	return texts
}

func typeOf(value spec.Value) string {
	switch value := value.(type) {
	case spec.Object:
		return "object"
	case spec.List:
		return "array"
	case string:
		return "string"
	case bool:
		return "boolean"
	case json.Number:
		if _, err := value.Int64(); err == nil {
			return "integer"
		}
		return "number"
	}
	return "null"
}
