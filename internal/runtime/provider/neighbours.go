package provider

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/expr"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/outputs"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// neighbours lets expressions read other objects of an application's namespace.
type neighbours struct {
	served    *servedKind
	ctx       context.Context
	ref       api.Ref
	freshness kube.Freshness
	// created is when the application was made, for an output. It is zero for a rule.
	created time.Time
	// reads follows an output's reads. It is nil for a rule.
	reads *outputs.Reads
	// secrets are those read so far, by namespace/name. Each entry of a map output asks for the same one.
	secrets map[string]secretRead
}

type secretRead struct {
	secret *kube.Secret
	err    error
}

func (s *servedKind) Input(ctx context.Context, ref api.Ref, fresh bool) expr.Input {
	n := neighbours{served: s, ctx: ctx, ref: ref, freshness: kube.Shared}
	if fresh {
		n.freshness = kube.Fresh
	}
	return s.input(n)
}

func (s *servedKind) input(n neighbours) expr.Input {
	in := expr.Input{
		Name: n.ref.Name, Namespace: n.ref.Namespace, Prefix: s.kind.Prefix, Release: s.kind.Prefix + n.ref.Name,
		ClusterDomain: s.cluster.clusterDomain,
	}
	if s.cluster.client != nil {
		n.secrets = map[string]secretRead{}
		in.Cluster, in.Finder, in.Lister = n, n, n
		in.Version = sync.OnceValues(func() (string, error) { return s.cluster.shownVersion(n.ctx) })
	}
	return in
}

// requestError is a read that failed for another reason than absence or rights.
type requestError struct{ error }

func (e requestError) Unwrap() []error { return []error{e.error, api.ErrReadFailed} }

type missingOrForbidden struct{ error }

func (e missingOrForbidden) Unwrap() []error { return []error{e.error, expr.ErrMissingOrForbidden} }

func classify(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, api.ErrNotFound), api.OutOfReach(err):
		return missingOrForbidden{err}
	}
	return requestError{err}
}

// leftover is a Secret that an earlier application of the same name left.
type leftover struct{ namespace, name string }

func (l leftover) Error() string {
	return fmt.Sprintf("Secret %s is older than the application, so an earlier one of that name left it. "+
		"Have an admin delete it, so that a new one is made: kubectl delete secret %[1]s -n %s", l.name, l.namespace)
}

// checkAge refuses a Secret that passes for the application's own and predates it.
func (n neighbours) checkAge(name, owner string, created time.Time) error {
	ours := owner == n.ref.Kind+"/"+n.ref.Name || owner == "/" && strings.Contains(name, n.served.kind.Prefix+n.ref.Name)
	if ours && !created.IsZero() && created.Before(n.created) {
		return missingOrForbidden{leftover{n.ref.Namespace, name}}
	}
	return nil
}

func (n neighbours) Secret(name string) (map[string]string, error) {
	key := n.ref.Namespace + "/" + name
	read, wasRead := n.secrets[key]
	if !wasRead {
		read.secret, read.err = n.served.cluster.client.Secret(n.ctx, n.ref.Namespace, name, n.freshness)
		n.reads.Note(read.err)
		n.secrets[key] = read
	}
	if read.err != nil {
		return nil, classify(read.err)
	}
	secret := read.secret
	return secret.Data, n.checkAge(name, secret.Labels[api.ApplicationKindLabel]+"/"+secret.Labels[api.ApplicationNameLabel], secret.Created)
}

func (n neighbours) Object(apiVersion, plural, name string) (spec.Object, error) {
	object, err := n.served.cluster.client.Object(n.ctx, apiVersion, plural, n.ref.Namespace, name, n.freshness)
	n.reads.Note(err)
	if err != nil || plural != "secrets" {
		return object, classify(err)
	}
	labels := spec.Member[spec.Object](object, "metadata", "labels")
	created, _ := time.Parse(time.RFC3339, spec.Member[string](object, "metadata", "creationTimestamp"))
	return object, n.checkAge(name, spec.Member[string](labels, api.ApplicationKindLabel)+"/"+spec.Member[string](labels, api.ApplicationNameLabel), created)
}

func (n neighbours) Within(namespace string) expr.Cluster {
	n.ref.Namespace = namespace
	return n
}

// App answers with what this run plans for the other application, if it plans a change.
func (n neighbours) App(kind, name string) (spec.Object, error) {
	c := n.served.cluster
	other, ok := c.kinds[kind]
	if !ok {
		return nil, classify(fmt.Errorf("kind %s: %w", kind, api.ErrNotServed))
	}
	ref := other.ref(n.ref.Namespace, name)
	if planned, ok := c.planned.Load(ref); ok && n.seesPlan() {
		values, _ := planned.(spec.Object)
		if values == nil {
			return nil, classify(fmt.Errorf("%s is to be destroyed: %w", ref, api.ErrNotFound))
		}
		schema, _ := other.Schema(n.ctx)
		return schema.WithDefaults(values), nil
	}
	read := c.client.Refresh
	if n.freshness == kube.Fresh {
		read = c.client.Read
	}
	live, err := read(n.ctx, ref, "")
	if err != nil {
		return nil, classify(err)
	}
	return live.Spec, nil
}

// seesPlan reports whether what this run has planned counts as done. It does for a rule
// at plan time. An output, and the check just before a write, see only what exists.
func (n neighbours) seesPlan() bool { return n.created.IsZero() && n.freshness != kube.Fresh }
