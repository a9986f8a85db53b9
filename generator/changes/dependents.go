package changes

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"cel.dev/cel-go/common"
	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/operators"
	"cel.dev/cel-go/parser"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/markdown"
)

// dependents notes the Secrets and Services that came and went. A chart without templates says nothing of them.
func (c *comparison) dependents(old, now *chart.Chart) {
	if old.Guards == nil || now.Guards == nil {
		return
	}
	came := without(now.Dependents, old.Dependents)
	for _, dependent := range came {
		c.note(rootOf(now), Change{Rule: "dependent-added", New: describe(dependent)})
	}
	for _, gone := range without(old.Dependents, now.Dependents) {
		readers := c.readersOf(gone, came, old, now)
		c.note(rootOf(now), Change{Rule: "dependent-removed", Old: describe(gone), Breaking: readers != nil})
		if readers == nil {
			continue
		}
		what := "No template makes the %s %s any more"
		if gone.Listed {
			what = "The definition no longer lists the %s %s for tenants"
		}
		c.found = append(c.found, Task{
			Rule: "output-source-gone", Kind: now.Key(), Candidates: readers,
			Advice: fmt.Sprintf(what, gone.Kind, markdown.Code(gone.Name)) + ", and an output reads it. Give the output a `when`, or the new name.",
		})
	}
}

func without(all, others []chart.Dependent) []chart.Dependent {
	return slices.DeleteFunc(slices.Clone(all), func(d chart.Dependent) bool { return slices.Contains(others, d) })
}

func describe(d chart.Dependent) string {
	if d.Listed {
		return d.Kind + " " + d.Name + ", listed for tenants"
	}
	return d.Kind + " " + d.Name
}

// readersOf returns the outputs that read an object which is gone, and find none of those that came in its place.
func (c *comparison) readersOf(gone chart.Dependent, came []chart.Dependent, old, now *chart.Chart) (outputs []string) {
	for _, output := range c.said.file(now.Key()).Outputs {
		reads := func(in *chart.Chart, d chart.Dependent, name nameReader) bool {
			return slices.ContainsFunc(name(in.Prefix), func(pattern string) bool { return overlap(pattern, d.Name) })
		}
		if slices.ContainsFunc(namesRead(output.Value, gone.Kind), func(name nameReader) bool {
			return reads(old, gone, name) && !slices.ContainsFunc(came, func(d chart.Dependent) bool {
				return d.Kind == gone.Kind && d.Listed == gone.Listed && reads(now, d, name)
			})
		}) {
			outputs = append(outputs, output.Name)
		}
	}
	return outputs
}

// overlap reports whether one of two patterns of names covers the other.
func overlap(a, b string) bool {
	// A malformed pattern is no object's name, and matches nothing.
	covers, _ := path.Match(a, b)
	covered, _ := path.Match(b, a)
	return covers || covered
}

// nameReader returns the patterns of the names that one lookup may ask for, given the kind's release prefix.
type nameReader func(prefix string) []string

// namesRead returns the lookups of Secrets, or of Services, in an expression.
// One that does not parse has none: generation reports it.
func namesRead(expression, kind string) (lookups []nameReader) {
	p, err := parser.NewParser(parser.EnableOptionalSyntax(true))
	if err != nil {
		return nil
	}
	tree, problems := p.Parse(common.NewTextSource(expression))
	if len(problems.GetErrors()) > 0 {
		return nil
	}
	singular := strings.ToLower(kind)
	ast.PreOrderVisit(tree.Expr(), ast.NewExprVisitor(func(e ast.Expr) {
		if e.Kind() != ast.CallKind || !e.AsCall().IsMemberFunction() {
			return
		}
		function, arguments := strings.ToLower(e.AsCall().FunctionName()), e.AsCall().Args()
		if strings.HasSuffix(function, singular) && len(arguments) == 1 ||
			strings.HasSuffix(function, "object") && len(arguments) == 3 && slices.Contains(patternsOf(arguments[1], ""), singular+"s") {
			lookups = append(lookups, func(prefix string) []string {
				return slices.DeleteFunc(patternsOf(arguments[len(arguments)-1], prefix), func(pattern string) bool { return pattern == chart.AnyPart })
			})
		}
	}))
	return lookups
}

// patternsOf returns the texts that an expression may have, in the form of [chart.Dependent.Name].
func patternsOf(e ast.Expr, prefix string) (patterns []string) {
	switch e.Kind() {
	case ast.LiteralKind:
		return []string{fmt.Sprint(e.AsLiteral().Value())}
	case ast.IdentKind:
		if part, ok := map[string]string{"release": prefix + chart.NamePart, "name": chart.NamePart, "ns": chart.NamespacePart}[e.AsIdent()]; ok {
			return []string{part}
		}
	case ast.CallKind:
		switch arguments := e.AsCall().Args(); e.AsCall().FunctionName() {
		case operators.Conditional:
			return append(patternsOf(arguments[1], prefix), patternsOf(arguments[2], prefix)...)
		case operators.Add:
			for _, start := range patternsOf(arguments[0], prefix) {
				for _, end := range patternsOf(arguments[1], prefix) {
					patterns = append(patterns, start+end)
				}
			}
			return patterns
		}
	default:
	}
	return []string{chart.AnyPart}
}
