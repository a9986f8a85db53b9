package spec

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/url"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"
)

// Checker validates specs against a cluster's whole schema.
type Checker struct {
	schema *jsonschema.Schema
	// defaults say which nulls Helm drops.
	defaults *Schema
	// Skipped are the keywords that could not be compiled, each under the pattern
	// of the values that it is about. They check nothing.
	Skipped []Fault
}

// Fault is a place where a spec breaks its schema.
type Fault struct {
	Path             Path
	Keyword, Message string
}

// NewChecker compiles a schema, without the keywords that do not compile: a plan
// must not be refused on a guess.
func NewChecker(text json.RawMessage) *Checker {
	c := &Checker{}
	c.defaults, _ = ParseSchema(text) // Nil has no defaults.
	if c.schema = compile(text); c.schema != nil {
		return c
	}
	document, _ := Decode(text)
	if c.schema = compile([]byte(Encode(c.compilable(nil, document)))); c.schema == nil {
		c.Skipped = []Fault{{Keyword: "schema"}}
	}
	return c
}

func compile(text []byte) *jsonschema.Schema {
	const location = "mem:///spec.json"
	compiler := jsonschema.NewCompiler()
	compiler.Draft = jsonschema.Draft7
	compiler.LoadURL = func(string) (io.ReadCloser, error) { return nil, errors.New("remote schemas are never fetched") }
	if compiler.AddResource(location, bytes.NewReader(text)) != nil {
		return nil
	}
	schema, _ := compiler.Compile(location)
	return schema
}

func (c *Checker) compilable(path Path, document Value) Value {
	node, ok := document.(Object)
	if !ok {
		return document
	}
	result := cloneObject(node)
	// OpenAPI 3.0 says with a flag what later drafts say with a number.
	for flag, bound := range map[string]string{"exclusiveMinimum": "minimum", "exclusiveMaximum": "maximum"} {
		if exclusive, isFlag := node[flag].(bool); isFlag {
			if delete(result, flag); exclusive && node[bound] != nil {
				result[flag] = node[bound]
			}
		}
	}
	for _, keyword := range sortedKeys(result) {
		switch value := result[keyword]; keyword {
		case "properties":
			properties := cloneObject(Member[Object](node, keyword))
			for _, key := range sortedKeys(properties) {
				properties[key] = c.compilable(path.Child(key), properties[key])
			}
			result[keyword] = properties
		case "items", "additionalProperties":
			result[keyword] = c.compilable(path.Child(Wildcard), value)
		case "allOf", "anyOf", "oneOf":
			result[keyword] = mapItems(Member[List](node, keyword), func(_ int, part Value) Value { return c.compilable(path, part) })
		default:
			if compile([]byte(Encode(Object{keyword: value}))) == nil {
				delete(result, keyword)
				c.Skipped = append(c.Skipped, Fault{Path: path, Keyword: keyword})
			}
		}
	}
	return result
}

// Check returns at most one fault for each path, and none that depends on an unknown value.
func (c *Checker) Check(values Object) []Fault {
	if c.schema == nil {
		return nil
	}
	invalid, ok := errors.AsType[*jsonschema.ValidationError](c.schema.Validate(c.defaults.validated(values, true)))
	if !ok {
		return nil
	}
	faults := appendFaults(nil, invalid, values)
	slices.SortStableFunc(faults, func(a, b Fault) int { return slices.Compare(a.Path, b.Path) })
	return slices.CompactFunc(faults, func(a, b Fault) bool { return slices.Equal(a.Path, b.Path) })
}

func appendFaults(faults []Fault, invalid *jsonschema.ValidationError, values Object) []Fault {
	fault := Fault{
		Path:    pointerPath(invalid.InstanceLocation),
		Keyword: invalid.KeywordLocation[strings.LastIndex(invalid.KeywordLocation, "/")+1:],
		Message: invalid.Message,
	}
	value, _ := fault.Path.Get(values)
	switch {
	case value == Unknown{}:
		return faults
	case !Known(value) && slices.Contains([]string{"anyOf", "oneOf", "not", "then", "else", "enum", "const", "uniqueItems", "contains"}, fault.Keyword):
		return faults
	case len(invalid.Causes) == 0:
		return append(faults, fault)
	}
	for _, cause := range invalid.Causes {
		faults = appendFaults(faults, cause, values)
	}
	return faults
}

func pointerPath(pointer string) Path {
	path := Path(strings.Split(pointer, "/")[1:])
	for index, step := range path {
		if plain, err := url.PathUnescape(step); err == nil {
			step = plain
		}
		path[index] = strings.NewReplacer("~1", "/", "~0", "~").Replace(step)
	}
	return path
}

// validated returns what Helm holds against the schema, with null for an unknown
// value. Helm drops a null that stands for a default at the top, and any null in
// a block that has defaults. Every other null stays, and most schemas refuse it.
func (s *Schema) validated(value Value, top bool) Value {
	switch value := value.(type) {
	case Unknown:
		return nil
	case List:
		return mapItems(value, func(_ int, item Value) Value { return (*Schema)(nil).validated(item, false) })
	case Object:
		result := make(Object, len(value))
		for key, child := range value {
			var property *Schema
			if s != nil && s.Properties[key] != nil && s.Properties[key].Default != nil {
				property = s.Properties[key]
			}
			if dropsNull := property != nil || s != nil && !top; child != nil || !dropsNull {
				result[key] = property.validated(child, false)
			}
		}
		return result
	}
	return value
}
