package lifecycle

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/expr"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

const undeclaredRule = "undeclared"

// check refuses what the cluster would not run. A value that is already applied
// only warns, so that it never blocks another change.
func (in *Instance) check(ctx context.Context, planned *Owned, changes []spec.Change, before, after spec.Object, schema *Schema) {
	findings := in.objections(ctx, planned, after, schema)
	applied := findings
	if in.Prior == nil {
		applied = nil
	} else if len(findings) > 0 && (len(changes) > 0 || planned.ExtraUnknown) {
		applied = in.objections(ctx, in.Prior, before, schema)
	}
	known := map[string]bool{}
	for _, f := range applied {
		known[f.Rule+f.Path.Key()] = true
	}
	for _, f := range findings {
		if f.Severity == Error && known[f.Rule+f.Path.Key()] && isUnchanged(f, changes, before, after) {
			f.Severity, f.Advice = Warning, "This is already applied, so it does not block the plan."
		}
		in.add(f)
	}
	if schema.fromCluster() {
		in.warnOfSkipped(changes, after, schema)
	}
}

func isUnchanged(f Finding, changes []spec.Change, before, after spec.Object) bool {
	if f.Rule == undeclaredRule {
		// Such a block may be emptied step by step, but a new value in it would do nothing.
		return !slices.ContainsFunc(changes, func(c spec.Change) bool { return !c.Removed && c.Path.HasPrefix(f.Path) })
	}
	old, _ := f.Path.Get(before)
	next, _ := f.Path.Get(after)
	_, isBlock := next.(spec.Object)
	return isBlock || spec.Identical(old, next)
}

// objections returns what the cluster's schema and the chart's rules have against a spec.
func (in *Instance) objections(ctx context.Context, o *Owned, stored spec.Object, schema *Schema) (findings []Finding) {
	if o.ExtraUnknown {
		stored = in.Kind.Fields.UnknownWhereUnset(o.Typed) // It may set anything else.
	}
	input := in.input(ctx, o, stored, schema)
	if schema.fromCluster() {
		findings = in.undeclared(o, schema)
		for _, fault := range schema.Checker().Check(input.Spec) {
			findings = append(findings, in.schemaFinding(fault, input.Spec))
		}
	}
	violations := in.violations(ctx, kind.OnWrite, input)
	if in.Prior == nil {
		violations = append(violations, in.violations(ctx, kind.OnCreate, input)...)
	}
	for _, v := range violations {
		f := in.ruleFinding(v, stored, "This is probably a mistake")
		if v.Rule.Trigger == kind.OnCreate {
			f.Title = "Before " + ObjectName + " is created"
		}
		if !v.Rule.Warn {
			who := cmp.Or(v.Rule.RefusedBy, "the chart")
			f.Title = strings.ToUpper(who[:1]) + who[1:] + " would refuse this"
			if in.Kind.Object != nil && v.Rule.RefusedBy == "" {
				f.Title = "This cannot work" // The platform stores much of it, and fails in silence.
			}
			f.Advice = fmt.Sprintf("(Rule %s. If your platform has dropped it, set chart_rules = \"warn\" on the provider.)", v.Rule.ID)
		}
		if !v.Rule.Warn && !in.RulesWarn {
			f.Severity = Error
		}
		findings = append(findings, f)
	}
	return findings
}

// undeclared finds the values that the cluster's schema lacks. A template may
// read a key all the same, so JSON is the way to send one.
func (in *Instance) undeclared(o *Owned, schema *Schema) (findings []Finding) {
	all, _ := in.values(o, schema)
	for node := range in.Kind.Fields.Walk(all) {
		if schema.Declares(node.Path) || !schema.Declares(node.Path[:len(node.Path)-1]) || node.Value == (spec.Unknown{}) {
			continue
		}
		f := Finding{Severity: Error, Rule: undeclaredRule, Path: node.Path, Root: all, Subject: Subject(o, node.Path)}
		f.Title, f.Text = "This cluster does not support the field", fmt.Sprintf("The cluster's %s has no %s", in.Kind.Name, in.Names.Label(node.Path, all))
		if f.Subject == ExtraSpec {
			f.Severity, f.Text = Warning, f.Text+" in its schema. The value is sent, and ignored unless a template reads it."
		} else {
			f.Text += ", so its chart would ignore the value. To send it anyway, use extra_spec."
		}
		if node.Field != nil {
			f.Text += in.availability(node.Path, nil, all)
		}
		findings = append(findings, f)
	}
	return findings
}

