package spec

// AllUnknown returns a spec in which every value that is no block is [Unknown].
func (f *Field) AllUnknown(values Object) Object {
	result := make(Object, len(values))
	for key, value := range values {
		result[key] = Unknown{}
		if block, ok := f.Child(key, value).block(value); ok && len(block) > 0 {
			result[key] = f.Child(key, value).AllUnknown(block)
		}
	}
	return result
}

// UnknownWhereUnset returns an owned spec in which every field that it does not name is [Unknown].
func (f *Field) UnknownWhereUnset(owned Object) Object {
	result := cloneObject(owned)
	for key, value := range owned {
		if field := f.Child(key, value); field != nil {
			if block, ok := field.block(value); ok {
				result[key] = field.UnknownWhereUnset(block)
			}
		}
	}
	for _, field := range f.Fields {
		if _, named := owned[field.Key]; !named {
			result[field.Key] = Unknown{}
		}
	}
	return result
}
