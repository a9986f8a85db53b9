package emit

import (
	"fmt"
	"reflect"

	"github.com/dave/jennifer/jen"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// onLines prints a composite literal with a line for each element.
var onLines = jen.Options{Open: "{", Close: "}", Separator: ",", Multi: true}

var (
	typeNames = map[spec.Type]string{
		spec.TypeJSON: "TypeJSON", spec.TypeString: "TypeString", spec.TypeIntOrString: "TypeIntOrString",
		spec.TypeQuantity: "TypeQuantity", spec.TypeInteger: "TypeInteger", spec.TypeNumber: "TypeNumber",
		spec.TypeBool: "TypeBool", spec.TypeObject: "TypeObject", spec.TypeMap: "TypeMap", spec.TypeList: "TypeList",
	}
	triggerNames = map[kind.Trigger]string{kind.OnWrite: "OnWrite", kind.OnUpdate: "OnUpdate", kind.OnDestroy: "OnDestroy", kind.OnCreate: "OnCreate"}
)

// printer prints plain data as Go expressions. All text comes out quoted.
type printer struct {
	// shared are printed as names in the package sharedPath.
	shared     sharedLimits
	sharedPath string
}

func (p printer) literal(value reflect.Value) *jen.Statement {
	switch constant := value.Interface().(type) {
	case spec.Type:
		return jen.Qual(specPackage, typeNames[constant])
	case kind.Trigger:
		return jen.Qual(kindPackage, triggerNames[constant])
	}
	switch value.Kind() {
	case reflect.String:
		return jen.Lit(value.String())
	case reflect.Bool:
		return jen.Lit(value.Bool())
	case reflect.Pointer:
		return jen.Op("&").Add(p.literal(value.Elem()))
	default:
		return typeExpression(value.Type()).Add(p.element(value))
	}
}

// element prints a value where Go knows its type.
func (p printer) element(value reflect.Value) *jen.Statement {
	switch value.Kind() {
	case reflect.String:
		return p.literal(value)
	case reflect.Pointer:
		return p.element(value.Elem())
	case reflect.Slice:
		items := make([]jen.Code, value.Len())
		for i := range items {
			items[i] = p.element(value.Index(i))
		}
		if value.Type().Elem().Kind() == reflect.String || len(items) == 0 {
			return jen.Values(items...)
		}
		return jen.Custom(onLines, items...)
	case reflect.Struct:
		// A field takes one line, so that a new one is a small diff.
		switch value.Interface().(type) {
		case kind.Rule, kind.Output, kind.Object, kind.Listing:
			return jen.Custom(onLines, p.members(value)...)
		}
		return jen.Values(p.members(value)...)
	default:
		panic(fmt.Sprintf("emit: no literal for %s", value.Type()))
	}
}

// members prints those of a struct that are set.
func (p printer) members(value reflect.Value) (pairs []jen.Code) {
	for field, member := range value.Fields() {
		if !member.IsZero() {
			pairs = append(pairs, jen.Id(field.Name).Op(":").Add(p.member(value.Type(), member)))
		}
	}
	return pairs
}

func (p printer) member(owner reflect.Type, value reflect.Value) *jen.Statement {
	if owner == reflect.TypeFor[spec.Limits]() {
		if limit := p.shared[limitKey(value)]; limit != nil {
			return jen.Qual(p.sharedPath, limit.id)
		}
	}
	return p.literal(value)
}

func typeExpression(of reflect.Type) *jen.Statement {
	switch {
	case of.PkgPath() != "":
		return jen.Qual(of.PkgPath(), of.Name())
	case of.Kind() == reflect.Slice:
		return jen.Index().Add(typeExpression(of.Elem()))
	case of.Kind() == reflect.Pointer:
		return jen.Op("*").Add(typeExpression(of.Elem()))
	default:
		return jen.Id(of.Name())
	}
}
