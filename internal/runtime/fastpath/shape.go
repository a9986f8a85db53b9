package fastpath

import (
	"encoding/json"
	"maps"
	"reflect"

	"github.com/hashicorp/terraform-plugin-framework-jsontypes/jsontypes"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// shape caches the facts about an attribute that the framework looks up again for every value.
type shape struct {
	attribute schema.Attribute
	// members are the attributes of a nested object, or of each element of a collection.
	members    map[string]*shape
	collection bool
	// holdsWriteOnly is set if the attribute is write-only, or contains one that is.
	holdsWriteOnly bool
	// needsValidation marks an attribute that may get a diagnostic from the framework whenever it is set.
	needsValidation, isJSON bool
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
		s.needsValidation = attribute.ElementType == jsontypes.NormalizedType{}
	case schema.ListAttribute:
		s.needsValidation = attribute.ElementType == jsontypes.NormalizedType{}
	}
	// Every attribute type has the fields Validators and CustomType, but no interface exposes them.
	declared := reflect.ValueOf(attribute)
	s.needsValidation = s.needsValidation || declared.FieldByName("Validators").Len() > 0 || !s.isJSON && !declared.FieldByName("CustomType").IsNil() ||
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

// passesValidation reports whether the framework's validation would give no diagnostic for a value.
func (s *shape) passesValidation(value tftypes.Value, writeOnlyAllowed bool) bool {
	switch {
	case value.IsNull():
		return !s.attribute.IsRequired()
	case s.needsValidation || s.attribute.IsWriteOnly() && !writeOnlyAllowed:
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
			plain = plain && members != nil && member.passesValidation(members[name], writeOnlyAllowed)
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
		return mapMembers(object, func(name string, member tftypes.Value) (tftypes.Value, bool) {
			return s.members[name].withoutWriteOnly(member)
		})
	})
}

// eachObject calls change with the nested object, or with each element of a collection.
func (s *shape) eachObject(value tftypes.Value, change func(tftypes.Value) (tftypes.Value, bool)) (tftypes.Value, bool) {
	var items []tftypes.Value
	switch {
	case !s.collection:
		return change(value)
	case !value.Type().Is(tftypes.List{}):
		return mapMembers(value, func(_ string, entry tftypes.Value) (tftypes.Value, bool) { return change(entry) })
	case value.As(&items) != nil:
		return value, false
	}
	changed, next := false, make([]tftypes.Value, len(items))
	for index, item := range items {
		var itemChanged bool
		next[index], itemChanged = change(item)
		changed = changed || itemChanged
	}
	if !changed {
		return value, false
	}
	return tftypes.NewValue(value.Type(), next), true
}

// mapMembers applies change to each member of an object or a map. It copies the value only if a member changes.
func mapMembers(value tftypes.Value, change func(name string, member tftypes.Value) (tftypes.Value, bool)) (tftypes.Value, bool) {
	members := membersOf(value)
	var next map[string]tftypes.Value
	for name, member := range members {
		if updated, changed := change(name, member); changed {
			if next == nil {
				next = maps.Clone(members)
			}
			next[name] = updated
		}
	}
	if next == nil {
		return value, false
	}
	return tftypes.NewValue(value.Type(), next), true
}

// membersOf returns nil for a null or unknown value. The caller must not modify the result.
func membersOf(value tftypes.Value) (members map[string]tftypes.Value) {
	if value.IsKnown() && !value.IsNull() {
		_ = value.As(&members) // The schema guarantees an object or a map.
	}
	return members
}
