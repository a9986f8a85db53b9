package spec

import (
	"maps"
	"slices"
)

// shortestInnerSecret keeps words such as "true" inside a sensitive JSON value
// from counting as secrets.
const shortestInnerSecret = 6

// isSecret reports whether the value under a key is sensitive. Where no
// attribute says so, the key's name decides.
func (f *Field) isSecret(key string, value Value) bool {
	if isWriteOnly(value) {
		return true
	}
	for _, field := range []*Field{f.Child(key, value), f.Child(key, Unknown{})} {
		if field != nil {
			return field.Sensitive
		}
	}
	return slices.ContainsFunc(leaves(value), isText) && LooksSecret(key)
}

// sift returns a value less its secrets, which it hands to found.
func (f *Field) sift(value Value, found func(secret Value)) Value {
	switch value := value.(type) {
	case List:
		return mapItems(value, func(_ int, item Value) Value { return f.Child("", item).sift(item, found) })
	case Object:
		result := make(Object, len(value))
		for key, child := range value {
			if f.isSecret(key, child) {
				found(child)
			} else {
				result[key] = f.Child(key, child).sift(child, found)
			}
		}
		return result
	}
	return value
}

// WithoutSecrets returns a spec less its sensitive values.
func (f *Field) WithoutSecrets(values Object) Object {
	return f.sift(values, func(Value) {}).(Object)
}

// HoldsSecret reports whether a value at a path is sensitive, or has a part that is.
func (f *Field) HoldsSecret(at Path, value Value) (holds bool) {
	f.sift(at.Set(nil, value), func(Value) { holds = true })
	return holds
}

// Secrets returns the text of each sensitive value in a spec.
func (f *Field) Secrets(values Object) (secrets []string) {
	f.sift(values, func(secret Value) {
		if twin, ok := secret.(WriteOnly); ok {
			secret = twin.Secret
		}
		for _, leaf := range leaves(secret) {
			if text, _ := scalarText(leaf); len(text) >= shortestInnerSecret || isText(secret) {
				secrets = append(secrets, text)
			}
		}
	})
	return secrets
}

// Texts returns the strings of a value that [Field.Walk] does not look into.
func (f *Field) Texts(value Value) (texts []string) {
	_, isBlock := f.block(value)
	if _, isList := f.items(value); isBlock || isList {
		return nil
	}
	for _, leaf := range leaves(value) {
		if text, ok := leaf.(string); ok {
			texts = append(texts, text)
		}
	}
	return texts
}

func isText(value Value) bool {
	text, _ := value.(string)
	return text != ""
}

func leaves(value Value) (all List) {
	children, isList := value.(List)
	if object, ok := value.(Object); ok {
		children = slices.Collect(maps.Values(object))
	} else if !isList {
		return List{value}
	}
	for _, child := range children {
		all = append(all, leaves(child)...)
	}
	return all
}

// WriteOnlyPaths returns the paths that an owned spec sets through a twin.
func (f *Field) WriteOnlyPaths(owned Object) []Path {
	var paths []Path
	for node := range f.Walk(owned) {
		if isWriteOnly(node.Value) {
			paths = append(paths, node.Path)
		}
	}
	return paths
}
