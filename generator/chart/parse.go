package chart

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Parse reduces a values.schema.json to a tree of fields, whose root is an object.
func Parse(text []byte) (*Node, error) {
	var c Chart
	err := c.SetSchema(text)
	return c.Root, err
}

// SetSchema sets Schema, Root and Digest from a values.schema.json. The digest
// covers the chart's names, so set those first.
func (c *Chart) SetSchema(text []byte) error {
	document, err := decode(text)
	if err != nil {
		return err
	}
	if typeOf(document)&(objects|booleans) == 0 {
		return errors.New("invalid schema: it is no JSON object")
	}
	canonical := spec.Encode(document)
	schema, err := compile(document)
	if err != nil {
		return err
	}
	root, err := expand(schema)
	if err != nil {
		return err
	}
	if root.allowed&objects == 0 {
		return errors.New("the schema accepts no object, and a chart's values are one")
	}
	c.Root = &Node{Facts: Facts{Default: root.fallback, Description: root.description}}
	root.fillObject(c.Root)
	c.Schema = []byte(canonical)
	c.Digest = fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(spec.Encode(spec.List{c.Kind, c.Plural, c.Singular, c.Prefix, canonical}))))
	return nil
}

// node chooses the attribute that can hold every value of the outline.
func (o *outline) node() *Node {
	all := o.effective()
	n := &Node{Facts: Facts{Default: o.fallback, Description: o.description, Immutable: o.immutable, Deprecated: o.deprecated, Secret: o.secret}}
	switch t := all &^ nulls; {
	case t == booleans:
		n.Type = spec.TypeBool
	case t == texts:
		n.Type, n.Pattern = spec.TypeString, o.pattern
		n.setSize(o.length)
	case t == integers:
		n.Type = spec.TypeInteger
		n.setRange(o.value)
	case t == numbers:
		n.Type = spec.TypeNumber
		n.setRange(o.value)
	case t == integers|texts && o.pattern == QuantityPattern && o.enum == nil:
		n.Type, n.Pattern = spec.TypeQuantity, o.pattern
	case t == integers|texts && o.takesIntegersAsText():
		n.Type, n.Pattern = spec.TypeIntOrString, o.pattern
	case o.opaque != "":
		n.Reason = o.opaque
	case t == arrays && o.tuple:
		n.Reason = ReasonTuple
	case t == arrays:
		n.Type, n.Elem = spec.TypeList, both(o.items, anything()).node()
		n.setSize(o.count)
	case t == objects:
		o.chooseObject(n)
	case all == 0:
		n.Reason = ReasonForbidden
	case t == allTypes&^nulls || t == 0:
		n.Reason = ReasonUntyped
	default:
		n.Reason = ReasonMixed
	}

	n.Nullable = o.allowed&nulls != 0 && o.allowed != allTypes
	if n.Type == spec.TypeJSON && n.Reason != ReasonBare && n.Reason != ReasonFreeForm && o.allowed != allTypes {
		n.Accepts = (o.allowed &^ nulls).names()
	}
	if n.Elem == nil && n.Type != spec.TypeObject {
		n.Enum = slices.DeleteFunc(slices.Clone(o.enum), func(value string) bool { return value == "null" })
	}
	if len(n.Enum) == 0 {
		n.Enum = nil
	}
	return n
}

// takesIntegersAsText reports whether an integer may be sent as a string,
// which is how an int-or-string attribute sends it.
func (o *outline) takesIntegersAsText() bool {
	pattern := regexp.MustCompile(o.pattern)
	return o.enum == nil && o.length == interval{} &&
		!slices.ContainsFunc([]string{"1", "25", "100", "65535"}, func(text string) bool { return !pattern.MatchString(text) })
}

func (o *outline) chooseObject(n *Node) {
	switch {
	case len(o.properties) > 0:
		o.fillObject(n)
	case o.entries != nil:
		if elem := o.entries.node(); elem.Reason != ReasonUntyped {
			n.Type, n.Elem = spec.TypeMap, elem
			n.setSize(o.members)
		} else {
			n.Reason = ReasonFreeForm
		}
	case o.preserved:
		n.Reason = ReasonFreeForm
	default:
		n.Reason = ReasonBare
	}
}

func (o *outline) fillObject(n *Node) {
	n.Type = spec.TypeObject
	n.Closed = o.closed && o.entries == nil
	n.Open = !n.Closed && (o.preserved || o.entries != nil || o.opaque != "")
	n.Properties = make(map[string]*Node, len(o.properties))
	for key, property := range o.properties {
		n.Properties[key] = property.node()
	}
	for key, required := range o.required {
		if !required {
			continue
		}
		if n.Properties[key] == nil {
			// A key that is required and not declared still needs an attribute.
			n.Properties[key] = anything().node()
		}
		n.Properties[key].Required = true
	}
}

func (n *Node) setRange(i interval) {
	n.Minimum, n.ExclusiveMinimum = i.low.Limit, i.low.Exclusive
	n.Maximum, n.ExclusiveMaximum = i.high.Limit, i.high.Exclusive
}

func (n *Node) setSize(i interval) {
	n.MinSize, n.MaxSize = i.low.Limit, i.high.Limit
}
