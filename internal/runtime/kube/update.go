package kube

import (
	"context"
	"fmt"
	"maps"
	"net/http"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Update reads an object, no older than notBefore if the lag allows, and writes
// what change makes of it. A nil Content writes nothing.
//
// Every retry, as after a conflict, starts again at the read, so change may see
// the result of its own earlier call. before is what the first call saw.
func (c *Client) Update(ctx context.Context, ref api.Ref, notBefore string, manifest Manifest,
	change func(live *api.Object) (*api.Content, error),
) (before, after *api.Object, err error) {
	var doubted *unansweredPut
	after, err = retry(ctx, c, func() (*api.Object, error) {
		live, err := c.getSettled(ctx, ref, func(live *api.Object) bool {
			return !live.OlderThan(notBefore) && (doubted == nil || live.ResourceVersion != doubted.over.ResourceVersion)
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
			return nil, fmt.Errorf("%s %w", ref, api.ErrDeleting)
		}
		content, err := change(live)
		switch {
		case err != nil:
			return nil, err
		case content == nil, doubted.landed(live, *content):
			return live, nil
		}
		written, err := c.put(ctx, ref, manifest.body(ref, *content, live))
		if failureOf(err).ambiguous() {
			doubted = &unansweredPut{over: live, sent: *content}
		}
		return written, err
	})
	return before, after, err
}

func recreated(ref api.Ref) error {
	return fmt.Errorf("%s was deleted and created again during the update. Make a new plan", ref)
}

// unansweredPut is a write that may have taken effect. Repeating one that did
// is not harmless: a PUT can drop what a controller has added since.
type unansweredPut struct {
	over *api.Object
	sent api.Content
}

// landed reports whether the spec has moved, and yet needs the same write as
// before: someone else's change would have altered what the merge keeps.
func (p *unansweredPut) landed(live *api.Object, next api.Content) bool {
	return p != nil && !spec.Identical(live.Spec, p.over.Spec) && spec.Identical(next.Spec, p.sent.Spec) &&
		maps.Equal(live.Annotations, next.Annotations) && maps.Equal(live.Labels, next.Labels) && live.Protected == next.Protected
}

func (c *Client) put(ctx context.Context, ref api.Ref, body func(endpoint) []byte) (*api.Object, error) {
	reply, err := c.call(ctx, http.MethodPut, collectionOf(ref), ref.Name, body)
	if failureOf(err).says("UID in precondition") {
		return nil, recreated(ref)
	}
	if err != nil {
		return nil, err
	}
	written, err := decodeObject(ref.Resource, reply)
	if err != nil {
		return nil, err
	}
	c.awaitVisible(ctx, ref, written)
	return written, nil
}
