package chart

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// expander follows a compiled schema's references and branches.
type expander struct {
	// open are the subschemas on the way to the current one.
	open  map[*jsonschema.Schema]bool
	steps int
	err   error
}

func expand(schema *jsonschema.Schema) (*outline, error) {
	e := expander{open: map[*jsonschema.Schema]bool{}}
	o := e.outline(schema)
	return o, e.err
}

// outline returns nil for no schema.
func (e *expander) outline(s *jsonschema.Schema) *outline {
	switch {
	case s == nil:
		return nil
	case !e.withinLimits():
		return anything()
	case s.Always != nil && !*s.Always:
		return &outline{}
	case e.open[s]:
		o := ownOutline(s)
		o.opaque = ReasonRecursive
		return o
	}
	e.open[s] = true
	defer delete(e.open, s)

	o := ownOutline(s)
	e.addObject(o, s)
	e.addArray(o, s)
	o = both(o, e.combine(slices.Concat([]*jsonschema.Schema{s.Ref, s.RecursiveRef, s.DynamicRef}, s.AllOf), both))
	o = both(o, e.combine(s.AnyOf, either))
	o = both(o, e.combine(s.OneOf, either))
	return both(o, e.conditional(s))
}

func (e *expander) withinLimits() bool {
	e.steps++
	switch {
	case e.err != nil:
	case e.steps > MaxExpansion:
		e.err = fmt.Errorf("with every $ref followed, the schema has more than the limit of %d subschemas", MaxExpansion)
	case len(e.open) >= MaxDepth:
		e.err = fmt.Errorf("with every $ref followed, the schema nests deeper than the limit of %d levels", MaxDepth)
	}
	return e.err == nil
}

// combine works by halves, so that many branches cost no more than sorting them.
func (e *expander) combine(branches []*jsonschema.Schema, join func(a, b *outline) *outline) *outline {
	switch len(branches) {
	case 0:
		return nil
	case 1:
		return e.outline(branches[0])
	}
	half := len(branches) / 2
	return join(e.combine(branches[:half], join), e.combine(branches[half:], join))
}

// conditional outlines the subschemas that hold only for some values.
func (e *expander) conditional(s *jsonschema.Schema) *outline {
	parts := []*jsonschema.Schema{s.If, s.Then, s.Else}
	for _, key := range slices.Sorted(maps.Keys(s.DependentSchemas)) {
		parts = append(parts, s.DependentSchemas[key])
	}
	for _, key := range slices.Sorted(maps.Keys(s.Dependencies)) {
		part, _ := s.Dependencies[key].(*jsonschema.Schema)
		parts = append(parts, part)
	}
	var o *outline
	for _, part := range parts {
		o = both(o, e.outline(part).offer())
	}
	if o != nil && len(o.properties) > 0 {
		// Fields make an object of a schema that is nothing but conditions.
		o.offered, o.likely = false, objects
	}
	return o
}

func (e *expander) addObject(o *outline, s *jsonschema.Schema) {
	o.properties = make(map[string]*outline, len(s.Properties))
	for _, key := range slices.Sorted(maps.Keys(s.Properties)) {
		o.properties[key] = e.outline(s.Properties[key])
	}
	var others []*jsonschema.Schema
	for _, pattern := range slices.SortedFunc(maps.Keys(s.PatternProperties), func(a, b *regexp.Regexp) int {
		return cmp.Compare(a.String(), b.String())
	}) {
		others = append(others, s.PatternProperties[pattern])
	}
	additional, typed := s.AdditionalProperties.(*jsonschema.Schema)
	if typed {
		others = append(others, additional)
	}
	o.closed = s.AdditionalProperties == false
	o.preserved = o.preserved || s.AdditionalProperties == true
	o.entries = e.combine(others, either)
	switch {
	case o.entries == nil || typed || o.closed:
	case s.AdditionalProperties == true:
		o.entries = anything()
	default:
		// A key that matches no pattern may hold anything.
		o.entries = o.entries.offer()
	}
	if len(o.properties) > 0 || o.entries != nil || len(s.Required) > 0 {
		o.likely = objects
	}
}

