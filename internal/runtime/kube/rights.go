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
	// One review covers a whole collection. The second is for roles with resourceNames.
	return askWhetherRefused(ctx, c, verb, ref, "") && (verb == "create" || askWhetherRefused(ctx, c, verb, ref, ref.Name))
}

func askWhetherRefused(ctx context.Context, c *Client, verb string, ref api.Ref, name string) bool {
	key := strings.Join([]string{verb, ref.Group, ref.Plural, ref.Namespace, name}, "/")
	refused, _ := c.refusals.get(ctx, key, func(ctx context.Context) (bool, error) {
		// A review stores nothing, so the shared lists stay valid. It only feeds a warning, so it is not retried.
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
