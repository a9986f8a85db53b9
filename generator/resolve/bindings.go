package resolve

import (
	"slices"

	"cel.dev/cel-go/common"
	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/parser"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
)

// needed returns the bindings that the expressions use, directly or through others.
func (r *resolver) needed(bindings []kind.Binding, expressions ...string) []kind.Binding {
	if len(bindings) == 0 {
		return nil
	}
	wanted := map[string]bool{}
	want := func(expression string) {
		if _, known := r.mentions[expression]; !known {
			r.mentions[expression] = identifiers(expression)
		}
		for _, name := range r.mentions[expression] {
			wanted[name] = true
		}
	}
	for _, expression := range expressions {
		want(expression)
	}
	var needed []kind.Binding
	for _, binding := range slices.Backward(bindings) {
		if wanted[binding.Name] {
			needed = append(needed, binding)
			want(binding.Value)
		}
	}
	slices.Reverse(needed)
	return needed
}

// identifiers returns the variables that a CEL expression names. A broken one
// has none, and the type check says why.
func identifiers(expression string) []string {
	p, err := parser.NewParser(parser.EnableOptionalSyntax(true), parser.EnableIdentEscapeSyntax(true))
	if err != nil {
		return nil
	}
	tree, _ := p.Parse(common.NewTextSource(expression))
	var names []string
	ast.PreOrderVisit(tree.Expr(), ast.NewExprVisitor(func(e ast.Expr) {
		if e.Kind() == ast.IdentKind {
			names = append(names, e.AsIdent())
		}
	}))
	return names
}
