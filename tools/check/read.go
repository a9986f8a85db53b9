package check

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

const parallelLists = 8

var (
	helmReleases = api.Resource{Group: "helm.toolkit.fluxcd.io", Version: "v2", Kind: "HelmRelease", Plural: "helmreleases"}
	// tenantNamespaces shows each caller the namespaces that it has rights in.
	tenantNamespaces = api.Resource{Group: "core.cozystack.io", Kind: "TenantNamespace", Plural: "tenantnamespaces", ClusterScoped: true}
)

// snapshot is what was read of a cluster.
type snapshot struct {
	client   *kube.Client
	progress *progress
	platform *platform
	served   []api.Resource
	objects  []*api.Object
	// values holds what each application really stores, by uid, where the caller may read HelmReleases.
	values map[string]spec.Object
	// listed has each list that succeeded. The namespace is empty for one of all namespaces.
	listed map[collection]bool
	unread []string
}

// collection is the applications of one kind in one namespace.
type collection struct{ namespace, kind string }

// progress writes whole lines, from any goroutine.
type progress struct {
	mutex sync.Mutex
	out   io.Writer
}

func (p *progress) printf(format string, args ...any) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	fmt.Fprintf(p.out, format+"\n", args...)
}

func readCluster(ctx context.Context, options Options) (*snapshot, error) {
	s := &snapshot{
		client: options.Client, progress: &progress{out: options.Progress}, platform: &platform{kinds: map[string]*schema{}},
		values: map[string]spec.Object{}, listed: map[collection]bool{}, unread: []string{},
	}
	if err := s.readSchemas(ctx); err != nil {
		return nil, err
	}
	failures := s.list(ctx, options.Namespace)
	if options.Namespace == "" && slices.ContainsFunc(failures, isForbidden) {
		// A tenant may not list across namespaces, so it reads its own one by one.
		namespaces, err := s.client.List(ctx, tenantNamespaces, "", "")
		if err != nil {
			return nil, fmt.Errorf("you may not list applications in all namespaces, and asking for your own failed, so name one with --namespace: %w", err)
		}
		s.objects, s.listed = nil, map[collection]bool{}
		for _, namespace := range namespaces {
			s.noteUnread(namespace.Name, s.list(ctx, namespace.Name))
		}
	} else {
		s.noteUnread(options.Namespace, failures)
	}

	switch {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case len(s.objects) == 0 && len(s.unread) > 0:
		return nil, errors.New(strings.Join(s.unread, "\n"))
	case len(s.objects) == 0:
		// A misspelt namespace lists as an empty one, and must not pass for one that is ready.
		return nil, fmt.Errorf("found no application in %s, so nothing was checked", placeName(options.Namespace))
	}
	return s, nil
}

func isForbidden(err error) bool { return errors.Is(err, api.ErrForbidden) }

func placeName(namespace string) string {
	if namespace == "" {
		return "the namespaces that you may see"
	}
	return "namespace " + namespace
}

func (s *snapshot) readSchemas(ctx context.Context) (err error) {
	if s.served, err = s.client.Resources(ctx, kind.AppsGroup); err != nil {
		return fmt.Errorf("asking for the kinds of application: %w", err)
	} else if len(s.served) == 0 {
		return fmt.Errorf("the cluster does not serve %s: use a kubeconfig of Cozystack's management cluster", kind.AppsGroup)
	}
	for _, resource := range s.served {
		text, err := s.client.Schema(ctx, resource)
		if err == nil {
			s.platform.kinds[resource.Kind], err = parseSchema(text)
		}
		if err != nil {
			return fmt.Errorf("reading the cluster's schema of %s: %w", resource.Kind, err)
		}
	}
	return nil
}

// list makes one request for each kind, and returns the failure of each, in the order of served.
func (s *snapshot) list(ctx context.Context, namespace string) []error {
	s.progress.printf("Reading %s", placeName(namespace))
	resources := append(slices.Clone(s.served), helmReleases)
	lists, failures := make([][]*api.Object, len(resources)), make([]error, len(resources))
	var group errgroup.Group
	group.SetLimit(parallelLists)
	for index, resource := range resources {
		group.Go(func() error {
			lists[index], failures[index] = s.client.List(ctx, resource, namespace, "")
			return nil
		})
	}
	_ = group.Wait() // Each failure is kept with its kind.

	for index, resource := range s.served {
		s.objects = append(s.objects, lists[index]...)
		s.listed[collection{namespace, resource.Kind}] = failures[index] == nil
	}
	// Without HelmReleases the report is less exact, and says so where that matters.
	for _, release := range lists[len(s.served)] {
		s.values[release.UID] = spec.Member[spec.Object](release.Spec, "values")
	}
	return failures[:len(s.served)]
}

func (s *snapshot) noteUnread(namespace string, failures []error) {
	kindsByCause := map[string][]string{}
	for index, err := range failures {
		if isForbidden(err) {
			err = errors.New("you may not list them")
		}
		if err != nil {
			kindsByCause[err.Error()] = append(kindsByCause[err.Error()], s.served[index].Kind)
		}
	}
	for _, cause := range slices.Sorted(maps.Keys(kindsByCause)) {
		kinds := strings.Join(kindsByCause[cause], ", ")
		if len(kindsByCause[cause]) == len(s.served) {
			kinds = "any application"
		}
		s.unread = append(s.unread, fmt.Sprintf("Could not read %s in %s: %s.", kinds, placeName(namespace), cause))
	}
}
