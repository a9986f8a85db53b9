package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/list"
	"github.com/hashicorp/terraform-plugin-framework/list/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
)

var _ list.ListResource = (*appList)(nil)

// appList lets terraform query find the applications of a namespace.
type appList struct{ *app }

func (l *appList) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = l.typeName()
}

func (l *appList) ListResourceConfigSchema(_ context.Context, _ list.ListResourceSchemaRequest, resp *list.ListResourceSchemaResponse) {
	resp.Schema = schema.Schema{
		MarkdownDescription: "Finds the " + l.Name + " applications of a namespace.",
		Attributes: map[string]schema.Attribute{
			"namespace": schema.StringAttribute{Optional: true, MarkdownDescription: "Namespace to search. Defaults to the provider's `namespace`."},
		},
	}
}

func (l *appList) List(ctx context.Context, req list.ListRequest, stream *list.ListResultsStream) {
	namespace, err := l.locate(attributesOf(req.Config.Raw))
	var found []*kube.App
	if err == nil {
		found, err = l.client.List(ctx, l.resource(), namespace)
	}
	if err != nil {
		stream.Results = list.ListResultsStreamDiagnostics(diag.Diagnostics{
			diag.NewErrorDiagnostic("Cannot list "+l.Name+" applications", err.Error()),
		})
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

func (l *appList) result(ctx context.Context, req list.ListRequest, live *kube.App) (result list.ListResult) {
	result = req.NewListResult(ctx)
	ctx, c := l.begin(ctx, &result.Diagnostics)
	defer c.end()
	ref := l.ref(live.Namespace, live.Name)
	result.DisplayName = idOf(ref)
	setIdentity(ctx, result.Identity, ref)
	if req.IncludeResource {
		result.Resource.Raw = c.imported(ctx, result.Resource.Raw.Type(), live)
	}
	return result
}
