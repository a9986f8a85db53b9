package provider

import (
	"context"
	"maps"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
)

var _ datasource.DataSource = (*appDataSource)(nil)

// appDataSource reports every effective value of an application.
type appDataSource struct{ *app }

func (d *appDataSource) Metadata(_ context.Context, _ datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = d.typeName()
}

func (d *appDataSource) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = d.readSchema()
	all := map[string]schema.Attribute{
		"name":          schema.StringAttribute{Required: true, MarkdownDescription: aboutName},
		"namespace":     schema.StringAttribute{Optional: true, Computed: true, MarkdownDescription: aboutNamespace},
		"id":            schema.StringAttribute{Computed: true, MarkdownDescription: aboutID},
		"uid":           schema.StringAttribute{Computed: true, MarkdownDescription: aboutUID},
		"ready":         schema.BoolAttribute{Computed: true, MarkdownDescription: aboutReady},
		"chart_version": schema.StringAttribute{Computed: true, MarkdownDescription: aboutChartVersion},
		"metadata": schema.SingleNestedAttribute{
			Computed: true, MarkdownDescription: "The object's labels and annotations.",
			Attributes: map[string]schema.Attribute{
				"labels":      schema.MapAttribute{Computed: true, ElementType: types.StringType, MarkdownDescription: "All labels."},
				"annotations": schema.MapAttribute{Computed: true, ElementType: types.StringType, MarkdownDescription: "All annotations."},
			},
		},
	}
	maps.Copy(all, resp.Schema.Attributes)
	resp.Schema.Attributes = all
}

func (d *appDataSource) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	ctx, c := d.begin(ctx, &resp.Diagnostics)
	defer c.end()
	values, of := attributesOf(req.Config.Raw), req.Config.Raw.Type()
	live, ok := c.lookUp(ctx, values)
	if !ok {
		return
	}
	effective := live.Spec
	if !c.storeSecrets {
		effective = c.fields().WithoutSecrets(effective)
	}
	c.setSpec(values, of, effective)
	setStatus(values, c.ref(live.Namespace, live.Name), live)
	metadata := nullAttributes(values["metadata"].Type())
	metadata.setTextMap("labels", live.Labels)
	metadata.setTextMap("annotations", live.Annotations)
	values["metadata"] = metadata.value(values["metadata"].Type())
	c.refreshOutputs(ctx, values, live, nil)
	resp.State.Raw = values.value(of)
}

// lookUp reads the object that a data source or an ephemeral resource names.
func (c *call) lookUp(ctx context.Context, config attributes) (*kube.App, bool) {
	namespace, err := c.locate(config)
	ref := c.ref(namespace, config.text("name"))
	var live *kube.App
	if err == nil {
		live, err = c.client.Refresh(ctx, ref, "")
	}
	if err != nil {
		c.fail("read", ref, err)
		return nil, false
	}
	c.guard(live.Spec)
	return live, true
}
