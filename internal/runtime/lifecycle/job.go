package lifecycle

import (
	"errors"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/rules"
)

// ErrFailed is the end of a wait for a write that will never take effect.
var ErrFailed = errors.New("it has failed")

// Job says whether an object runs once, when it is created.
type Job uint8

// The sorts of object.
const (
	// NoJob is an object that is kept as configured.
	NoJob Job = iota
	// RepeatableJob has a final end, and stays in state when someone deletes it, so that no plan runs it again.
	RepeatableJob
	// UnrepeatableJob is a job that does harm if it runs twice.
	UnrepeatableJob
)

func (in *Instance) isJob() bool { return in.Dialect.Job() != NoJob }

// downgradeToWarning makes a warning of the last finding, an error, for a job that may be running and must not run twice.
func (in *Instance) downgradeToWarning() {
	if in.Dialect.Job() == UnrepeatableJob {
		f := &in.Findings[len(in.Findings)-1]
		f.Severity, f.Advice = rules.Warning, "It may still be running. This is no error, because Terraform would taint the job and run it again. "+
			"A later plan shows how it ended."
	}
}

// refusesRerun refuses the replacement of a tainted job that must not run twice.
func (in *Instance) refusesRerun() bool {
	if in.Dialect.Job() != UnrepeatableJob {
		return false
	}
	in.Report(rules.Finding{Severity: rules.Error, Rule: "rerun", Title: rules.ObjectName + " has run already",
		Text:   "It is tainted, so this plan would run it again, which must not happen by accident.",
		Advice: "Give it a new name to run it again, or untaint it to leave it as it ended."})
	return true
}
