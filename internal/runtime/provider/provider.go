package provider

import (
	"context"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	"github.com/hashicorp/terraform-plugin-framework/list"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/codec"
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
	Kinds   []*codec.Kind
	// Retry bounds each request. Its zero value is the default.
	Retry kube.RetryPolicy
	// FailureGrace is how long a schema or template error may last before it
	// ends a wait. Zero is the default.
	FailureGrace time.Duration
}

type cozystack struct {
	platform *platform
	apps     []*app
}

// New returns the provider as the framework sees it. Serve it through [NewServer].
func New(options Options) provider.Provider {
	p := &cozystack{platform: &platform{options: options, kinds: map[string]*app{}}}
	for _, k := range options.Kinds {
		a := newApp(k, p.platform)
		p.apps = append(p.apps, a)
		p.platform.kinds[k.Name] = a
	}
	return p
}

func (p *cozystack) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = typePrefix
	resp.Version = p.platform.options.Version
}

func (p *cozystack) Resources(context.Context) []func() resource.Resource {
	var resources []func() resource.Resource
	for _, a := range p.apps {
		resources = append(resources, func() resource.Resource { return &appResource{a} })
	}
	return resources
}

func (p *cozystack) DataSources(context.Context) []func() datasource.DataSource {
	sources := []func() datasource.DataSource{
		func() datasource.DataSource { return &secretDataSource{p.platform} },
	}
	for _, a := range p.apps {
		sources = append(sources, func() datasource.DataSource { return &appDataSource{a} })
	}
	return sources
}

func (p *cozystack) EphemeralResources(context.Context) []func() ephemeral.EphemeralResource {
	resources := []func() ephemeral.EphemeralResource{
		func() ephemeral.EphemeralResource { return &secretEphemeral{p.platform} },
	}
	for _, a := range p.apps {
		if a.hasSecretOutputs() {
			resources = append(resources, func() ephemeral.EphemeralResource { return &appEphemeral{a} })
		}
	}
	return resources
}

func (p *cozystack) ListResources(context.Context) []func() list.ListResource {
	var lists []func() list.ListResource
	for _, a := range p.apps {
		lists = append(lists, func() list.ListResource { return &appList{a} })
	}
	return lists
}
