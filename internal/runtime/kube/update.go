package kube

import (
	"context"
	"fmt"
	"maps"
	"net/http"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Update reads an application, no older than notBefore if the lag allows, and
// writes what change makes of it. A nil Content writes nothing.
//
// Every retry starts again at the read, so change may see the result of its
// own earlier call. before is what the first call saw.
func (c *Client) Update(ctx context.Context, ref Ref, notBefore string, change func(live *App) (*Content, error)) (before, after *App, err error) {
	var doubted *unansweredPut
	after, err = retry(ctx, c, func() (*App, error) {
		live, err := c.getSettled(ctx, ref, func(app *App) bool {
			return !app.OlderThan(notBefore) && (doubted == nil || app.ResourceVersion != doubted.over.ResourceVersion)
		})
		if err != nil {
			return nil, err
		}
		if before == nil {
			before = live
		}
		switch {
		case live.UID != before.UID:
			return nil, recreated(ref)
		case live.Deleting:
			return nil, fmt.Errorf("%s %w", ref, ErrDeleting)
		}
		content, err := change(live)
		switch {
		case err != nil:
			return nil, err
		case content == nil, doubted.landed(live, *content):
			return live, nil
		}
		written, err := c.put(ctx, ref, live, *content)
		if failureOf(err).ambiguous() {
			doubted = &unansweredPut{over: live, sent: *content}
		}
		return written, err
	})
	return before, after, err
}

func recreated(ref Ref) error {
	return fmt.Errorf("%s was deleted and created again during the update. Make a new plan", ref)
}

// unansweredPut is a write that may have taken effect. Repeating one that did
// would drop Flux's finalizer, with no new values to make Flux put it back.
type unansweredPut struct {
	over *App
	sent Content
}

// landed reports whether the spec has moved, and yet needs the same write as
// before: someone else's change would have altered what the merge keeps.
func (p *unansweredPut) landed(live *App, next Content) bool {
	return p != nil && !spec.Identical(live.Spec, p.over.Spec) && spec.Identical(next.Spec, p.sent.Spec) &&
		maps.Equal(live.Annotations, next.Annotations) && maps.Equal(live.Labels, withManagedBy(next.Labels))
}

func (c *Client) put(ctx context.Context, ref Ref, live *App, content Content) (*App, error) {
	reply, err := c.call(ctx, http.MethodPut, ref.collection(), ref.Name, manifest(ref, content, live.UID, live.CreateID))
	if failureOf(err).says("UID in precondition") {
		return nil, recreated(ref)
	}
	if err != nil {
		return nil, err
	}
	written, err := decodeApp(reply)
	if err != nil {
		return nil, err
	}
	c.awaitVisible(ctx, ref, written)
	return written, nil
}
