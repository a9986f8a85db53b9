package lifecycle

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

const replan = ". Nothing was written. Make a new plan."

// Update merges a configuration into what is stored now, and waits as configured.
// Where it fails before a write is known to have landed, Exists is false: the prior state stands.
func (in *Instance) Update(ctx context.Context, planned *Owned) Outcome {
	in.open(planned)
	changed := len(in.changes(planned)) > 0 && !in.isJob() // The plan let a job change its spelling alone.
	wait := changed || in.Record.Pending != nil && planned.Waits
	if !wait && !in.writesMetadata(planned) {
		return Outcome{Exists: true}
	}
	allowed := false
	written, err := in.merge(ctx, planned, func(live *api.Object, losses []loss, schema *Schema) error {
		if err := in.checkPlanHolds(planned, live, losses, schema); err != nil {
			return err
		}
		// From here on a write may land, whatever the reply.
		allowed = true
		in.Record.noteOwned(in.Kind.Fields, in.named(planned))
		return nil
	})
	if errors.Is(err, api.ErrNotFound) && in.isJob() {
		in.Record.Protected = in.protects(planned, in.Record.Protected) // Only the record is left to hold it.
		return Outcome{Exists: true}
	}
	if err != nil {
		if allowed && changed && planned.Waits && !api.OutOfReach(err) {
			in.Record.Pending = orUnmarked(nil)
		}
		in.Fail("update", err)
		return Outcome{}
	}
	if !changed {
		written.Mark = nil
	}
	return in.settle(ctx, planned, written, wait)
}

// orUnmarked stands in for the mark of a write of which nothing is known.
func orUnmarked(mark json.RawMessage) json.RawMessage {
	if mark == nil {
		return json.RawMessage("{}")
	}
	return mark
}

// merge writes the three-way merge of a configuration, once allow has passed what that loses.
func (in *Instance) merge(ctx context.Context, planned *Owned, allow func(*api.Object, []loss, *Schema) error) (Write, error) {
	schema, err := in.Cluster.Schema(ctx)
	if err != nil {
		return Write{}, fmt.Errorf("%w\n\nWithout the cluster's defaults, an update would pin them", err)
	}
	return in.Dialect.Update(ctx, planned.Ref, in.Record.ResourceVersion, func(live *api.Object) (*api.Content, error) {
		in.see(live.Spec)
		visible := in.stored(live.Spec, nil, schema)
		losses := in.losses(in.toStore(in.Prior, visible, schema), in.toStore(planned, visible, schema), live.Spec, schema)
		exact, err := in.Dialect.Stored(ctx, live)
		if err == nil {
			err = allow(live, losses, schema)
		}
		if err != nil {
			return nil, err
		}
		stored := in.stored(live.Spec, exact, schema)
		content := in.content(planned, in.toStore(planned, stored, schema), live.Content)
		// A write that changes nothing can still do harm, such as dropping a finalizer.
		if sameMetadata(content, live.Content) && (reflect.DeepEqual(content.Spec, exact) || reflect.DeepEqual(content.Spec, in.toStore(in.Prior, stored, schema))) {
			return nil, nil
		}
		return &content, nil
	})
}

// checkPlanHolds refuses a write that would make a change which the plan did not show.
func (in *Instance) checkPlanHolds(planned *Owned, live *api.Object, losses []loss, schema *Schema) error {
	if in.Prior.UID != "" && in.Prior.UID != live.UID {
		return refusal("The object was recreated after the plan was made" + replan)
	}
	prior, _ := in.values(in.Prior, schema)
	next, _ := in.values(planned, schema)
	for _, node := range in.Kind.Fields.Immutables() {
		if in.compareImmutable(node, next, schema) == otherValue {
			return refusal(in.Names.Label(node.Path, next) + " cannot change in place" + replan)
		}
	}
	moved := union(in.Kind.Fields.Conflicts(prior, next, live.Spec, schema.Schema), in.unseen(losses, live.Spec)...)
	if changed := slices.Concat(in.labels(moved, live.Spec),
		metadataConflicts("labels", in.Prior.Labels, planned.Labels, live.Labels),
		metadataConflicts("annotations", in.Prior.Annotations, planned.Annotations, live.Annotations),
	); len(changed) > 0 {
		return refusal("Someone changed " + strings.Join(changed, ", ") + " after the plan was made" + replan)
	}
	return nil
}

// checkStillOurs fails where what took effect is someone else's later write to our paths.
func (in *Instance) checkStillOurs(planned *Owned, written, live *api.Object) error {
	var changed []spec.Path
	mine := in.named(planned)
	for _, lost := range in.Kind.Fields.Losses(written.Spec, live.Spec) {
		if _, owned := lost.Path.Get(mine); owned && !lost.Item {
			changed = append(changed, lost.Path)
		}
	}
	if len(changed) == 0 {
		return nil
	}
	return fmt.Errorf("someone changed %s during the wait, so the configured values are not the ones installed",
		strings.Join(in.labels(changed, written.Spec), ", "))
}
