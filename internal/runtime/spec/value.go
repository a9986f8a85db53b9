package spec

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
)

// Value is decoded JSON: nil, bool, string, json.Number, [List] or [Object].
// An owned spec may also hold [Unknown] and [WriteOnly].
type Value = any

// Object is a JSON object. An absent key is an unset field.
type Object = map[string]Value

// List is a JSON array.
type List = []Value

// Unknown stands for a value that Terraform learns only at apply.
type Unknown struct{}

// WriteOnly stands for a secret that is set through a write-only attribute.
type WriteOnly struct {
	// Version is a string or Unknown.
	Version Value
	// Secret is nil except in a spec that was expanded from configuration.
	Secret Value
}

// Decode parses one JSON value and keeps the digits of its numbers.
func Decode(text []byte) (Value, error) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	var value Value
	if err := decoder.Decode(&value); err != nil {
		return nil, err
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return nil, errors.New("text after the JSON value")
	}
	return value, nil
}

// Encode prints a value as Terraform's jsonencode does: compact, keys sorted.
func Encode(value Value) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(fmt.Sprintf("spec: %T is not a Value: %v", value, err))
	}
	return string(text)
}

// Known reports whether a value holds no [Unknown].
func Known(value Value) bool {
	switch value := value.(type) {
	case Unknown:
		return false
	case WriteOnly:
		return Known(value.Version)
	case Object:
		for _, child := range value {
			if !Known(child) {
				return false
			}
		}
	case List:
		return !slices.ContainsFunc(value, func(item Value) bool { return !Known(item) })
	}
	return true
}

// Empty reports whether a value is a collection with no scalar at any depth.
func Empty(value Value) bool { return len(leaves(value)) == 0 }

// Member returns the value at a path, or the zero value if there is none of that type.
func Member[T string | bool | json.Number | Object | List](root Object, at ...string) T {
	value, _ := Path(at).Get(root)
	result, _ := value.(T)
	return result
}

func sortedKeys(object Object) []string {
	return slices.Sorted(maps.Keys(object))
}

// cloneObject is a shallow copy that is never nil.
func cloneObject(object Object) Object {
	clone := make(Object, len(object))
	maps.Copy(clone, object)
	return clone
}
