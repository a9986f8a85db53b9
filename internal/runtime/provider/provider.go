package provider

import (
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	"github.com/hashicorp/terraform-plugin-framework/list"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/codec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
)

var (
	_ provider.ProviderWithEphemeralResources = (*cozystack)(nil)
	_ provider.ProviderWithListResources      = (*cozystack)(nil)
)

const typePrefix = "cozystack"

// Options say what a provider serves.
type Options struct {
	Version string
	// Kinds are the applications, and Objects the ordinary kinds.
	Kinds, Objects []*codec.Kind
	// Retry bounds each request. Its zero value is the default.
	Retry kube.RetryPolicy
	// Transport stands in for the network in tests.
	Transport http.RoundTripper
	// FailureGrace is how long a schema or template error may last before it
	// ends a wait. Zero is the default.
	FailureGrace time.Duration
	// QuietPeriod is how long a result must stand before a caller who may not
	// read the HelmRelease takes it for the last. Zero is the default.
	QuietPeriod time.Duration
}

type cozystack struct{ cluster *cluster }

// New returns the provider as the framework sees it. Serve it through [NewServer].
func New(options Options) provider.Provider { return &cozystack{newCluster(options)} }

// forms are those of the types that have a resource and a data source.
func (p *cozystack) forms() []form {
	forms := []form{applicationForm{p.cluster}}
	for _, served := range p.cluster.kinds {
		forms = append(forms, typedForm{served})
	}
	for _, f := range p.cluster.objectForms {
		if !f.described.ReadOnly {
			forms = append(forms, f)
		}
	}
	return forms
}

func (p *cozystack) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = typePrefix
	resp.Version = p.cluster.options.Version
}

func (p *cozystack) Resources(context.Context) []func() resource.Resource {
	var resources []func() resource.Resource
	for _, f := range p.forms() {
		resources = append(resources, func() resource.Resource { return newResource(p.cluster, f) })
	}
	return resources
}

func (p *cozystack) DataSources(context.Context) []func() datasource.DataSource {
	sources := []func() datasource.DataSource{
		func() datasource.DataSource { return &secretDataSource{p.cluster} },
		func() datasource.DataSource { return &applicationsDataSource{p.cluster} },
		func() datasource.DataSource { return &quotaDataSource{p.cluster} },
	}
	for _, f := range p.forms() {
		if f.typeName() != secretTypeName {
			sources = append(sources, func() datasource.DataSource { return &dataSource{p.cluster, f} })
		}
	}
	for _, f := range p.cluster.objectForms {
		single := &dataSource{p.cluster, f}
		if f.described.ReadOnly {
			sources = append(sources, func() datasource.DataSource { return single })
		}
		if listing := f.described.Listing; listing != nil {
			sources = append(sources, func() datasource.DataSource { return &listingDataSource{single, listing} })
		}
	}
	return sources
}

func (p *cozystack) EphemeralResources(context.Context) []func() ephemeral.EphemeralResource {
	resources := []func() ephemeral.EphemeralResource{
		func() ephemeral.EphemeralResource { return &secretEphemeral{p.cluster} },
	}
	for _, served := range p.cluster.kinds {
		if slices.ContainsFunc(served.kind.Outputs, func(o kind.Output) bool { return o.Sensitive }) {
			resources = append(resources, func() ephemeral.EphemeralResource { return &ephemeralOutputs{served} })
		}
	}
	return resources
}

func (p *cozystack) ListResources(context.Context) []func() list.ListResource {
	var lists []func() list.ListResource
	for _, served := range p.cluster.kinds {
		lists = append(lists, func() list.ListResource { return &listResource{served} })
	}
	return lists
}
