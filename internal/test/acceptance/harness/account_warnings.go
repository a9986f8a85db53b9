package harness

import (
	"slices"
	"strings"
)

// accountWarnings are the titles of the warnings about a Postgres user named app, and about the users of NATS and OpenSearch.
var accountWarnings = []string{
	"The password of this user will stop working",
	"These users cannot use JetStream",
	"These users cannot sign in",
}

// BesideAccountWarnings drops the warnings about users that a chart sets up only in part, for a test that has to configure one.
func (r *Result) BesideAccountWarnings() *Result {
	r.Diagnostics = slices.DeleteFunc(r.Diagnostics, func(d Diagnostic) bool {
		return d.Severity == "warning" && slices.ContainsFunc(accountWarnings, func(title string) bool { return strings.HasPrefix(d.Summary, title) })
	})
	return r
}
