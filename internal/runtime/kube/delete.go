package kube

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// ErrDeleteMissed means that DELETE answers 404 for an object that GET finds.
var ErrDeleteMissed = errors.New("the server shows the object but will not delete it, as with those that the platform itself installs")

// Find reads the object that has a uid. It returns nil if that is gone,
// whatever has its name now. An empty uid means any.
func (c *Client) Find(ctx context.Context, ref api.Ref, uid string) (*api.Object, error) {
	wanted := func(live *api.Object) bool { return uid == "" || live.UID == uid }
	live, err := c.getDespiteLag(ctx, ref, wanted)
	if errors.Is(err, api.ErrNotFound) || err == nil && !wanted(live) {
		return nil, nil
	}
	return live, err
}

// Delete sends the DELETE for an object that was just read, and repeats it through the
// false 404s that follow a create. It does not wait for the object to go.
func (c *Client) Delete(ctx context.Context, ref api.Ref, live *api.Object) (err error) {
	uid, read := live.UID, live
	attempt := func() (_ struct{}, err error) {
		// Each repeat reads first, because the server may ignore the uid precondition.
		if live, read = read, nil; live == nil {
			live, err = c.Find(ctx, ref, uid)
		}
		if err == nil && live != nil && !live.Deleting {
			err = sendDelete(ctx, c, ref, uid)
		}
		return struct{}{}, err
	}
	if cause := retryFor(ctx, c.policy.Lag, func() bool {
		_, err = retry(ctx, c, attempt)
		return !errors.Is(err, ErrDeleteMissed)
	}); cause != nil {
		return cause
	}
	return err
}

func sendDelete(ctx context.Context, c *Client, ref api.Ref, uid string) error {
	_, err := c.call(ctx, http.MethodDelete, collectionOf(ref), ref.Name, func(endpoint) []byte {
		return []byte(spec.Encode(spec.Object{"preconditions": spec.Object{"uid": uid}}))
	})
	switch failed := asRequestError(err); {
	case failed.messageContains(ref.Name + `" not found`), failed.objectMissing() && failed.status.Details.Kind == "helmreleases":
		return nil // The object is gone, though the server's cache still shows it.
	case failed.messageContains("UID in precondition"), failed.messageContains("UID in the precondition"):
		return nil // Our object is gone, and a new one has its name.
	case failed.objectMissing():
		return fmt.Errorf("deleting %s: %w", ref, ErrDeleteMissed)
	}
	return err
}

// AwaitGone returns once the object with a uid is gone. A failed read does not end the wait.
func (c *Client) AwaitGone(ctx context.Context, ref api.Ref, uid string) error {
	return c.AwaitGoneChecking(ctx, ref, uid, func(*api.Object, error) error { return nil })
}

// AwaitGoneChecking is [Client.AwaitGone] with a check of each read that does not find the object gone. Its error ends the wait.
func (c *Client) AwaitGoneChecking(ctx context.Context, ref api.Ref, uid string, check func(live *api.Object, readErr error) error) error {
	defer c.lists.invalidate()
	return Poll(ctx, func() (bool, error) {
		// One 404 may come from a replica that has not seen the object yet.
		for range 2 {
			if live, err := c.Get(ctx, ref); !errors.Is(err, api.ErrNotFound) && (err != nil || live.UID == uid) {
				return false, check(live, err)
			}
		}
		return true, nil
	})
}
