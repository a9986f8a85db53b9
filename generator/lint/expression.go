package lint

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/naming"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// scope binds a name to the elements of a collection, or with none to a key.
type scope struct {
	name       string
	collection hcl.Expression
	outer      *scope
}

// use is a local value or a variable in a place that wants a shape.
type use struct {
	reference string
	want      *shape
}

// check hands the wanted shape down an expression, to every object that can
// end up as its value. Nothing is evaluated; what cannot be followed passes.
func (m *module) check(expression hcl.Expression, want *shape, in *scope) {
	if want == nil {
		return
	}
	switch e := expression.(type) {
	case *hclsyntax.ParenthesesExpr:
		m.check(e.Expression, want, in)
	case *hclsyntax.TemplateWrapExpr:
		m.check(e.Wrapped, want, in)
	case *hclsyntax.ConditionalExpr:
		m.check(e.TrueResult, want, in)
		m.check(e.FalseResult, want, in)
	case *hclsyntax.ForExpr:
		m.checkFor(e, want, in)
	case *hclsyntax.FunctionCallExpr:
		m.checkCall(e, want, in)
	case *hclsyntax.IndexExpr:
		m.check(e.Collection, want.each(), in)
	case *hclsyntax.RelativeTraversalExpr:
		m.check(e.Source, holder(want, steps(e.Traversal)), in)
	case *hclsyntax.ScopeTraversalExpr:
		m.checkReference(steps(e.Traversal), want, in)
	default:
		m.checkLiteral(expression, want, in)
	}
}

// checkLiteral takes both syntaxes: native and JSON.
func (m *module) checkLiteral(expression hcl.Expression, want *shape, in *scope) {
	pairs, _ := hcl.ExprMap(expression) // none if it is no object
	for _, pair := range pairs {
		m.checkPair(pair, want, in)
	}
	items, _ := hcl.ExprList(expression) // none if it is no list
	for index, item := range items {
		m.check(item, want.item(strconv.Itoa(index)), in)
	}
	if _, native := expression.(hclsyntax.Expression); native || pairs != nil || items != nil {
		return
	}
	if text, ok := constant(expression.Value(nil)); ok {
		template, diagnostics := hclsyntax.ParseTemplate([]byte(text), expression.Range().Filename, expression.Range().Start)
		if !diagnostics.HasErrors() {
			m.check(template, want, in)
		}
	}
}

func (m *module) checkPair(pair hcl.KeyValuePair, want *shape, in *scope) {
	key, known := constant(pair.Key.Value(&hcl.EvalContext{}))
	if _, declared := want.attributes[key]; known && !declared && want.place != "" && key != jsonComment {
		at := pair.Key.Range()
		m.findings.Addf(at.Filename, at.Start.Line, want.place,
			"%q is no attribute, so it is silently dropped%s", key, naming.Hint(key, want.names()))
	}
	m.check(pair.Value, want.at(key), in)
}

// jsonComment is the key that JSON configuration uses for comments.
const jsonComment = "//"

func (m *module) checkFor(e *hclsyntax.ForExpr, want *shape, in *scope) {
	element := want.element
	if e.KeyExpr == nil {
		element = want.item(spec.Wildcard)
	} else if e.Group && element != nil {
		element = element.element
	}
	values := &scope{name: e.ValVar, outer: in}
	// What a filter leaves out may be meant for another place.
	if e.CondExpr == nil {
		values.collection = e.CollExpr
	}
	m.check(e.ValExpr, element, &scope{name: e.KeyVar, outer: values})
}

func (m *module) checkCall(call *hclsyntax.FunctionCallExpr, want *shape, in *scope) {
	for index, argument := range call.Args {
		wanted := argumentShape(call, index, want)
		if call.ExpandFinal && index == len(call.Args)-1 {
			wanted = wanted.each()
		}
		m.check(argument, wanted, in)
	}
}

// argumentShape returns what a function's argument must be for its result to be
// want. Type constructors count too, as a variable's type fixes its keys.
func argumentShape(call *hclsyntax.FunctionCallExpr, index int, want *shape) *shape {
	switch call.Name {
	case "merge", "concat", "try", "coalesce", "coalescelist", "distinct",
		"tomap", "tolist", "toset", "sensitive", "nonsensitive", "object", "optional":
		return want
	case "map", "list", "set":
		return want.element
	case "values", "reverse", "zipmap":
		return want.item(spec.Wildcard).each()
	case "flatten":
		return want.item(spec.Wildcard).flattened()
	case "one":
		return want.each()
	case "lookup":
		if index > 0 || len(call.Args) < 2 {
			return want
		}
		if key, known := constant(call.Args[1].Value(nil)); known {
			return want.under(key)
		}
		return want.each()
	}
	return nil
}

func (m *module) checkReference(path spec.Path, want *shape, in *scope) {
	for ; in != nil; in = in.outer {
		if name := strings.Split(in.name, "."); path.HasPrefix(name) {
			if in.collection != nil {
				m.check(in.collection, holder(want, path[len(name):]).each(), in.outer)
			}
			return
		}
	}
	if len(path) < 2 {
		return
	}
	reference, want := path[0]+"."+path[1], holder(want, path[2:])
	if m.following[reference] || m.followed[use{reference, want}] {
		return
	}
	m.following[reference], m.followed[use{reference, want}] = true, true
	for _, definition := range m.definitions[reference] {
		m.check(definition, want, nil)
	}
	delete(m.following, reference)
}

// holder returns the shape of a value that has want at path.
func holder(want *shape, path spec.Path) *shape {
	for _, step := range slices.Backward(path) {
		want = want.under(step)
	}
	return want
}

func steps(traversal hcl.Traversal) spec.Path {
	path := make(spec.Path, len(traversal))
	for index, step := range traversal {
		switch step := step.(type) {
		case hcl.TraverseRoot:
			path[index] = step.Name
		case hcl.TraverseAttr:
			path[index] = step.Name
		case hcl.TraverseIndex:
			path[index], _ = constant(step.Key, nil)
		}
	}
	return path
}

// constant returns the text of a value that needed nothing but itself.
func constant(value cty.Value, diagnostics hcl.Diagnostics) (string, bool) {
	if diagnostics.HasErrors() {
		return "", false
	}
	text, err := convert.Convert(value, cty.String)
	if err != nil || !text.IsKnown() || text.IsNull() {
		return "", false
	}
	return text.AsString(), true
}
