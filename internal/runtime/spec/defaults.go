package spec

import (
	"slices"
	"strconv"
)

// WithDefaults returns a stored spec as the server answers it.
func (s *Schema) WithDefaults(stored Object) Object {
	return s.defaulted(cloneObject(stored)).(Object)
}

func (s *Schema) defaulted(value Value) Value {
	switch value.(type) {
	case Unknown, WriteOnly:
		return value
	}
	if s == nil {
		return value
	}
	switch s.Type {
	case "object":
		object, ok := value.(Object)
		if !ok {
			object, _ = s.Default.(Object)
		}
		result := make(Object, len(object))
		for key, child := range object {
			result[key] = s.Child(key).defaulted(child)
		}
		for key := range s.Properties {
			if _, set := result[key]; !set {
				if fallback, ok := s.unset(key); ok {
					result[key] = fallback
				}
			}
		}
		return result
	case "array":
		list, ok := value.(List)
		if !ok {
			list, _ = s.Default.(List)
		}
		return mapItems(list, func(_ int, item Value) Value { return s.Elem.defaulted(item) })
	}
	if value == nil {
		return s.Default
	}
	return value
}

// unset returns what the server answers for a property that is not stored.
func (s *Schema) unset(key string) (Value, bool) {
	if s == nil {
		return nil, false
	}
	property := s.Properties[key]
	if property == nil || property.Default == nil {
		return nil, false
	}
	return property.defaulted(property.Default), true
}

// StripDefaults returns the least spec that the server would answer as live.
func (s *Schema) StripDefaults(live Object) Object {
	return s.Recover(live, nil)
}

// Recover is [Schema.StripDefaults] for a caller who has seen what is stored.
// Where that agrees with live, it keeps pinned defaults, nulls and exact digits.
func (s *Schema) Recover(live, stored Object) Object {
	return s.stripped(cloneObject(live), stored, false).(Object)
}

func (s *Schema) stripped(value, stored Value, inCollection bool) Value {
	if s == nil {
		return exactly(value, stored)
	}
	switch value := value.(type) {
	case Object:
		result := make(Object, len(value))
		pins, _ := stored.(Object)
		for key, child := range value {
			pin, pinned := pins[key]
			// What FillRequired sent is nobody's pin, and nor is an empty collection.
			pinned = pinned && !Empty(pin) && (!inCollection || !slices.Contains(s.Required, key))
			_, isProperty := s.Properties[key]
			switch fallback, ok := s.unset(key); {
			case pinned && pin == nil && Identical(child, s.Child(key).defaulted(nil)):
				result[key] = nil
			case pinned || !ok || !Identical(child, fallback):
				result[key] = s.Child(key).stripped(child, pin, inCollection || !isProperty)
			}
		}
		return result
	case List:
		return mapItems(value, func(index int, item Value) Value {
			pin, _ := Path{strconv.Itoa(index)}.Get(stored)
			return s.Elem.stripped(item, pin, true)
		})
	}
	return exactly(value, stored)
}

// exactly undoes the server's rounding of numbers.
func exactly(live, stored Value) Value {
	if stored != nil && Identical(live, stored) {
		return stored
	}
	return live
}

// HelmValues returns a stored spec as the chart sees it: merged over the
// defaults of fixed blocks, with none inside a map entry or list item.
func (s *Schema) HelmValues(stored Object) Object {
	result := cloneObject(stored)
	if s == nil {
		return result
	}
	fallbacks, _ := s.Default.(Object)
	for key, fallback := range fallbacks {
		if _, set := result[key]; !set {
			result[key] = fallback
		}
	}
	for key, property := range s.Properties {
		if property == nil {
			continue
		}
		if _, set := result[key]; !set && property.Default != nil {
			result[key] = property.Default
		}
		if block, ok := result[key].(Object); ok {
			result[key] = property.HelmValues(block)
		}
	}
	return result
}

// FillRequired adds the defaults that Helm needs and does not apply itself:
// those of required fields inside a map entry or list item.
func (s *Schema) FillRequired(stored Object) Object {
	return s.filled(cloneObject(stored), false).(Object)
}

func (s *Schema) filled(value Value, inCollection bool) Value {
	if s == nil {
		return value
	}
	switch value := value.(type) {
	case Object:
		result := cloneObject(value)
		for key, property := range s.Properties {
			_, set := result[key]
			if inCollection && !set && property != nil && property.Default != nil && slices.Contains(s.Required, key) {
				result[key] = property.Default
			}
		}
		for key, child := range result {
			_, isProperty := s.Properties[key]
			result[key] = s.Child(key).filled(child, inCollection || !isProperty)
		}
		return result
	case List:
		return mapItems(value, func(_ int, item Value) Value { return s.Elem.filled(item, true) })
	}
	return value
}

func mapItems(list List, change func(index int, item Value) Value) List {
	result := make(List, len(list))
	for index, item := range list {
		result[index] = change(index, item)
	}
	return result
}
