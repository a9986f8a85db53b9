package fastpath

import (
	"encoding/json"
	"maps"
	"reflect"

	"github.com/hashicorp/terraform-plugin-framework-jsontypes/jsontypes"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// shape is what the framework looks up in a schema at each value, worked out once.
type shape struct {
	attribute schema.Attribute
	// members are those of a nested object, or of each of a collection's.
	members    map[string]*shape
	collection bool
	// holdsWriteOnly is set at and above a write-only attribute.
	holdsWriteOnly bool
	// checked marks an attribute of which the framework may have something to say whenever it is set.
	checked, isJSON bool
}

func shapeOf(attribute schema.Attribute) *shape {
	s := &shape{attribute: attribute, holdsWriteOnly: attribute.IsWriteOnly()}
	var nested map[string]schema.Attribute
	switch attribute := attribute.(type) {
	case schema.SingleNestedAttribute:
		nested = attribute.Attributes
	case schema.MapNestedAttribute:
		nested, s.collection = attribute.NestedObject.Attributes, true
	case schema.ListNestedAttribute:
		nested, s.collection = attribute.NestedObject.Attributes, true
	case schema.StringAttribute:
		s.isJSON = attribute.CustomType == jsontypes.NormalizedType{}
	case schema.MapAttribute:
		s.checked = attribute.ElementType == jsontypes.NormalizedType{}
	case schema.ListAttribute:
		s.checked = attribute.ElementType == jsontypes.NormalizedType{}
	}
	// Every type of attribute names these two alike.
	declared := reflect.ValueOf(attribute)
	s.checked = s.checked || declared.FieldByName("Validators").Len() > 0 || !s.isJSON && !declared.FieldByName("CustomType").IsNil() ||
		attribute.GetDeprecationMessage() != "" || !attribute.IsOptional() && !attribute.IsRequired()
	if nested != nil {
		s.members = make(map[string]*shape, len(nested))
	}
	for name, member := range nested {
		s.members[name] = shapeOf(member)
		s.holdsWriteOnly = s.holdsWriteOnly || s.members[name].holdsWriteOnly
	}
	return s
}

// isPlain reports whether the framework's validation would pass a value in silence.
func (s *shape) isPlain(value tftypes.Value, writeOnlyAllowed bool) bool {
	switch {
	case value.IsNull():
		return !s.attribute.IsRequired()
	case s.checked || s.attribute.IsWriteOnly() && !writeOnlyAllowed:
		return false
	case !value.IsKnown():
		return true
	case s.isJSON:
		var text string
		return value.As(&text) == nil && json.Valid([]byte(text))
	case s.members == nil:
		return true
	}
	plain := true
	s.eachObject(value, func(object tftypes.Value) (tftypes.Value, bool) {
		members := membersOf(object)
		for name, member := range s.members {
			plain = plain && members != nil && member.isPlain(members[name], writeOnlyAllowed)
		}
		return object, false
	})
	return plain
}

// withoutWriteOnly returns a value with null for each write-only one, and whether it had any.
func (s *shape) withoutWriteOnly(value tftypes.Value) (tftypes.Value, bool) {
	switch {
	case !s.holdsWriteOnly || value.IsNull():
		return value, false
	case s.attribute.IsWriteOnly():
		return tftypes.NewValue(value.Type(), nil), true
	}
	return s.eachObject(value, func(object tftypes.Value) (tftypes.Value, bool) {
		return rebuilt(object, func(name string, member tftypes.Value) (tftypes.Value, bool) {
			return s.members[name].withoutWriteOnly(member)
		})
	})
}

// eachObject calls change with the nested object, or with each of a collection's.
func (s *shape) eachObject(value tftypes.Value, change func(tftypes.Value) (tftypes.Value, bool)) (tftypes.Value, bool) {
	var items []tftypes.Value
	switch {
	case !s.collection:
		return change(value)
	case !value.Type().Is(tftypes.List{}):
		return rebuilt(value, func(_ string, entry tftypes.Value) (tftypes.Value, bool) { return change(entry) })
	case value.As(&items) != nil:
		return value, false
	}
	changed, next := false, make([]tftypes.Value, len(items))
	for index, item := range items {
		var moved bool
		next[index], moved = change(item)
		changed = changed || moved
	}
	if !changed {
		return value, false
	}
	return tftypes.NewValue(value.Type(), next), true
}

// rebuilt copies an object or a map only if a member changes.
func rebuilt(value tftypes.Value, change func(name string, member tftypes.Value) (tftypes.Value, bool)) (tftypes.Value, bool) {
	members := membersOf(value)
	var next map[string]tftypes.Value
	for name, member := range members {
		if moved, changed := change(name, member); changed {
			if next == nil {
				next = maps.Clone(members)
			}
			next[name] = moved
		}
	}
	if next == nil {
		return value, false
	}
	return tftypes.NewValue(value.Type(), next), true
}

// membersOf is nil for null and unknown. The result must not be changed.
func membersOf(value tftypes.Value) (members map[string]tftypes.Value) {
	if value.IsKnown() && !value.IsNull() {
		_ = value.As(&members) // The shape says that it has members.
	}
	return members
}
