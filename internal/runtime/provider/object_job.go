package provider

import (
	"context"
	"errors"
	"slices"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/lifecycle"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/rules"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// refusesRerun refuses a plan that would create a job again which has run, and which someone has deleted
// since. With no job to take over, only the refresh of this run knows that it ran. planned is nil in a destroy.
func refusesRerun(r *request, planned *rules.Owned) bool {
	if r.instance.Dialect.Job() != lifecycle.UnrepeatableJob {
		return false
	}
	// A renamed block is a destroy and a create, which Terraform plans in either order.
	_, createsAgain := r.cluster.run.createdJobs.Load(r.ref)
	switch {
	case planned == nil:
	case r.instance.Prior == nil:
		r.cluster.run.createdJobs.Store(r.ref, true)
		createsAgain = true
	default:
		createsAgain = planned.NamespaceUnknown && planned.Ref.Name == r.ref.Name
	}
	if _, deleted := r.cluster.run.deletedJobs.Load(r.ref); !deleted || !createsAgain {
		return false
	}
	r.add(rules.Finding{Severity: rules.Error, Rule: "rerun", Title: rules.ObjectName + " has run already",
		Text:   "Someone has deleted the job from the cluster, and this plan would create it again, which would run it again.",
		Advice: "To run it again, give it a new name. Otherwise untaint it, add a moved block for a renamed resource, or remove its block."})
	return true
}

// MarkWriteOnly implements [objects.Neighbours]. It changes no value of the application.
func (s *servedKind) MarkWriteOnly(ctx context.Context, kindName, namespace, name string, paths []spec.Path) error {
	holder, err := s.cluster.applicationKind(ctx, kindName)
	if err != nil {
		return err
	}
	schema, err := holder.Schema(ctx)
	if err != nil {
		return err
	}
	dialect, ref := s.cluster.apps.Dialect(holder.kind.Kind), holder.ref(namespace, name)
	update, err := dialect.Update(ref, "")
	if err != nil {
		return err
	}
	defer update.Close()
	for {
		live, err := update.Read(ctx)
		if err != nil {
			return err
		}
		unmarked := slices.DeleteFunc(slices.Clone(paths), func(at spec.Path) bool { return slices.ContainsFunc(live.WriteOnly, at.HasPrefix) })
		if len(unmarked) == 0 {
			return nil
		}
		exact, err := dialect.Stored(ctx, live)
		if err != nil {
			return err
		}
		content := live.Content
		content.Spec, content.WriteOnly = dialect.Complete(schema.Recover(live.Spec, exact), schema.Schema), slices.Concat(live.WriteOnly, unmarked)
		written, err := update.Write(ctx, &content)
		if err == nil && isReady(live) {
			// The write may start a Helm upgrade, which would hang if the job deleted the database under it.
			_, err = dialect.Settle(ctx, lifecycle.Wait{Ref: ref, Write: written, Log: func(string) {}})
		}
		if !errors.Is(err, api.ErrReadAgain) {
			return err
		}
	}
}
