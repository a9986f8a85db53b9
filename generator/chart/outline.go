package chart

import (
	"cmp"
	"maps"
	"slices"
)

// outline describes at least the values that a schema accepts, with no
// references and no branches. Outlines are never changed once made.
type outline struct {
	// allowed are the types that pass. likely are those that the schema speaks
	// of, which is all there is to go by where it names none.
	allowed, likely types
	// offered marks a property that only some branch declares.
	offered bool
	// opaque is set where a part of the schema could not be followed.
	opaque Reason

	properties map[string]*outline
	required   map[string]bool
	// entries describes an object's other keys, and items an array's. Nil says nothing.
	entries, items         *outline
	closed, preserved      bool
	tuple                  bool
	enum                   []string
	pattern                string
	value                  interval
	length, count, members interval

	fallback, description string
	immutable, deprecated bool
	// secret holds if any branch says so: a value that may be a secret is kept as one.
	secret bool
}

// types is a set of JSON types. A number is an integer or a fraction.
type types uint8

const (
	nulls types = 1 << iota
	booleans
	integers
	fractions
	texts
	arrays
	objects

	numbers  = integers | fractions
	allTypes = nulls | booleans | numbers | texts | arrays | objects
)

var typesByName = map[string]types{
	"null": nulls, "boolean": booleans, "integer": integers, "number": numbers,
	"string": texts, "array": arrays, "object": objects,
}

func (t types) names() []string {
	var names []string
	for _, name := range slices.Sorted(maps.Keys(typesByName)) {
		set := typesByName[name]
		if t&set == set && (set != integers || t&fractions == 0) {
			names = append(names, name)
		}
	}
	return names
}

func anything() *outline { return &outline{allowed: allTypes, likely: allTypes} }

// effective returns the types that an attribute has to hold.
func (o *outline) effective() types {
	if likely := o.allowed & o.likely; likely&^nulls != 0 {
		return likely
	}
	return o.allowed
}

// both outlines the values that pass a and b. Annotations are a's first.
func both(a, b *outline) *outline {
	if a == nil || b == nil {
		return cmp.Or(a, b)
	}
	o := &outline{
		allowed:     a.allowed & b.allowed,
		likely:      cmp.Or(a.likely&b.likely, a.likely),
		offered:     a.offered && b.offered,
		opaque:      cmp.Or(a.opaque, b.opaque),
		properties:  merged(a.properties, b.properties, both),
		required:    merged(a.required, b.required, func(x, y bool) bool { return x || y }),
		entries:     both(a.entries, b.entries),
		items:       both(a.items, b.items),
		closed:      a.closed || b.closed,
		preserved:   a.preserved || b.preserved,
		tuple:       a.tuple || b.tuple,
		enum:        commonValues(a.enum, b.enum),
		pattern:     cmp.Or(a.pattern, b.pattern),
		value:       a.value.intersect(b.value),
		length:      a.length.intersect(b.length),
		count:       a.count.intersect(b.count),
		members:     a.members.intersect(b.members),
		fallback:    cmp.Or(a.fallback, b.fallback),
		description: cmp.Or(a.description, b.description),
		immutable:   a.immutable || b.immutable,
		deprecated:  a.deprecated || b.deprecated,
		secret:      a.secret || b.secret,
	}
	// What a branch wants of a declared property says nothing of its type elsewhere.
	switch {
	case a.offered && b.offered:
		o.likely = a.likely | b.likely
	case a.offered:
		o.likely = b.likely
	case b.offered:
		o.likely = a.likely
	}
	return o
}

