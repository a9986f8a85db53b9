package rules

import (
	"errors"
	"fmt"
	"slices"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Severity says whether a finding stops the operation.
type Severity uint8

// The severities.
const (
	Warning Severity = iota
	Error
)

// ObjectName stands in a finding's title for the object that it is about.
const ObjectName = "{object}"

// Finding is a diagnostic before its secrets are redacted. Its title, text and advice
// hold no value of a spec: values travel in Quote and Change, and whoever prints
// the finding decides which of them may show.
type Finding struct {
	Severity Severity
	// Rule names the check.
	Rule string
	// Path leads to the value in question, within Root. Subject, when set,
	// names a reserved attribute to point at instead.
	Path    spec.Path
	Root    spec.Object
	Subject string

	Title, Text string
	// Quote is text from the cluster, or from a chart rule's detail.
	Quote  string
	Change *ValueChange
	Advice string
}

// ValueChange is a stored value that an apply replaces with another.
type ValueChange struct {
	From, To spec.Value
	// ToDefault is set where From was configured and To is the platform's
	// default. Otherwise From was set outside Terraform, and To is configured.
	ToDefault bool
}

// HasError reports whether any finding is an error.
func HasError(findings []Finding) bool {
	return slices.ContainsFunc(findings, func(f Finding) bool { return f.Severity == Error })
}

// Only returns the findings of one severity.
func Only(severity Severity, findings []Finding) []Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f Finding) bool { return f.Severity != severity })
}

// Failure is the finding for an action on an object of this kind that failed.
func (k *Kind) Failure(action string, err error) Finding {
	f := Finding{Severity: Error, Rule: "request", Title: "Cannot " + action + " " + ObjectName, Quote: err.Error()}
	switch {
	case errors.Is(err, api.ErrForbidden):
		f.Advice = "Check that the namespace is your tenant's, and that your role there allows this."
		if action != "read" && k.WriteAccess != "" {
			f.Advice += " " + k.WriteAccess
		}
	case errors.Is(err, api.ErrNotServed):
		f.Advice = fmt.Sprintf("Check that the provider points at the management cluster, and not at a tenant's own. "+
			"Releases that serve %s: %s.", k.Name, k.releaseList(nil))
	case errors.Is(err, api.ErrNotFound):
		f.Advice = "Check the name, and that the namespace is the tenant's own, such as tenant-root."
	}
	return f
}

// Forbidden is the finding for a write that the caller has no right to. It only
// warns: a plan may run with fewer rights than its apply, or the apply may grant them.
func Forbidden(verb, whoMay string) Finding {
	return Finding{Rule: "rights", Title: "You may not " + verb + " " + ObjectName, Advice: whoMay,
		Text: "The cluster says that these credentials lack the right, so an apply with them fails here, unless it grants the right first."}
}
