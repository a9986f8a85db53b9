// Package values treats an application's values as the API server and Helm do.
//
// It shares no logic with the provider's own defaulting, so that each checks the other.
package values

import (
	"encoding/json"
	"fmt"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Schema is a chart's values schema. It is safe for concurrent use.
type Schema struct {
	root      *node
	validator func() (*jsonschema.Schema, error)
}

// Parse reads a values.schema.json.
func Parse(text json.RawMessage) (*Schema, error) {
	var document spec.Object
	if err := json.Unmarshal(text, &document); err != nil {
		return nil, fmt.Errorf("reading the schema: %w", err)
	}
	return &Schema{
		root:      newNode(document),
		validator: sync.OnceValues(func() (*jsonschema.Schema, error) { return compile(text) }),
	}, nil
}

// Served gives the spec that the API server shows for stored values: every
// default is filled in, and every number has passed through a float64.
func (s *Schema) Served(stored json.RawMessage) spec.Object {
	served, _ := s.root.fill(decode(stored)).(spec.Object)
	return served
}

// node is the part of a schema that defaulting needs.
type node struct {
	isObject, isArray bool
	required          spec.List
	fallback          spec.Value
	properties        map[string]*node
	entries, items    *node
}

func newNode(schema spec.Value) *node {
	keywords, ok := schema.(spec.Object)
	if !ok {
		return nil
	}
	n := &node{
		fallback:   keywords["default"],
		properties: map[string]*node{},
		entries:    newNode(keywords["additionalProperties"]),
		items:      newNode(keywords["items"]),
	}
	n.required, _ = keywords["required"].(spec.List)
	properties, _ := keywords["properties"].(spec.Object)
	for name, property := range properties {
		if child := newNode(property); child != nil {
			n.properties[name] = child
		}
	}
	declared, _ := keywords["type"].(string)
	n.isObject = declared == "object" || declared == "" && (len(n.properties) > 0 || n.entries != nil)
	n.isArray = declared == "array" || declared == "" && n.items != nil
	return n
}

// fill builds a new value, so that the schema's defaults are never written to.
func (n *node) fill(value spec.Value) spec.Value {
	switch {
	case n == nil:
		return value
	case n.isObject:
		return n.fillObject(valueOr[spec.Object](value, n.fallback))
	case n.isArray:
		filled := spec.List{}
		for _, item := range valueOr[spec.List](value, n.fallback) {
			filled = append(filled, n.items.fill(item))
		}
		return filled
	case value == nil:
		return n.fallback
	}
	return value
}

func (n *node) fillObject(given spec.Object) spec.Object {
	filled := make(spec.Object, len(given)+len(n.properties))
	for key, value := range given {
		child, declared := n.properties[key]
		if !declared {
			child = n.entries
		}
		filled[key] = child.fill(value)
	}
	for key, child := range n.properties {
		if _, present := given[key]; !present && child.fallback != nil {
			filled[key] = child.fill(child.fallback)
		}
	}
	return filled
}

// valueOr hides a container of the wrong type behind the default, as the server does.
func valueOr[T spec.Object | spec.List](value, fallback spec.Value) T {
	typed, ok := value.(T)
	if !ok {
		typed, _ = fallback.(T)
	}
	return typed
}

// decode reads stored values, which are an object or nothing.
func decode(stored json.RawMessage) spec.Object {
	var object spec.Object
	if json.Unmarshal(stored, &object) != nil || object == nil {
		return spec.Object{}
	}
	return object
}
