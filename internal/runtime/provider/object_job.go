package provider

import (
	"context"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/lifecycle"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/rules"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// refusesRerun refuses a plan that would create a job again which has run, and which someone has deleted
// since. With no job to take over, only state knows that it ran. planned is nil in a destroy.
func refusesRerun(ctx context.Context, r *request, planned *rules.Owned, private privateData) bool {
	if r.instance.Dialect.Job() != lifecycle.UnrepeatableJob {
		return false
	}
	run, prior := r.cluster.run, r.instance.Prior
	// leavesState is the job that this plan takes out of state, where it can tell.
	var leavesState *rules.Owned
	var createsJob string
	switch {
	case prior == nil:
		run.createdJobs.Store(r.ref, true)
		if createsJob = r.ref.ID(); isReplacedOnRequest(r) {
			leavesState = planned
		}
	case planned == nil:
		leavesState = prior
	case planned.NamespaceUnknown && planned.Ref.Name == r.ref.Name:
		run.createdJobs.Store(r.ref, true)
		leavesState = prior
	default:
		return false
	}
	_, deleted := run.deletedJobs.Load(r.ref)
	if !deleted && leavesState != nil && r.instance.IsDeletedJob(ctx, leavesState) {
		run.deletedJobs.Store(r.ref, true)
		deleted = true
	}
	// A renamed block is a destroy and a create, which Terraform plans in either order.
	if _, createsAgain := run.createdJobs.Load(r.ref); deleted && createsAgain {
		r.add(rules.RerunError())
		return true
	}
	// A tainted job is planned as a plain create. Without a refresh, only its delete can refuse.
	if r.instance.Record.CreatesJob != createsJob {
		r.instance.Record.CreatesJob = createsJob
		r.saveRecord(ctx, private)
	}
	return false
}

// MarkWriteOnly implements [objects.Neighbours]. It changes no value of the application.
func (s *servedKind) MarkWriteOnly(ctx context.Context, kindName, namespace, name string, paths []spec.Path) error {
	holder, err := s.cluster.applicationKind(ctx, kindName)
	if err != nil {
		return err
	}
	in := &lifecycle.Instance{Kind: holder.built(), Dialect: s.cluster.apps.Dialect(holder.kind.Kind), Cluster: holder}
	ref := holder.ref(namespace, name)
	before, written, err := in.AddMetadata(ctx, ref, api.Content{WriteOnly: paths})
	if err == nil && written.Checkpoint != nil && isReady(before) {
		// The write may start a Helm upgrade, which would hang if the job deleted the database under it.
		_, err = in.Dialect.Settle(ctx, lifecycle.Wait{Ref: ref, Write: written, Log: func(string) {}})
	}
	return err
}
