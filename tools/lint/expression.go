package lint

import (
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// scope binds a name, such as that of a for expression's variable.
type scope struct {
	name  string
	value candidates
	outer *scope
}

// follow returns every collection that can end up as an expression's value.
// Nothing is evaluated; what cannot be followed gives none.
func (m *module) follow(expression hcl.Expression, in *scope) candidates {
	switch e := expression.(type) {
	case *hclsyntax.ParenthesesExpr:
		return m.follow(e.Expression, in)
	case *hclsyntax.TemplateWrapExpr:
		return m.follow(e.Wrapped, in)
	case *hclsyntax.ConditionalExpr:
		return union(m.follow(e.TrueResult, in), m.follow(e.FalseResult, in))
	case *hclsyntax.ForExpr:
		return m.followFor(e, in)
	case *hclsyntax.FunctionCallExpr:
		return m.followCall(e, in)
	case *hclsyntax.IndexExpr:
		return m.follow(e.Collection, in).elements()
	case *hclsyntax.RelativeTraversalExpr:
		return m.follow(e.Source, in).at(steps(e.Traversal)...)
	case *hclsyntax.ScopeTraversalExpr:
		return m.followReference(steps(e.Traversal), in)
	default:
		return m.followLiteral(expression, in)
	}
}

// followLiteral takes both syntaxes: native and JSON.
func (m *module) followLiteral(expression hcl.Expression, in *scope) candidates {
	if pairs, diagnostics := hcl.ExprMap(expression); !diagnostics.HasErrors() {
		object := &collection{}
		for _, pair := range pairs {
			e := entry{key: spec.Wildcard, value: m.follow(pair.Value, in)}
			if key, known := constant(pair.Key.Value(&hcl.EvalContext{})); known {
				e.key, e.written = key, new(pair.Key.Range())
			}
			object.entries = append(object.entries, e)
		}
		return candidates{object}
	}
	if items, diagnostics := hcl.ExprList(expression); !diagnostics.HasErrors() {
		list := &collection{isList: true}
		for index, item := range items {
			list.entries = append(list.entries, entry{key: strconv.Itoa(index), value: m.follow(item, in)})
		}
		return candidates{list}
	}
	if _, native := expression.(hclsyntax.Expression); native {
		return nil
	}
	if text, ok := constant(expression.Value(nil)); ok {
		template, diagnostics := hclsyntax.ParseTemplate([]byte(text), expression.Range().Filename, expression.Range().Start)
		if !diagnostics.HasErrors() {
			return m.follow(template, in)
		}
	}
	return nil
}

func (m *module) followFor(e *hclsyntax.ForExpr, in *scope) candidates {
	values := &scope{name: e.ValVar, outer: in}
	// What a filter leaves out may be meant for another place.
	if e.CondExpr == nil {
		values.value = m.follow(e.CollExpr, in).elements()
	}
	element := m.follow(e.ValExpr, &scope{name: e.KeyVar, outer: values})
	switch {
	case e.KeyExpr == nil:
		return listOf(element)
	case e.Group:
		return mapOf(listOf(element))
	}
	return mapOf(element)
}

// followCall knows type constructors too, as a variable's type fixes its keys.
func (m *module) followCall(call *hclsyntax.FunctionCallExpr, in *scope) candidates {
	arguments := make([]candidates, len(call.Args))
	for index, argument := range call.Args {
		if arguments[index] = m.follow(argument, in); call.ExpandFinal && index == len(call.Args)-1 {
			arguments[index] = arguments[index].elements()
		}
	}
	all := union(arguments...)
	switch call.Name {
	case "merge", "concat", "try", "coalesce", "coalescelist", "distinct",
		"tomap", "tolist", "toset", "sensitive", "nonsensitive", "object", "optional":
		return all
	case "map":
		return mapOf(all)
	case "list", "set":
		return listOf(all)
	case "values", "reverse":
		return listOf(all.elements())
	case "zipmap":
		return mapOf(all.elements())
	case "flatten":
		return listOf(all.leaves())
	case "one":
		return all.elements()
	case "lookup":
		if len(arguments) < 2 {
			return nil
		}
		key, known := constant(call.Args[1].Value(nil))
		if !known {
			key = spec.Wildcard
		}
		return union(arguments[0].at(key), union(arguments[2:]...))
	}
	return nil
}

func (m *module) followReference(path spec.Path, in *scope) candidates {
	for ; in != nil; in = in.outer {
		if name := strings.Split(in.name, "."); path.HasPrefix(name) {
			return in.value.at(path[len(name):]...)
		}
	}
	if len(path) < 2 {
		return nil
	}
	reference := path[0] + "." + path[1]
	if _, seen := m.followed[reference]; !seen {
		m.followed[reference] = nil // A cycle, which the CLIs refuse, ends here.
		for _, definition := range m.definitions[reference] {
			m.followed[reference] = union(m.follow(definition, nil), m.followed[reference])
		}
	}
	return m.followed[reference].at(path[2:]...)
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
