package spec

import (
	"reflect"
	"slices"
	"strings"
)

// Merge is the three-way merge of an update. It returns stored with what
// planned sets, and without what only prior named. All else stays, and so do
// immutable values and write-only secrets.
func (f *Field) Merge(prior, planned, stored Object) Object {
	return mergeBlock(f, prior, planned, stored)
}

func mergeValue(f *Field, prior, planned, stored Value) Value {
	if writeOnly, ok := planned.(WriteOnly); ok {
		return writeOnly.Secret
	}
	if block, ok := f.block(planned); ok {
		before, _ := prior.(Object)
		current, _ := stored.(Object)
		return mergeBlock(f, before, block, current)
	}
	if items, ok := f.items(planned); ok {
		before, _ := prior.(List)
		current, _ := stored.(List)
		return mergeList(f, before, items, current)
	}
	return quoted(f, planned)
}

// quoted returns a value as it is sent: in double quotes, where the field asks for them.
func quoted(f *Field, value Value) Value {
	if text, ok := value.(string); ok && f != nil && f.Quote != "" && compiled(f.Quote).MatchString(text) && !strings.HasPrefix(text, `"`) {
		return `"` + text + `"`
	}
	return value
}

func mergeBlock(f *Field, prior, planned, stored Object) Object {
	result := withoutReleased(f, prior, planned, stored)
	for key, value := range planned {
		field, current := f.Child(key, value), stored[key]
		switch {
		case isWriteOnly(value) && same(prior[key], value):
			continue // Only a new version sends the secret.
		case field != nil && field.Replace && !same(prior[key], value):
			current = nil // An immutable block is one value.
		}
		result[key] = mergeValue(field, prior[key], value, current)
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
func mergeList(f *Field, prior, planned, stored List) List {
	unmatched := slices.Clone(prior[:min(len(prior), len(stored))])
	return mapItems(planned, func(_ int, item Value) Value {
		index := slices.IndexFunc(unmatched, func(old Value) bool { return same(old, item) })
		if index < 0 {
			return mergeValue(f.Elem, nil, item, nil)
		}
		unmatched[index] = Unknown{}
		return mergeValue(f.Elem, item, item, stored[index])
	})
}

// withoutReleased returns stored without the paths that prior names and planned does not.
func withoutReleased(f *Field, prior, planned, stored Object) Object {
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
			if rest := withoutReleased(field, mine, nil, theirs); len(rest) > 0 {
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

// WithoutUndeclaredFills returns a merged spec without the fill values of fields that the schema does not have.
func WithoutUndeclaredFills(f *Field, merged, planned Object, s *Schema) Object {
	var undeclared []Path
	for node := range f.Walk(merged) {
		if isFill(node.Field, node.Value) && !s.Declares(node.Path) && s.Declares(node.Path[:len(node.Path)-1]) {
			if _, configured := node.Path.Get(planned); !configured {
				undeclared = append(undeclared, node.Path)
			}
		}
	}
	return Without(merged, undeclared)
}
