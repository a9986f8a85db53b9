package resolve

import (
	"maps"
	"slices"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/overrides"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// check reports overrides that contradict each other or the ledger. Own are the
// entries of the kind's file.
func (r *kindResolver) check(d *draft, own []*overrides.Field) {
	said := d.said
	fail := func(format string, args ...any) { r.failAt(said.Source, r.place(d), format, args...) }
	for _, entry := range own {
		if d.at.hiddenBy != "" {
			r.failAt(entry.Source, r.place(d), "it has no attribute, since a field above it has %s: true", d.at.hiddenBy)
		} else if overrides.On(entry.Replace) && !d.Replace {
			r.failAt(entry.Source, r.place(d), "replace is not for a field inside a map or list")
		}
	}
	if d.at.hiddenBy != "" || overrides.On(said.Omit) && !d.at.element {
		return
	}
	if d.at.element && (said.Rename != "" || said.Fill != "" || overrides.On(said.Omit) || overrides.On(said.ThreeState)) {
		fail("rename, omit, fill and threeState are not for an entry or item: put them on a field")
	}
	if overrides.On(said.Marker) && overrides.On(said.JSON) {
		fail("marker contradicts json")
	} else if overrides.On(said.Marker) && !d.bare() && !d.at.retyped {
		fail("marker is for an object that declares no properties, and this is %s", d.recorded.Shape())
	}
	if overrides.On(said.ThreeState) {
		r.checkThreeState(d, fail)
	}
	if said.Quote != "" && d.Type != spec.TypeString {
		fail("quote is for a string, and this is %s", chart.TypeName(d.Type))
	}
	if said.Fill != "" && d.PreviewOnly {
		r.note(d, "only a preview has this field, and its fill is sent to every release")
	}
	if said.Fill != "" {
		if value, err := spec.Decode([]byte(said.Fill)); err != nil || !fits(d.Field, value) {
			fail("fill: %s is no value of this %s field", said.Fill, d.recorded.Shape())
		}
	}
	if d.Type == spec.TypeJSON && said.JSON == nil && d.recorded.Reason != chart.ReasonFreeForm {
		r.note(d, "it is a JSON string, as %s", d.recorded.Reason.Explain())
	}
}

func (r *kindResolver) checkThreeState(d *draft, fail func(string, ...any)) {
	if d.Type != spec.TypeBool {
		fail("threeState is for a boolean, and this is %s", chart.TypeName(d.Type))
	}
	if d.Fill != "" {
		fail("threeState contradicts fill: unset is a request of its own")
	}
	for _, entry := range d.recorded.History {
		if entry.Default != "" {
			fail("threeState needs a field with no default, and %s gives it %s", entry.Release, entry.Default)
		}
	}
}

// fits reports whether an attribute can hold all of value.
func fits(field *Field, value spec.Value) bool {
	if field.Type == spec.TypeJSON {
		return true
	}
	if !(&spec.Field{Type: field.Type}).Fits(value) {
		return false
	}
	switch value := value.(type) {
	case spec.List:
		return !slices.ContainsFunc(value, func(item spec.Value) bool { return !fits(field.Elem, item) })
	case spec.Object:
		return !slices.ContainsFunc(slices.Collect(maps.Keys(value)), func(key string) bool { return !fitsUnder(field, key, value[key]) })
	}
	return field.Limits == nil || field.Limits.Enum == nil ||
		slices.ContainsFunc(field.Limits.Enum, func(choice spec.Choice) bool { return choice.Value == spec.Encode(value) })
}

func fitsUnder(field *Field, key string, value spec.Value) bool {
	if field.Elem != nil {
		return fits(field.Elem, value)
	}
	return slices.ContainsFunc(field.Fields, func(child *Field) bool { return child.Key == key && fits(child, value) })
}
