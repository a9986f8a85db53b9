package kube

import (
	"context"
	"errors"
	"fmt"
	"net/http"
)

// errNameHidden means that POST finds the name taken while GET finds nothing.
var errNameHidden = errors.New("its Helm release name is taken by something that is not of this kind; choose another name")

// Create makes an application. createID marks it as the caller's own, so that
// a POST whose reply was lost is told from someone else's object, which gives
// [ErrExists]. A namesake that is being deleted is waited for.
func (c *Client) Create(ctx context.Context, ref Ref, content Content, createID string) (*App, error) {
	if err := ref.collection().checkName(ref.Name); err != nil {
		return nil, err
	}
	job := &creation{client: c, ref: ref, id: createID, body: manifest(ref, content, "", createID)}
	app, err := job.run(ctx)
	if errors.Is(err, errNameHidden) {
		// A namesake may have gone between the POST and the GET.
		app, err = job.run(ctx)
	}
	if errors.Is(err, ErrDeleting) {
		app, err = job.runAfterNamesake(ctx)
	}
	if err != nil && job.uncertain {
		return nil, fmt.Errorf("%w: %w", ErrUncertain, err)
	}
	return app, err
}

// creation is one call of Create.
type creation struct {
	client *Client
	ref    Ref
	id     string
	body   func(endpoint) []byte
	// uncertain is set while a POST may have taken effect unseen.
	uncertain bool
}

func (j *creation) ours(app *App) bool {
	return j.id != "" && app.CreateID == j.id && !app.Deleting
}

func (j *creation) run(ctx context.Context) (*App, error) {
	app, err := retry(ctx, j.client, func() (*App, error) { return j.post(ctx) })
	switch failed := failureOf(err); {
	case err == nil:
		j.client.awaitVisible(ctx, j.ref, app)
		return app, nil
	case failed.noNamespace():
		j.uncertain = false
		return nil, fmt.Errorf("cannot create %s: namespace %q does not exist; a tenant's namespace appears once the tenant is ready", j.ref, j.ref.Namespace)
	case failed.says("object is being deleted"):
		return nil, ErrDeleting
	case failed.says("already exists"):
		return j.identifyNamesake(ctx)
	case !j.uncertain:
		return nil, err
	}
	app, lookupErr := j.client.getSettled(ctx, j.ref, j.ours)
	if lookupErr == nil && j.ours(app) {
		return app, nil
	}
	// A request that got no answer of the server's own may yet be carried out.
	j.uncertain = lookupErr != nil && (!errors.Is(lookupErr, ErrNotFound) || failureOf(err).code == 0)
	return nil, err
}

func (j *creation) post(ctx context.Context) (*App, error) {
	if j.uncertain {
		if app, err := j.client.Get(ctx, j.ref); err == nil && j.ours(app) {
			return app, nil
		}
	}
	if err := context.Cause(ctx); err != nil {
		return nil, err
	}
	reply, err := j.client.call(ctx, http.MethodPost, j.ref.collection(), "", j.body)
	j.uncertain = j.uncertain || err == nil || failureOf(err).ambiguous()
	if err != nil {
		return nil, err
	}
	return decodeApp(reply)
}

func (j *creation) identifyNamesake(ctx context.Context) (*App, error) {
	app, err := j.client.getSettled(ctx, j.ref, func(app *App) bool { return !j.uncertain || j.ours(app) })
	switch {
	case errors.Is(err, ErrNotFound):
		return nil, fmt.Errorf("cannot create %s: %w", j.ref, errNameHidden)
	case err != nil:
		return nil, fmt.Errorf("the name of %s is taken, and reading it failed: %w", j.ref, err)
	case j.ours(app):
		return app, nil
	case app.Deleting:
		return nil, ErrDeleting
	}
	j.uncertain = false
	return nil, fmt.Errorf("%s %w", j.ref, ErrExists)
}

func (j *creation) runAfterNamesake(ctx context.Context) (app *App, err error) {
	err = Poll(ctx, func() (bool, error) {
		if namesake, err := j.client.Get(ctx, j.ref); err == nil && namesake.Deleting {
			j.uncertain = false
			return false, nil
		}
		if app, err = j.run(ctx); errors.Is(err, ErrDeleting) {
			return false, nil
		}
		return true, err
	})
	if err != nil && ctx.Err() != nil {
		return nil, fmt.Errorf("an earlier %s %w: %w", j.ref, ErrDeleting, err)
	}
	return app, err
}
