package provider

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/apps"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/codec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/outputs"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/rules"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// cluster is what one provider block says about its cluster, and what the run has learnt of it.
type cluster struct {
	options Options
	// kinds are the applications that the binary knows, by name.
	kinds map[string]*servedKind
	// objectForms are the ordinary types, and objectKinds their kinds by group/name.
	objectForms []objectForm
	objectKinds map[string]*servedKind

	// client is nil while a connection setting is unknown.
	client         *kube.Client
	apps           *apps.Platform
	namespace      tftypes.Value
	clusterDomain  string
	outputSettings outputs.Settings
	policy         rules.Policy

	// distances says how far the cluster is from each known release.
	distances func() map[string]int
	// newestShown is the newest Cozystack version that the cluster shows a sign of.
	newestShown func() string
	// catalogKinds holds, by name, the applications that only the cluster knows.
	catalogKinds sync.Map
	run          *run
	// planned holds, by api.Ref, the spec that this run means to store, for the rules of other resources.
	// It is a nil spec.Object for an object that the run destroys.
	planned sync.Map
	// unnamed counts the objects with an unknown name that diagnostics were about.
	unnamed atomic.Int64
}

func newCluster(options Options) *cluster {
	c := &cluster{options: options, kinds: map[string]*servedKind{}, objectKinds: map[string]*servedKind{}}
	for _, k := range options.Kinds {
		c.kinds[k.Name] = newServedKind(c, k)
	}
	for _, k := range options.Objects {
		f := newObjectForm(c, k)
		c.objectForms, c.objectKinds[k.Group+"/"+k.Name] = append(c.objectForms, f), f.served
		for name, variant := range f.variants {
			c.objectKinds[k.Group+"/"+name] = variant
		}
	}
	c.connect(nil)
	return c
}

func (c *cluster) connect(client *kube.Client) {
	kinds := make([]*kind.Kind, len(c.options.Kinds))
	for index, k := range c.options.Kinds {
		kinds[index] = k.Kind
	}
	c.client, c.apps = client, apps.NewPlatform(client, kinds, apps.Timing{Quiet: c.options.QuietPeriod, FailureGrace: c.options.FailureGrace})
	c.apps.AtLeast = c.atLeast
	for _, k := range c.options.Objects {
		c.apps.ObjectKinds = append(c.apps.ObjectKinds, k.Kind)
	}
	c.run = &run{}
	c.planned.Clear()
	c.distances, c.newestShown = sync.OnceValue(c.measureDistances), sync.OnceValue(c.findNewestShown)
}

var errNoNamespace = errors.New("set namespace here or in the provider block")

// locate returns the namespace of a block that is read now.
func (c *cluster) locate(config attributes) (string, error) {
	if c.client == nil {
		return "", api.ErrNotConnected
	}
	for _, namespace := range []string{config.text("namespace"), textOf(c.namespace)} {
		if namespace != "" {
			return namespace, nil
		}
	}
	return "", errNoNamespace
}

// applicationKind returns any application kind. One that the binary does not
// know has no fields, and with an error it has no plural either.
func (c *cluster) applicationKind(ctx context.Context, name string) (*servedKind, error) {
	if known, ok := c.kinds[name]; ok {
		return known, nil
	}
	if found, ok := c.catalogKinds.Load(name); ok {
		return found.(*servedKind), nil
	}
	bare := &kind.Kind{Name: name, Spec: func() *spec.Field { return &spec.Field{Type: spec.TypeObject} }}
	served := newServedKind(c, &codec.Kind{Kind: bare})
	if c.client == nil || name == "" {
		return served, api.ErrNotConnected
	}
	resources, err := c.client.Resources(ctx, kind.AppsGroup)
	if err != nil {
		return served, err
	}
	var names []string
	for _, resource := range resources {
		if names = append(names, resource.Kind); resource.Kind == name {
			bare.Plural = resource.Plural
			found, _ := c.catalogKinds.LoadOrStore(name, served)
			return found.(*servedKind), nil
		}
	}
	if index := slices.IndexFunc(names, func(other string) bool { return strings.EqualFold(other, name) }); index >= 0 {
		return served, fmt.Errorf("this cluster serves no kind %q. It is spelt %q", name, names[index])
	}
	return served, fmt.Errorf("kind %q is %w, which has: %s", name, api.ErrNotServed, strings.Join(names, ", "))
}
