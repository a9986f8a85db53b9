package lifecycle

import "errors"

// ErrFailed is the end of a wait for a write that will never take effect.
var ErrFailed = errors.New("it has failed")

// isJob reports whether the object runs once, when it is created. Its end is final,
// and it stays in state when someone deletes it, so that no plan runs it again.
func (in *Instance) isJob() bool { return in.Kind.Object != nil && in.Kind.Object.OneShot }

// runsOnlyOnce reports whether running the job again would do harm.
func (in *Instance) runsOnlyOnce() bool { return in.Kind.Object != nil && in.Kind.Object.TimeoutWarns }

// spareTaint makes a warning of the last finding, an error, for a job that may be running and must not run twice.
func (in *Instance) spareTaint() {
	if in.runsOnlyOnce() {
		f := &in.Findings[len(in.Findings)-1]
		f.Severity, f.Advice = Warning, "It may still be running. This is no error, because Terraform would taint the job and run it again. "+
			"A later plan shows how it ended."
	}
}
