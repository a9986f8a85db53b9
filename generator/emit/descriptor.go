package emit

import (
	"fmt"
	"reflect"

	"github.com/dave/jennifer/jen"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/emit/tfschema"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/resolve"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// descriptor prints the kind's [kind.Kind], which is static data, and the
// function that builds its fields.
func descriptor(k *resolve.Kind, p printer) *jen.File {
	data := kind.Kind{
		Name: k.Name, Plural: k.Plural, Prefix: k.Prefix, TypeName: k.TypeName,
		Releases: k.Releases, Module: k.Module, WriteAccess: k.WriteAccess, Rules: k.Rules,
		HoldsWorker: k.HoldsWorker, Supplies: k.Supplies,
	}
	for _, output := range k.Outputs {
		data.Outputs = append(data.Outputs, output.Output)
	}
	described := append(p.members(reflect.ValueOf(data)), jen.Id("Spec").Op(":").Id("Spec"))
	all := []jen.Code{jen.Id("Kind").Op(":").Op("&").Qual(kindPackage, "Kind").Custom(onLines, described...)}
	for _, function := range []string{tfschema.Resource.Function, tfschema.DataSource.Function, "Expand", "Flatten"} {
		all = append(all, jen.Id(function).Op(":").Id(function))
	}

	file := newFile(packageOf(k))
	file.ImportName(p.sharedPath, limitsPackage)
	file.PackageComment(fmt.Sprintf("Package %s holds the schemas, the model and the descriptor of the type %s.", packageOf(k), k.TypeName))
	file.Comment("Kind describes the kind to the runtime.")
	file.Var().Id("Kind").Op("=").Op("&").Qual(codecPackage, "Kind").Custom(onLines, all...)
	file.Comment("Spec returns the root of the spec's fields.")
	file.Func().Id("Spec").Params().Op("*").Qual(specPackage, "Field").Block(jen.Return(p.literal(reflect.ValueOf(runtimeField(k.Spec)))))
	return file
}

func runtimeField(f *resolve.Field) *spec.Field {
	if f == nil {
		return nil
	}
	field := &spec.Field{
		Key: f.Key, Name: f.Name, Type: f.Type, Elem: runtimeField(f.Elem),
		Releases: f.Releases, ReplacedBy: f.ReplacedBy,
		Default: f.Default, Required: f.Required, Limits: f.Limits,
		Fill: f.Fill, Sensitive: f.Sensitive, Replace: f.Replace, WarnOnRemove: f.WarnOnRemove,
	}
	for _, child := range f.Fields {
		field.Fields = append(field.Fields, runtimeField(child))
	}
	return field
}