// either outlines the values that pass a or b.
func either(a, b *outline) *outline {
	if a == nil || b == nil {
		return cmp.Or(a, b)
	}
	o := &outline{
		allowed:     a.allowed | b.allowed,
		likely:      a.effective() | b.effective(),
		offered:     a.offered || b.offered,
		opaque:      cmp.Or(a.opaque, b.opaque),
		tuple:       a.tuple || b.tuple,
		preserved:   a.preserved || b.preserved,
		description: cmp.Or(a.description, b.description),
		immutable:   a.immutable && b.immutable,
		deprecated:  a.deprecated && b.deprecated,
		secret:      a.secret || b.secret,
	}
	if a.fallback == b.fallback {
		o.fallback = a.fallback
	}
	if x, y := sides(a, b, allTypes&^nulls); x.enum != nil && y.enum != nil {
		o.enum = distinct(slices.Concat(x.enum, y.enum))
	}
	x, y := sides(a, b, texts)
	if x.pattern != "" && y.pattern != "" {
		o.pattern = x.pattern
		if x.pattern != y.pattern {
			o.pattern = "(?:" + x.pattern + ")|(?:" + y.pattern + ")"
		}
		if !isRE2(o.pattern) {
			o.pattern = ""
		}
	}
	o.length = x.length.span(y.length)
	x, y = sides(a, b, numbers)
	o.value = x.value.span(y.value)
	x, y = sides(a, b, arrays)
	o.count, o.items = x.count.span(y.count), x.items
	if x.items != y.items {
		o.items = either(cmp.Or(x.items, anything()), cmp.Or(y.items, anything()))
	}
	o.joinObjects(sides(a, b, objects))
	return o
}

// sides returns the branches that have a say on some types: one that refuses
// them all gives way to the other.
func sides(a, b *outline, t types) (x, y *outline) {
	switch {
	case a.allowed&t == 0:
		return b, b
	case b.allowed&t == 0:
		return a, a
	}
	return a, b
}

func (o *outline) joinObjects(a, b *outline) {
	o.closed, o.members = a.closed && b.closed, a.members.span(b.members)
	if a == b {
		o.properties, o.required, o.entries = a.properties, a.required, a.entries
		return
	}
	o.properties, o.required = map[string]*outline{}, map[string]bool{}
	for key := range merged(a.properties, b.properties, func(x, _ *outline) *outline { return x }) {
		o.properties[key] = eitherPart(a.properties[key], b.properties[key], a, b)
	}
	for key, required := range a.required {
		o.required[key] = required && b.required[key]
	}
	o.entries = eitherPart(a.entries, b.entries, a, b)
	if (len(a.properties) > 0 && a.entries == nil) || (len(b.properties) > 0 && b.entries == nil) {
		o.entries = o.entries.offer()
	}
}

// eitherPart joins what branches a and b say of one key. A branch that says
// nothing lets any value pass, unless it is closed.
func eitherPart(x, y, a, b *outline) *outline {
	switch {
	case x == nil && (!a.closed || a.entries != nil):
		return y.offer()
	case y == nil && (!b.closed || b.entries != nil):
		return x.offer()
	}
	return either(x, y)
}

// offer returns the fields and types of a schema that need not hold, without its limits.
func (o *outline) offer() *outline {
	if o == nil {
		return nil
	}
	offer := &outline{
		allowed: allTypes, likely: cmp.Or(o.effective(), allTypes), offered: true,
		opaque: o.opaque, tuple: o.tuple, preserved: o.preserved, description: o.description, secret: o.secret,
		entries: o.entries.offer(), items: o.items.offer(),
		properties: make(map[string]*outline, len(o.properties)),
	}
	for key, property := range o.properties {
		offer.properties[key] = property.offer()
	}
	return offer
}

func merged[V comparable](a, b map[string]V, merge func(x, y V) V) map[string]V {
	if len(a) == 0 {
		return b
	}
	if len(b) == 0 {
		return a
	}
	result := maps.Clone(a)
	for key, y := range b {
		if x, ok := a[key]; ok {
			y = merge(x, y)
		}
		result[key] = y
	}
	return result
}

// commonValues intersects two enums. Values compare as text, so where they
// share none, 1 and 1.0 may be the cause, and the first enum stands.
func commonValues(a, b []string) []string {
	if a == nil {
		return b
	}
	inB := make(map[string]bool, len(b))
	for _, value := range b {
		inB[value] = true
	}
	if common := slices.DeleteFunc(slices.Clone(a), func(value string) bool { return !inB[value] }); len(common) > 0 {
		return common
	}
	return a
}

func distinct(values []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(values, func(value string) bool {
		repeated := seen[value]
		seen[value] = true
		return repeated
	})
}
