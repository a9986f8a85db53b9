package kube

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// errDeleteMissed means that DELETE answers 404 for an object that GET finds.
var errDeleteMissed = errors.New("the server shows the object but will not delete it, as with those that the platform itself installs")

// Deletion says which application to delete.
type Deletion struct {
	Ref Ref
	// UID leaves a namesake with another uid alone. Empty means the current one.
	UID string
	// Unguarded says that a recent PUT left the release without Flux's finalizer.
	Unguarded bool
	// Stored recovers the stored spec for a rewrite. Nil takes every default out.
	Stored func(live spec.Object, schema *spec.Schema) spec.Object
}

// Delete removes an application, and returns once it is gone.
func (c *Client) Delete(ctx context.Context, what Deletion) error {
	defer c.lists.invalidate()
	job := &deletion{client: c, Deletion: what}
	live, err := job.start(ctx)
	if err != nil && job.nudged {
		// The application stays, so it gets its own values back.
		_, _, undoErr := job.rewrite(ctx, false)
		return errors.Join(err, undoErr)
	}
	if err != nil || live == nil {
		return err
	}
	return Poll(ctx, func() (bool, error) {
		if gone, err := job.gone(ctx); !gone {
			return false, err
		}
		// One 404 may come from a replica that has not seen the object yet.
		return job.gone(ctx)
	})
}

// deletion is one call of Delete.
type deletion struct {
	Deletion
	client *Client
	nudged bool
}

// start gets the deletion under way. It returns the object, or nil if that is gone already.
func (j *deletion) start(ctx context.Context) (*App, error) {
	if j.Unguarded {
		if err := j.restoreFinalizer(ctx); err != nil {
			return nil, fmt.Errorf("making sure that the platform uninstalls %s: %w", j.Ref, err)
		}
	}
	live, err := j.request(ctx)
	if !errors.Is(err, errDeleteMissed) || live.CreateID == "" && live.Labels[ManagedByLabel] != ManagedBy {
		return live, err
	}
	// DELETE looks for a name label that a race in the server can get wrong, and any
	// PUT sets it right. That is only for objects that this client wrote: the same
	// mismatch is all that keeps the platform's root tenant from being deleted.
	if err := j.restoreFinalizer(ctx); err != nil {
		return nil, fmt.Errorf("repairing the labels of %s, which the server cannot delete: %w", j.Ref, err)
	}
	return j.request(ctx)
}

func (j *deletion) target(app *App) bool {
	return j.UID == "" || app.UID == j.UID
}

// request gets a DELETE accepted, outlasting the false 404s that follow a
// create. It returns the object, or nil if that is gone already.
func (j *deletion) request(ctx context.Context) (live *App, err error) {
	if cause := repeatFor(ctx, j.client.policy.Lag, func() bool {
		live, err = retry(ctx, j.client, func() (*App, error) { return j.attempt(ctx) })
		return !errors.Is(err, errDeleteMissed)
	}); cause != nil {
		return nil, cause
	}
	return live, err
}

// attempt reads before it deletes, because the server ignores the uid precondition.
func (j *deletion) attempt(ctx context.Context) (*App, error) {
	live, err := j.client.getSettled(ctx, j.Ref, j.target)
	switch {
	case errors.Is(err, ErrNotFound), err == nil && !j.target(live):
		return nil, nil
	case err != nil:
		return nil, err
	}
	j.UID = live.UID
	if live.Deleting {
		return live, nil
	}
	_, err = j.client.call(ctx, http.MethodDelete, j.Ref.collection(), j.Ref.Name, func(endpoint) []byte {
		return []byte(spec.Encode(spec.Object{"preconditions": spec.Object{"uid": j.UID}}))
	})
	switch {
	case errors.Is(err, ErrNotFound):
		return live, fmt.Errorf("deleting %s: %w", j.Ref, errDeleteMissed)
	case failureOf(err).says(j.Ref.Name + `" not found`):
		// The server's cache still shows a release that has gone.
		return live, nil
	}
	return live, err
}

func (j *deletion) gone(ctx context.Context) (bool, error) {
	live, err := j.client.Get(ctx, j.Ref)
	if errors.Is(err, ErrNotFound) {
		return true, nil
	}
	return err == nil && !j.target(live), err
}
