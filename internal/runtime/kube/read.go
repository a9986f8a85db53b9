package kube

import (
	"context"
	"errors"
	"net/http"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
)

// maxLagsForWrite is how many times [RetryPolicy.Lag] to wait for reads to show a write that succeeded.
const maxLagsForWrite = 5

// Get reads an object with a GET of its own.
func (c *Client) Get(ctx context.Context, ref api.Ref) (*api.Object, error) {
	body, err := c.get(ctx, collectionOf(ref), ref.Name)
	if err != nil {
		return nil, err
	}
	return decodeObject(ref.Resource, body)
}

// Refresh reads an object, from a shared list where that saves requests.
// An absence, or a resource version below notBefore, may come from the server's
// cache, so the read is repeated for [RetryPolicy.Lag] before that is returned.
func (c *Client) Refresh(ctx context.Context, ref api.Ref, notBefore string) (*api.Object, error) {
	if items, _ := c.sharedList(ctx, collectionOf(ref), ref.Name); items[ref.Name] != nil {
		if live, err := decodeObject(ref.Resource, items[ref.Name]); err == nil && !live.OlderThan(notBefore) {
			return live, nil
		}
	}
	return c.Read(ctx, ref, notBefore)
}

// Read is [Client.Refresh] with no shared list.
func (c *Client) Read(ctx context.Context, ref api.Ref, notBefore string) (*api.Object, error) {
	return c.getDespiteLag(ctx, ref, func(live *api.Object) bool { return !live.OlderThan(notBefore) })
}

// List returns the objects of a kind in a namespace, or with "" in all of them.
// A label selector narrows it.
func (c *Client) List(ctx context.Context, resource api.Resource, namespace, selector string) ([]*api.Object, error) {
	in := collectionOf(api.Ref{Resource: resource, Namespace: namespace})
	in.selector = selector
	items, err := c.list(ctx, in)
	if err != nil {
		return nil, err
	}
	objects := make([]*api.Object, len(items))
	for index, item := range items {
		if objects[index], err = decodeObject(resource, item.text); err != nil {
			return nil, err
		}
	}
	return objects, nil
}

// getDespiteLag rereads for the length of the lag while the object is absent
// or not as expected. It returns the last answer.
func (c *Client) getDespiteLag(ctx context.Context, ref api.Ref, expected func(*api.Object) bool) (live *api.Object, err error) {
	if cause := retryFor(ctx, c.policy.Lag, func() bool {
		if live, err = c.Get(ctx, ref); err != nil {
			return !errors.Is(err, api.ErrNotFound)
		}
		return expected(live)
	}); cause != nil {
		return nil, cause
	}
	return live, err
}

// awaitVisible gives reads time to show a write. It returns no error, since the write has succeeded either way.
func (c *Client) awaitVisible(ctx context.Context, ref api.Ref, written *api.Object) {
	_ = retryFor(ctx, maxLagsForWrite*c.policy.Lag, func() bool {
		live, err := c.Get(ctx, ref)
		if err != nil {
			return !errors.Is(err, api.ErrNotFound)
		}
		return !live.OlderThan(written.ResourceVersion)
	})
}

func (c *Client) get(ctx context.Context, in collection, name string) ([]byte, error) {
	if err := in.checkName(name); err != nil {
		return nil, err
	}
	return retry(ctx, c, func() ([]byte, error) { return c.call(ctx, http.MethodGet, in, name, nil) })
}

func (c *Client) list(ctx context.Context, in collection) ([]item, error) {
	body, err := retry(ctx, c, func() ([]byte, error) { return c.call(ctx, http.MethodGet, in, "", nil) })
	if err != nil {
		return nil, err
	}
	return splitList(body)
}
