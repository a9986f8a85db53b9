package chart

import (
	"regexp"
	"strconv"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

var typeNames = map[spec.Type]string{
	spec.TypeJSON:        "json",
	spec.TypeString:      "string",
	spec.TypeIntOrString: "int-or-string",
	spec.TypeQuantity:    "quantity",
	spec.TypeInteger:     "integer",
	spec.TypeNumber:      "number",
	spec.TypeBool:        "bool",
	spec.TypeObject:      "object",
	spec.TypeMap:         "map",
	spec.TypeList:        "list",
}

// TypeName returns the word for a type in the ledger and in reports.
func TypeName(t spec.Type) string { return typeNames[t] }

// TypeNamed is the inverse of [TypeName].
func TypeNamed(name string) (spec.Type, bool) {
	for t, known := range typeNames {
		if known == name {
			return t, true
		}
	}
	return 0, false
}

// Shape names an attribute's Terraform type, an object's fields aside, such as
// "list(object)". Two releases can share an attribute if its shapes are equal.
// The elem shape is that of a map's or list's elements, and empty otherwise.
func Shape(t spec.Type, elem string) string {
	switch {
	case t == spec.TypeIntOrString || t == spec.TypeQuantity:
		return TypeName(spec.TypeString)
	case elem != "":
		return TypeName(t) + "(" + elem + ")"
	}
	return TypeName(t)
}

// Shape returns the node's [Shape].
func (n *Node) Shape() string {
	if n == nil {
		return ""
	}
	return Shape(n.Type, n.Elem.Shape())
}

var plainKey = regexp.MustCompile(`^[\pL\pN_/-]+$`)

// KeyPath returns the path of a property. A key that could be misread, such as
// "a.b" or "*", is in double quotes. The root's path is empty.
func KeyPath(parent, key string) string {
	if !plainKey.MatchString(key) {
		key = strconv.Quote(key)
	}
	if parent == "" {
		return key
	}
	return parent + "." + key
}

// ElemPath returns the path of a map's entries or a list's items.
func ElemPath(parent string) string { return parent + "." + spec.Wildcard }
