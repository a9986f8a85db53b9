package expr

import (
	"maps"
	"slices"

	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/operators"
	"cel.dev/cel-go/common/types"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// SpecPaths returns the paths of the spec that an expression of a rule reads. For an
// output, pass the zero rule. The type checker sees the spec as a map, so a rule with a
// misspelt field would compile and never fire. The generator compares these paths with
// the kind's fields instead.
//
// It follows selections, indexes, bindings, and loops over a part of the spec.
// It does not follow a value that a function returns.
func SpecPaths(expression string, rule kind.Rule) ([]spec.Path, error) {
	root := reading{place: spec.Path{}}
	self := reading{place: append(spec.Path{}, rule.Each...)}
	names := map[string]reading{"spec": root, "written": root, "old": root, "self": self, "writtenSelf": self, "oldSelf": self}
	read := func(source string) (reading, error) {
		tree, err := parse(source)
		if err != nil {
			return reading{}, err
		}
		return follow(tree.Expr(), names), nil
	}
	for _, let := range rule.Let {
		bound, err := read(let.Value)
		if err != nil {
			return nil, err
		}
		// Each use of a binding repeats its paths, so their number would double at each level.
		names[let.Name] = reading{bound.place, distinct(bound.others)}
	}
	result, err := read(expression)
	return distinct(result.all()), err
}

func distinct(paths []spec.Path) []spec.Path {
	return slices.CompactFunc(slices.SortedFunc(slices.Values(paths), slices.Compare), slices.Equal)
}

// reading is what an expression takes from the spec.
type reading struct {
	// place is the path of the expression's value, or nil if the value is computed.
	place spec.Path
	// others are the further paths that it reads.
	others []spec.Path
}

func (r reading) all() []spec.Path {
	if r.place == nil {
		return r.others
	}
	return append(slices.Clip(r.others), r.place)
}

func (r reading) child(step string) reading {
	if r.place != nil {
		r.place = r.place.Child(step)
	}
	return r
}

func follow(node ast.Expr, names map[string]reading) reading {
	var parts []ast.Expr
	switch node.Kind() {
	case ast.IdentKind:
		return names[node.AsIdent()]
	case ast.SelectKind:
		return follow(node.AsSelect().Operand(), names).child(node.AsSelect().FieldName())
	case ast.CallKind:
		return followCall(node.AsCall(), names)
	case ast.ComprehensionKind:
		return followLoop(node.AsComprehension(), names)
	case ast.ListKind:
		parts = node.AsList().Elements()
	case ast.MapKind:
		for _, entry := range node.AsMap().Entries() {
			parts = append(parts, entry.AsMapEntry().Key(), entry.AsMapEntry().Value())
		}
	}
	return computed(names, parts...)
}

func computed(names map[string]reading, parts ...ast.Expr) reading {
	var result reading
	for _, part := range parts {
		result.others = append(result.others, follow(part, names).all()...)
	}
	return result
}

func followCall(call ast.CallExpr, names map[string]reading) reading {
	args := call.Args()
	if call.IsMemberFunction() {
		args = append([]ast.Expr{call.Target()}, args...)
	}
	var result reading
	switch call.FunctionName() {
	case operators.OptSelect, operators.Index, operators.OptIndex:
		step := spec.Wildcard
		if key, ok := args[1].AsLiteral().(types.String); ok {
			step = string(key)
		}
		result = follow(args[0], names).child(step)
	case "orValue", "value":
		result = follow(args[0], names)
	default:
		return computed(names, args...)
	}
	result.others = slices.Concat(result.others, computed(names, args[1:]...).others)
	return result
}

func followLoop(loop ast.ComprehensionExpr, outer map[string]reading) reading {
	collection := follow(loop.IterRange(), outer)
	names := maps.Clone(outer)
	// The accumulator is also the variable of cel.bind.
	names[loop.AccuVar()] = follow(loop.AccuInit(), outer)
	names[loop.IterVar()] = collection.child(spec.Wildcard)
	if loop.HasIterVar2() {
		names[loop.IterVar()], names[loop.IterVar2()] = reading{}, collection.child(spec.Wildcard)
	}
	return reading{others: slices.Concat(collection.all(), computed(names, loop.LoopStep(), loop.Result()).others)}
}
