package verify

import (
	"maps"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/expr"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// planner gives the verdict of a plan that creates an object, on a cluster that serves one chart.
type planner struct {
	kind    *kind.Kind
	release string
	fields  *spec.Field
	schema  *spec.Schema
	checker *spec.Checker
	rules   *expr.Rules
}

// planned is what a plan makes of a case.
type planned struct {
	// stored is the spec that apply would send.
	stored spec.Object
	// refusals and warnings name the rule or the keyword of each objection.
	refusals, warnings []string
	// blamesChart is set if one of the refusals is made in the chart's name.
	blamesChart bool
}

func newPlanner(k *kind.Kind, release string, c chart.Chart) (*planner, error) {
	schema, err := spec.ParseSchema(c.Schema)
	return &planner{k, release, k.Spec(), schema, spec.NewChecker(c.Schema), expr.NewRules(k.Rules)}, err
}

func (p *planner) plan(c Case) planned {
	stored, _ := decode(p.kind.Supplies).(spec.Object)
	if stored == nil {
		stored = spec.Object{}
	}
	maps.Copy(stored, p.schema.FillRequired(p.fields.WithFills(c.Spec)))
	result := planned{stored: stored}
	in := expr.Input{
		Name: c.Name, Namespace: c.Namespace, Prefix: p.kind.Prefix, Release: p.kind.Prefix + c.Name,
		Written: stored, Spec: p.schema.HelmValues(stored),
	}
	for _, fault := range p.checker.Check(in.Spec) {
		result.refusals, result.blamesChart = append(result.refusals, fault.Keyword), true
	}
	for _, violation := range append(p.rules.Check(kind.OnWrite, p.release, in), p.rules.Check(kind.OnCreate, p.release, in)...) {
		if rule := violation.Rule; rule.Warn {
			result.warnings = append(result.warnings, rule.ID)
		} else {
			result.refusals, result.blamesChart = append(result.refusals, rule.ID), result.blamesChart || rule.RefusedBy == ""
		}
	}
	return result
}
