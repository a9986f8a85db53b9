package emit

import (
	"fmt"
	"reflect"

	"github.com/dave/jennifer/jen"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/emit/tfschema"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/resolve"
)

// descriptor prints the kind's [kind.Kind], which is static data, and the
// function that builds its fields.
func descriptor(k *resolve.Kind, p printer) *jen.File {
	data := *k.Runtime()
	fields := data.Spec()
	data.Spec = nil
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
	file.Func().Id("Spec").Params().Op("*").Qual(specPackage, "Field").Block(jen.Return(p.literal(reflect.ValueOf(fields))))
	return file
}
