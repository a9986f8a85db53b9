package apps

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/diagnose"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/lifecycle"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

const (
	// nudgeKey is a value that no chart reads. Storing it makes Flux act, and put its finalizer back first.
	nudgeKey = "terraformDeleting"
	// undoLimit bounds the write that takes the nudge out again after a failure.
	undoLimit = 15 * time.Second
)

// deletion is one call of Delete.
type deletion struct {
	dialect *dialect
	request lifecycle.Deletion
	// live is the object as last seen, or nil once it is gone.
	live   *api.Object
	nudged bool
	// nudgedOver is the generation of the HelmRelease before the last nudge.
	nudgedOver int64
	// omitted are the values that the nudge left out, because the server refused it with them.
	omitted spec.Object
}

// Delete sends its DELETE only when Flux holds its finalizer. Without one the
// object would vanish, and all that the chart made would keep running.
func (d *dialect) Delete(ctx context.Context, request lifecycle.Deletion) error {
	// The server refuses that only because the root tenant's labels are unusual, and a PUT would mend those.
	if d.isRootTenant(request.Live) {
		return errRootTenant
	}
	if !request.Live.Deleting {
		if err := d.refuseProtectedContents(ctx, request.Live); err != nil {
			return err
		}
	}
	claim := d.claim()
	if err := claim.take(ctx, request.Live.Spec); err != nil {
		return err
	}
	defer claim.release()
	job := &deletion{dialect: d, request: request}
	if err := job.start(ctx); err != nil {
		return errors.Join(err, job.undo(ctx))
	}
	if job.live == nil {
		return nil
	}
	return job.awaitGone(ctx)
}

// awaitGone waits for the uninstall.
func (j *deletion) awaitGone(ctx context.Context) error {
	d := j.dialect
	explainer := d.newExplainer(j.request.Ref, nil, j.request.Log)
	w := &watch{live: j.live}
	err := d.client.AwaitGoneChecking(ctx, j.request.Ref, j.live.UID, func(live *api.Object, readErr error) error {
		if w.noteRead(ctx, readErr); readErr != nil {
			return nil
		}
		w.live = live
		// The uninstall removes the other objects, whatever their trouble. Only its hooks need to run.
		return explainer.check(ctx, live, func(cause diagnose.Cause) bool {
			return cause.Kind == "Job" && live.Condition(conditionReady).Status != "Unknown"
		})
	})
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w.\n\nThe object stays in state, and the next apply waits for it again. %s%s", err, w.lastWord(), explainer.explanation(ctx, w.readable()))
}

func (j *deletion) start(ctx context.Context) (err error) {
	client, ref := j.dialect.client, j.request.Ref
	if j.live, err = client.Find(ctx, ref, j.request.Live.UID); j.live == nil || j.live.Deleting {
		return err
	}
	if err := j.secure(ctx, false); err != nil || j.live == nil {
		return err
	}
	if j.nudged { // That can have taken minutes, in which something may have been protected.
		if err := j.dialect.refuseProtectedContents(ctx, j.live); err != nil {
			return err
		}
	}
	err = client.Delete(ctx, ref, j.live)
	if !errors.Is(err, kube.ErrDeleteMissed) || j.live.CreateID == "" && j.request.Live.Labels[api.ManagedByLabel] != api.ManagedBy {
		return err
	}
	// DELETE looks for a name label that a race in the server can get wrong, and any PUT sets it right.
	if err := j.secure(ctx, true); err != nil || j.live == nil {
		return err
	}
	return client.Delete(ctx, ref, j.live)
}

// secure returns once a DELETE would uninstall, or there is nothing to uninstall.
func (j *deletion) secure(ctx context.Context, rewrite bool) error {
	for {
		release, err := j.dialect.helmRelease(ctx, j.live)
		if err != nil {
			return err
		}
		if release != nil {
			j.live.Conditions = release.Conditions // They are newer than the cache's.
		}
		// Flux says that an action runs before it starts one, and gives up if it cannot.
		untouched := j.live.Condition(conditionReady).Type == ""
		if !rewrite && (untouched || release != nil && release.uninstalls()) {
			return nil
		}
		var since mark
		if rewrite || release == nil || j.needsNudge(ctx, release) {
			if release != nil {
				j.nudgedOver = release.Generation
			}
			before, written, err := j.write(ctx, true)
			if j.live = written; written == nil || err != nil || untouched {
				return err
			}
			since = markOf(before, written)
		}
		if held, err := j.awaitFinalizer(ctx, since, release != nil); held || err != nil {
			return err
		}
		rewrite = false
	}
}

// needsNudge is false for a suspension that no write lifts. The server's release may tell
// that, and otherwise a nudge does that has left the release suspended.
func (j *deletion) needsNudge(ctx context.Context, release *helmRelease) bool {
	if release.suspended() {
		survivedNudge := j.nudged && release.Generation <= j.nudgedOver+1
		return !survivedNudge && !j.dialect.platform.putKeepsReleaseState(ctx)
	}
	return release.needsNudge()
}

