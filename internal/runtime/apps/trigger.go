package apps

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

const (
	// triggerKey is a key that no chart reads. Storing it triggers a reconcile, in which Flux first puts its finalizer back.
	triggerKey = "terraformDeleting"
	// removeTriggerTimeout bounds the write that removes the key again after a failure.
	removeTriggerTimeout = 15 * time.Second
)

// write stores the current values, with or without triggerKey. It gives
// nil for an application that is gone or has another uid.
func (del *deletion) write(ctx context.Context, trigger bool) (before, after *api.Object, err error) {
	update := del.dialect.client.Update(del.request.Ref, "", manifest)
	for err = api.ErrReadAgain; errors.Is(err, api.ErrReadAgain); {
		after, err = del.writeOnce(ctx, update, trigger)
	}
	before = update.First
	switch {
	case errors.Is(err, api.ErrNotFound):
		return nil, nil, nil
	case errors.Is(err, api.ErrDeleting):
		return before, before, nil
	case err != nil && trigger:
		del.triggered = del.triggered || !api.OutOfReach(err) && !kube.RefusesField(err, "spec")
		return nil, nil, fmt.Errorf("making sure that the platform uninstalls %s: %w", del.request.Ref, err)
	}
	del.triggered = trigger
	return before, after, err
}

func (del *deletion) writeOnce(ctx context.Context, update *kube.Update, trigger bool) (*api.Object, error) {
	live, err := update.Read(ctx)
	if err != nil {
		return nil, err
	}
	if live.UID != del.request.Live.UID {
		return nil, api.ErrNotFound
	}
	content := live.Content
	if content.Spec, err = del.request.Rewrite(live); err != nil {
		return nil, err
	}
	if delete(content.Spec, triggerKey); trigger {
		content.Spec[triggerKey] = live.ResourceVersion
		maps.DeleteFunc(content.Spec, func(key string, _ spec.Value) bool { return del.omitted[key] != nil })
	} else {
		maps.Copy(content.Spec, del.omitted)
	}
	content.Labels = withManagedBy(content.Labels)
	written, err := update.Write(ctx, &content)
	if trigger && del.omitted == nil && del.omitRefused(content.Spec, err) {
		return nil, api.ErrReadAgain
	}
	return written, err
}

// omitRefused notes the values that the server called invalid, and that the kind can do without until it is deleted.
func (del *deletion) omitRefused(values spec.Object, err error) bool {
	omitted := spec.Object{}
	for _, key := range del.dialect.kind.OmitToDelete {
		if values[key] != nil && kube.RefusesField(err, "spec."+key) {
			omitted[key], del.omitted = values[key], omitted
		}
	}
	return del.omitted != nil
}

// removeTrigger restores the spec after a delete has failed.
func (del *deletion) removeTrigger(ctx context.Context) error {
	if !del.triggered {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), removeTriggerTimeout)
	defer cancel()
	switch _, _, err := del.write(ctx, false); {
	case err == nil:
		return nil
	case del.omitted != nil:
		return fmt.Errorf("the server refused every write that had %s, so the destroy removed that from the spec, and could not put it back: %w",
			strings.Join(slices.Sorted(maps.Keys(del.omitted)), ", "), err)
	default:
		return fmt.Errorf("the key %s, which no chart reads, may be left in its spec: %w", triggerKey, err)
	}
}
