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
func isSecret(f *Field, key string, value Value) bool {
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

// splitSecrets returns a value without its secrets, and calls found with each of them.
func splitSecrets(f *Field, value Value, found func(secret Value)) Value {
	switch value := value.(type) {
	case List:
		return mapItems(value, func(_ int, item Value) Value { return splitSecrets(f.Child("", item), item, found) })
	case Object:
		result := make(Object, len(value))
		for key, child := range value {
			if isSecret(f, key, child) {
				found(child)
			} else {
				result[key] = splitSecrets(f.Child(key, child), child, found)
			}
		}
		return result
	}
	return value
}

// WithoutSecrets returns a spec without the values that are sensitive by their field or their key.
// It does not know which paths were sent write-only: [Secrets.Remove] does.
func (f *Field) WithoutSecrets(values Object) Object {
	return splitSecrets(f, values, func(Value) {}).(Object)
}

// Secrets tells which values of one object are secret. Everything that stores or prints a value asks it.
type Secrets struct {
	Fields *Field
	// WriteOnly are the paths that were ever sent write-only. They are secret whatever their field or name.
	WriteOnly []Path
}

// Remove returns a spec without its secrets.
func (s Secrets) Remove(values Object) Object {
	return s.Fields.WithoutSecrets(Without(values, s.WriteOnly))
}

// Covers reports whether the value at a path is a secret, lies inside one, or has one inside.
func (s Secrets) Covers(at Path, value Value) bool {
	covers := slices.ContainsFunc(s.WriteOnly, func(secret Path) bool { return at.HasPrefix(secret) || secret.HasPrefix(at) })
	splitSecrets(s.Fields, at.Set(nil, value), func(Value) { covers = true })
	return covers
}

// Texts returns the text of each secret in a spec.
func (s Secrets) Texts(values Object) []string {
	texts := TextsAt(values, s.WriteOnly)
	splitSecrets(s.Fields, Without(values, s.WriteOnly), func(secret Value) { texts = append(texts, secretTexts(secret)...) })
	return texts
}

// TextsAt returns the text of each secret at some paths.
func TextsAt(values Object, paths []Path) (texts []string) {
	for _, at := range paths {
		if secret, ok := at.Get(values); ok {
			texts = append(texts, secretTexts(secret)...)
		}
	}
	return texts
}

func secretTexts(secret Value) (texts []string) {
	if writeOnly, ok := secret.(WriteOnly); ok {
		secret = writeOnly.Secret
	}
	for _, leaf := range leaves(secret) {
		if text, _ := scalarText(leaf); len(text) >= shortestInnerSecret || isText(secret) {
			texts = append(texts, text)
		}
	}
	return texts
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

// WriteOnlyPaths returns the paths that an owned spec sets through a write-only attribute.
func (f *Field) WriteOnlyPaths(owned Object) []Path {
	var paths []Path
	for node := range f.Walk(owned) {
		if isWriteOnly(node.Value) {
			paths = append(paths, node.Path)
		}
	}
	return paths
}
