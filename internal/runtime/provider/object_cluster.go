package provider

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/lifecycle"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/objects"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/rules"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// dialect returns the dialect of the request's kind.
func (r *request) dialect() lifecycle.Dialect {
	if r.served.kind.Object == nil {
		return r.cluster.apps.Dialect(r.served.kind.Kind)
	}
	return objects.NewDialect(r.cluster.client, r.served.built(), r.served, func() (prior, planned *rules.Owned) {
		if last := len(r.configured) - 1; last >= 0 && r.configured[last] != r.instance.Prior {
			planned = r.configured[last]
		}
		return r.instance.Prior, planned
	})
}

// view returns an object from the client as the rules would see it.
func (r *request) view(live *api.Object) *api.Object {
	if d, ordinary := r.instance.Dialect.(*objects.Dialect); ordinary {
		return d.View(live, nil)
	}
	return live
}

func (r *request) isReady(live *api.Object) bool {
	if d, ordinary := r.instance.Dialect.(*objects.Dialect); ordinary {
		return d.Standing(live).Done && !live.Deleting
	}
	return isReady(live)
}

// objectSchema needs a document only for the defaults that the server will store. The kinds
// without a dry run are no CRDs, and their documents give Go's zero values as defaults.
func (s *servedKind) objectSchema(ctx context.Context) (*rules.Schema, error) {
	var document []byte
	if !s.kind.Object.NoDryRun {
		var err error
		// The same apply may install a kind that is not served yet.
		if document, err = s.cluster.client.Schema(ctx, s.resource()); err != nil && !api.OutOfReach(err) {
			return s.builtIn(), fmt.Errorf("reading the cluster's schema of %s: %w", s.kind.Name, err)
		}
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.schema == nil {
		s.schema = &rules.Schema{Schema: objects.Schema(s.kind.Object, s.fields(), document), FromCluster: true}
	}
	return s.schema, nil
}

// Find implements [expr.Finder]. In a plan it answers as if what the run has planned so far were done.
func (n neighbours) Find(group, kindName, name string) (spec.Object, error) {
	c := n.served.cluster
	other, err := c.objectKinds[group+"/"+kindName], error(nil)
	if group == "" || group == kind.AppsGroup {
		other, err = c.applicationKind(n.ctx, kindName)
	}
	switch {
	case errors.Is(err, api.ErrNotServed):
		return nil, nil
	case err != nil:
		return nil, err
	case other == nil || n.ref.Namespace == "" && !other.kind.ClusterScoped:
		return nil, fmt.Errorf("the provider cannot look up a %s of the group %q", kindName, group)
	}
	ref := other.ref(n.ref.Namespace, name)
	live, err := c.client.Object(n.ctx, ref.Group+"/"+cmp.Or(ref.Version, "v1alpha1"), ref.Plural, ref.Namespace, name, n.freshness)
	if err != nil && !errors.Is(err, api.ErrNotFound) {
		return nil, err
	}
	if value, isPlanned := c.planned.Load(ref); isPlanned && n.seesPlan() {
		planned, _ := value.(spec.Object)
		return n.asPlanned(other, ref, live, planned), nil
	}
	return live, nil
}
