package spec

// Change is one difference between two owned specs.
type Change struct {
	Path     Path
	Field    *Field
	Old, New Value
	// Added and Removed say that the path is in one spec only.
	Added, Removed bool
	// Block marks an object or map whose own values follow as changes.
	Block bool
}

// Diff returns the changes from one owned spec to another, parents first.
func (f *Field) Diff(from, to Object) []Change {
	return diffBlock(f, nil, from, to)
}

func diffBlock(f *Field, path Path, from, to Object) []Change {
	var changes []Change
	both, _ := (*Field)(nil).Join(from, to)
	for _, key := range sortedKeys(both) {
		before, had := from[key]
		after, has := to[key]
		field := f.Child(key, both[key])
		change := Change{Path: path.Child(key), Field: field, Old: before, New: after, Added: !had, Removed: !has}
		oldBlock, wasBlock := field.block(before)
		newBlock, isBlock := field.block(after)
		wholeEntry := !has && f != nil && f.Type == TypeMap
		change.Block = (wasBlock || !had) && (isBlock || !has) && !wholeEntry
		if had != has || !change.Block && !same(before, after) {
			changes = append(changes, change)
		}
		if change.Block {
			changes = append(changes, diffBlock(field, change.Path, oldBlock, newBlock)...)
		}
	}
	return changes
}

// Conflicts returns the owned paths that someone changed after prior was read,
// to something else than the plan asks for.
func (f *Field) Conflicts(prior, planned, live Object, s *Schema) []Path {
	current, _ := f.Refresh(prior, live, s)
	reached, _ := f.Refresh(planned, live, s)
	stored := s.StripDefaults(live)
	var paths []Path
	for _, change := range f.Diff(prior, current) {
		want, wanted := change.Path.Get(planned)
		got, _ := change.Path.Get(reached)
		left, isStored := change.Path.Get(stored)
		done := wanted && same(want, got) || !wanted && (!isStored || isFill(change.Field, left))
		if !done && (len(paths) == 0 || !change.Path.HasPrefix(paths[len(paths)-1])) {
			paths = append(paths, change.Path)
		}
	}
	return paths
}
