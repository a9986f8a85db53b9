package acceptance_test

import (
	"cmp"
	"encoding/json"
	"strconv"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/codec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// asAttributes renames the keys of a value as a user would. It also returns the
// value less the keys that no attribute offers, and adds those to dropped.
func asAttributes(field *spec.Field, value spec.Value, at spec.Path, dropped *[]string) (attributes, offered spec.Value) {
	if field.Type == spec.TypeJSON {
		return spec.Encode(value), value
	}
	switch value := value.(type) {
	case spec.List:
		items, kept := make(spec.List, len(value)), make(spec.List, len(value))
		for index, item := range value {
			items[index], kept[index] = asAttributes(field.Elem, item, at.Child(strconv.Itoa(index)), dropped)
		}
		return items, kept
	case spec.Object:
		members, kept := spec.Object{}, spec.Object{}
		for key, member := range value {
			if member == nil {
				continue // Null is an absent key.
			}
			if child := field.Child(key, member); child != nil {
				members[cmp.Or(child.Name, key)], kept[key] = asAttributes(child, member, at.Child(key), dropped)
			} else {
				*dropped = append(*dropped, strings.Join(at.Child(key), "."))
			}
		}
		return members, kept
	case json.Number:
		if field.Type == spec.TypeIntOrString || field.Type == spec.TypeQuantity {
			if value == "0" {
				return "0", value
			}
			return string(value), string(value)
		}
	case string:
		if value == "0" && (field.Type == spec.TypeIntOrString || field.Type == spec.TypeQuantity) {
			return value, json.Number(value)
		}
	}
	return value, value
}

// jsonLeaves gives each scalar, empty list and empty object that is not null, by dotted path.
func jsonLeaves(value spec.Value) map[string]spec.Value {
	leaves := map[string]spec.Value{}
	var visit func(spec.Path, spec.Value)
	visit = func(at spec.Path, value spec.Value) {
		before := len(leaves)
		switch value := value.(type) {
		case spec.Object:
			for key, member := range value {
				visit(at.Child(key), member)
			}
			if len(leaves) == before && len(at) > 0 {
				leaves[strings.Join(at, ".")] = spec.Object{}
			}
			return
		case spec.List:
			for index, item := range value {
				visit(at.Child(strconv.Itoa(index)), item)
			}
		}
		if len(leaves) == before && value != nil {
			leaves[strings.Join(at, ".")] = value
		}
	}
	visit(nil, value)
	return leaves
}

// specAttributes returns the part of a resource's or data source's state that holds its spec.
func specAttributes(k *codec.Kind, state spec.Object) spec.Object {
	attributes := spec.Object{}
	for _, field := range k.Spec().Fields {
		attributes[field.Name] = state[field.Name]
	}
	return attributes
}
