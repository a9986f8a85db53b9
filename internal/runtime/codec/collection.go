//nolint:unused // It cannot see that generic methods are called through a constraint.
package codec

import (
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// List holds items in order. None of them is null.
type List[T Value[T]] struct {
	Presence
	Items []T
}

func (List[T]) unknown() List[T] { return List[T]{Presence: Unknown} }

func (List[T]) fromTerraform(at *cursor, value tftypes.Value) List[T] {
	values, _ := as[[]tftypes.Value](at, value)
	items := make([]T, len(values))
	for i, item := range values {
		if item.IsNull() {
			at.fail("is null; leave the item out instead", tftypes.ElementKeyInt(i))
		}
		items[i] = read[T](at, tftypes.ElementKeyInt(i), item)
	}
	return List[T]{Known, items}
}

func (l List[T]) toTerraform(as tftypes.Type) tftypes.Value {
	element := as.(tftypes.List).ElementType
	values := make([]tftypes.Value, len(l.Items))
	for i, item := range l.Items {
		values[i] = write(item, element)
	}
	return tftypes.NewValue(as, values)
}

func (List[T]) fromJSON(value spec.Value) List[T] {
	values, ok := value.(spec.List)
	if !ok {
		return List[T]{}
	}
	items := make([]T, len(values))
	for i, item := range values {
		// A list is one value: leaving an item out would shift the others.
		if items[i] = flatten[T](item); items[i].presence() == Null {
			return List[T]{}
		}
	}
	return List[T]{Known, items}
}

func (l List[T]) toJSON() spec.Value {
	values := make(spec.List, len(l.Items))
	for i, item := range l.Items {
		values[i] = expand(item)
	}
	return values
}

// Map holds entries under the user's keys. A null entry is left out.
type Map[T Value[T]] struct {
	Presence
	Entries map[string]T
}

func (Map[T]) unknown() Map[T] { return Map[T]{Presence: Unknown} }

func (Map[T]) fromTerraform(at *cursor, value tftypes.Value) Map[T] {
	values, _ := as[map[string]tftypes.Value](at, value)
	entries := make(map[string]T, len(values))
	// Sorted, so that errors come in the same order each time.
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if values[key].IsNull() && HasWriteOnly(values[key].Type()) {
			// Both CLIs crash on it when they look for write-only values.
			at.fail("is null; leave the entry out instead", tftypes.ElementKeyString(key))
		}
		if entry := read[T](at, tftypes.ElementKeyString(key), values[key]); entry.presence() != Null {
			entries[key] = entry
		}
	}
	return Map[T]{Known, entries}
}

func (m Map[T]) toTerraform(as tftypes.Type) tftypes.Value {
	element := as.(tftypes.Map).ElementType
	values := make(map[string]tftypes.Value, len(m.Entries))
	for key, entry := range m.Entries {
		values[key] = write(entry, element)
	}
	return tftypes.NewValue(as, values)
}

func (Map[T]) fromJSON(value spec.Value) Map[T] {
	values, ok := value.(spec.Object)
	if !ok {
		return Map[T]{}
	}
	entries := make(map[string]T, len(values))
	for key := range values {
		var entry T
		if Flatten(values, key, &entry) {
			entries[key] = entry
		}
	}
	return Map[T]{Known, entries}
}

func (m Map[T]) toJSON() spec.Value {
	values := make(spec.Object, len(m.Entries))
	for key, entry := range m.Entries {
		Expand(values, key, entry)
	}
	return values
}
