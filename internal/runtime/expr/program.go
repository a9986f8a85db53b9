package expr

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common"
	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/ext"
	"cel.dev/cel-go/interpreter"
	"cel.dev/cel-go/parser"
)

// costLimit stops an expression that a very large spec would keep busy for seconds.
const costLimit = 1_000_000

var objectType = cel.MapType(cel.StringType, cel.DynType)

// environment has the functions. Variables are declared only for type-checking.
var environment = sync.OnceValue(func() *cel.Env {
	env, err := cel.NewEnv(slices.Concat(functions(), clusterFunctions(), outputFunctions(), objectFunctions(), []cel.EnvOption{
		cel.OptionalTypes(), cel.CrossTypeNumericComparisons(true),
		ext.Strings(), ext.Lists(), ext.Sets(), ext.Math(), ext.Network(),
		ext.Bindings(), ext.Encoders(), ext.TwoVarComprehensions(),
	})...)
	if err != nil {
		panic(fmt.Sprintf("expr: declaring the functions: %v", err))
	}
	return env
})

// The environment's own parser spends tens of milliseconds warming up.
var quickParser = sync.OnceValues(func() (*parser.Parser, error) {
	return parser.NewParser(parser.EnablePrattParser(true), parser.Macros(environment().Macros()...),
		parser.EnableOptionalSyntax(true), parser.EnableIdentEscapeSyntax(true))
})

func parse(source string) (*ast.AST, error) {
	p, err := quickParser()
	if err != nil {
		return nil, err
	}
	tree, issues := p.Parse(common.NewTextSource(source))
	if len(issues.GetErrors()) > 0 {
		return nil, errors.New(issues.ToDisplayString())
	}
	return tree, nil
}

// programs maps source text to a function that parses it once. Rules of all
// kinds share it, as they share expressions.
var programs sync.Map

func program(source string) (cel.Program, error) {
	load, ok := programs.Load(source)
	if !ok {
		load, _ = programs.LoadOrStore(source, sync.OnceValues(func() (cel.Program, error) {
			tree, err := parse(source)
			if err != nil {
				return nil, err
			}
			return environment().PlanProgram(tree, cel.CostLimit(costLimit), cel.EvalOptions(cel.OptOptimize))
		}))
	}
	return load.(func() (cel.Program, error))()
}

// evaluate returns an expression's value, which may be an unknown or an error.
func evaluate(source string, variables cel.Activation) ref.Val {
	compiled, err := program(source)
	if err != nil {
		return types.WrapErr(err)
	}
	value, _, err := compiled.Eval(variables)
	if value == nil {
		return types.WrapErr(err)
	}
	return value
}

// tooCostly reports whether value is the error of an evaluation that exceeded [costLimit].
func tooCostly(value ref.Val) bool {
	failure, failed := value.(*types.Err)
	return failed && errors.As(failure, new(interpreter.EvalCancelledError))
}
