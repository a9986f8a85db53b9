package kube

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Update is one update in progress. Call Read and then Write, until Write gives no [api.ErrReadAgain].
// A later Read may see the result of an earlier Write whose reply was lost.
type Update struct {
	// First is what the first Read saw, and Live what the last one did.
	First, Live *api.Object

	client     *Client
	ref        api.Ref
	notBefore  string
	manifest   Manifest
	pauses     *backoff
	unanswered *unansweredPut
}

// Update starts an update of an object that is no older than notBefore, if the server's lag allows.
func (c *Client) Update(ref api.Ref, notBefore string, manifest Manifest) *Update {
	return &Update{client: c, ref: ref, notBefore: notBefore, manifest: manifest, pauses: newBackoff(c)}
}

// Read returns the object as it is now.
func (u *Update) Read(ctx context.Context) (*api.Object, error) {
	live, err := u.client.getDespiteLag(ctx, u.ref, u.isCurrent)
	if err != nil {
		return nil, err
	}
	switch u.First, u.Live = cmp.Or(u.First, live), live; {
	case live.UID != u.First.UID:
		return nil, recreated(u.ref)
	case live.Deleting:
		return nil, fmt.Errorf("%s %w", u.ref, api.ErrDeleting)
	}
	return live, nil
}

func (u *Update) isCurrent(live *api.Object) bool {
	return !live.OlderThan(u.notBefore) && (u.unanswered == nil || live.ResourceVersion != u.unanswered.over.ResourceVersion)
}

// Write replaces the content of the object that was last read, and returns the result. Nil writes nothing.
func (u *Update) Write(ctx context.Context, content *api.Content) (*api.Object, error) {
	if content == nil || u.unanswered.wasStored(u.Live, *content) {
		return u.Live, nil
	}
	body, err := u.manifest.body(u.ref, *content, u.Live)
	if err != nil {
		return nil, err
	}
	written, err := sendPut(ctx, u.client, u.ref, body)
	if asRequestError(err).mayHaveTakenEffect() {
		u.unanswered = &unansweredPut{over: u.Live, sent: *content}
	}
	if asRequestError(err).temporary() {
		return nil, cmp.Or(u.pauses.wait(ctx, err), api.ErrReadAgain)
	}
	return written, err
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

// wasStored reports whether the PUT took effect: the spec has changed, and yet the merge
// asks for the same write again. Someone else's change would have altered the merge.
func (p *unansweredPut) wasStored(live *api.Object, next api.Content) bool {
	return p != nil && !spec.Identical(live.Spec, p.over.Spec) && spec.Identical(next.Spec, p.sent.Spec) &&
		maps.Equal(live.Annotations, next.Annotations) && maps.Equal(live.Labels, next.Labels) && live.Protected == next.Protected
}

func sendPut(ctx context.Context, c *Client, ref api.Ref, body requestBody) (*api.Object, error) {
	reply, err := c.call(ctx, http.MethodPut, collectionOf(ref), ref.Name, body)
	if asRequestError(err).messageContains("UID in precondition") {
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
