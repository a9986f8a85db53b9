package provider

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/path"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/expr"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// finding is something in a spec that the cluster or its chart objects to.
type finding struct {
	id string
	at spec.Path
	// subject is a reserved attribute that takes the blame instead of at.
	subject         string
	summary, detail string
	warn            bool
}

const undeclaredID = "undeclared"

// check refuses what the cluster would not run. A value that is already applied
// only warns, so that it never blocks another change.
func (p *proposal) check(ctx context.Context) {
	findings := p.inspect(ctx, p.planned, p.after)
	applied := findings
	if p.creates() {
		applied = nil
	} else if len(findings) > 0 && p.writesSpec() {
		applied = p.inspect(ctx, p.prior, p.before)
	}
	for _, f := range findings {
		if !f.warn && slices.ContainsFunc(applied, func(old finding) bool { return p.isUnchanged(old, f) }) {
			f.warn = true
			f.detail += "\n\nThis is already applied, so it does not block the plan."
		}
		at := p.attributePath(f.at, p.after)
		if f.subject != "" {
			at = path.Root(f.subject)
		}
		p.report(f.warn, at, f.summary, f.detail)
	}
}

func (p *proposal) isUnchanged(old, current finding) bool {
	if old.id != current.id || !slices.Equal(old.at, current.at) {
		return false
	}
	if current.id == undeclaredID {
		// Such a block may be emptied step by step, but a new value in it would do nothing.
		return !slices.ContainsFunc(p.changes, func(c spec.Change) bool { return !c.Removed && c.Path.HasPrefix(current.at) })
	}
	before, _ := old.at.Get(p.before)
	after, _ := current.at.Get(p.after)
	_, isBlock := after.(spec.Object)
	return isBlock || spec.Identical(before, after)
}

func (p *proposal) inspect(ctx context.Context, mine owned, stored spec.Object) []finding {
	var findings []finding
	if p.schema.fromCluster() {
		findings = p.undeclared(mine)
	}
	if mine.extraUnknown {
		return findings // It may set anything that the other checks would miss.
	}
	in := p.ruleInput(ctx, p.plan, p.schema, stored)
	if p.schema.fromCluster() {
		for _, fault := range p.schema.checker().Check(in.Spec) {
			findings = append(findings, p.schemaFinding(fault, in.Spec))
		}
	}
	for _, v := range p.rules().Check(kind.OnWrite, p.schema.release, in) {
		f := finding{id: v.Rule.ID, at: v.Path, subject: v.Rule.Subject, detail: p.ruleDetail(v, stored), warn: v.Rule.Warn || p.rulesWarn}
		f.summary = "This is probably a mistake"
		if !v.Rule.Warn {
			f.summary = "The chart would refuse this"
			f.detail += fmt.Sprintf("\n\n(Rule %s. If your platform has dropped it, set chart_rules = \"warn\" on the provider.)", v.Rule.ID)
		}
		findings = append(findings, f)
	}
	return findings
}

// undeclared finds the values that the cluster would store and its chart ignore.
func (p *proposal) undeclared(mine owned) []finding {
	var findings []finding
	for node := range p.fields().Walk(mine.all) {
		if p.schema.Declares(node.Path) || !p.schema.Declares(node.Path[:len(node.Path)-1]) || node.Value == (spec.Unknown{}) {
			continue
		}
		f := finding{id: undeclaredID, at: node.Path, summary: "This cluster does not support the field"}
		f.detail = fmt.Sprintf("The cluster's %s has no %s, so its chart would ignore the value.", p.Name, p.fields().Label(node.Path, mine.all))
		if _, typed := node.Path.Get(mine.typed); !typed {
			f.subject = "extra_spec"
		}
		if node.Field != nil {
			f.detail += p.availability(node.Path, nil, mine.all)
		}
		findings = append(findings, f)
	}
	return findings
}

func (p *proposal) schemaFinding(fault spec.Fault, values spec.Object) finding {
	f := finding{id: fault.Keyword, at: fault.Path, summary: "This cluster does not support the value"}
	label := p.fields().Label(fault.Path, values)
	if label == "" {
		label = "the spec"
	}
	f.detail = fmt.Sprintf("The cluster's schema of %s refuses %s: %s.", p.Name, label, fault.Message)
	value, _ := fault.Path.Get(values)
	if fields := p.fields().Trace(fault.Path, values); len(fields) > 0 && len(fields) == len(fault.Path) {
		if choice := fields[len(fields)-1].Choice(value); choice != nil || fault.Keyword == "type" {
			f.detail += p.availability(fault.Path, choice, values)
		}
	}
	return f
}

// availability says which releases have a field or one of its values, and what replaced it.
func (p *proposal) availability(at spec.Path, choice *spec.Choice, values spec.Object) string {
	var releases []string
	var replacedBy string
	for _, field := range p.fields().Trace(at, values) {
		if field.Releases != nil {
			releases, replacedBy = field.Releases, field.ReplacedBy
		}
	}
	if choice != nil && choice.Releases != nil {
		releases, replacedBy = choice.Releases, ""
	}
	return strings.TrimRight(fmt.Sprintf(" Releases that have it: %s. %s", p.releaseList(releases), replacedBy), " ")
}

func (p *proposal) ruleInput(ctx context.Context, values attributes, schema *servedSchema, stored spec.Object) expr.Input {
	in := p.exprInput(ctx, p.refOf(values), kube.Shared)
	in.NameUnknown, in.NamespaceUnknown = !values["name"].IsKnown(), !values["namespace"].IsKnown()
	if in.NamespaceUnknown {
		in.Cluster = nil
	}
	in.Written, in.Spec = stored, schema.HelmValues(stored)
	return in
}

// ruleDetail starts a rule's message with the entry that it is about.
func (p *proposal) ruleDetail(v expr.Violation, values spec.Object) string {
	if label := p.fields().Label(v.Path, values); len(v.Rule.Each) > 0 && !strings.Contains(v.Message, label) {
		return label + ": " + v.Message
	}
	return v.Message
}
