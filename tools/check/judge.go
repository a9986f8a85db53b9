package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/expr"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// judge returns the findings of an application, then those of each one that the upgrade makes from it.
func (u *upgrade) judge(app *application) []Application {
	result := Application{Kind: app.live.Kind, Namespace: app.live.Namespace, Name: app.live.Name}
	if u.target.kinds[app.live.Kind] == nil {
		result.Findings = []Finding{{Severity: Failure, Category: KindRemoved, Message: fmt.Sprintf(
			"The release has no kind %s, so the API will no longer serve this application. Move its data and delete it before the upgrade.", app.live.Kind)}}
		return []Application{result}
	}

	moved := u.movedDefaults(app)
	findings := slices.Concat(u.refusedValues(app), u.ignoredValues(app), moved, u.brokenRules(app), u.rulesOfMovedDefaults(app, moved))
	// A migration's own words take the place of the general ones, but never hide a failure.
	var migrated []Finding
	for _, m := range app.kind.migrations {
		for _, violation := range m.matches(u.before.input(app, app.stored)) {
			migrated = append(migrated, app.finding(m.Severity, Migration, m.ID, violation.Path, violation.Message))
			findings = slices.DeleteFunc(findings, func(f Finding) bool { return f.Severity != Failure && m.explains(f.Path, violation.Path) })
		}
	}
	result.Findings = slices.Concat(migrated, findings)

	results := []Application{result}
	for _, made := range app.offspring {
		results = append(results, Application{
			Kind: made.live.Kind, Namespace: made.live.Namespace, Name: made.live.Name, MadeFrom: app.live.Kind + " " + app.live.Name,
			Findings: slices.Concat(u.refusedValues(made), u.brokenRules(made)),
		})
	}
	hideSecrets(app, results)
	return results
}

func (app *application) finding(severity Severity, category Category, rule string, at spec.Path, message string) Finding {
	return Finding{Severity: severity, Category: category, Rule: rule, Path: at, Attribute: app.kind.fields.Label(at, app.migrated), Message: message}
}

// exists is false for an application that only the upgrade makes.
func (app *application) exists() bool { return app.stored != nil }

// refusedValues are what the release's schema refuses, and the cluster's takes.
func (u *upgrade) refusedValues(app *application) (findings []Finding) {
	next := u.target.kinds[app.live.Kind]
	faults := next.checker().Check(next.HelmValues(app.migrated))
	var known []spec.Fault
	if now := u.current.kinds[app.live.Kind]; len(faults) > 0 && app.exists() {
		known = now.checker().Check(now.HelmValues(app.stored))
	}
	for _, fault := range faults {
		if slices.ContainsFunc(known, func(old spec.Fault) bool { return old.Keyword == fault.Keyword && slices.Equal(old.Path, fault.Path) }) {
			continue
		}
		if fault.Keyword == "format" {
			fault.Message = "it has the wrong format" // The validator's own message quotes the value.
		}
		message := fmt.Sprintf("The release's schema refuses this, so the application's Helm upgrade will fail: %s.", fault.Message)
		findings = append(findings, app.finding(Failure, Refused, fault.Keyword, fault.Path, message+app.replacement(fault.Path)))
	}
	return findings
}

// ignoredValues are the stored values at keys that the cluster's schema has, and the release's lacks.
func (u *upgrade) ignoredValues(app *application) (findings []Finding) {
	now, next := u.current.kinds[app.live.Kind], u.target.kinds[app.live.Kind]
	var unset spec.Object
	for node := range app.kind.fields.Walk(app.stored) {
		if !now.Declares(node.Path) || next.Declares(node.Path) || !next.Declares(node.Path[:len(node.Path)-1]) {
			continue
		}
		if node.Field != nil && node.Field.Fill == spec.Encode(node.Value) {
			continue // The provider sent it, and no configuration names it.
		}
		if unset == nil {
			unset = now.WithDefaults(nil)
		}
		severity, message := Change, "The release has no such field, so the stored value will be ignored."
		inUse, _ := node.Path.Get(app.live.Spec)
		if fallback, _ := node.Path.Get(unset); node.Field.Equal(inUse, fallback) {
			severity, message = Info, "The release has no such field. The stored value is only today's default."
		}
		findings = append(findings, app.finding(severity, Ignored, "", node.Path, message+app.replacement(node.Path)))
	}
	return findings
}

// replacement says what takes the place of a field, after a space.
func (app *application) replacement(at spec.Path) string {
	for _, field := range slices.Backward(app.kind.fields.Trace(at, app.stored)) {
		if field.ReplacedBy != "" {
			return " " + field.ReplacedBy
		}
	}
	return ""
}

// brokenRules are the chart rules that the spec keeps today, and breaks on the release.
func (u *upgrade) brokenRules(app *application) (findings []Finding) {
	violations := app.kind.rules.Check(kind.OnWrite, u.target.release, u.after.input(app, app.migrated))
	var known []expr.Violation
	if len(violations) > 0 && app.exists() {
		known = app.kind.rules.Check(kind.OnWrite, u.current.release, u.before.input(app, app.stored))
	}
	for _, v := range violations {
		if !slices.ContainsFunc(known, func(old expr.Violation) bool {
			return old.Rule.ID == v.Rule.ID && old.Rule.Warn == v.Rule.Warn && slices.Equal(old.Path, v.Path)
		}) {
			findings = append(findings, app.ruleFinding(v))
		}
	}
	return findings
}

// rulesOfMovedDefaults says what a default that moves does to a running application,
// as a plan would if someone made the same change.
func (u *upgrade) rulesOfMovedDefaults(app *application, moved []Finding) (findings []Finding) {
	if len(moved) == 0 {
		return nil
	}
	input := u.after.input(app, app.migrated)
	input.Old = input.Spec
	for _, f := range moved {
		if f.Pin != nil {
			input.Old = overlay(input.Old, f.Pin.Spec)
		}
	}
	for _, v := range app.kind.rules.Check(kind.OnUpdate, u.target.release, input) {
		if slices.ContainsFunc(moved, func(f Finding) bool { return len(v.Path) > 0 && f.Path.HasPrefix(v.Path) }) {
			findings = append(findings, app.finding(Change, Rule, v.Rule.ID, v.Path, "Because its default moves: "+v.Message))
		}
	}
	return findings
}

func (app *application) ruleFinding(v expr.Violation) Finding {
	var f Finding
	switch {
	case v.Unchecked || v.Unread != nil:
		f = app.finding(Change, Rule, v.Rule.ID, nil, "The rule "+v.Rule.ID+" could not be checked for this application: "+v.Rule.Message)
	case v.Rule.Warn:
		f = app.finding(Change, Rule, v.Rule.ID, v.Path, v.Message)
	default:
		who := cmp.Or(v.Rule.RefusedBy, "the chart")
		f = app.finding(Failure, Rule, v.Rule.ID, v.Path, strings.ToUpper(who[:1])+who[1:]+" will refuse this: "+v.Message)
	}
	f.Attribute = cmp.Or(v.Rule.Subject, f.Attribute)
	return f
}
