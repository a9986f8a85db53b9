package spec

import "strconv"

// Refresh returns the live value of each owned path, in the owner's spelling
// where the meaning is the same. Paths whose live value fits no attribute are
// left out, and returned in wrongType. A secret that has changed is left out too:
// someone else set it, so it must not reach our state.
func (f *Field) Refresh(owned, live Object, s *Schema) (refreshed Object, wrongType []Path) {
	r := &refresher{root: f}
	return r.block(f, s, nil, owned, live, false), r.wrongType
}

type refresher struct {
	root      *Field
	wrongType []Path
}

func (r *refresher) value(f *Field, s *Schema, path Path, owned, live Value, inList bool) (Value, bool) {
	if _, ok := owned.(WriteOnly); ok {
		return owned, true
	}
	if f != nil && !f.Fits(live) {
		if live != nil {
			r.wrongType = append(r.wrongType, path)
		}
		return nil, false
	}
	if mine, ok := f.block(owned); ok {
		if theirs, ok := live.(Object); ok {
			return r.block(f, s, path, mine, theirs, inList), true
		}
	}
	if mine, ok := f.items(owned); ok && !f.Sensitive {
		return r.list(f, s, path, mine, live.(List))
	}
	if f.Equal(s.defaulted(owned), live) {
		return owned, true
	}
	return live, (f == nil || !f.Sensitive) && !Secrets{Fields: r.root}.Covers(path, live)
}

func (r *refresher) block(f *Field, s *Schema, path Path, owned, live Object, inList bool) Object {
	result := make(Object, len(owned))
	if inList && f != nil {
		// A list is one value, so what others add to its items is drift.
		result = withoutSensitive(f, s, s.stripped(live, nil, true)).(Object)
	}
	for key, mine := range owned {
		delete(result, key)
		theirs, present := live[key]
		if !present {
			continue
		}
		if value, ok := r.value(f.Child(key, mine), s.Child(key), path.Child(key), mine, theirs, inList); ok {
			result[key] = value
		}
	}
	return result
}

func (r *refresher) list(f *Field, s *Schema, path Path, owned, live List) (Value, bool) {
	result := make(List, len(live))
	for index, theirs := range live {
		step := strconv.Itoa(index)
		if !f.Elem.Fits(theirs) {
			r.wrongType = append(r.wrongType, path.Child(step))
			return nil, false
		}
		mine := withoutSensitive(f.Elem, s.Child(step), s.Child(step).stripped(theirs, nil, true))
		if index < len(owned) {
			mine = owned[index]
		}
		item, ok := r.value(f.Elem, s.Child(step), path.Child(step), mine, theirs, true)
		if !ok {
			return nil, false
		}
		result[index] = item
	}
	return result, true
}

// Import returns what a configuration must name to describe a live spec: the
// values that differ from the defaults, secrets aside.
func (f *Field) Import(live Object, s *Schema) Object {
	set := s.StripDefaults(live)
	named := withoutSensitive(f, s, set).(Object)
	for _, lost := range f.Losses(named, f.WithoutSecrets(named)) {
		// Free-form JSON is one value, so it stays out whole if a key in it looks secret.
		set = lost.Path.Set(set, nil)
	}
	return withoutSensitive(f, s, set).(Object)
}

// ImportJSON is [Field.Import] for a configuration that is JSON, and so can name any key.
func (f *Field) ImportJSON(live Object, s *Schema) Object {
	set := s.StripDefaults(live)
	var secrets []Path
	for _, lost := range f.Losses(set, f.WithoutSecrets(set)) {
		// A list is one value, so without its secrets it would overwrite them.
		secrets = append(secrets, lost.Path)
	}
	return Without(set, secrets)
}

// Public returns value without its secrets, and without what no attribute holds.
func (f *Field) Public(value Value) Value {
	return withoutSensitive(f, nil, value)
}

func withoutSensitive(f *Field, s *Schema, value Value) Value {
	if items, ok := f.items(value); ok {
		return mapItems(items, func(_ int, item Value) Value { return withoutSensitive(f.Elem, s.Child(""), item) })
	}
	block, ok := f.block(value)
	if !ok {
		return value
	}
	result := Object{}
	for key, child := range block {
		field := f.Child(key, child)
		if field == nil || child == nil || field.Sensitive || isFill(field, child) {
			continue
		}
		kept := withoutSensitive(field, s.Child(key), child)
		// A block that was stored only for what we left out says nothing.
		if _, hasDefault := s.unset(key); !hasDefault || !isEmptyObject(kept) || isEmptyObject(child) {
			result[key] = kept
		}
	}
	return result
}

func isFill(f *Field, value Value) bool {
	return f != nil && f.Fill != "" && Identical(literal(f.Fill), value)
}

func isEmptyObject(value Value) bool {
	object, ok := value.(Object)
	return ok && len(object) == 0
}
