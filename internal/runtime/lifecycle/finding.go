package lifecycle

import (
	"errors"
	"fmt"
	"slices"
	"strings"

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

// Finding is something that the user must be told. Its title, text and advice
// hold no value of a spec: values travel in Quote and Shift, and whoever prints
// the finding decides which of them may show.
type Finding struct {
	Severity Severity
	// Rule names the check.
	Rule string
	// Path leads to the value in question, within Root. Subject, when set,
	// names a reserved attribute that takes the blame instead.
	Path    spec.Path
	Root    spec.Object
	Subject string

	Title, Text string
	// Quote is the words of the cluster, or of a chart rule's detail.
	Quote  string
	Shift  *Shift
	Advice string
}

// Shift is a value that gives way to another.
type Shift struct {
	From, To spec.Value
	// ToDefault is set where From was configured and To is the platform's
	// default. Otherwise From is someone else's, and To is configured.
	ToDefault bool
}

func (in *Instance) add(findings ...Finding) { in.Findings = append(in.Findings, findings...) }

// Failed reports whether any finding is an error.
func (in *Instance) Failed() bool {
	return slices.ContainsFunc(in.Findings, func(f Finding) bool { return f.Severity == Error })
}

// Fail reports that an action on the object failed.
func (in *Instance) Fail(action string, err error) {
	f := Finding{Severity: Error, Rule: "request", Title: "Cannot " + action + " " + ObjectName, Quote: err.Error()}
	if own, ok := errors.AsType[refusal](err); ok {
		f.Text, f.Quote = string(own), ""
	}
	switch {
	case errors.Is(err, api.ErrForbidden):
		f.Advice = "Check that the namespace is your tenant's, and that your role there allows this."
		if action != "read" && in.Kind.WriteAccess != "" {
			f.Advice += " " + in.Kind.WriteAccess
		}
	case errors.Is(err, api.ErrNotServed):
		f.Advice = fmt.Sprintf("Check that the provider points at the management cluster, and not at a tenant's own. "+
			"Releases that serve %s: %s.", in.Kind.Name, in.releaseList(nil))
	case errors.Is(err, api.ErrNotFound):
		f.Advice = "Check the name, and that the namespace is the tenant's own, such as tenant-root."
	}
	in.add(f)
}

// Forbidden is the finding for a write that the caller has no right to. It only
// warns: a plan may run with fewer rights than its apply, or the apply may grant them.
func Forbidden(intent Intent, whoMay string) Finding {
	return Finding{Rule: "rights", Title: "You may not " + intent.Verb + " " + ObjectName, Advice: whoMay,
		Text: "The cluster says that these credentials lack the right, so an apply with them fails here, unless it grants the right first."}
}

// refusal is an error in our own words, which quotes nothing.
type refusal string

func (r refusal) Error() string { return string(r) }

// releaseList prints the named releases, or all of the kind's for nil.
func (in *Instance) releaseList(names []string) string {
	var list []string
	for _, release := range in.Kind.Releases {
		switch {
		case names != nil && !slices.Contains(names, release.Name):
		case release.Preview:
			list = append(list, release.Name+" (preview)")
		default:
			list = append(list, release.Name)
		}
	}
	if len(list) == 0 {
		return "none that this provider knows"
	}
	return strings.Join(list, ", ")
}
