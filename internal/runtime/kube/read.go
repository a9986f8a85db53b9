package kube

import (
	"context"
	"errors"
	"net/http"
)

// writeLags is how many lags a read may take to show a write that is known to have happened.
const writeLags = 5

// Get reads an application with a GET of its own.
func (c *Client) Get(ctx context.Context, ref Ref) (*App, error) {
	body, err := c.get(ctx, ref.collection(), ref.Name)
	if err != nil {
		return nil, err
	}
	return decodeApp(body)
}

// Refresh reads an application, from a shared list where that saves requests.
// An absence, or a resource version below notBefore, is believed only once it
// has outlasted the server's lag.
func (c *Client) Refresh(ctx context.Context, ref Ref, notBefore string) (*App, error) {
	if items, _ := c.sharedList(ctx, ref.collection(), ref.Name); items[ref.Name] != nil {
		if app, err := decodeApp(items[ref.Name]); err == nil && !app.OlderThan(notBefore) {
			return app, nil
		}
	}
	return c.getSettled(ctx, ref, func(app *App) bool { return !app.OlderThan(notBefore) })
}

// List returns the applications of a kind in a namespace, or with "" in all of them.
func (c *Client) List(ctx context.Context, resource Resource, namespace string) ([]*App, error) {
	items, err := c.list(ctx, resource.in(namespace))
	if err != nil {
		return nil, err
	}
	apps := make([]*App, len(items))
	for index, item := range items {
		if apps[index], err = decodeApp(item.text); err != nil {
			return nil, err
		}
	}
	return apps, nil
}

// getSettled rereads for the length of the lag while the application is absent
// or not as expected. It returns the last answer.
func (c *Client) getSettled(ctx context.Context, ref Ref, expected func(*App) bool) (app *App, err error) {
	if cause := repeatFor(ctx, c.policy.Lag, func() bool {
		if app, err = c.Get(ctx, ref); err != nil {
			return !errors.Is(err, ErrNotFound)
		}
		return expected(app)
	}); cause != nil {
		return nil, cause
	}
	return app, err
}

// awaitVisible gives reads time to show a write. The write stands whatever they say.
func (c *Client) awaitVisible(ctx context.Context, ref Ref, written *App) {
	_ = repeatFor(ctx, writeLags*c.policy.Lag, func() bool {
		app, err := c.Get(ctx, ref)
		if err != nil {
			return !errors.Is(err, ErrNotFound)
		}
		return !app.OlderThan(written.ResourceVersion)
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
