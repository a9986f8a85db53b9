package rules

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/expr"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
)

// ruleSet is some of a kind's chart rules.
type ruleSet struct {
	// rules is nil where there are none.
	rules *expr.Rules
	// beforeWrite marks the set that is checked just before a write, when a failed read must stop it.
	beforeWrite bool
}

func newRuleSet(rules []kind.Rule, beforeWrite bool) ruleSet {
	if len(rules) == 0 {
		return ruleSet{beforeWrite: beforeWrite}
	}
	return ruleSet{expr.NewRules(rules), beforeWrite}
}

func (s ruleSet) isEmpty() bool { return s.rules == nil }

// ruleFindings reports the rules that the input breaks on every release that the cluster may run.
func ruleFindings(f *Facts, cluster Cluster, checks ruleSet, trigger kind.Trigger, input expr.Input) (findings []Finding) {
	if checks.isEmpty() {
		return nil
	}
	if f.Live != nil {
		input.Status = f.Live.Status
	}
	// Judging the release reads every kind, so it waits until a verdict depends on it.
	for _, v := range checks.rules.Check(trigger, expr.AnyRelease, input) {
		switch lacksRule := func(release string) bool { return !slices.Contains(v.Rule.Releases, release) }; {
		case v.Rule.Releases != nil && !f.Schema.FromCluster && !v.Rule.GuardsData: // Nothing tells which release the cluster runs.
		case v.Rule.Releases != nil && slices.ContainsFunc(cluster.Releases(), lacksRule):
		case v.Unread != nil && checks.beforeWrite:
			findings = append(findings, unreadFinding(v))
		case v.Unchecked && checks.beforeWrite:
			findings = append(findings, Finding{Severity: Error, Rule: "unread", Title: "Cannot check that the change to " + ObjectName + " loses no data",
				Text: "The spec, or a list of objects that the rule " + v.Rule.ID + " reads, is too large for it, so nothing was written."})
		case v.Unread != nil: // The same apply may make or grant what is missing, and it checks again.
		case v.Unchecked:
			findings = append(findings, Finding{Rule: "unchecked", Title: "A check cannot run",
				Text: "The spec is too large for the rule " + v.Rule.ID + ". It is not checked here, and may still fail at install."})
		default:
			findings = append(findings, ruleFinding(f, cluster, v, input))
		}
	}
	return findings
}

func unreadFinding(v expr.Violation) Finding {
	finding := Finding{Severity: Error, Rule: "unread", Title: "Cannot check that the change to " + ObjectName + " loses no data",
		Text: "The rule " + v.Rule.ID + " could not be checked, so nothing was written:", Quote: v.Unread.Error() + "."}
	if errors.Is(v.Unread, api.ErrForbidden) {
		finding.Advice = "Apply this change with credentials that may read that. No setting skips the check."
	}
	return finding
}

func ruleFinding(f *Facts, cluster Cluster, v expr.Violation, input expr.Input) Finding {
	rule := v.Rule
	finding := Finding{Rule: rule.ID, Path: v.Path, Root: input.Spec, Subject: rule.Subject, Title: cmp.Or(rule.Title, defaultTitle(f.Kind, rule)), Text: rule.Message}
	finding.Quote = strings.TrimSpace(strings.TrimPrefix(v.Message, rule.Message))
	if label := f.Names.Label(v.Path, input.Spec); len(rule.Each) > 0 && !strings.Contains(v.Message, label) {
		finding.Text = label + ": " + finding.Text
	}
	switch {
	case rule.Warn:
	case rule.GuardsData:
		finding.Severity = Error
	case f.Policy.ChartRulesWarn:
		finding.Advice = fmt.Sprintf("(Rule %s. It only warns, because the provider sets chart_rules = \"warn\".)", rule.ID)
	case !cluster.ServesKnownSchema():
		finding.Advice = fmt.Sprintf("(Rule %s. It only warns, because the provider cannot confirm that this cluster runs a release that has it.)", rule.ID)
	case rule.Trigger == kind.OnUpdate:
		// The rule compares with the stored spec, which holds a change whether or not it took effect.
		finding.Severity = Error
		finding.Advice = fmt.Sprintf("(Rule %s. To undo a change that never took effect, or if your platform has dropped the rule, "+
			"set chart_rules = \"warn\" on the provider for this apply.)", rule.ID)
	default:
		finding.Severity = Error
		finding.Advice = fmt.Sprintf("(Rule %s. If your platform has dropped it, set chart_rules = \"warn\" on the provider.)", rule.ID)
	}
	return finding
}

// defaultTitle heads a rule that has no title of its own, as in an operator's overrides.
func defaultTitle(k *Kind, rule *kind.Rule) string {
	switch {
	case rule.Warn && rule.Trigger == kind.OnWrite:
		return "This is probably a mistake"
	case rule.Warn && rule.Trigger == kind.OnCreate:
		return "Before " + ObjectName + " is created"
	case rule.Warn:
		return "This change to " + ObjectName + " can do harm"
	case rule.RefusedBy != "":
		return strings.ToUpper(rule.RefusedBy[:1]) + rule.RefusedBy[1:] + " would refuse this"
	case cmp.Or(k.Group, kind.AppsGroup) == kind.AppsGroup && rule.Trigger == kind.OnWrite:
		return "The chart would refuse this"
	}
	return "This cannot work" // The platform stores much of it, and fails in silence.
}
