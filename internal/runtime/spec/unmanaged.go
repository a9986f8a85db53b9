package spec

import "strconv"

// Unmanaged returns the paths of a stored spec that someone else set: each
// value, or whole map entry, that is not owned.
func (f *Field) Unmanaged(owned, stored Object) []Path {
	return unmanagedIn(f, nil, owned, stored)
}

func unmanagedIn(f *Field, path Path, owned, stored Value) []Path {
	var paths []Path
	if theirs, ok := f.items(stored); ok {
		mine, _ := owned.(List)
		for index := range min(len(mine), len(theirs)) {
			paths = append(paths, unmanagedIn(f.Elem, path.Child(strconv.Itoa(index)), mine[index], theirs[index])...)
		}
	}
	theirs, ok := f.block(stored)
	mine, isBlock := owned.(Object)
	if !ok || !isBlock {
		return paths
	}
	for _, key := range sortedKeys(theirs) {
		value, field := theirs[key], f.Child(key, theirs[key])
		block, isBlock := field.block(value)
		switch child, isOwned := mine[key]; {
		case isOwned:
			paths = append(paths, unmanagedIn(field, path.Child(key), child, value)...)
		case value == nil || isFill(field, value):
		case isBlock && field != nil && f.Type == TypeObject && len(block)+len(field.Fields) > 0:
			// Its values are listed one by one. Only a marker or a map says something while empty.
			paths = append(paths, unmanagedIn(field, path.Child(key), Object{}, value)...)
		default:
			paths = append(paths, path.Child(key))
		}
	}
	return paths
}
