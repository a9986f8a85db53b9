package verify

import (
	"context"
	"fmt"
	"slices"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/apps"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/expr"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/lifecycle"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/rules"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

var _ lifecycle.Cluster = (*planner)(nil)

// planner runs the provider's own plan, on a cluster that serves one chart and holds nothing.
type planner struct {
	kind    *rules.Kind
	dialect lifecycle.Dialect
	release string
	// version is what the signs in the tree's schemas show.
	version string
	schema  *rules.Schema
}

func newPlanner(k *kind.Kind, release string, c chart.Chart) (*planner, error) {
	schema, err := spec.ParseSchema(c.Schema)
	checker := spec.NewChecker(c.Schema)
	return &planner{
		kind: rules.NewKind(k), dialect: apps.NewPlatform(nil, nil, apps.Timing{}).Dialect(k), release: release,
		schema: &rules.Schema{Schema: schema, FromCluster: true, Checker: func() *spec.Checker { return checker }},
	}, err
}

func (p *planner) Schema(context.Context) (*rules.Schema, error) { return p.schema, nil }

func (p *planner) Releases(context.Context) []string { return []string{p.release} }

func (*planner) ServesKnownSchema(context.Context) bool { return true }

func (p *planner) Input(_ context.Context, ref api.Ref, _ bool) expr.Input {
	return expr.Input{
		Name: ref.Name, Namespace: ref.Namespace, Prefix: p.kind.Prefix, Release: p.kind.Prefix + ref.Name,
		Version: func() (string, error) { return p.version, nil },
	}
}

// shownVersion returns what the provider would infer of a cluster that serves the charts.
func shownVersion(kinds []*kind.Kind, charts []chart.Chart) (string, error) {
	schemas := map[string]*spec.Schema{}
	for _, c := range charts {
		schema, err := spec.ParseSchema(c.Schema)
		if err != nil {
			return "", fmt.Errorf("the schema of %s: %w", c.Kind, err)
		}
		schemas[c.Kind] = schema
	}
	return kind.NewestShown(kinds, func(k *kind.Kind) *spec.Schema { return schemas[k.Name] }), nil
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

// plan plans a create. The spec goes in as JSON, which alone can hold a null.
func (p *planner) plan(ctx context.Context, c Case) planned {
	instance := &lifecycle.Instance{Kind: p.kind, Dialect: p.dialect, Cluster: p, Names: p.kind.Fields}
	owned := &rules.Owned{Ref: api.Ref{Namespace: c.Namespace, Name: c.Name}, Typed: spec.Object{}, Extra: c.Spec}
	result := planned{stored: instance.Plan(ctx, owned, nil).Content.Spec}
	for _, finding := range instance.Findings {
		if finding.Severity == rules.Warning {
			result.warnings = append(result.warnings, finding.Rule)
			continue
		}
		result.refusals = append(result.refusals, finding.Rule)
		if !slices.ContainsFunc(p.kind.Rules, func(rule kind.Rule) bool { return rule.ID == finding.Rule && rule.RefusedBy != "" }) {
			result.blamesChart = true
		}
	}
	return result
}
