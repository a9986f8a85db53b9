package kube

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"k8s.io/client-go/rest"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
)

// firstVersion is tried without asking discovery.
const firstVersion = "v1alpha1"

// endpoint is where a kind is served. Without a kind, discovery is not asked for another version.
type endpoint struct {
	group, version, plural, kind string
}

func (e endpoint) apiVersion() string {
	return strings.TrimPrefix(e.group+"/"+e.version, "/")
}

// collection is the objects of one kind in one namespace.
type collection struct {
	endpoint
	namespace, selector string
	clusterScoped       bool
}

func endpointOf(r api.Resource) endpoint {
	return endpoint{r.Group, cmp.Or(r.Version, firstVersion), r.Plural, r.Kind}
}

func collectionOf(ref api.Ref) collection {
	if ref.ClusterScoped {
		return collection{endpoint: endpointOf(ref.Resource), clusterScoped: true}
	}
	return collection{endpoint: endpointOf(ref.Resource), namespace: ref.Namespace}
}

// path returns the address of an object, or with no name that of the collection.
func (c collection) path(name string) string {
	path := "/apis/" + c.apiVersion()
	if c.group == "" {
		path = "/api/" + c.version
	}
	if c.namespace != "" {
		path += "/namespaces/" + url.PathEscape(c.namespace)
	}
	path = strings.TrimSuffix(path+"/"+c.plural+"/"+url.PathEscape(name), "/")
	if c.selector != "" {
		path += "?labelSelector=" + url.QueryEscape(c.selector)
	}
	return path
}

// checkName refuses what would address something other than one object.
func (c collection) checkName(name string) error {
	segments := []string{name, c.namespace}
	if c.clusterScoped {
		segments = segments[:1]
	}
	for _, segment := range segments {
		if segment == "" || len(rest.IsValidPathSegmentName(segment)) > 0 {
			return fmt.Errorf("%q in namespace %q is no valid name for one of %s", name, c.namespace, c.plural)
		}
	}
	return nil
}

// groupEndpoints is what discovery says of a group, by kind.
type groupEndpoints map[string]endpoint

// locate calls try at the endpoint where the kind is expected. If the server does not
// know that path, it asks discovery and calls try once more.
func locate[T any](ctx context.Context, c *Client, usual endpoint, try func(endpoint) (T, error)) (T, error) {
	expectedAt := cmp.Or(c.discovered.peek(usual.group)[usual.kind], usual)
	result, err := try(expectedAt)
	if !asRequestError(err).pathNotServed() {
		return result, err
	}
	notServed := fmt.Errorf("%s of %s is %w", cmp.Or(usual.kind, usual.plural), cmp.Or(usual.group, "the core API"), api.ErrNotServed)
	if usual.kind == "" {
		return result, notServed
	}
	served, discoveryErr := c.groupEndpoints(ctx, usual.group)
	switch actual, ok := served[usual.kind]; {
	case discoveryErr != nil:
		return result, discoveryErr
	case !ok:
		return result, notServed
	case actual != expectedAt:
		return try(actual)
	}
	return result, err
}

// Resources returns the kinds that the cluster serves in a group of namespaced ones, by name.
func (c *Client) Resources(ctx context.Context, group string) ([]api.Resource, error) {
	served, err := c.groupEndpoints(ctx, group)
	var resources []api.Resource
	for _, kind := range slices.Sorted(maps.Keys(served)) {
		resources = append(resources, api.Resource{Group: group, Kind: kind, Plural: served[kind].plural})
	}
	return resources, err
}

func (c *Client) groupEndpoints(ctx context.Context, group string) (groupEndpoints, error) {
	return c.discovered.get(ctx, group, func(ctx context.Context) (groupEndpoints, error) { return discover(ctx, c, group) })
}

func discover(ctx context.Context, c *Client, group string) (groupEndpoints, error) {
	index, err := readDiscoveryPage(ctx, c, "/apis/"+group)
	if err != nil {
		return nil, err
	}
	served := groupEndpoints{}
	for _, listed := range index.Versions {
		page, err := readDiscoveryPage(ctx, c, "/apis/"+group+"/"+listed.Version)
		if err != nil {
			return nil, err
		}
		for _, resource := range page.Resources {
			// Versions come in the server's order of preference.
			if _, seen := served[resource.Kind]; !seen && !strings.Contains(resource.Name, "/") {
				served[resource.Kind] = endpoint{group, listed.Version, resource.Name, resource.Kind}
			}
		}
	}
	return served, nil
}

// discoveryPage is an APIGroup or an APIResourceList.
type discoveryPage struct {
	Versions  []struct{ Version string }
	Resources []struct{ Name, Kind string }
}

func readDiscoveryPage(ctx context.Context, c *Client, path string) (discoveryPage, error) {
	body, err := fetch(ctx, c, path)
	switch {
	case asRequestError(err).code == http.StatusNotFound:
		return discoveryPage{}, nil
	case err != nil:
		return discoveryPage{}, err
	}
	return decode[discoveryPage](body)
}

// call makes one attempt at an object or collection, wherever its kind is served.
func (c *Client) call(ctx context.Context, method string, in collection, name string, body requestBody) ([]byte, error) {
	return locate(ctx, c, in.endpoint, func(at endpoint) ([]byte, error) {
		var content []byte
		if body != nil {
			content = body(at)
		}
		in.endpoint = at
		path := in.path(name)
		if at.group != kind.AppsGroup && (method == http.MethodPost || method == http.MethodPut) {
			path += strictValidation
		}
		reply, err := c.send(ctx, method, path, content)
		failed := asRequestError(err)
		failed.group, failed.plural, failed.name = at.group, at.plural, name
		return reply, err
	})
}
