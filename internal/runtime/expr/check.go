package expr

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"cel.dev/cel-go/cel"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// checker is a CEL environment with declared variables, for type-checking. Rules share
// most of their bindings, so it caches the extended checker for each binding.
type checker struct {
	env   *cel.Env
	names []string
	next  sync.Map
}

// declarations give each variable its type.
type declarations = map[string]*cel.Type

var (
	ruleVariables = declarations{"written": objectType, "self": cel.DynType, "writtenSelf": cel.DynType, "key": cel.DynType}

	outputChecker = rootChecker(declarations{"status": objectType, "object": objectType})
	entryChecker  = rootChecker(declarations{"status": objectType, "key": cel.StringType, "self": cel.DynType})
	changeChecker = rootChecker(declarations{"old": objectType})
	ruleChecker   = rootChecker(ruleVariables)
	updateChecker = rootChecker(ruleVariables, declarations{"old": objectType, "oldSelf": cel.DynType, "oldStatus": objectType})
)

// rootChecker declares the variables that every expression has, and more.
func rootChecker(more ...declarations) func() (*checker, error) {
	return sync.OnceValues(func() (*checker, error) {
		variables := declarations{
			"name": cel.StringType, "ns": cel.StringType, "release": cel.StringType, "prefix": cel.StringType,
			"clusterDomain": cel.StringType, "spec": objectType, "cluster": clusterType,
		}
		for _, declared := range more {
			maps.Copy(variables, declared)
		}
		options := []cel.EnvOption{cel.ASTValidators(cel.ValidateRegexLiterals(), versionValidator{})}
		for name, variableType := range variables {
			options = append(options, cel.Variable(name, variableType))
		}
		env, err := environment().Extend(options...)
		return &checker{env: env, names: slices.Collect(maps.Keys(variables))}, err
	})
}

// CheckRule type-checks a rule's bindings, condition and detail.
func CheckRule(rule kind.Rule) error {
	root := ruleChecker
	if rule.Trigger == kind.OnUpdate {
		root = updateChecker
	}
	c, err := root()
	if err != nil {
		return err
	}
	for _, let := range rule.Let {
		if c, err = c.with(let); err != nil {
			return fmt.Errorf("let %s: %w", let.Name, err)
		}
	}
	err = c.expect("require", rule.Require, cel.BoolType)
	if rule.Detail != "" {
		err = errors.Join(err, c.expect("detail", rule.Detail, cel.StringType))
	}
	return err
}

// typeErrors collects what is wrong with several expressions, so that all of it is reported at once.
type typeErrors []error

// expect checks the type of an expression, unless that is empty.
func (e *typeErrors) expect(root func() (*checker, error), label, source string, want *cel.Type) {
	c, err := root()
	if err == nil && source != "" {
		err = c.expect(label, source, want)
	}
	*e = append(*e, err)
}

// CheckOutput type-checks an output's condition and value.
func CheckOutput(output kind.Output) error {
	var problems typeErrors
	forEntries := map[bool]func() (*checker, error){false: outputChecker, true: entryChecker}
	problems.expect(changeChecker, "changesWhen", output.ChangesWhen, cel.BoolType)
	problems.expect(outputChecker, "when", output.When, cel.BoolType)
	problems.expect(outputChecker, "awaited", output.Awaited, cel.BoolType)
	problems.expect(forEntries[slices.Contains(output.Echoes, spec.Wildcard)], "echoesWhen", output.EchoesWhen, cel.BoolType)
	problems.expect(forEntries[len(output.Each) > 0], "value", output.Value, cel.DynType)
	return errors.Join(problems...)
}

// CheckWorkloads type-checks a kind's [kind.Kind.WorkloadsWhen].
func CheckWorkloads(condition string) error {
	c, err := outputChecker()
	if err != nil {
		return err
	}
	return c.expect("when", condition, cel.BoolType)
}

// with returns a checker that also declares the binding.
func (c *checker) with(let kind.Binding) (*checker, error) {
	if known, ok := c.next.Load(let); ok {
		return known.(*checker), nil
	}
	if slices.Contains(c.names, let.Name) {
		return nil, errors.New("the name is taken")
	}
	tree, issues := c.env.Compile(let.Value)
	if err := issues.Err(); err != nil {
		return nil, err
	}
	env, err := c.env.Extend(cel.Variable(let.Name, tree.OutputType()))
	if err != nil {
		return nil, err
	}
	next := &checker{env: env, names: append(slices.Clip(c.names), let.Name)}
	c.next.Store(let, next)
	return next, nil
}

func (c *checker) expect(label, source string, want *cel.Type) error {
	tree, issues := c.env.Compile(source)
	if err := issues.Err(); err != nil {
		return fmt.Errorf("%s: %w", label, err)
	}
	if got := tree.OutputType(); !got.IsExactType(cel.DynType) && !want.IsAssignableType(got) {
		return fmt.Errorf("%s: gives %s, not %s", label, got, want)
	}
	return nil
}