func (e *expander) addArray(o *outline, s *jsonschema.Schema) {
	positional, _ := s.Items.([]*jsonschema.Schema)
	o.tuple = len(positional)+len(s.PrefixItems) > 0
	if !o.tuple {
		items, _ := s.Items.(*jsonschema.Schema)
		o.items = e.outline(cmp.Or(items, s.Items2020))
	}
	switch {
	case !o.tuple && o.items == nil:
	case o.likely == objects:
		o.likely |= arrays
	default:
		o.likely = arrays
	}
}

// ownOutline reads the keywords that hold no subschema.
func ownOutline(s *jsonschema.Schema) *outline {
	raw, _ := s.Extensions[rawExtension].(keywords)
	o := anything()
	if len(s.Types) > 0 {
		o.allowed = 0
		for _, name := range s.Types {
			o.allowed |= typesByName[name]
		}
	}
	if raw["x-kubernetes-int-or-string"] == true {
		o.likely = integers | texts
	}
	values := s.Enum
	if len(s.Constant) > 0 {
		values = s.Constant
	}
	if len(values) > 0 {
		var listed types
		for _, value := range values {
			listed |= typeOf(value)
			o.enum = append(o.enum, spec.Encode(value))
		}
		o.allowed, o.enum = o.allowed&listed, distinct(o.enum)
	}
	if s.Pattern != nil {
		o.pattern = s.Pattern.String()
	}
	o.value = interval{boundOf(s.Minimum, false), boundOf(s.Maximum, false)}.
		intersect(interval{boundOf(s.ExclusiveMinimum, true), boundOf(s.ExclusiveMaximum, true)})
	o.length = sizes(s.MinLength, s.MaxLength)
	o.count = sizes(s.MinItems, s.MaxItems)
	o.members = sizes(s.MinProperties, s.MaxProperties)
	o.required = make(map[string]bool, len(s.Required))
	for _, key := range s.Required {
		o.required[key] = true
	}
	o.annotate(raw)
	return o
}

func (o *outline) annotate(raw keywords) {
	o.description, _ = raw["description"].(string)
	o.deprecated = isDeprecated(raw)
	o.secret = raw["format"] == "password" || raw["writeOnly"] == true
	o.preserved = raw["x-kubernetes-preserve-unknown-fields"] == true
	if fallback, ok := raw["default"]; ok {
		o.fallback = spec.Encode(fallback)
	}
	if raw[remoteMark] == true {
		o.opaque = ReasonRemote
	}
	validations, _ := raw["x-kubernetes-validations"].(spec.List)
	for _, validation := range validations {
		entry, _ := validation.(spec.Object)
		rule, _ := entry["rule"].(string)
		switch strings.Join(strings.Fields(rule), "") {
		case "self==oldSelf", "oldSelf==self":
			o.immutable = true
		}
	}
}

func typeOf(value spec.Value) types {
	switch value := value.(type) {
	case bool:
		return booleans
	case string:
		return texts
	case spec.List:
		return arrays
	case spec.Object:
		return objects
	case json.Number:
		if number, ok := new(big.Rat).SetString(value.String()); ok && number.IsInt() {
			return integers
		}
		return numbers
	}
	return nulls
}

func boundOf(limit *big.Rat, exclusive bool) Bound {
	if limit == nil {
		return Bound{}
	}
	digits, _ := limit.FloatPrec()
	return Bound{json.Number(limit.FloatString(digits)), exclusive}
}

// sizes takes the compiler's -1 for no bound.
func sizes(least, most int) interval {
	var i interval
	if least > 0 {
		i.low.Limit = json.Number(strconv.Itoa(least))
	}
	if most >= 0 {
		i.high.Limit = json.Number(strconv.Itoa(most))
	}
	return i
}
