package resolve

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/markdown"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/naming"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/overrides"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/expr"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

func (r *kindResolver) outputs() []*Output {
	var outputs []*Output
	for _, written := range r.file.Outputs {
		output := &Output{Output: written.Output}
		output.Description, output.Cure = sentence(output.Description), markdown.OneLine(output.Cure)
		var err error
		if output.Type, err = parseType(written.Type); err != nil {
			r.failAt(written.Source, output.Name, "type: %v", err)
		}
		if err := expr.CheckOutput(output.Output); err != nil {
			r.failAt(written.Source, output.Name, "%v", err)
		}
		r.checkReads(written.Source, output.Name, kind.Rule{}, output.When, output.Awaited, output.ChangesWhen)
		r.checkReads(written.Source, output.Name, kind.Rule{Each: output.Echoes[:slices.Index(output.Echoes, spec.Wildcard)+1]}, output.EchoesWhen)
		r.checkEntries(written.Source, output)
		if output.Awaited != "" && !output.Optional {
			r.failAt(written.Source, output.Name, "awaited needs optional: any other output is always waited for")
		}
		if reserved(output.Name) {
			r.failAt(written.Source, output.Name, "Terraform or the provider already uses this name")
		}
		for _, path := range output.ChangesWith {
			r.checkPath(written.Source, output.Name, "changesWith", path)
		}
		r.checkPath(written.Source, output.Name, "echoes", output.Echoes)
		outputs = append(outputs, output)
	}
	slices.SortFunc(outputs, func(a, b *Output) int { return cmp.Compare(a.Name, b.Name) })
	return outputs
}

// checkEntries checks what an output's value reads, and the map that it runs over, if any.
func (r *kindResolver) checkEntries(source overrides.Source, output *Output) {
	var entry kind.Rule
	if len(output.Each) > 0 {
		entry.Each = output.Each.Child(spec.Wildcard)
		if !r.checkPath(source, output.Name, "each", entry.Each) {
			return
		}
		if output.Type != nil && output.Type.Shape != spec.TypeMap {
			r.failAt(source, output.Name, "each gives a map, so type must be one")
		}
	}
	r.checkReads(source, output.Name, entry, output.Value)
}

func parseType(text string) (*Type, error) {
	expression, diagnostics := hclsyntax.ParseExpression([]byte(text), "", hcl.InitialPos)
	if diagnostics.HasErrors() {
		return nil, errors.New(diagnostics[0].Detail)
	}
	parsed, diagnostics := typeexpr.Type(expression)
	if diagnostics.HasErrors() {
		return nil, errors.New(diagnostics[0].Detail)
	}
	return typeOf(parsed)
}

var primitives = map[string]spec.Type{"string": spec.TypeString, "number": spec.TypeNumber, "bool": spec.TypeBool}

func typeOf(t cty.Type) (*Type, error) {
	switch {
	case t.IsPrimitiveType():
		return &Type{Shape: primitives[typeexpr.TypeString(t)]}, nil
	case t.IsListType():
		element, err := typeOf(t.ElementType())
		return &Type{Shape: spec.TypeList, Elem: element}, err
	case t.IsMapType():
		element, err := typeOf(t.ElementType())
		return &Type{Shape: spec.TypeMap, Elem: element}, err
	case t.IsObjectType():
		return objectOf(t.AttributeTypes())
	}
	return nil, fmt.Errorf("%s is not offered: use string, number, bool, list, map or object", typeexpr.TypeString(t))
}

func objectOf(attributes map[string]cty.Type) (*Type, error) {
	object := &Type{Shape: spec.TypeObject}
	for _, name := range slices.Sorted(maps.Keys(attributes)) {
		if !naming.Valid(name) {
			return nil, fmt.Errorf("%q is no Terraform name: write %s", name, naming.Attribute(name))
		}
		member, err := typeOf(attributes[name])
		if err != nil {
			return nil, err
		}
		object.Attributes = append(object.Attributes, Attribute{Name: name, Type: member})
	}
	return object, nil
}
