package check

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/tools/internal/hclvalue"
)

// movedDefaults are the unset fields that both platforms have, and fill in differently.
func (u *upgrade) movedDefaults(app *application) (findings []Finding) {
	now, next := u.current.kinds[app.live.Kind], u.target.kinds[app.live.Kind]
	before, after := now.WithDefaults(app.stored), next.WithDefaults(app.migrated)

	var compare func(at spec.Path, field *spec.Field, old, fresh spec.Value)
	compare = func(at spec.Path, field *spec.Field, old, fresh spec.Value) {
		if field.Equal(old, fresh) || !now.Declares(at) || !next.Declares(at) {
			return
		}
		stored, _ := at.Get(app.migrated)
		oldBlock, wasBlock := old.(spec.Object)
		newBlock, isBlock := fresh.(spec.Object)
		// A map's default is one value, which any stored entry replaces.
		wholeMap := stored == nil && field != nil && field.Type != spec.TypeObject
		oldItems, _ := old.(spec.List)
		newItems, _ := fresh.(spec.List)
		switch {
		case (wasBlock || old == nil) && (isBlock || fresh == nil) && !wholeMap:
			for _, key := range slices.Sorted(maps.Keys(overlay(oldBlock, newBlock))) {
				compare(at.Child(key), field.Child(key, spec.Unknown{}), oldBlock[key], newBlock[key])
			}
		case stored != nil:
			for index := range min(len(oldItems), len(newItems)) {
				compare(at.Child(strconv.Itoa(index)), field.Child("", spec.Unknown{}), oldItems[index], newItems[index])
			}
		case !isZero(old) || !isZero(fresh):
			findings = append(findings, u.movedDefault(app, at, old, fresh))
		}
	}
	compare(nil, app.kind.fields, before, after)
	return findings
}

// isZero reports whether a template takes a value for unset.
func isZero(value spec.Value) bool {
	return value == nil || spec.Empty(value) || slices.Contains([]string{`""`, "0", "false"}, spec.Encode(value))
}

func (u *upgrade) movedDefault(app *application, at spec.Path, old, fresh spec.Value) Finding {
	f := app.finding(Change, DefaultMoves, "", at, "")
	f.MayBePinned = !app.exact && old != nil
	if app.isSecret(at, at.Set(nil, old)) || app.isSecret(at, at.Set(nil, fresh)) {
		f.Message = "It is unset, and its default changes. The value is sensitive, so it is not shown. Set it before the upgrade."
		return f
	}
	f.Old, f.New = old, fresh
	f.Message = fmt.Sprintf("It is unset, and its default moves from %s to %s.", describe(old), describe(fresh))
	if old == nil {
		return f
	}
	next := u.target.kinds[app.live.Kind]
	pinned := setAt(app.migrated, at, old).(spec.Object)
	if slices.ContainsFunc(next.checker().Check(next.HelmValues(pinned)), func(fault spec.Fault) bool { return fault.Path.HasPrefix(at) }) {
		f.Message += " The release refuses the old value, so it cannot be kept."
		return f
	}
	f.Pin = app.pin(at, old)
	return f
}

func describe(value spec.Value) string {
	if value == nil {
		return "none"
	}
	return spec.Encode(value)
}

// setAt is [spec.Path.Set] for a path that may lead through the items of lists.
func setAt(root spec.Value, at spec.Path, value spec.Value) spec.Value {
	if len(at) == 0 {
		return value
	}
	child, _ := at[:1].Get(root)
	if items, isList := root.(spec.List); isList {
		index, _ := strconv.Atoi(at[0]) // The path was made from this list.
		return slices.Replace(slices.Clone(items), index, index+1, setAt(child, at[1:], value))
	}
	block, _ := root.(spec.Object)
	return at[:1].Set(block, setAt(child, at[1:], value))
}

// pin returns the line that keeps a value. For one inside a list, it is a line of that list's item.
func (app *application) pin(at spec.Path, value spec.Value) *Pin {
	start, parent := 0, app.kind.fields
	fields := app.kind.fields.Trace(at, app.migrated)
	for depth := range at {
		if holder, _ := at[:depth].Get(app.migrated); isList(holder) {
			if start, parent = depth+1, nil; depth < len(fields) {
				parent = fields[depth]
			}
		}
	}
	values := at[start:].Set(nil, value)
	pin := &Pin{Within: app.kind.fields.Label(at[:start], app.migrated), Spec: values}
	if len(fields) == len(at) {
		pin.Terraform = hclvalue.Line(hclvalue.Members(parent, values)[0])
	} else if start == 0 {
		pin.Terraform = hclvalue.Line(hclvalue.Member{Name: "extra_spec", Value: hclvalue.JSON(values)})
	}
	return pin
}

func isList(value spec.Value) bool {
	_, ok := value.(spec.List)
	return ok
}