// awaitFinalizer waits for Flux to put its finalizer back. It gives false
// where someone else's write may have taken that again, and Flux needs another nudge.
func (j *deletion) awaitFinalizer(ctx context.Context, since mark, readsRelease bool) (held bool, err error) {
	d, nudged := j.dialect, j.live
	w := &watch{dialect: d, ref: j.request.Ref, live: j.live, log: j.request.Log, follower: newFollower(since, d.platform.timing)}
	explainer := d.newExplainer(w.ref, w.follower, w.log)
	err = w.until(ctx, func() (bool, error) {
		var nudgeAgain bool
		if readsRelease {
			release, _ := d.helmRelease(ctx, w.live)
			held = release != nil && release.uninstalls()
			nudgeAgain = !held && release != nil && j.needsNudge(ctx, release)
		} else {
			nudgeAgain = !reflect.DeepEqual(w.live.Content, nudged.Content)
			held = !nudgeAgain && (w.follower.begun || w.follower.current(w.live))
		}
		if held || nudgeAgain {
			return true, nil
		}
		// An action that is held up ends at Flux's own limit, and then the delete can go on.
		return false, explainer.check(ctx, w.live, func(diagnose.Cause) bool { return false })
	})
	switch j.live = w.live; {
	case errors.Is(err, errDeleted):
		return true, nil
	case err != nil:
		return false, j.stuck(err, w.lastWord()+explainer.explanation(ctx, w.readable()))
	}
	return held, nil
}

func (j *deletion) stuck(err error, state string) error {
	if errors.Is(err, errSuspended) {
		return fmt.Errorf("%w.\n\nNothing was deleted, and the object stays in state: Flux does not uninstall a suspended release. %s", err, state)
	}
	ref := j.request.Ref
	return fmt.Errorf("%w.\n\nNothing was deleted, and the object stays in state: Flux was not seen to hold its finalizer, "+
		"without which the application would be left running. %s\n\n"+
		"Flux ends an action that hangs at its own limit, 10 to 30 minutes, so destroy again with timeouts.delete above that. "+
		"To give up on the uninstall, and remove by hand what the chart made:\n\n  kubectl delete %s.%s %s -n %s",
		err, state, ref.Plural, ref.Group, ref.Name, ref.Namespace)
}

// write stores the values that are there, with or without the nudge. It gives
// nil for an application that is gone or has another uid.
func (j *deletion) write(ctx context.Context, nudge bool) (before, after *api.Object, err error) {
	update := j.dialect.client.Update(j.request.Ref, "", manifest)
	for err = api.ErrReadAgain; errors.Is(err, api.ErrReadAgain); {
		after, err = j.writeOnce(ctx, update, nudge)
	}
	before = update.First
	switch {
	case errors.Is(err, api.ErrNotFound):
		return nil, nil, nil
	case errors.Is(err, api.ErrDeleting):
		return before, before, nil
	case err != nil && nudge:
		j.nudged = j.nudged || !api.OutOfReach(err) && !kube.RefusesField(err, "spec")
		return nil, nil, fmt.Errorf("making sure that the platform uninstalls %s: %w", j.request.Ref, err)
	}
	j.nudged = nudge
	return before, after, err
}

func (j *deletion) writeOnce(ctx context.Context, update *kube.Update, nudge bool) (*api.Object, error) {
	live, err := update.Read(ctx)
	if err != nil {
		return nil, err
	}
	if live.UID != j.request.Live.UID {
		return nil, api.ErrNotFound
	}
	content := live.Content
	if content.Spec, err = j.request.Rewrite(live); err != nil {
		return nil, err
	}
	if delete(content.Spec, nudgeKey); nudge {
		content.Spec[nudgeKey] = live.ResourceVersion
		maps.DeleteFunc(content.Spec, func(key string, _ spec.Value) bool { return j.omitted[key] != nil })
	} else {
		maps.Copy(content.Spec, j.omitted)
	}
	content.Labels = labelled(content.Labels)
	written, err := update.Write(ctx, &content)
	if nudge && j.omitted == nil && j.omitRefused(content.Spec, err) {
		return nil, api.ErrReadAgain
	}
	return written, err
}

// omitRefused notes the values that the server called invalid, and that the kind can do without until it is deleted.
func (j *deletion) omitRefused(values spec.Object, err error) bool {
	omitted := spec.Object{}
	for _, key := range j.dialect.kind.OmitToDelete {
		if values[key] != nil && kube.RefusesField(err, "spec."+key) {
			omitted[key], j.omitted = values[key], omitted
		}
	}
	return j.omitted != nil
}

// undo gives an application that stays its own values back.
func (j *deletion) undo(ctx context.Context) error {
	if !j.nudged {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), undoLimit)
	defer cancel()
	switch _, _, err := j.write(ctx, false); {
	case err == nil:
		return nil
	case j.omitted != nil:
		return fmt.Errorf("the server refused every write that had %s, so the destroy removed that from the spec, and could not put it back: %w",
			strings.Join(slices.Sorted(maps.Keys(j.omitted)), ", "), err)
	default:
		return fmt.Errorf("the key %s, which no chart reads, may be left in its spec: %w", nudgeKey, err)
	}
}
