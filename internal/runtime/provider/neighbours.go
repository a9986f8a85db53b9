package provider

import (
	"context"
	"errors"
	"fmt"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/expr"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// neighbours lets expressions read other objects of an application's namespace.
type neighbours struct {
	*platform
	ctx       context.Context
	namespace string
	freshness kube.Freshness
}

// requestError is a read that failed for another reason than absence or rights.
type requestError struct{ error }

func (e requestError) Unwrap() error { return e.error }

func classify(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, kube.ErrNotFound), errors.Is(err, kube.ErrNotServed), errors.Is(err, kube.ErrForbidden):
		return outOfReach{err}
	}
	return requestError{err}
}

type outOfReach struct{ error }

func (e outOfReach) Unwrap() []error { return []error{e.error, expr.ErrOutOfReach} }

func (n neighbours) Secret(name string) (map[string]string, error) {
	secret, err := n.client.Secret(n.ctx, n.namespace, name, n.freshness)
	if err != nil {
		return nil, classify(err)
	}
	return secret.Data, nil
}

func (n neighbours) Object(apiVersion, plural, name string) (spec.Object, error) {
	object, err := n.client.Object(n.ctx, apiVersion, plural, n.namespace, name, n.freshness)
	return object, classify(err)
}

func (n neighbours) App(kind, name string) (spec.Object, error) {
	other, ok := n.kinds[kind]
	if !ok {
		return nil, fmt.Errorf("kind %s: %w", kind, kube.ErrNotServed)
	}
	live, err := n.client.Refresh(n.ctx, other.ref(n.namespace, name), "")
	if err != nil {
		return nil, classify(err)
	}
	return live.Spec, nil
}

func (a *app) exprInput(ctx context.Context, ref kube.Ref, freshness kube.Freshness) expr.Input {
	in := expr.Input{
		Name: ref.Name, Namespace: ref.Namespace, Prefix: a.Prefix, Release: a.Prefix + ref.Name,
		ClusterDomain: a.clusterDomain,
	}
	if a.client != nil {
		in.Cluster = neighbours{a.platform, ctx, ref.Namespace, freshness}
	}
	return in
}
