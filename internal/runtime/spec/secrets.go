package spec

// shortestInnerSecret keeps words such as "true" inside a sensitive JSON value
// from counting as secrets.
const shortestInnerSecret = 6

// Secrets returns the text of each sensitive value in a spec.
func (f *Field) Secrets(values Object) []string {
	var secrets []string
	for node := range f.Walk(values) {
		if node.Field == nil || !node.Field.Sensitive {
			continue
		}
		value := node.Value
		if twin, ok := value.(WriteOnly); ok {
			value = twin.Secret
		}
		if text, ok := value.(string); ok && text != "" {
			secrets = append(secrets, text)
			continue
		}
		secrets = appendInnerSecrets(secrets, value)
	}
	return secrets
}

func appendInnerSecrets(secrets []string, value Value) []string {
	switch value := value.(type) {
	case Object:
		for _, child := range value {
			secrets = appendInnerSecrets(secrets, child)
		}
	case List:
		for _, item := range value {
			secrets = appendInnerSecrets(secrets, item)
		}
	default:
		if text, _ := scalarText(value); len(text) >= shortestInnerSecret {
			secrets = append(secrets, text)
		}
	}
	return secrets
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

// WithoutSecrets returns a spec less its sensitive values.
func (f *Field) WithoutSecrets(values Object) Object {
	return f.withoutSecrets(values).(Object)
}

func (f *Field) withoutSecrets(value Value) Value {
	if items, ok := f.items(value); ok {
		return mapItems(items, func(_ int, item Value) Value { return f.Elem.withoutSecrets(item) })
	}
	block, ok := f.block(value)
	if !ok {
		return value
	}
	result := make(Object, len(block))
	for key, child := range block {
		if field := f.Child(key, child); field == nil || !field.Sensitive {
			result[key] = field.withoutSecrets(child)
		}
	}
	return result
}
