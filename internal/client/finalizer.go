package client

import (
	"context"
	"errors"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/spec"
)

const (
	// nudgeKey is a value that no chart reads. Storing it moves the release's generation.
	nudgeKey = "terraformDeleting"
	// fluxLags is how many lags Flux may take to notice new values.
	fluxLags = 30
)

// RestoreFinalizer rewrites an application that is about to be deleted, so
// that Flux uninstalls it. Every PUT drops Flux's finalizer, and only new values
// make Flux put it back before its next round. An application that is gone, going
// or has another uid is left alone.
func (c *Client) RestoreFinalizer(ctx context.Context, ref Ref, uid string) error {
	text, err := c.Schema(ctx, ref.Kind)
	if err != nil {
		return err
	}
	schema, err := spec.ParseSchema(text)
	if err != nil {
		return err
	}
	before, written, err := c.Update(ctx, ref, "", func(live *App) (*Content, error) {
		if live.UID != uid {
			return nil, nil
		}
		values := schema.FillRequired(schema.StripDefaults(live.Spec))
		return &Content{live.Labels, live.Annotations, spec.Path{nudgeKey}.Set(values, live.ResourceVersion)}, nil
	})
	if errors.Is(err, ErrNotFound) || errors.Is(err, ErrDeleting) {
		return nil
	}
	if err != nil || written == before {
		return err
	}
	// The API hides finalizers, but adding one is Flux's first write.
	return repeatFor(ctx, fluxLags*c.policy.Lag, func() bool {
		live, err := c.Get(ctx, ref)
		return err != nil || live.ResourceVersion != written.ResourceVersion && !live.olderThan(written.ResourceVersion)
	})
}
