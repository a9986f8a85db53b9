package spec

import (
	"reflect"
	"slices"
)

// Merge is the three-way merge of an update. It returns stored with what
// planned sets, and without what only prior named. All else stays, and so do
// immutable values and the secrets behind write-only twins.
func (f *Field) Merge(prior, planned, stored Object) Object {
	return f.mergeBlock(prior, planned, stored)
}

// WithFills returns the spec to send for a new object.
func (f *Field) WithFills(owned Object) Object {
	return f.Merge(nil, owned, nil)
}

func (f *Field) merge(prior, planned, stored Value) Value {
	if twin, ok := planned.(WriteOnly); ok {
		return twin.Secret
	}
	if block, ok := f.block(planned); ok {
		before, _ := prior.(Object)
		current, _ := stored.(Object)
		return f.mergeBlock(before, block, current)
	}
	if items, ok := f.items(planned); ok {
		before, _ := prior.(List)
		current, _ := stored.(List)
		return f.mergeList(before, items, current)
	}
	return planned
}

func (f *Field) mergeBlock(prior, planned, stored Object) Object {
	result := f.without(prior, planned, stored)
	for key, value := range planned {
		field, current := f.Child(key, value), stored[key]
		switch {
		case isWriteOnly(value) && same(prior[key], value):
			continue // Only a new version sends the secret.
		case field != nil && field.Replace && !same(prior[key], value):
			current = nil // An immutable block is one value.
		}
		result[key] = field.merge(prior[key], value, current)
	}
	if f != nil {
		for _, field := range f.Fields {
			if field.Fill != "" && result[field.Key] == nil {
				result[field.Key] = literal(field.Fill)
			}
		}
	}
	return result
}

// mergeList keeps what others stored inside each item that the plan leaves alone.
func (f *Field) mergeList(prior, planned, stored List) List {
	unmatched := slices.Clone(prior[:min(len(prior), len(stored))])
	return mapItems(planned, func(_ int, item Value) Value {
		index := slices.IndexFunc(unmatched, func(old Value) bool { return same(old, item) })
		if index < 0 {
			return f.Elem.merge(nil, item, nil)
		}
		unmatched[index] = Unknown{}
		return f.Elem.merge(item, item, stored[index])
	})
}

// without returns stored less the paths that prior names and planned does not.
func (f *Field) without(prior, planned, stored Object) Object {
	result := cloneObject(stored)
	for key, old := range prior {
		field := f.Child(key, old)
		if _, kept := planned[key]; kept || isWriteOnly(old) || field != nil && field.Replace {
			continue
		}
		delete(result, key)
		// A map entry goes whole. A block goes only as far as it was owned.
		mine, isBlock := field.block(old)
		if theirs, ok := stored[key].(Object); ok && isBlock && (f == nil || f.Type != TypeMap) {
			if rest := field.without(mine, nil, theirs); len(rest) > 0 {
				result[key] = rest
			}
		}
	}
	return result
}

func isWriteOnly(value Value) bool {
	_, ok := value.(WriteOnly)
	return ok
}

// same reports whether two owned values are known to be written alike.
func same(a, b Value) bool {
	if isWriteOnly(a) {
		return Identical(a, b)
	}
	return Known(a) && reflect.DeepEqual(a, b)
}

// Join returns the paths of two owned specs together, and those that both name.
func (f *Field) Join(a, b Object) (joined Object, clashes []Path) {
	joined = cloneObject(a)
	for _, key := range sortedKeys(b) {
		left, taken := a[key]
		if !taken {
			joined[key] = b[key]
			continue
		}
		field := f.Child(key, left)
		x, leftIsBlock := field.block(left)
		y, rightIsBlock := b[key].(Object)
		switch {
		case left == Unknown{}:
		case leftIsBlock && rightIsBlock:
			var below []Path
			joined[key], below = field.Join(x, y)
			for _, path := range below {
				clashes = append(clashes, append(Path{key}, path...))
			}
		default:
			clashes = append(clashes, Path{key})
		}
	}
	return joined, clashes
}
