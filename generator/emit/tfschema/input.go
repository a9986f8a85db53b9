package tfschema

import (
	"fmt"
	"strings"

	"github.com/hashicorp/terraform-plugin-codegen-spec/resource"
	"github.com/hashicorp/terraform-plugin-codegen-spec/schema"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/resolve"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/codec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

const (
	plainPrefix     = "a_"
	writeOnlyPrefix = "w_"
	// placeholder stands in where the tool refuses to have no attributes.
	placeholder = "placeholder"
)

var presences = map[resolve.Presence]schema.ComputedOptionalRequired{
	resolve.Optional:         schema.Optional,
	resolve.Required:         schema.Required,
	resolve.OptionalComputed: schema.ComputedOptional,
}

// input describes one schema to the tool. A data source's is a resource's with
// every attribute computed.
func input(kind *resolve.Kind, computed bool) *resource.Schema {
	all := attributes(kind.Spec.Fields, computed)
	for _, output := range kind.Outputs {
		all = append(all, outputAttribute(output))
	}
	return &resource.Schema{
		Attributes:          all,
		MarkdownDescription: unlessZero(kind.Description),
		DeprecationMessage:  unlessZero(kind.Deprecation),
	}
}

// outputAttribute has a bare type, never nested attributes. Both read the same in
// HCL and in state, but for a computed nested attribute older CLIs fail to generate
// configuration, or generate one that never plans empty.
func outputAttribute(output *resolve.Output) resource.Attribute {
	field := outputField(output.Name, output.Type)
	field.Description, field.Sensitive = strings.TrimSpace(output.Description+membersOf(field)), output.Sensitive
	a := attribute(plainPrefix, field, true)
	description, sensitive := unlessZero(field.Description), unlessZero(field.Sensitive)
	switch {
	case a.SingleNested != nil:
		a.SingleNested, a.Object = nil, &resource.ObjectAttribute{ComputedOptionalRequired: schema.Computed, Description: description, Sensitive: sensitive}
		for _, member := range field.Fields {
			a.Object.AttributeTypes = append(a.Object.AttributeTypes, schema.ObjectAttributeType{Name: plainPrefix + member.Name, String: elementType(member).String})
		}
	case a.ListNested != nil:
		a.ListNested, a.List = nil, &resource.ListAttribute{
			ElementType: elementType(field.Elem), ComputedOptionalRequired: schema.Computed, Description: description, Sensitive: sensitive,
		}
	case a.MapNested != nil:
		a.MapNested, a.Map = nil, &resource.MapAttribute{
			ElementType: elementType(field.Elem), ComputedOptionalRequired: schema.Computed, Description: description, Sensitive: sensitive,
		}
	}
	return a
}

// membersOf names the members of a bare type, which editors do not show.
func membersOf(field *resolve.Field) string {
	label := "Members"
	for field.Elem != nil {
		field, label = field.Elem, "Members of each"
	}
	var names []string
	for _, member := range field.Fields {
		names = append(names, "`"+member.Name+"`")
	}
	if len(names) == 0 {
		return ""
	}
	return " " + label + ": " + strings.Join(names, ", ") + "."
}

func outputField(name string, of *resolve.Type) *resolve.Field {
	field := &resolve.Field{Name: name, Type: of.Shape}
	if of.Elem != nil {
		field.Elem = outputField("", of.Elem)
	}
	for _, member := range of.Attributes {
		field.Fields = append(field.Fields, outputField(member.Name, member.Type))
	}
	return field
}

func attributes(fields []*resolve.Field, computed bool) resource.Attributes {
	if len(fields) == 0 {
		return resource.Attributes{{Name: placeholder, Bool: &resource.BoolAttribute{ComputedOptionalRequired: schema.Computed}}}
	}
	var all resource.Attributes
	for _, field := range fields {
		all = append(all, attribute(plainPrefix, field, computed))
		if field.WriteOnly && !computed {
			all = append(all, writeOnlyAttributes(field)...)
		}
	}
	return all
}

func writeOnlyAttributes(field *resolve.Field) resource.Attributes {
	secret := &resolve.Field{
		Name: field.Name + codec.WriteOnlySuffix, Type: field.Type, Elem: field.Elem, Sensitive: true, Deprecation: field.Deprecation,
	}
	version := &resolve.Field{Name: field.Name + codec.VersionSuffix, Type: spec.TypeString, Deprecation: field.Deprecation}
	secret.Description = fmt.Sprintf("Write-only form of `%s`, which never reaches the plan or the state. Needs `%s`.", field.Name, version.Name)
	version.Description = fmt.Sprintf("Any text. `%s` is sent at create and whenever this changes.", secret.Name)
	return resource.Attributes{attribute(writeOnlyPrefix, secret, false), attribute(plainPrefix, version, false)}
}

func attribute(prefix string, field *resolve.Field, computed bool) resource.Attribute {
	presence := presences[field.Presence]
	if computed {
		presence = schema.Computed
	}
	description, deprecation, sensitive := unlessZero(field.Description), unlessZero(field.Deprecation), unlessZero(isSensitive(field))

	a := resource.Attribute{Name: prefix + field.Name}
	if field.Flat() {
		field = field.Fields[0]
	}
	switch {
	case field.Type == spec.TypeObject:
		a.SingleNested = &resource.SingleNestedAttribute{
			Attributes:               attributes(field.Fields, computed),
			ComputedOptionalRequired: presence, Description: description, DeprecationMessage: deprecation, Sensitive: sensitive,
		}
	case field.Type == spec.TypeList && isNested(field):
		a.ListNested = &resource.ListNestedAttribute{
			NestedObject:             resource.NestedAttributeObject{Attributes: attributes(field.Elem.Fields, computed)},
			ComputedOptionalRequired: presence, Description: description, DeprecationMessage: deprecation, Sensitive: sensitive,
		}
	case field.Type == spec.TypeMap && isNested(field):
		a.MapNested = &resource.MapNestedAttribute{
			NestedObject:             resource.NestedAttributeObject{Attributes: attributes(field.Elem.Fields, computed)},
			ComputedOptionalRequired: presence, Description: description, DeprecationMessage: deprecation, Sensitive: sensitive,
		}
	case field.Type == spec.TypeList:
		a.List = &resource.ListAttribute{
			ElementType:              elementType(field.Elem),
			ComputedOptionalRequired: presence, Description: description, DeprecationMessage: deprecation, Sensitive: sensitive,
		}
	case field.Type == spec.TypeMap:
		a.Map = &resource.MapAttribute{
			ElementType:              elementType(field.Elem),
			ComputedOptionalRequired: presence, Description: description, DeprecationMessage: deprecation, Sensitive: sensitive,
		}
	case field.Type == spec.TypeBool:
		a.Bool = &resource.BoolAttribute{
			ComputedOptionalRequired: presence, Description: description, DeprecationMessage: deprecation, Sensitive: sensitive,
		}
	case field.Type == spec.TypeInteger:
		a.Int64 = &resource.Int64Attribute{
			ComputedOptionalRequired: presence, Description: description, DeprecationMessage: deprecation, Sensitive: sensitive,
		}
	case field.Type == spec.TypeNumber:
		a.Number = &resource.NumberAttribute{
			ComputedOptionalRequired: presence, Description: description, DeprecationMessage: deprecation, Sensitive: sensitive,
		}
	default:
		a.String = &resource.StringAttribute{
			CustomType:               customString(field),
			ComputedOptionalRequired: presence, Description: description, DeprecationMessage: deprecation, Sensitive: sensitive,
		}
	}
	return a
}

// isNested reports whether a collection's elements have attributes. Deeper in a
// collection, Terraform has bare types only.
func isNested(collection *resolve.Field) bool {
	return collection.Elem.Type == spec.TypeObject
}

// isSensitive lifts the flag of what has no attribute of its own to carry it.
func isSensitive(field *resolve.Field) bool {
	switch {
	case field.Sensitive || field.Elem == nil:
		return field.Sensitive
	case isNested(field):
		return field.Elem.Sensitive
	default:
		return field.Elem.HoldsSecret()
	}
}

// elementType goes in as a custom type, which the tool copies as it is: its own
// printing of an object that holds a collection is not valid Go.
func elementType(field *resolve.Field) schema.ElementType {
	return schema.ElementType{String: &schema.StringType{CustomType: &schema.CustomType{Type: typeExpression(field), ValueType: "attr.Value"}}}
}

func typeExpression(field *resolve.Field) string {
	switch field.Type {
	case spec.TypeObject:
		var members strings.Builder
		for _, child := range field.Fields {
			fmt.Fprintf(&members, "\n%q: %s,", plainPrefix+child.Name, typeExpression(child))
		}
		return "types.ObjectType{AttrTypes: map[string]attr.Type{" + members.String() + "\n}}"
	case spec.TypeList:
		return "types.ListType{ElemType: " + typeExpression(field.Elem) + "}"
	case spec.TypeMap:
		return "types.MapType{ElemType: " + typeExpression(field.Elem) + "}"
	case spec.TypeBool:
		return "types.BoolType"
	case spec.TypeInteger:
		return "types.Int64Type"
	case spec.TypeNumber:
		return "types.NumberType"
	}
	if isNormalized(field) {
		return "jsontypes.NormalizedType{}"
	}
	return "types.StringType"
}

// isNormalized leaves secrets out, because that type's error for invalid JSON quotes the value.
func isNormalized(field *resolve.Field) bool {
	return field.Type == spec.TypeJSON && !field.Sensitive
}

func customString(field *resolve.Field) *schema.CustomType {
	if !isNormalized(field) {
		return nil
	}
	return &schema.CustomType{Type: typeExpression(field), ValueType: "jsontypes.Normalized"}
}

func unlessZero[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}
