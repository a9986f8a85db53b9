package provider

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// write is a create or an update under way.
type write struct {
	*call
	ref kube.Ref
	// state is empty for a create.
	state, plan    attributes
	prior, planned owned
	private        *private
	// changes are those of an update that need a write.
	changes []spec.Change
}

func (c *call) newWrite(plan, config tftypes.Value) (w *write, ok bool) {
	w = &write{call: c, plan: attributesOf(plan), private: &private{}}
	w.ref = c.refOf(w.plan)
	if c.client == nil {
		c.fail("write", w.ref, errNotConnected)
		return nil, false
	}
	w.planned, ok = c.own(attributesOf(withWriteOnly(plan, config)))
	return w, ok
}

// create makes the object, or adopts a module that its tenant made.
func (w *write) create(ctx context.Context) (before, live *kube.App, err error) {
	schema, _ := w.clusterSchema(ctx) // The built-in one is good enough to fill.
	content := mergeMetadata(w.state, w.plan, kube.Content{})
	content.Spec = w.toStore(nil, w.planned.all, nil, schema.Schema)
	w.private.CreateID = rand.Text()
	w.private.remember(w.fields(), w.planned.all)
	live, err = w.client.Create(ctx, w.ref, content, w.private.CreateID)
	if !errors.Is(err, kube.ErrExists) || !w.Module {
		return nil, live, err
	}
	exists := err
	return w.update(ctx, func(live *kube.App, _ *servedSchema) error {
		if !w.isTenantsModule(live) {
			return exists
		}
		w.warnOfImmutables(live)
		return nil
	})
}

// warnOfImmutables says which configured values come too late for an adopted module.
func (w *write) warnOfImmutables(live *kube.App) {
	for _, node := range w.fields().Immutables() {
		current, _ := node.Path.Get(live.Spec)
		if configured, ok := node.Path.Get(w.planned.all); ok && !node.Field.Equal(configured, current) {
			w.diags.AddWarning("An immutable value of "+title(w.ref)+" comes too late", fmt.Sprintf(
				"Its tenant installed the module before %s was stored, so what exists does not move.",
				w.fields().Label(node.Path, w.planned.all)))
		}
	}
}

// update merges the plan into the stored spec, once allow has passed the live object.
func (w *write) update(ctx context.Context, allow func(*kube.App, *servedSchema) error) (before, live *kube.App, err error) {
	schema, err := w.clusterSchema(ctx)
	if err != nil {
		return nil, nil, fmt.Errorf("%w\n\nWithout the cluster's defaults, an update would pin them", err)
	}
	return w.client.Update(ctx, w.ref, w.private.ResourceVersion, func(live *kube.App) (*kube.Content, error) {
		w.guard(live.Spec)
		if err := allow(live, schema); err != nil {
			return nil, err
		}
		content := mergeMetadata(w.state, w.plan, live.Content)
		stored := w.private.stored(live.Spec, schema.Schema)
		content.Spec = w.toStore(w.prior.all, w.planned.all, stored, schema.Schema)
		w.private.remember(w.fields(), w.planned.all)

		// A PUT that changes no value leaves the release without Flux's finalizer for minutes.
		if reflect.DeepEqual(content.Spec, w.toStore(w.prior.all, w.prior.all, stored, schema.Schema)) && sameMetadata(content, live.Content) {
			return nil, nil
		}
		return &content, nil
	})
}

// toStore returns the spec that takes a stored one from prior to planned.
func (a *app) toStore(prior, planned, stored spec.Object, schema *spec.Schema) spec.Object {
	return schema.FillRequired(a.fields().Merge(prior, planned, stored))
}

// checkPlanHolds refuses a write that would make a change which the plan did not show.
func (w *write) checkPlanHolds(live *kube.App, schema *servedSchema) error {
	const advice = ". Nothing was written. Make a new plan"
	if uid := w.state.text("uid"); uid != "" && uid != live.UID {
		return errors.New("the object was recreated after the plan was made" + advice)
	}
	for _, node := range w.fields().Immutables() {
		if w.private.judge(node, w.prior.all, w.planned.all, schema) == otherValue {
			return errors.New(w.fields().Label(node.Path, w.planned.all) + " cannot change in place" + advice)
		}
	}
	conflicts := w.fields().Conflicts(w.prior.all, w.planned.all, live.Spec, schema.Schema)
	changed := slices.Concat(w.labels(conflicts, live.Spec), w.labels(w.unseenOverwrites(live, schema), live.Spec),
		metadataConflicts(w.state, w.plan, live.Content))
	if len(changed) > 0 {
		return errors.New("someone changed " + strings.Join(changed, ", ") + " after the plan was made" + advice)
	}
	return nil
}

// unseenOverwrites returns the paths that the plan adds and someone else has stored since.
func (w *write) unseenOverwrites(live *kube.App, schema *servedSchema) []spec.Path {
	var paths []spec.Path
	theirs := w.unmanaged(w.prior.all, live.Spec, w.private, schema)
	reached, _ := w.fields().Refresh(w.planned.all, live.Spec, schema.Schema)
	stored := schema.StripDefaults(live.Spec)
	for _, change := range w.changes {
		_, isStored := change.Path.Get(stored)
		current, _ := change.Path.Get(reached)
		if change.Added && !change.Block && isStored && !change.Field.Equal(change.New, current) &&
			slices.ContainsFunc(theirs, change.Path.HasPrefix) && !w.wasUnmanaged(w.state, change.Path, live.Spec) {
			paths = append(paths, change.Path)
		}
	}
	return paths
}

// finish waits as configured, and fills in the values that the plan left unknown.
func (w *write) finish(ctx context.Context, before, live *kube.App) {
	w.private.didWrite(before, live)
	w.guard(live.Spec)
	schema, _ := w.clusterSchema(ctx)
	patience := time.Duration(0)
	if w.plan.flag("wait_for_ready", true) && (len(w.state) == 0 || len(w.changes) > 0) {
		var err error
		if live, err = w.awaitReady(ctx, before, live); err != nil {
			w.diags.AddError(title(w.ref)+" is not ready", w.redact(err.Error()))
		} else {
			patience = w.outputPatience()
			w.private.didInstall(w.planned.all, live)
		}
	}
	seen := maps.Clone(w.plan)
	setStatus(seen, w.ref, live)
	w.setUnmanaged(seen, w.state, w.planned.all, live, w.private, schema)
	if !w.diags.HasError() {
		w.awaitOutputs(ctx, seen, live, patience)
	}
	for name, planned := range w.plan {
		if !planned.IsKnown() {
			w.plan[name] = seen[name]
		}
	}
}

// result is the new state: the plan, with null for what a failure left unknown.
func (w *write) result(of tftypes.Type) tftypes.Value {
	for name, value := range w.plan {
		if !value.IsKnown() {
			w.plan.setNull(name)
		}
	}
	return w.plan.value(of)
}
