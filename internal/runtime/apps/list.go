package apps

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
)

const parallelLists = 8

// List returns the applications of a namespace, sorted by kind and name, and the kinds that the
// caller may not list. With no kinds given, it takes all that the cluster serves.
func (p *Platform) List(ctx context.Context, namespace string, kinds []string) (all []*api.Object, forbidden []string, err error) {
	if p.client == nil {
		return nil, nil, api.ErrNotConnected
	}
	resources, err := p.applicationResources(ctx)
	if err != nil {
		return nil, nil, err
	}
	resources = slices.DeleteFunc(resources, func(r api.Resource) bool { return len(kinds) > 0 && !slices.Contains(kinds, r.Kind) })
	all, refused, err := p.listEach(ctx, namespace, resources)
	for _, resource := range refused {
		forbidden = append(forbidden, resource.Kind)
	}
	return all, forbidden, err
}

func (p *Platform) applicationResources(ctx context.Context) ([]api.Resource, error) {
	resources, err := p.client.Resources(ctx, kind.AppsGroup)
	if err == nil && len(resources) == 0 {
		err = fmt.Errorf("%s is %w", kind.AppsGroup, api.ErrNotServed)
	}
	return resources, err
}

// protectableResources returns the ordinary kinds of a namespace that Terraform can protect. It asks discovery
// which are served, because a tenant gets a 403, and no 404, for a kind that is not installed.
func (p *Platform) protectableResources(ctx context.Context) (resources []api.Resource, err error) {
	for _, k := range p.ObjectKinds {
		if k.ClusterScoped || k.Object.ReadOnly {
			continue
		}
		served, err := p.client.Resources(ctx, k.Group)
		if err != nil {
			return nil, err
		}
		if index := slices.IndexFunc(served, func(r api.Resource) bool { return r.Kind == k.Name }); index >= 0 {
			resources = append(resources, served[index])
		}
	}
	return resources, nil
}

// listEach lists several kinds at once, and returns those that the caller may not list apart.
func (p *Platform) listEach(ctx context.Context, namespace string, resources []api.Resource) (all []*api.Object, forbidden []api.Resource, err error) {
	found, failures := make([][]*api.Object, len(resources)), make([]error, len(resources))
	var group errgroup.Group
	group.SetLimit(parallelLists)
	for index, resource := range resources {
		group.Go(func() error {
			found[index], failures[index] = p.client.List(ctx, resource, namespace, "")
			return nil
		})
	}
	_ = group.Wait() // Each failure is kept with its kind.
	for index, failure := range failures {
		if errors.Is(failure, api.ErrForbidden) {
			forbidden = append(forbidden, resources[index])
		} else if err == nil {
			err = failure
		}
	}
	return slices.Concat(found...), forbidden, err
}
