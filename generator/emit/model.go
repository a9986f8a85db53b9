package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/resolve"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// rootModel is the struct of the whole spec, and ends the name of every other.
const rootModel = "Model"

var scalarTypes = map[spec.Type]string{
	spec.TypeJSON:        "JSON",
	spec.TypeString:      "String",
	spec.TypeIntOrString: "IntOrString",
	spec.TypeQuantity:    "IntOrString",
	spec.TypeInteger:     "Integer",
	spec.TypeNumber:      "Number",
	spec.TypeBool:        "Bool",
}

// object is a struct to print.
type object struct {
	name string
	// stem starts the names of the structs below, and path says what it models.
	stem, path string
	fields     []*resolve.Field
}

// member is a field of a struct.
type member struct {
	*resolve.Field
	id string
}

// modelPrinter prints structs, parents first.
type modelPrinter struct {
	file    *jen.File
	names   scope
	pending []object
}

func model(k *resolve.Kind) *jen.File {
	p := modelPrinter{file: newFile(packageOf(k)), names: scope{}}
	root := jen.Op("*").Id(rootModel)
	attributes := jen.Map(jen.String()).Qual(tftypesPackage, "Value")

	p.file.Comment("Expand turns a resource's attributes into the spec that they name.")
	p.file.Func().Id("Expand").Params(jen.Id("attributes").Add(attributes)).Params(specObject(), jen.Error()).Block(
		jen.Return(jen.Qual(codecPackage, "ExpandModel").Types(root).Call(jen.Id("attributes"))))
	p.file.Comment("Flatten turns a spec into the attributes that the object type has.")
	p.file.Func().Id("Flatten").Params(jen.Id("values").Add(specObject()), jen.Id("in").Qual(tftypesPackage, "Object")).Add(attributes).Block(
		jen.Return(jen.Qual(codecPackage, "FlattenModel").Types(root).Call(jen.Id("values"), jen.Id("in"))))

	p.pending = []object{{name: p.names.claim(rootModel), path: k.TypeName, fields: k.Spec.Fields}}
	for i := 0; i < len(p.pending); i++ {
		p.print(p.pending[i])
	}
	return p.file
}

func (p *modelPrinter) print(o object) {
	ids := scope{"Read": true, "Write": true, "Expand": true, "Flatten": true}
	var members []member
	var declarations []jen.Code
	for _, field := range o.fields {
		m := member{field, ids.claim(exported(field.Name))}
		of := p.typeOf(field, o.stem+m.id, o.path+"."+field.Name)
		if field.WriteOnly {
			of = jen.Qual(codecPackage, "Secret").Types(of)
		}
		members, declarations = append(members, m), append(declarations, jen.Id(m.id).Add(of))
	}
	p.file.Line().Commentf("%s holds the attributes of %s.", o.name, o.path)
	p.file.Type().Id(o.name).Struct(declarations...)

	self := jen.Op("*").Id(o.name)
	construct := func(body []jen.Code) []jen.Code {
		return enclose(jen.Id("m").Op(":=").Op("&").Id(o.name).Values(), body, jen.Return(jen.Id("m")))
	}
	p.file.Line().Func().Params(self).Id("Read").Params(jen.Id("in").Qual(codecPackage, "Reader")).Add(self).
		Block(construct(reads(members))...)
	p.file.Line().Func().Params(jen.Id("m").Add(self)).Id("Write").Params(jen.Id("out").Qual(codecPackage, "Writer")).
		Block(writes(members)...)
	p.file.Line().Func().Params(jen.Id("m").Add(self)).Id("Expand").Params().Add(specObject()).
		Block(enclose(jen.Id("out").Op(":=").Add(specObject()).Values(), expands(members), jen.Return(jen.Id("out")))...)
	p.file.Line().Func().Params(self).Id("Flatten").Params(jen.Id("in").Add(specObject())).Add(self).
		Block(construct(flattens(members))...)
}

// typeOf returns a field's Go type, and queues the struct that it needs.
func (p *modelPrinter) typeOf(field *resolve.Field, stem, path string) *jen.Statement {
	switch field.Type {
	case spec.TypeObject:
		o := object{name: p.names.claim(stem + rootModel), stem: stem, path: path, fields: field.Fields}
		p.pending = append(p.pending, o)
		if field.Flat() {
			return jen.Qual(codecPackage, "Flat").Types(jen.Op("*").Id(o.name))
		}
		return jen.Qual(codecPackage, "Object").Types(jen.Op("*").Id(o.name))
	case spec.TypeList:
		return jen.Qual(codecPackage, "List").Types(p.typeOf(field.Elem, stem, path+"[*]"))
	case spec.TypeMap:
		return jen.Qual(codecPackage, "Map").Types(p.typeOf(field.Elem, stem, path+"[*]"))
	default:
		return jen.Qual(codecPackage, scalarTypes[field.Type])
	}
}

func reads(members []member) (body []jen.Code) {
	for _, shapes := range byKey(members) {
		for i, m := range shapes {
			body = append(body, m.call("Read").Call(jen.Id("in"), jen.Lit(m.Name), m.pointer()))
			for _, older := range shapes[:i] {
				body = append(body, jen.Id("in").Dot("Conflict").Call(
					jen.Lit(older.Name), older.value().Dot("Presence"), jen.Lit(m.Name), m.value().Dot("Presence")))
			}
		}
	}
	return body
}

func writes(members []member) (body []jen.Code) {
	for _, m := range members {
		body = append(body, m.call("Write").Call(jen.Id("out"), jen.Lit(m.Name), m.value()))
	}
	return body
}

func expands(members []member) (body []jen.Code) {
	for _, m := range members {
		body = append(body, jen.Qual(codecPackage, "Expand").Call(jen.Id("out"), jen.Lit(m.Key), m.value()))
	}
	return body
}

func flattens(members []member) (body []jen.Code) {
	for _, shapes := range byKey(members) {
		body = append(body, flattenFirst(shapes))
	}
	return body
}

// flattenFirst gives a key's value to the first shape that holds it.
func flattenFirst(shapes []member) jen.Code {
	arguments := jen.Call(jen.Id("in"), jen.Lit(shapes[0].Key), shapes[0].pointer())
	if len(shapes) == 1 {
		return jen.Qual(codecPackage, "Flatten").Add(arguments)
	}
	return jen.If(jen.Op("!").Qual(codecPackage, "FlattenShape").Add(arguments)).Block(flattenFirst(shapes[1:]))
}

// byKey groups the shapes of each key, which are neighbours.
func byKey(members []member) (groups [][]member) {
	for i, m := range members {
		if i == 0 || members[i-1].Key != m.Key {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], m)
	}
	return groups
}

// call names the codec's function for an attribute, with its write-only form if it has one.
func (m member) call(function string) *jen.Statement {
	if m.WriteOnly {
		function += "Secret"
	}
	return jen.Qual(codecPackage, function)
}

func (m member) value() *jen.Statement   { return jen.Id("m").Dot(m.id) }
func (m member) pointer() *jen.Statement { return jen.Op("&").Add(m.value()) }

func specObject() *jen.Statement { return jen.Qual(specPackage, "Object") }

func enclose(first jen.Code, body []jen.Code, last jen.Code) []jen.Code {
	return append(append([]jen.Code{first}, body...), last)
}
