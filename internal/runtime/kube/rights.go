package kube

import (
	"context"
	"net/http"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

const accessReviews = "/apis/authorization.k8s.io/v1/selfsubjectaccessreviews"

// Refuses reports whether the server says that the caller may not use a verb on
// an object. It is false where the server cannot be asked.
func (c *Client) Refuses(ctx context.Context, verb string, ref api.Ref) bool {
	// One question serves a whole collection, unless a role names single objects.
	return c.refuses(ctx, verb, ref, "") && (verb == "create" || c.refuses(ctx, verb, ref, ref.Name))
}

func (c *Client) refuses(ctx context.Context, verb string, ref api.Ref, name string) bool {
	key := strings.Join([]string{verb, ref.Group, ref.Plural, ref.Namespace, name}, "/")
	refused, _ := c.refusals.get(ctx, key, func(ctx context.Context) (bool, error) {
		// It stores nothing, so it is no reason to forget the shared lists. Nor is it worth a retry.
		reply, err := c.exchange(ctx, http.MethodPost, accessReviews, []byte(spec.Encode(spec.Object{
			"apiVersion": "authorization.k8s.io/v1", "kind": "SelfSubjectAccessReview",
			"spec": spec.Object{"resourceAttributes": spec.Object{
				"verb": verb, "group": ref.Group, "resource": ref.Plural, "namespace": ref.Namespace, "name": name,
			}},
		})))
		allowed, answered := spec.Path{"status", "allowed"}.Get(objectOf(reply))
		return answered && allowed == false, err
	})
	return refused
}
