package emit

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/resolve"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// limitsPackage holds the enums and patterns that several fields have.
const limitsPackage = "limits"

// sharedLimit is one list of choices or patterns, and the fields that have it.
type sharedLimit struct {
	value reflect.Value
	// names counts the fields by the name that each would give the list.
	names map[string]int
	uses  int
	id    string
}

// sharedLimits are by [limitKey].
type sharedLimits map[string]*sharedLimit

func limitKey(list reflect.Value) string { return fmt.Sprintf("%#v", list.Interface()) }

// findSharedLimits names each list after the attribute that has it most often,
// and not after its content, so that a new choice changes one line.
func findSharedLimits(kinds []*resolve.Kind) sharedLimits {
	shared := sharedLimits{}
	for _, k := range kinds {
		shared.count(k.Spec, k.TypeName)
	}
	maps.DeleteFunc(shared, func(_ string, limit *sharedLimit) bool { return limit.uses < 2 })

	ids := scope{}
	for _, key := range slices.SortedFunc(maps.Keys(shared), func(a, b string) int {
		return cmp.Or(cmp.Compare(shared[b].uses, shared[a].uses), cmp.Compare(a, b))
	}) {
		names := shared[key].names
		shared[key].id = ids.claim(slices.MaxFunc(slices.Sorted(maps.Keys(names)), func(a, b string) int { return cmp.Compare(names[a], names[b]) }))
	}
	return shared
}

// count adds the limits of a field and of those below it. An element goes by its collection's name.
func (s sharedLimits) count(field *resolve.Field, name string) {
	if field.Elem != nil {
		s.count(field.Elem, name)
	}
	for _, child := range field.Fields {
		s.count(child, child.Name)
	}
	if field.Limits == nil {
		return
	}
	if field.Type == spec.TypeQuantity {
		name = "quantity"
	}
	s.add(reflect.ValueOf(field.Limits.Enum), exported(name)+"Choices")
	s.add(reflect.ValueOf(field.Limits.Patterns), exported(name)+"Patterns")
}

func (s sharedLimits) add(list reflect.Value, name string) {
	if list.Len() == 0 {
		return
	}
	key := limitKey(list)
	if s[key] == nil {
		s[key] = &sharedLimit{value: list, names: map[string]int{}}
	}
	s[key].names[name]++
	s[key].uses++
}

func (s sharedLimits) file() *jen.File {
	file := newFile(limitsPackage)
	file.PackageComment("Package " + limitsPackage + " holds the choices and patterns that several fields have. Callers must not change them.")
	for _, limit := range slices.SortedFunc(maps.Values(s), func(a, b *sharedLimit) int { return cmp.Compare(a.id, b.id) }) {
		file.Line().Var().Id(limit.id).Op("=").Add(printer{}.literal(limit.value))
	}
	return file
}
