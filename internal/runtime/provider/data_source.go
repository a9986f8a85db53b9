package provider

import (
	"context"
	"maps"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/rules"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

var _ datasource.DataSource = (*dataSource)(nil)

// dataSource reports every effective value of one object.
type dataSource struct {
	cluster *cluster
	form    form
}

func (d *dataSource) Metadata(_ context.Context, _ datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = d.form.typeName()
}

func (d *dataSource) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = d.form.dataSourceSchema()
	all := map[string]schema.Attribute{
		"name":            schema.StringAttribute{Required: true, MarkdownDescription: aboutName},
		"namespace":       schema.StringAttribute{Optional: true, Computed: true, MarkdownDescription: aboutNamespace},
		"id":              schema.StringAttribute{Computed: true, MarkdownDescription: aboutID},
		"uid":             schema.StringAttribute{Computed: true, MarkdownDescription: aboutUID},
		"ready":           schema.BoolAttribute{Computed: true, MarkdownDescription: aboutReady},
		"workloads_ready": schema.BoolAttribute{Computed: true, MarkdownDescription: aboutWorkloadsReady},
		"chart_version":   schema.StringAttribute{Computed: true, MarkdownDescription: aboutChartVersion},
		"metadata": schema.SingleNestedAttribute{
			Computed: true, MarkdownDescription: "The object's labels and annotations.",
			Attributes: map[string]schema.Attribute{
				"labels":      schema.MapAttribute{Computed: true, ElementType: types.StringType, MarkdownDescription: "All labels."},
				"annotations": schema.MapAttribute{Computed: true, ElementType: types.StringType, MarkdownDescription: "All annotations, but those that hold a copy of the manifest or a secret."},
			},
		},
	}
	maps.Copy(all, resp.Schema.Attributes)
	for _, name := range d.form.lacks() {
		delete(all, name)
	}
	resp.Schema.Attributes = all
}

func (d *dataSource) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	values, of := attributesOf(req.Config.Raw), req.Config.Raw.Type()
	ctx, r := d.cluster.begin(ctx, d.form, values, &resp.Diagnostics)
	defer r.end()
	if live := r.lookUp(ctx, values); live != nil {
		d.fill(ctx, r, values, of, live)
		resp.State.Raw = values.value(of)
	}
}

func (d *dataSource) fill(ctx context.Context, r *request, values attributes, of tftypes.Type, live *api.Object) {
	r.instance.Record.WriteOnly = live.WriteOnly
	effective := spec.Without(live.Spec, live.WriteOnly)
	if _, asJSON := d.form.(applicationForm); asJSON || !d.cluster.outputSettings.StoreSecrets {
		effective = r.served.fields().WithoutSecrets(effective)
		if asJSON {
			values.setText("spec", "{}")
		}
	}
	d.form.flatten(r, values, of, effective)
	r.setStatus(values, live)
	setAllMetadata(values, live, newRedactor(r))
	r.reportMissing(rules.Warning, r.refreshOutputs(ctx, values, live, kube.Fresh)...)
}
