package objects

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// spellings are all the ways to write one value. Nil stands for an absent key.
type spellings struct {
	anyCase bool
	unset   spec.List
}

func spellingsAt(described *kind.Object, at spec.Path) (s spellings) {
	for _, spelling := range described.Spellings {
		if !at.Matches(spelling.Path) {
			continue
		}
		s.anyCase = s.anyCase || spelling.AnyCase
		for _, text := range spelling.Unset {
			value, _ := spec.Decode([]byte(text)) // The generator wrote it.
			s.unset = append(s.unset, value)
		}
	}
	return s
}

func (s spellings) isUnset(value spec.Value) bool {
	return value == nil || slices.ContainsFunc(s.unset, func(unset spec.Value) bool { return spec.Identical(unset, value) })
}

// usual is how an unset value reads: as the text that stands for it, or else as absent.
func (s spellings) usual() spec.Value {
	for _, value := range s.unset {
		if text, _ := value.(string); text != "" {
			return text
		}
	}
	return nil
}

func (s spellings) same(a, b spec.Value) bool {
	x, aIsText := a.(string)
	y, bIsText := b.(string)
	return s.isUnset(a) && s.isUnset(b) || s.anyCase && aIsText && bIsText && strings.EqualFold(x, y)
}

// respelt returns a spec with each value spelt as in owned, where that means the
// same, and else in the usual way. The rules then see no difference where the server only normalized a value.
func respelt(described *kind.Object, fields *spec.Field, values, owned spec.Object) spec.Object {
	return respell(described, fields, nil, values, owned).(spec.Object)
}

func respell(described *kind.Object, field *spec.Field, at spec.Path, value, owned spec.Value) spec.Value {
	if matchesAny(at, described.OwnsPaths) {
		return value // Free-form values are stored as they are, nulls included.
	}
	switch value := value.(type) {
	case spec.List:
		result := make(spec.List, len(value))
		for index, item := range value {
			step := strconv.Itoa(index)
			mine, _ := spec.Path{step}.Get(owned)
			result[index] = respell(described, field.Child(step, item), at.Child(step), item, mine)
		}
		return result
	case spec.Object:
		mine, _ := owned.(spec.Object)
		return respellBlock(described, field, at, value, mine)
	}
	return value
}

func respellBlock(described *kind.Object, field *spec.Field, at spec.Path, block, owned spec.Object) spec.Object {
	keys := slices.Concat(slices.Collect(maps.Keys(block)), slices.Collect(maps.Keys(owned)))
	if field != nil {
		for _, child := range field.Fields {
			keys = append(keys, child.Key)
		}
	}
	slices.Sort(keys)
	result := spec.Object{}
	for _, key := range slices.Compact(keys) {
		value, stored := block[key]
		s := spellingsAt(described, at.Child(key))
		switch mine, named := owned[key]; {
		case named && s.same(mine, value):
			result[key] = mine // That includes a null, which the server drops.
		case stored && (value == nil || !s.isUnset(value)):
			result[key] = respell(described, field.Child(key, value), at.Child(key), value, mine)
		case s.usual() != nil:
			result[key] = s.usual()
		}
	}
	return result
}

func matchesAny(at spec.Path, patterns []spec.Path) bool {
	return slices.ContainsFunc(patterns, at.Matches)
}

// WithoutEmpty returns a spec without the empty strings that stand for an unset value.
func WithoutEmpty(described *kind.Object, fields *spec.Field, values spec.Object) spec.Object {
	for node := range fields.Walk(values) {
		if node.Value == "" && spellingsAt(described, node.Path).isUnset("") {
			values = node.Path.Delete(values)
		}
	}
	return values
}
