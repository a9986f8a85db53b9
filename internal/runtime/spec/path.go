package spec

import (
	"slices"
	"strconv"
	"strings"
)

// Path leads from the spec to a value, by JSON keys and decimal list indexes.
type Path []string

// Wildcard in a pattern stands for every map key or list index.
const Wildcard = "*"

// Child returns a new path that is one step longer.
func (p Path) Child(step string) Path {
	return append(slices.Clip(p), step)
}

// HasPrefix reports whether p is prefix or lies below it.
func (p Path) HasPrefix(prefix Path) bool {
	return len(p) >= len(prefix) && slices.Equal(p[:len(prefix)], prefix)
}

// Key returns text that stands for p alone, for use in a map.
func (p Path) Key() string { return strings.Join(p, "\x00") }

// Matches reports whether p is one of the paths that a pattern stands for.
func (p Path) Matches(pattern Path) bool {
	return slices.EqualFunc(p, pattern, func(step, want string) bool { return want == Wildcard || step == want })
}

// Get returns the value at p. Below an [Unknown] every value is unknown.
func (p Path) Get(value Value) (Value, bool) {
	for _, step := range p {
		switch parent := value.(type) {
		case Unknown:
			return parent, true
		case Object:
			child, ok := parent[step]
			if !ok {
				return nil, false
			}
			value = child
		case List:
			index, err := strconv.Atoi(step)
			if err != nil || index < 0 || index >= len(parent) {
				return nil, false
			}
			value = parent[index]
		default:
			return nil, false
		}
	}
	return value, true
}

// Delete returns object without the value at p, which leads through objects only.
func (p Path) Delete(object Object) Object {
	result := cloneObject(object)
	if len(p) == 1 {
		delete(result, p[0])
	} else if child, ok := object[p[0]].(Object); ok {
		result[p[0]] = p[1:].Delete(child)
	}
	return result
}

// Set returns object with value at p, which leads through objects only.
func (p Path) Set(object Object, value Value) Object {
	result := cloneObject(object)
	if len(p) > 1 {
		child, _ := object[p[0]].(Object)
		value = p[1:].Set(child, value)
	}
	result[p[0]] = value
	return result
}

// Without returns object without the values at some paths, which lead through objects only.
func Without(object Object, paths []Path) Object {
	if len(paths) == 0 {
		return object
	}
	result, below := cloneObject(object), map[string][]Path{}
	for _, at := range paths {
		if len(at) == 1 {
			delete(result, at[0])
		} else {
			below[at[0]] = append(below[at[0]], at[1:])
		}
	}
	for key, rest := range below {
		if child, ok := result[key].(Object); ok {
			result[key] = Without(child, rest)
		}
	}
	return result
}
