package client

import (
	"context"
	"fmt"
	"net/http"
)

// Update reads an application, no older than notBefore if the lag allows, and
// writes what change makes of it. A nil Content writes nothing.
//
// Every retry starts again at the read, so change may see the result of its
// own earlier call. before is what the first call saw.
func (c *Client) Update(ctx context.Context, ref Ref, notBefore string, change func(live *App) (*Content, error)) (before, after *App, err error) {
	after, err = retry(ctx, c, func() (*App, error) {
		live, err := c.getCurrent(ctx, ref, notBefore)
		if err != nil {
			return nil, err
		}
		if before == nil {
			before = live
		}
		switch {
		case live.UID != before.UID:
			return nil, fmt.Errorf("%s was deleted and created again during the update", ref)
		case live.Deleting:
			return nil, fmt.Errorf("%s %w", ref, ErrDeleting)
		}
		content, err := change(live)
		switch {
		case err != nil:
			return nil, err
		case content == nil:
			return live, nil
		}
		return c.put(ctx, ref, live, *content)
	})
	return before, after, err
}

func (c *Client) put(ctx context.Context, ref Ref, live *App, content Content) (*App, error) {
	reply, err := c.call(ctx, http.MethodPut, ref.collection(), ref.Name, manifest(ref, content, live.UID, live.CreateID))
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
