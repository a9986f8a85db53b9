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
// a POST whose reply was lost can be told apart from someone else's object, which gives
// [api.ErrExists]. If an object of that name is being deleted, Create waits until it is gone.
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
		// The object that had the name may have been deleted between the POST and the GET.
		live, err = job.run(ctx)
	}
	if errors.Is(err, api.ErrDeleting) {
		live, err = job.runAfterDeletion(ctx)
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
	// uncertain is set while a POST may have created the object without a reply that says so.
	uncertain bool
}

func (j *creation) isOurs(live *api.Object) bool {
	return j.id != "" && live.CreateID == j.id && !live.Deleting
}

func (j *creation) run(ctx context.Context) (*api.Object, error) {
	live, err := retry(ctx, j.client, func() (*api.Object, error) { return j.post(ctx) })
	switch failed := asRequestError(err); {
	case err == nil:
		j.client.awaitVisible(ctx, j.ref, live)
		return live, nil
	case failed.namespaceMissing():
		j.uncertain = false
		return nil, fmt.Errorf("cannot create %s: namespace %q does not exist; a tenant's namespace appears once the tenant is ready", j.ref, j.ref.Namespace)
	case failed.messageContains("object is being deleted"):
		return nil, api.ErrDeleting
	case failed.messageContains("already exists"):
		return j.identifyExisting(ctx)
	case !j.uncertain:
		return nil, err
	}
	live, lookupErr := j.client.getDespiteLag(ctx, j.ref, j.isOurs)
	if lookupErr == nil && j.isOurs(live) {
		return live, nil
	}
	// A request that the server itself never answered may still be carried out later.
	j.uncertain = lookupErr != nil && (!errors.Is(lookupErr, api.ErrNotFound) || asRequestError(err).code == 0)
	return nil, err
}

func (j *creation) post(ctx context.Context) (*api.Object, error) {
	if j.uncertain {
		if live, err := j.client.Get(ctx, j.ref); err == nil && j.isOurs(live) {
			return live, nil
		}
	}
	if err := context.Cause(ctx); err != nil {
		return nil, err
	}
	reply, err := j.client.call(ctx, http.MethodPost, collectionOf(j.ref), "", j.body)
	j.uncertain = j.uncertain || err == nil || asRequestError(err).mayHaveTakenEffect()
	if err != nil {
		return nil, err
	}
	return decodeObject(j.ref.Resource, reply)
}

func (j *creation) identifyExisting(ctx context.Context) (*api.Object, error) {
	live, err := j.client.getDespiteLag(ctx, j.ref, func(live *api.Object) bool { return !j.uncertain || j.isOurs(live) })
	switch {
	case errors.Is(err, api.ErrNotFound):
		return nil, fmt.Errorf("cannot create %s: %w", j.ref, errNameHidden)
	case err != nil:
		return nil, fmt.Errorf("the name of %s is taken, and reading it failed: %w", j.ref, err)
	case j.isOurs(live):
		return live, nil
	case live.Deleting:
		return nil, api.ErrDeleting
	}
	j.uncertain = false
	return nil, fmt.Errorf("%s %w", j.ref, api.ErrExists)
}

func (j *creation) runAfterDeletion(ctx context.Context) (live *api.Object, err error) {
	err = Poll(ctx, func() (bool, error) {
		if existing, err := j.client.Get(ctx, j.ref); err == nil && existing.Deleting {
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
