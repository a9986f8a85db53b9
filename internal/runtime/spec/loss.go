package spec

import (
	"slices"
	"strconv"
)

// Loss is a stored value that a write removes or overwrites.
type Loss struct {
	Path     Path
	Field    *Field
	Old, New Value
	Removed  bool
	// Unsure is set where the new value is unknown, so that Old may yet stay.
	Unsure bool
	// Item marks an item of a list that is a loss itself.
	Item bool
}

// Losses compares the spec that is stored with the one that will be, and
// returns what goes, parents first. A map entry or a list item that goes is one
// loss. A block that goes is one, and so is each of its values.
func (f *Field) Losses(before, after Object) []Loss {
	return lossesIn(f, nil, before, after)
}

func lossesIn(f *Field, path Path, before, after Object) (losses []Loss) {
	for _, key := range sortedKeys(before) {
		old, field := before[key], f.Child(key, before[key])
		next, stays := after[key]
		loss := Loss{Path: path.Child(key), Field: field, Old: old, New: next, Removed: !stays || next == nil, Unsure: !Known(next)}
		oldBlock, wasBlock := field.block(old)
		newBlock, isBlock := field.block(next)
		switch {
		case wasBlock && isBlock:
			losses = append(losses, lossesIn(field, loss.Path, oldBlock, newBlock)...)
		case old == nil || stays && field.Equal(old, next):
		case wasBlock && !loss.Unsure && (f == nil || f.Type != TypeMap):
			losses = append(append(losses, loss), lossesIn(field, loss.Path, oldBlock, nil)...)
		default:
			losses = append(append(losses, loss), lostItems(field, loss.Path, old, next)...)
		}
	}
	return losses
}

// lostItems returns the items of a list that its successor does not have as they are.
func lostItems(f *Field, path Path, before, after Value) (losses []Loss) {
	items, ok := f.items(before)
	if !ok {
		return nil
	}
	left, _ := after.(List)
	left = slices.Clone(left)
	for index, item := range items {
		if kept := slices.IndexFunc(left, func(next Value) bool { return f.Elem.Equal(item, next) }); kept >= 0 {
			left = slices.Delete(left, kept, kept+1)
		} else {
			losses = append(losses, Loss{Path: path.Child(strconv.Itoa(index)), Field: f.Elem, Old: item, Removed: true, Item: true, Unsure: !Known(after)})
		}
	}
	return losses
}
