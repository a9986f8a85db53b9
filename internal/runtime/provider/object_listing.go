package provider

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/expr"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/objects"
)

var _ datasource.DataSource = (*listingDataSource)(nil)

// listingDataSource gives the objects of one kind in a namespace, each as its own data source would.
type listingDataSource struct {
	single  *dataSource
	listing *kind.Listing
}

func (d *listingDataSource) Metadata(_ context.Context, _ datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = typePrefix + "_" + d.listing.TypeName
}

func (d *listingDataSource) Schema(ctx context.Context, req datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	d.single.Schema(ctx, req, resp)
	item := resp.Schema.Attributes
	item["name"] = schema.StringAttribute{Computed: true, MarkdownDescription: aboutObjectName}
	item["namespace"] = schema.StringAttribute{Computed: true, MarkdownDescription: "Its namespace."}
	resp.Schema = schema.Schema{MarkdownDescription: d.listing.Description, Attributes: map[string]schema.Attribute{
		"namespace": schema.StringAttribute{Optional: true, Computed: true, MarkdownDescription: aboutNamespace},
		d.listing.TypeName: schema.ListNestedAttribute{Computed: true, NestedObject: schema.NestedAttributeObject{Attributes: item},
			MarkdownDescription: "Those that pass every filter, newest first."},
	}}
	for _, filter := range d.listing.Filters {
		resp.Schema.Attributes[filter.Name] = schema.StringAttribute{Optional: true, MarkdownDescription: filter.Description}
	}
}

func (d *listingDataSource) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	c, values := d.single.cluster, attributesOf(req.Config.Raw)
	ctx, r := c.begin(ctx, d.single.form, values, &resp.Diagnostics)
	defer r.end()
	namespace, err := c.locate(values)
	var found []*api.Object
	if err == nil {
		found, err = c.client.List(ctx, r.served.resource(), namespace, "")
	}
	if err != nil {
		r.instance.Fail("list", err)
		return
	}
	listType := values[d.listing.TypeName].Type().(tftypes.List)
	items := []tftypes.Value{}
	for _, live := range d.selected(found, values) {
		item := nullAttributes(listType.ElementType)
		r.ref = r.served.ref(namespace, live.Name)
		r.instance.Objects = []*api.Object{live} // One object's secrets must not be redacted from the next.
		d.single.fill(ctx, r, item, listType.ElementType, r.view(live))
		items = append(items, item.value(listType.ElementType))
	}
	values.setText("namespace", namespace)
	values[d.listing.TypeName] = tftypes.NewValue(listType, items)
	resp.State.Raw = values.value(req.Config.Raw.Type())
}

// selected returns the objects that pass the configured filters, newest first.
func (d *listingDataSource) selected(found []*api.Object, config attributes) []*api.Object {
	times := map[*api.Object]time.Time{}
	found = slices.DeleteFunc(found, func(live *api.Object) bool {
		in := objects.Input(live)
		text := func(source string) string {
			value, _ := expr.NewOutput(kind.Output{Value: source}).Eval(in) // An object without the value has none.
			text, _ := value.(string)
			return text
		}
		times[live], _ = time.Parse(time.RFC3339, text(d.listing.Newest))
		return slices.ContainsFunc(d.listing.Filters, func(filter kind.Filter) bool {
			return !config[filter.Name].IsNull() && text(filter.Value) != config.text(filter.Name)
		})
	})
	slices.SortFunc(found, func(a, b *api.Object) int { return cmp.Or(times[b].Compare(times[a]), cmp.Compare(b.Name, a.Name)) })
	return found
}
