package kube

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
)

// strictValidation makes the server refuse a key that it does not know, where it would drop it.
const strictValidation = "?fieldValidation=Strict"

// ErrRefused means that a dry run found the content invalid.
var ErrRefused = errors.New("a dry run was refused")

// DryRun asks once whether the server would take a create or, over an object, an
// update. Some of Cozystack's servers really write on a dry run, so the caller must know that this kind's does not.
func (c *Client) DryRun(ctx context.Context, ref api.Ref, content api.Content, manifest Manifest, over *api.Object) error {
	in, method, name := collectionOf(ref), http.MethodPost, ""
	if over != nil {
		method, name = http.MethodPut, ref.Name
	}
	body, err := manifest.body(ref, content, over)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrRefused, err)
	}
	_, err = locate(ctx, c, in.endpoint, func(at endpoint) ([]byte, error) {
		in.endpoint = at
		// A dry run stores nothing, so the shared lists stay valid.
		return c.exchange(ctx, method, in.path(name)+strictValidation+"&dryRun=All", body(at))
	})
	if failed := asRequestError(err); failed.code == http.StatusBadRequest || failed.code == http.StatusUnprocessableEntity {
		return fmt.Errorf("%w: %s", ErrRefused, failed.status.Message)
	}
	return err
}
