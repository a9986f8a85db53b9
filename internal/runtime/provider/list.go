package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/list"
	"github.com/hashicorp/terraform-plugin-framework/list/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
)

var _ list.ListResource = (*listResource)(nil)

// listResource lets terraform query find the applications of a namespace.
type listResource struct{ served *servedKind }

func (l *listResource) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = l.served.typeName()
}

func (l *listResource) ListResourceConfigSchema(_ context.Context, _ list.ListResourceSchemaRequest, resp *list.ListResourceSchemaResponse) {
	resp.Schema = schema.Schema{
		MarkdownDescription: "Finds the " + l.served.kind.Name + " applications of a namespace.",
		Attributes: map[string]schema.Attribute{
			"namespace": schema.StringAttribute{Optional: true, MarkdownDescription: "Namespace to search. Defaults to the provider's `namespace`."},
		},
	}
}

func (l *listResource) List(ctx context.Context, req list.ListRequest, stream *list.ListResultsStream) {
	var diags diag.Diagnostics
	config := attributesOf(req.Config.Raw)
	ctx, r := l.served.cluster.begin(ctx, typedForm{l.served}, config, &diags)
	namespace, err := r.cluster.locate(config)
	var found []*api.Object
	if r.ref.Namespace = namespace; err == nil {
		found, err = r.cluster.client.List(ctx, r.ref.Resource, namespace, "")
	}
	if err != nil {
		r.instance.Fail("list", err)
		r.end()
		stream.Results = list.ListResultsStreamDiagnostics(diags)
		return
	}
	stream.Results = func(yield func(list.ListResult) bool) {
		for _, live := range found {
			if !yield(l.result(ctx, req, live)) {
				return
			}
		}
	}
}

func (l *listResource) result(ctx context.Context, req list.ListRequest, live *api.Object) (result list.ListResult) {
	result = req.NewListResult(ctx)
	ctx, r := l.served.cluster.begin(ctx, typedForm{l.served}, nil, &result.Diagnostics)
	defer r.end()
	r.ref = l.served.ref(live.Namespace, live.Name)
	result.DisplayName = r.ref.ID()
	r.setIdentity(ctx, result.Identity)
	if req.IncludeResource {
		result.Resource.Raw = r.imported(ctx, result.Resource.Raw.Type(), live)
	}
	return result
}
