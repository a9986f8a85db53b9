package spec

import (
	"encoding/json"
	"math/big"
	"slices"
)

// Type is the shape of a field's attribute.
type Type uint8

// The shapes. The zero Type is JSON, which every value fits.
const (
	TypeJSON        Type = iota // free-form, as a normalized JSON string
	TypeString                  // string
	TypeIntOrString             // string; 2 equals "2"
	TypeQuantity                // an int-or-string that compares by value
	TypeInteger                 // 64-bit integer
	TypeNumber                  // any number
	TypeBool                    // boolean
	TypeObject                  // Fields; with none, a marker
	TypeMap                     // Elem under the user's keys
	TypeList                    // Elem in order
)

// Field describes one attribute, over all releases. A nil *Field is a key that
// no attribute offers.
type Field struct {
	// Key is the JSON key and Name the attribute. The root and elements have neither.
	Key, Name string
	Type      Type
	// Fields are an object's attributes. A retyped key has several, oldest first.
	Fields []*Field
	Elem   *Field

	// Releases have the field in this shape. Nil means all that have its parent.
	Releases []string
	// ReplacedBy tells the user what took the place of a removed field.
	ReplacedBy string

	// Default (JSON text) and Required are those of the newest release that has
	// the field, previews last. They serve when no cluster can be asked.
	Default  string
	Required bool
	// Limits are the widest of any release.
	Limits *Limits

	// Fill (JSON text) is sent when the parent is configured and this is not.
	Fill string
	// Quote is an RE2 expression. A string that matches it is sent in double quotes, because the chart adds none.
	Quote     string
	Sensitive bool
	// Replace marks a field that cannot change in place. It is never inside a map or list.
	Replace bool
	// InPlace marks a field that can change in place, even where the cluster's schema calls it immutable.
	InPlace bool
	// WarnOnRemove says what is lost when the value is removed.
	WarnOnRemove string
	// RemovalTitle heads that warning, and may be empty. "{object}" in it stands for the object's kind and name.
	RemovalTitle string
	// WarnOnSet says that upstream deprecates the field, and what replaces it.
	WarnOnSet string
}

// Limits are the checks that need no cluster. A zero member checks nothing.
type Limits struct {
	Enum []Choice
	// Patterns are RE2 expressions, of which one must match.
	Patterns                           []string
	Minimum, Maximum                   json.Number
	ExclusiveMinimum, ExclusiveMaximum bool
	// MinSize and MaxSize count a string's characters, a list's items or a map's entries.
	MinSize, MaxSize json.Number
}

// Choice is one allowed value.
type Choice struct {
	// Value is JSON text.
	Value string
	// Releases allow the value. Nil means all that have the field.
	Releases []string
}

// Child returns the field that can hold value under key, or nil.
func (f *Field) Child(key string, value Value) *Field {
	if f == nil {
		return nil
	}
	if f.Elem != nil && f.Elem.Fits(value) {
		return f.Elem
	}
	var found *Field
	for _, child := range f.Fields {
		// As in generated code, a retyped key takes the first shape that holds its value.
		if child.Key == key && child.Fits(value) && (found == nil || !canHold(found, value) && canHold(child, value)) {
			found = child
		}
	}
	return found
}

// canHold reports whether the attribute would keep each item of a list, or something of an object.
func canHold(f *Field, value Value) bool {
	if f == nil || !f.Fits(value) {
		return false
	}
	if items, ok := f.items(value); ok {
		return !slices.ContainsFunc(items, func(item Value) bool { return !canHold(f.Elem, item) })
	}
	block, _ := f.block(value)
	for key, child := range block {
		if canHold(f.Child(key, child), child) {
			return true
		}
	}
	return len(block) == 0
}

// Fits reports whether the attribute can hold value, its children aside.
func (f *Field) Fits(value Value) bool {
	if f.Type == TypeJSON {
		return true
	}
	switch value := value.(type) {
	case Unknown, WriteOnly:
		return true
	case string:
		return f.Type == TypeString || f.Type == TypeIntOrString || f.Type == TypeQuantity
	case json.Number:
		if f.Type == TypeInteger {
			number, _, err := big.ParseFloat(value.String(), 10, numberPrecision, big.ToNearestEven)
			if err != nil {
				return false
			}
			_, accuracy := number.Int64()
			return number.IsInt() && accuracy == big.Exact
		}
		return f.Type == TypeNumber || f.Type == TypeIntOrString || f.Type == TypeQuantity
	case bool:
		return f.Type == TypeBool
	case Object:
		return f.Type == TypeObject || f.Type == TypeMap
	case List:
		return f.Type == TypeList
	}
	return false
}

// numberPrecision is that of Terraform's numbers, in bits.
const numberPrecision = 512
