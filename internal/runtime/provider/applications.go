package provider

import (
	"context"
	"fmt"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

var _ datasource.DataSource = (*applicationsDataSource)(nil)

// applicationsDataSource lists the applications of a namespace.
type applicationsDataSource struct{ cluster *cluster }

func (d *applicationsDataSource) Metadata(_ context.Context, _ datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = applicationTypeName + "s"
}

func (d *applicationsDataSource) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = schema.Schema{
		MarkdownDescription: "Lists the applications of a namespace, of every kind that the cluster serves, whoever made them.",
		Attributes: map[string]schema.Attribute{
			"namespace": schema.StringAttribute{Optional: true, Computed: true, MarkdownDescription: aboutNamespace},
			"kind":      schema.StringAttribute{Optional: true, MarkdownDescription: "List only this kind, as the API spells it."},
			"labels":    schema.MapAttribute{Optional: true, ElementType: types.StringType, MarkdownDescription: "List only those that have all of these labels."},
			"items": schema.ListAttribute{
				Computed: true, MarkdownDescription: "The applications, by kind and name. Each has `kind`, `name`, `ready`, `labels`, " +
					"`deletion_protection`, and the `id` by which `cozystack_application` imports it.",
				ElementType: types.ObjectType{AttrTypes: map[string]attr.Type{
					"id": types.StringType, "kind": types.StringType, "name": types.StringType, "ready": types.BoolType,
					"labels": types.MapType{ElemType: types.StringType}, "deletion_protection": types.BoolType,
				}},
			},
		},
	}
}

func (d *applicationsDataSource) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	values := attributesOf(req.Config.Raw)
	ctx, r := d.cluster.begin(ctx, applicationForm{d.cluster}, values, &resp.Diagnostics)
	defer r.end()
	if r.failed() {
		return
	}
	namespace, err := d.cluster.locate(values)
	var found []*api.Object
	var hidden []string
	if err == nil {
		found, hidden, err = d.cluster.apps.List(ctx, namespace, strings.Fields(values.text("kind")))
	}
	if err == nil && len(hidden) > 0 {
		// A list that lacks some kinds would take their instances out of a for_each.
		err = fmt.Errorf("%w: %s", api.ErrForbidden, strings.Join(hidden, ", "))
	}
	if err == nil {
		err = values.setJSON("items", items(found, values.textMap("labels")))
	}
	if err != nil {
		r.ref.Namespace = ""
		r.instance.Fail("list "+namespace, err)
		return
	}
	values.setText("namespace", namespace)
	resp.State.Raw = values.value(req.Config.Raw.Type())
}

func items(found []*api.Object, withLabels map[string]string) spec.List {
	wanted, list := labels.SelectorFromValidatedSet(withLabels), spec.List{}
	for _, live := range found {
		if wanted.Matches(labels.Set(live.Labels)) {
			ref := api.Ref{Resource: api.Resource{Kind: live.Kind}, Namespace: live.Namespace, Name: live.Name}
			list = append(list, spec.Object{
				"id": applicationForm{}.id(ref), "kind": live.Kind, "name": live.Name, "ready": isReady(live),
				"labels": labels.Merge(nil, live.Labels), "deletion_protection": live.Protected,
			})
		}
	}
	return list
}
