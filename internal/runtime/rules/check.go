package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

const undeclaredRule = "undeclared"

// objections refuses what the cluster would not run. A value that is already applied
// only warns, so that it never blocks another change.
func (p *Proposal) objections(cluster Cluster, checks ruleSet) []Finding {
	f := &p.facts
	findings := objectionsTo(f, cluster, checks, f.Planned, p.spec.after)
	if f.Prior == nil || !HasError(findings) {
		return findings
	}
	applied := findings
	if p.WritesSpec {
		applied = objectionsTo(f, cluster, checks, f.Prior, p.spec.before)
	}
	known := map[string]bool{}
	for _, each := range applied {
		known[each.Rule+each.Path.Key()] = each.Rule != "unread"
	}
	for index, each := range findings {
		if each.Severity == Error && known[each.Rule+each.Path.Key()] && p.leavesUnchanged(each) {
			findings[index].Severity, findings[index].Advice = Warning, "This is already applied, so it does not block the plan."
		}
	}
	return findings
}

// leavesUnchanged reports whether the write leaves the value that a finding is about as it is.
func (p *Proposal) leavesUnchanged(f Finding) bool {
	if f.Rule == undeclaredRule {
		// Such a block may be emptied step by step, but a new value in it would do nothing.
		return !slices.ContainsFunc(p.Changes, func(c spec.Change) bool { return !c.Removed && c.Path.HasPrefix(f.Path) })
	}
	old, _ := f.Path.Get(p.spec.before)
	next, _ := f.Path.Get(p.spec.after)
	_, isBlock := next.(spec.Object)
	return isBlock || spec.Identical(old, next)
}

// objectionsTo returns what the cluster's schema and the chart's rules have against a spec.
func objectionsTo(f *Facts, cluster Cluster, checks ruleSet, o *Owned, stored spec.Object) (findings []Finding) {
	if o.ExtraUnknown {
		stored = f.Kind.Fields.UnknownWhereUnset(o.Typed) // It may set anything else.
	}
	input := f.ruleInput(cluster, o, stored)
	if f.Schema.FromCluster && !checks.beforeWrite {
		findings = undeclaredValues(f, o)
		if f.Schema.Checker != nil {
			for _, fault := range f.Schema.Checker().Check(input.Spec) {
				findings = append(findings, schemaFinding(f, fault, input.Spec))
			}
		} else {
			findings = append(findings, brokenLimits(f, cluster, o)...)
		}
	}
	findings = append(findings, ruleFindings(f, cluster, checks, kind.OnWrite, input)...)
	if f.Prior == nil {
		findings = append(findings, ruleFindings(f, cluster, checks, kind.OnCreate, input)...)
	}
	return findings
}

// brokenLimits applies the enums and bounds that the provider knows, for a kind whose schema it does not check.
// Validation has only warned of them, since it cannot tell which release the cluster runs.
func brokenLimits(f *Facts, cluster Cluster, o *Owned) (findings []Finding) {
	for node := range f.Kind.Fields.Walk(o.Typed) {
		if node.Field == nil {
			continue
		}
		if violation := node.Field.Violation(node.Value); violation != "" && cluster.ServesKnownSchema() {
			findings = append(findings, Finding{Severity: Error, Rule: "limit", Path: node.Path, Root: o.Typed,
				Title: "This cluster does not support the value", Text: f.Names.Label(node.Path, o.Typed) + " " + violation + "."})
		}
	}
	return findings
}

// undeclaredValues finds the values that the cluster's schema lacks. A template may
// read a key all the same, so JSON is the way to send one.
func undeclaredValues(f *Facts, o *Owned) (findings []Finding) {
	all, _ := f.ownedValues(o)
	for node := range f.Kind.Fields.Walk(all) {
		if f.Schema.Declares(node.Path) || !f.Schema.Declares(parentOf(node.Path)) || node.Value == (spec.Unknown{}) {
			continue
		}
		finding := Finding{Severity: Error, Rule: undeclaredRule, Path: node.Path, Root: all, Subject: o.Subject(node.Path),
			Title: "This cluster does not support the field", Text: fmt.Sprintf("The cluster's %s has no %s", f.Kind.Name, f.Names.Label(node.Path, all))}
		switch {
		case node.Field != nil && node.Field.Sensitive && node.Field.ReplacedBy != "":
			// The platform now makes this secret itself, so the application works without the configured one.
			finding.Severity, finding.Title = Warning, "This cluster ignores the configured secret"
			finding.Text += ", so its chart ignores the value."
		case finding.Subject == ExtraSpec:
			finding.Severity, finding.Text = Warning, finding.Text+" in its schema. The value is sent, and ignored unless a template reads it."
		default:
			finding.Text += ", so its chart would ignore the value. To send it anyway, use extra_spec."
		}
		if node.Field != nil {
			finding.Text += availability(f.Kind, node.Path, nil, all)
		}
		findings = append(findings, finding)
	}
	return findings
}

func schemaFinding(f *Facts, fault spec.Fault, values spec.Object) Finding {
	finding := Finding{Severity: Error, Rule: fault.Keyword, Path: fault.Path, Root: values, Title: "This cluster does not support the value"}
	label := "the spec"
	if len(fault.Path) > 0 {
		label = f.Names.Label(fault.Path, values)
	}
	finding.Text, finding.Quote = fmt.Sprintf("The cluster's schema of %s refuses %s:", f.Kind.Name, label), fault.Message+"."
	value, _ := fault.Path.Get(values)
	if fields := f.Kind.Fields.Trace(fault.Path, values); len(fields) > 0 && len(fields) == len(fault.Path) {
		if choice := fields[len(fields)-1].Choice(value); choice != nil || fault.Keyword == "type" {
			finding.Quote += availability(f.Kind, fault.Path, choice, values)
		}
	}
	return finding
}

// availability says which releases have a field or one of its values, and what replaced it.
func availability(k *Kind, at spec.Path, choice *spec.Choice, values spec.Object) string {
	var releases []string
	var replacedBy string
	for _, field := range k.Fields.Trace(at, values) {
		if field.Releases != nil {
			releases, replacedBy = field.Releases, field.ReplacedBy
		}
	}
	if choice != nil && choice.Releases != nil {
		releases, replacedBy = choice.Releases, ""
	}
	return strings.TrimRight(fmt.Sprintf(" Releases that have it: %s. %s", k.releaseList(releases), replacedBy), " ")
}

// uncheckedKeywords names the keywords of the cluster's schema that could not check a new value.
func uncheckedKeywords(f *Facts, changes []spec.Change, after spec.Object) (findings []Finding) {
	for _, skipped := range f.Schema.Checker().Skipped {
		index := slices.IndexFunc(changes, func(c spec.Change) bool {
			depth := min(len(c.Path), len(skipped.Path))
			return !c.Removed && !c.Block && c.Path[:depth].Matches(skipped.Path[:depth])
		})
		if index >= 0 {
			at := changes[index].Path
			findings = append(findings, Finding{Rule: "unchecked", Path: at, Root: after, Title: "A check of the cluster's schema cannot run", Text: fmt.Sprintf(
				"The provider cannot read the %s that the cluster's schema has for %s. It is not checked here, and may still fail at install.",
				skipped.Keyword, f.Names.Label(at, after))})
		}
	}
	return findings
}
