package kube

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
)

// strict makes the server refuse a key that it does not know, where it would drop it.
const strict = "?fieldValidation=Strict"

// ErrRefused is the verdict of a dry run on content that the server does not take.
var ErrRefused = errors.New("a dry run was refused")

// DryRun asks once whether the server would take a create or, over an object, an
// update. Some of Cozystack's servers carry a dry run out, so the caller must know its kind.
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
		// It stores nothing, so it is no reason to forget the shared lists.
		return c.exchange(ctx, method, in.path(name)+strict+"&dryRun=All", body(at))
	})
	if failed := failureOf(err); failed.code == http.StatusBadRequest || failed.code == http.StatusUnprocessableEntity {
		return fmt.Errorf("%w: %s", ErrRefused, failed.status.Message)
	}
	return err
}
