package lifecycle

import (
	"context"
	"errors"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/rules"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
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
	// UnrepeatableJob is a job that does harm if it runs twice. Its dialect has a [JobHistory].
	UnrepeatableJob
)

// JobHistory tells whether a job has run before. The job in the cluster is the record of that, so a
// destroy leaves it there. A record is outdated once the job must run again, as for a target that was recreated.
type JobHistory interface {
	// ReviewTakeover says what a create will do with an earlier job of its name. It gives nothing if the job is going to run.
	ReviewTakeover(ctx context.Context, intent Intent) []rules.Finding
	// HasRun reports whether a create of these values meets an earlier job that stands for it.
	HasRun(ctx context.Context, ref api.Ref, values spec.Object) (bool, error)
	// IsOutdated reports whether a job that someone deleted is known to have to run again.
	IsOutdated(ctx context.Context, ref api.Ref, values spec.Object) bool
}

func (in *Instance) isJob() bool { return in.Dialect.Job() != NoJob }

// planTakeover reports whether a create will meet an earlier job. Nothing runs then, so the rules for a new job do not apply.
func planTakeover(ctx context.Context, in *Instance, ref api.Ref, after spec.Object) bool {
	history := in.Dialect.JobHistory()
	if history == nil || in.Prior != nil {
		return false
	}
	findings := history.ReviewTakeover(ctx, Intent{Verb: "create", Ref: ref, After: after, Label: func(at spec.Path) string { return in.Names.Label(at, after) }})
	in.Report(findings...)
	return len(findings) > 0
}

// takeOver ends a create that meets an earlier job by waiting for that one. It gives nil if the job is to run.
func takeOver(ctx context.Context, in *Instance, planned *rules.Owned, p *rules.Proposal) *Outcome {
	history := in.Dialect.JobHistory()
	if history == nil {
		return nil
	}
	hasRun, err := history.HasRun(ctx, planned.Ref, p.Content.Spec)
	if err == nil && !hasRun {
		return nil
	}
	var written Write
	if err == nil {
		_, written, err = in.AddMetadata(ctx, planned.Ref, p.Content)
	}
	if err != nil {
		in.Fail("create", err)
		return &Outcome{}
	}
	in.Record = p.Record
	return new(in.settle(ctx, planned, Write{Object: written.Object}, planned.WaitForReady))
}

// IsDeletedJob reports whether the job that owner names has run, is gone from the cluster, and must not run again.
// It is for a plan that had no refresh. A read that fails here is repeated by the create.
func (in *Instance) IsDeletedJob(ctx context.Context, owner *rules.Owned) bool {
	_, err := in.Dialect.Read(ctx, owner.Ref, in.Record.ResourceVersion)
	return errors.Is(err, api.ErrNotFound) && keepsDeletedJob(ctx, in, owner)
}

// keepsDeletedJob reports whether a job that is gone from the cluster stays in state, so that no plan runs it again.
func keepsDeletedJob(ctx context.Context, in *Instance, owner *rules.Owned) bool {
	if in.Record.CreateID != "" {
		return false // It may never have been created.
	}
	if history := in.Dialect.JobHistory(); history != nil {
		f, _ := in.facts(ctx, nil, nil)
		return !history.IsOutdated(ctx, owner.Ref, f.OwnedSpec(owner))
	}
	return in.isJob()
}
