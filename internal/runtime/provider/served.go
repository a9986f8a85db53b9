package provider

import (
	"cmp"
	"context"
	"fmt"
	"sync"

	datasourceschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/codec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/lifecycle"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/objects"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/outputs"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/rules"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

var _ lifecycle.Cluster = (*servedKind)(nil)

// servedKind is a kind on one cluster. Its functions do their work at most once,
// and only for a kind that the run uses.
type servedKind struct {
	cluster *cluster
	kind    *codec.Kind

	built            func() *rules.Kind
	outputs          func() []outputs.Output
	builtIn          func() *rules.Schema
	dataSourceSchema func() datasourceschema.Schema
	prefetch         sync.Once
	mutex            sync.Mutex
	schema           *rules.Schema
}

func newServedKind(c *cluster, k *codec.Kind) *servedKind {
	s := &servedKind{cluster: c, kind: k}
	s.built = sync.OnceValue(func() *rules.Kind {
		built := rules.NewKind(k.Kind)
		if k.Object != nil {
			objects.OwnPaths(k.Object, built.Fields)
		}
		return built
	})
	s.outputs = sync.OnceValue(func() []outputs.Output { return outputs.New(k.Outputs) })
	s.builtIn = sync.OnceValue(func() *rules.Schema { return &rules.Schema{Schema: s.fields().Schema()} })
	s.dataSourceSchema = sync.OnceValue(func() datasourceschema.Schema { return k.DataSourceSchema(context.Background()) })
	return s
}

func (s *servedKind) fields() *spec.Field { return s.built().Fields }

func (s *servedKind) typeName() string { return typePrefix + "_" + s.kind.TypeName }

func (s *servedKind) resource() api.Resource {
	resource := api.Resource{Group: cmp.Or(s.kind.Group, kind.AppsGroup), Kind: s.kind.Name, Plural: s.kind.Plural, ClusterScoped: s.kind.ClusterScoped}
	if s.kind.Object != nil {
		resource.Version = s.kind.Object.Version
	}
	return resource
}

func (s *servedKind) ref(namespace, name string) api.Ref {
	if s.kind.ClusterScoped {
		namespace = ""
	}
	return api.Ref{Resource: s.resource(), Namespace: namespace, Name: name}
}

func (s *servedKind) Schema(ctx context.Context) (*rules.Schema, error) {
	s.mutex.Lock()
	schema := s.schema
	s.mutex.Unlock()
	switch {
	case schema != nil:
		return schema, nil
	case s.cluster.client == nil || s.kind.Plural == "":
		return s.builtIn(), api.ErrNotConnected
	case s.kind.Object != nil:
		return s.objectSchema(ctx)
	}
	text, err := s.cluster.client.Schema(ctx, s.resource())
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if err == nil && s.schema == nil {
		var parsed *spec.Schema
		if parsed, err = spec.ParseSchema(text); err == nil {
			s.schema = &rules.Schema{Schema: parsed, FromCluster: true, Checker: sync.OnceValue(func() *spec.Checker { return spec.NewChecker(text) })}
		}
	}
	if err != nil {
		return s.builtIn(), fmt.Errorf("reading the cluster's schema of %s: %w", s.kind.Name, err)
	}
	return s.schema, nil
}
