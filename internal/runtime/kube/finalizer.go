package kube

import (
	"context"
	"errors"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

const (
	// nudgeKey is a value that no chart reads. Storing it moves the release's generation.
	nudgeKey = "terraformDeleting"
	// fluxLags is how many lags Flux may take to notice new values.
	fluxLags = 30
)

// restoreFinalizer rewrites an application that is about to be deleted, so
// that Flux uninstalls it. Every PUT drops Flux's finalizer, and only new values
// make Flux put it back before its next round.
func (j *deletion) restoreFinalizer(ctx context.Context) error {
	before, written, err := j.rewrite(ctx, true)
	if err != nil || written == before {
		return err
	}
	j.nudged = true
	// The API hides finalizers, but adding one is Flux's first write.
	return repeatFor(ctx, fluxLags*j.client.policy.Lag, func() bool {
		live, err := j.client.Get(ctx, j.Ref)
		return err != nil || live.ResourceVersion != written.ResourceVersion && !live.OlderThan(written.ResourceVersion)
	})
}

// rewrite stores the values that are there, with or without the nudge. An
// application that is gone, going or has another uid is left alone.
func (j *deletion) rewrite(ctx context.Context, nudge bool) (before, after *App, err error) {
	text, err := j.client.Schema(ctx, j.Ref.Kind)
	if err != nil {
		return nil, nil, err
	}
	schema, err := spec.ParseSchema(text)
	if err != nil {
		return nil, nil, err
	}
	before, after, err = j.client.Update(ctx, j.Ref, "", func(live *App) (*Content, error) {
		if !j.target(live) {
			return nil, nil
		}
		values := schema.FillRequired(schema.StripDefaults(live.Spec))
		if j.Stored != nil {
			values = j.Stored(live.Spec, schema)
		}
		if delete(values, nudgeKey); nudge {
			values[nudgeKey] = live.ResourceVersion
		}
		return &Content{live.Labels, live.Annotations, values}, nil
	})
	if errors.Is(err, ErrNotFound) || errors.Is(err, ErrDeleting) {
		return nil, nil, nil
	}
	return before, after, err
}