func (in *Instance) schemaFinding(fault spec.Fault, values spec.Object) Finding {
	f := Finding{Severity: Error, Rule: fault.Keyword, Path: fault.Path, Root: values, Title: "This cluster does not support the value"}
	label := "the spec"
	if len(fault.Path) > 0 {
		label = in.Names.Label(fault.Path, values)
	}
	f.Text, f.Quote = fmt.Sprintf("The cluster's schema of %s refuses %s:", in.Kind.Name, label), fault.Message+"."
	value, _ := fault.Path.Get(values)
	if fields := in.Kind.Fields.Trace(fault.Path, values); len(fields) > 0 && len(fields) == len(fault.Path) {
		if choice := fields[len(fields)-1].Choice(value); choice != nil || fault.Keyword == "type" {
			f.Quote += in.availability(fault.Path, choice, values)
		}
	}
	return f
}

// availability says which releases have a field or one of its values, and what replaced it.
func (in *Instance) availability(at spec.Path, choice *spec.Choice, values spec.Object) string {
	var releases []string
	var replacedBy string
	for _, field := range in.Kind.Fields.Trace(at, values) {
		if field.Releases != nil {
			releases, replacedBy = field.Releases, field.ReplacedBy
		}
	}
	if choice != nil && choice.Releases != nil {
		releases, replacedBy = choice.Releases, ""
	}
	return strings.TrimRight(fmt.Sprintf(" Releases that have it: %s. %s", in.releaseList(releases), replacedBy), " ")
}

// warnOfSkipped names the keywords of the cluster's schema that could not check a new value.
func (in *Instance) warnOfSkipped(changes []spec.Change, after spec.Object, schema *Schema) {
	if len(changes) == 0 {
		return
	}
	for _, skipped := range schema.Checker().Skipped {
		index := slices.IndexFunc(changes, func(c spec.Change) bool {
			depth := min(len(c.Path), len(skipped.Path))
			return !c.Removed && !c.Block && c.Path[:depth].Matches(skipped.Path[:depth])
		})
		if index >= 0 {
			at := changes[index].Path
			in.add(Finding{Rule: "unchecked", Path: at, Root: after, Title: "A check of the cluster's schema cannot run", Text: fmt.Sprintf(
				"The provider cannot read the %s that the cluster's schema has for %s, so the chart has the last word on that.",
				skipped.Keyword, in.Names.Label(at, after))})
		}
	}
}

func (in *Instance) warnOfRules(ctx context.Context, trigger kind.Trigger, input expr.Input) {
	for _, v := range in.violations(ctx, trigger, input) {
		in.add(in.ruleFinding(v, input.Spec, "This change to "+ObjectName+" can lose data"))
	}
}

// ruleFinding starts a rule's message with the entry that it is about.
func (in *Instance) ruleFinding(v expr.Violation, values spec.Object, title string) Finding {
	f := Finding{Rule: v.Rule.ID, Path: v.Path, Root: values, Subject: v.Rule.Subject, Title: title, Text: v.Rule.Message}
	f.Quote = strings.TrimSpace(strings.TrimPrefix(v.Message, v.Rule.Message))
	if label := in.Names.Label(v.Path, values); len(v.Rule.Each) > 0 && !strings.Contains(v.Message, label) {
		f.Text = label + ": " + f.Text
	}
	return f
}
