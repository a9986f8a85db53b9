package kube

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
)

// errNameHidden means that POST finds the name taken while GET finds nothing.
var errNameHidden = errors.New("its name, or the Helm release name that it needs, is taken by something that this API does not show; choose another name")

// Create makes an object. The content's CreateID marks it as the caller's own, so that
// a POST whose reply was lost is told from someone else's object, which gives
// [api.ErrExists]. A namesake that is being deleted is waited for.
func (c *Client) Create(ctx context.Context, ref api.Ref, content api.Content, manifest Manifest) (*api.Object, error) {
	if err := collectionOf(ref).checkName(ref.Name); err != nil {
		return nil, err
	}
	body, err := manifest.body(ref, content, nil)
	if err != nil {
		return nil, err
	}
	job := &creation{client: c, ref: ref, id: content.CreateID, body: body}
	live, err := job.run(ctx)
	if errors.Is(err, errNameHidden) {
		// A namesake may have gone between the POST and the GET.
		live, err = job.run(ctx)
	}
	if errors.Is(err, api.ErrDeleting) {
		live, err = job.runAfterNamesake(ctx)
	}
	if err != nil && job.uncertain {
		return nil, fmt.Errorf("%w: %w", api.ErrUncertain, err)
	}
	return live, err
}

// creation is one call of Create.
type creation struct {
	client *Client
	ref    api.Ref
	id     string
	body   requestBody
	// uncertain is set while a POST may have taken effect unseen.
	uncertain bool
}

func (j *creation) ours(live *api.Object) bool {
	return j.id != "" && live.CreateID == j.id && !live.Deleting
}

func (j *creation) run(ctx context.Context) (*api.Object, error) {
	live, err := retry(ctx, j.client, func() (*api.Object, error) { return j.post(ctx) })
	switch failed := failureOf(err); {
	case err == nil:
		j.client.awaitVisible(ctx, j.ref, live)
		return live, nil
	case failed.noNamespace():
		j.uncertain = false
		return nil, fmt.Errorf("cannot create %s: namespace %q does not exist; a tenant's namespace appears once the tenant is ready", j.ref, j.ref.Namespace)
	case failed.says("object is being deleted"):
		return nil, api.ErrDeleting
	case failed.says("already exists"):
		return j.identifyNamesake(ctx)
	case !j.uncertain:
		return nil, err
	}
	live, lookupErr := j.client.getSettled(ctx, j.ref, j.ours)
	if lookupErr == nil && j.ours(live) {
		return live, nil
	}
	// A request that got no answer of the server's own may yet be carried out.
	j.uncertain = lookupErr != nil && (!errors.Is(lookupErr, api.ErrNotFound) || failureOf(err).code == 0)
	return nil, err
}

func (j *creation) post(ctx context.Context) (*api.Object, error) {
	if j.uncertain {
		if live, err := j.client.Get(ctx, j.ref); err == nil && j.ours(live) {
			return live, nil
		}
	}
	if err := context.Cause(ctx); err != nil {
		return nil, err
	}
	reply, err := j.client.call(ctx, http.MethodPost, collectionOf(j.ref), "", j.body)
	j.uncertain = j.uncertain || err == nil || failureOf(err).ambiguous()
	if err != nil {
		return nil, err
	}
	return decodeObject(j.ref.Resource, reply)
}

func (j *creation) identifyNamesake(ctx context.Context) (*api.Object, error) {
	live, err := j.client.getSettled(ctx, j.ref, func(live *api.Object) bool { return !j.uncertain || j.ours(live) })
	switch {
	case errors.Is(err, api.ErrNotFound):
		return nil, fmt.Errorf("cannot create %s: %w", j.ref, errNameHidden)
	case err != nil:
		return nil, fmt.Errorf("the name of %s is taken, and reading it failed: %w", j.ref, err)
	case j.ours(live):
		return live, nil
	case live.Deleting:
		return nil, api.ErrDeleting
	}
	j.uncertain = false
	return nil, fmt.Errorf("%s %w", j.ref, api.ErrExists)
}

func (j *creation) runAfterNamesake(ctx context.Context) (live *api.Object, err error) {
	err = Poll(ctx, func() (bool, error) {
		if namesake, err := j.client.Get(ctx, j.ref); err == nil && namesake.Deleting {
			j.uncertain = false
			return false, nil
		}
		if live, err = j.run(ctx); errors.Is(err, api.ErrDeleting) {
			return false, nil
		}
		return true, err
	})
	if err != nil && ctx.Err() != nil {
		return nil, fmt.Errorf("an earlier %s %w: %w", j.ref, api.ErrDeleting, err)
	}
	return live, err
}
