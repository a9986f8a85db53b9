package spec

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Schema is the part of a JSON Schema that decides what the server fills in.
// A nil *Schema declares nothing.
type Schema struct {
	Type       string
	Properties map[string]*Schema
	// Elem describes a list's items, or a map's entries.
	Elem     *Schema
	Required []string
	// Default is nil where there is none.
	Default Value
	// Open is set where keys beyond Properties carry meaning.
	Open bool
	// Options names the cluster's list of the values that it offers here.
	Options string
	// Immutable is set where the schema has the rule `self == oldSelf`.
	Immutable bool
}

// ParseSchema reads the schema of a spec.
func ParseSchema(text json.RawMessage) (*Schema, error) {
	document, err := Decode(text)
	if err != nil {
		return nil, fmt.Errorf("parsing a schema: %w", err)
	}
	root := schemaOf(document)
	if root == nil {
		return nil, errors.New("parsing a schema: it is not a JSON object")
	}
	// The server marks every root as open, but charts ignore undeclared keys.
	root.Type, root.Open = "object", false
	return root, nil
}

func schemaOf(document Value) *Schema {
	node, ok := document.(Object)
	if !ok {
		return nil
	}
	s := &Schema{Default: node["default"], Elem: schemaOf(node["additionalProperties"])}
	s.Type, _ = node["type"].(string)
	s.Options = Member[string](node, "x-cozystack-options", "source")
	s.Immutable = slices.ContainsFunc(Member[List](node, "x-kubernetes-validations"), func(validation Value) bool {
		block, _ := validation.(Object)
		rule := strings.Join(strings.Fields(Member[string](block, "rule")), "")
		return rule == "self==oldSelf" || rule == "oldSelf==self"
	})
	if properties, _ := node["properties"].(Object); len(properties) > 0 {
		s.Properties = make(map[string]*Schema, len(properties))
		for key, property := range properties {
			s.Properties[key] = schemaOf(property)
		}
	}
	if s.Type == "" && (s.Properties != nil || s.Elem != nil) {
		s.Type = "object"
	}
	if items := schemaOf(node["items"]); items != nil && s.Type != "object" {
		s.Type, s.Elem = "array", items
	}
	required, _ := node["required"].(List)
	for _, key := range required {
		if key, ok := key.(string); ok {
			s.Required = append(s.Required, key)
		}
	}
	s.Open = s.Properties == nil || s.Elem != nil || slices.ContainsFunc(
		[]string{"allOf", "anyOf", "oneOf", "if", "$ref", "patternProperties", "x-kubernetes-preserve-unknown-fields"},
		func(keyword string) bool { return node[keyword] != nil })
	return s
}

// Schema returns the built-in schema, for when no cluster can be asked.
func (f *Field) Schema() *Schema {
	s := &Schema{Default: literal(f.Default), Open: len(f.Fields) == 0}
	switch f.Type {
	case TypeObject, TypeMap:
		s.Type = "object"
	case TypeList:
		s.Type = "array"
	}
	if f.Elem != nil {
		s.Elem = f.Elem.Schema()
	}
	for _, child := range f.Fields {
		if s.Properties == nil {
			s.Properties = map[string]*Schema{}
		}
		s.Properties[child.Key] = child.Schema()
		if child.Required {
			s.Required = append(s.Required, child.Key)
		}
	}
	return s
}

// Child returns the schema of a property, map entry or list item.
func (s *Schema) Child(step string) *Schema {
	if s == nil {
		return nil
	}
	if property, ok := s.Properties[step]; ok {
		return property
	}
	return s.Elem
}

// Declares reports whether the chart reads the value at path.
func (s *Schema) Declares(path Path) bool {
	for _, step := range path {
		if s == nil {
			return true
		}
		if _, ok := s.Properties[step]; !ok && !s.Open {
			return false
		}
		s = s.Child(step)
	}
	return true
}

// Removals splits off the nulls at keys that the schema does not declare, which
// ask for a stored key to go. A block that held nothing else goes with them.
func (s *Schema) Removals(values Object) (rest Object, removals []Path) {
	rest = cloneObject(values)
	for key, value := range values {
		if value == nil && !s.Declares(Path{key}) {
			delete(rest, key)
			removals = append(removals, Path{key})
		}
		if block, ok := value.(Object); ok {
			left, below := s.Child(key).Removals(block)
			if rest[key] = left; len(left) == 0 && len(below) > 0 {
				delete(rest, key)
			}
			for _, path := range below {
				removals = append(removals, append(Path{key}, path...))
			}
		}
	}
	return rest, removals
}

// literal decodes JSON text that the generator wrote. Empty text is nil.
func literal(text string) Value {
	if text == "" {
		return nil
	}
	value, err := Decode([]byte(text))
	if err != nil {
		panic(fmt.Sprintf("spec: generated literal %q: %v", text, err))
	}
	return value
}
