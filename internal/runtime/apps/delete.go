package apps

import (
	"context"
	"errors"
	"fmt"
	"reflect"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/lifecycle"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// deletion is one call of Delete.
type deletion struct {
	dialect *dialect
	request lifecycle.Deletion
	// live is the object as last seen, or nil once it is gone.
	live *api.Object
	// triggered is set while the spec may hold triggerKey.
	triggered bool
	// generationBeforeTrigger is the generation of the HelmRelease before the last trigger was written.
	generationBeforeTrigger int64
	// omitted are the values that the trigger's write left out, because the server refused it with them.
	omitted spec.Object
}

// Delete sends its DELETE only when Flux holds its finalizer. Without one the
// object would vanish, and all that the chart made would keep running.
func (d *dialect) Delete(ctx context.Context, request lifecycle.Deletion) error {
	// The server refuses to delete it only because the root tenant's labels are unusual, and a PUT would correct those.
	if d.isRootTenant(request.Live) {
		return errRootTenant
	}
	if !request.Live.Deleting {
		if err := d.refuseProtectedContents(ctx, request.Live); err != nil {
			return err
		}
	}
	workers := d.reserveWorkers()
	if err := workers.acquire(ctx, request.Live.Spec); err != nil {
		return err
	}
	defer workers.release()
	del := &deletion{dialect: d, request: request}
	if err := del.start(ctx); err != nil {
		return errors.Join(err, del.removeTrigger(ctx))
	}
	if del.live == nil {
		return nil
	}
	return del.awaitGone(ctx)
}

// awaitGone waits for the uninstall.
func (del *deletion) awaitGone(ctx context.Context) error {
	d := del.dialect
	explainer := d.newExplainer(del.request.Ref, nil, del.request.Log)
	explainer.blockingKind = "Job" // The uninstall removes the other objects, whatever their trouble. Only its hooks need to run.
	p := &poller{live: del.live}
	err := d.client.AwaitGoneChecking(ctx, del.request.Ref, del.live.UID, func(live *api.Object, readErr error) error {
		if p.noteRead(ctx, readErr); readErr != nil {
			return nil
		}
		p.live = live
		ready := live.Condition(conditionReady).Status
		return explainer.check(ctx, live, progress{looksHealthy: ready != "False", started: ready != "Unknown"})
	})
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w.\n\nThe object stays in state, and the next apply waits for it again. %s%s", err, p.lastStatus(), explainer.explanation(ctx, p.readable()))
}

func (del *deletion) start(ctx context.Context) (err error) {
	client, ref := del.dialect.client, del.request.Ref
	if del.live, err = client.Find(ctx, ref, del.request.Live.UID); del.live == nil || del.live.Deleting {
		return err
	}
	if err := del.ensureFinalizer(ctx, false); err != nil || del.live == nil {
		return err
	}
	if del.triggered { // Waiting for Flux can take minutes, in which someone may have protected an object.
		if err := del.dialect.refuseProtectedContents(ctx, del.live); err != nil {
			return err
		}
	}
	err = client.Delete(ctx, ref, del.live)
	if !errors.Is(err, kube.ErrDeleteMissed) || del.live.CreateID == "" && del.request.Live.Labels[api.ManagedByLabel] != api.ManagedBy {
		return err
	}
	// DELETE looks for a name label that a race in the server can get wrong, and any PUT sets it right.
	if err := del.ensureFinalizer(ctx, true); err != nil || del.live == nil {
		return err
	}
	return client.Delete(ctx, ref, del.live)
}

// ensureFinalizer returns once a DELETE would uninstall, or there is nothing to uninstall.
func (del *deletion) ensureFinalizer(ctx context.Context, rewrite bool) error {
	for {
		release, err := del.dialect.helmRelease(ctx, del.live)
		if err != nil {
			return err
		}
		if release != nil {
			del.live.Conditions = release.Conditions // They are newer than the cache's.
		}
		// Flux sets Ready before it starts an action, and starts none if it cannot. So with no Ready, nothing is installed.
		untouched := del.live.Condition(conditionReady).Type == ""
		if !rewrite && (untouched || release != nil && release.wouldUninstall()) {
			return nil
		}
		var since checkpoint
		if rewrite || release == nil || del.needsTrigger(ctx, release) {
			if release != nil {
				del.generationBeforeTrigger = release.Generation
			}
			before, written, err := del.write(ctx, true)
			if del.live = written; written == nil || err != nil || untouched {
				return err
			}
			since = checkpointOf(before, written)
		}
		if held, err := del.awaitFinalizer(ctx, since, release != nil); held || err != nil {
			return err
		}
		rewrite = false
	}
}

// needsTrigger is false for a suspension that no write lifts. That is known from
// the cluster's version, or from a trigger that has left the release suspended.
func (del *deletion) needsTrigger(ctx context.Context, release *helmRelease) bool {
	if release.suspended() {
		survivedTrigger := del.triggered && release.Generation <= del.generationBeforeTrigger+1
		return !survivedTrigger && !del.dialect.platform.putKeepsReleaseState(ctx)
	}
	return release.needsTrigger()
}

// awaitFinalizer waits for Flux to put its finalizer back, or for someone else's delete. It gives false
// where someone else's write may have dropped it again, so that Flux needs another trigger.
func (del *deletion) awaitFinalizer(ctx context.Context, since checkpoint, readsRelease bool) (held bool, err error) {
	d, triggered := del.dialect, del.live
	p := &poller{dialect: d, ref: del.request.Ref, live: del.live, log: del.request.Log, tracker: newActionTracker(since, d.platform.timing)}
	explainer := d.newExplainer(p.ref, p.tracker, p.log)
	err = p.until(ctx, func() (bool, error) {
		var triggerAgain, suspended bool
		if readsRelease {
			release, _ := d.helmRelease(ctx, p.live)
			held, suspended = release != nil && release.wouldUninstall(), release != nil && release.suspended()
			triggerAgain = !held && release != nil && del.needsTrigger(ctx, release)
		} else {
			triggerAgain = !reflect.DeepEqual(p.live.Content, triggered.Content)
			held = !triggerAgain && (p.tracker.begun || p.tracker.current(p.live))
		}
		if held || triggerAgain {
			return true, nil
		}
		// The uninstall has not started. An action that is held up ends at Flux's own limit, and then the delete can go on.
		ready := p.live.Condition(conditionReady).Status
		return false, explainer.check(ctx, p.live, progress{looksHealthy: !suspended && (ready == "Unknown" || ready == "True" && p.tracker.ended)})
	})
	switch del.live = p.live; {
	case errors.Is(err, errDeleted):
		// Another application may have its name by now, and the server may ignore a DELETE's uid.
		del.live, err = d.client.Find(ctx, p.ref, p.live.UID)
		return del.live == nil || del.live.Deleting, err
	case err != nil:
		return false, del.notDeletedError(err, p.lastStatus()+explainer.explanation(ctx, p.readable()))
	}
	return held, nil
}

func (del *deletion) notDeletedError(err error, state string) error {
	if errors.Is(err, errSuspended) {
		return fmt.Errorf("%w.\n\nNothing was deleted, and the object stays in state: Flux does not uninstall a suspended release. %s", err, state)
	}
	ref := del.request.Ref
	return fmt.Errorf("%w.\n\nNothing was deleted, and the object stays in state: Flux has not put its finalizer back, "+
		"without which the application would be left running. %s\n\n"+
		"Flux ends an action that hangs at its own limit, 10 to 30 minutes, so destroy again with timeouts.delete above that. "+
		"To give up on the uninstall, and remove by hand what the chart made:\n\n  kubectl delete %s.%s %s -n %s",
		err, state, ref.Plural, ref.Group, ref.Name, ref.Namespace)
}
