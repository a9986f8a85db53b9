package provider

import (
	"cmp"
	"context"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral/schema"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

var _ ephemeral.EphemeralResource = (*appEphemeral)(nil)

// ephemeralPatience is short because a plan opens ephemeral resources too.
const ephemeralPatience = 30 * time.Second

// appEphemeral gives an application's outputs without storing them.
type appEphemeral struct{ *app }

func (e *appEphemeral) Metadata(_ context.Context, _ ephemeral.MetadataRequest, resp *ephemeral.MetadataResponse) {
	resp.TypeName = e.typeName()
}

func (e *appEphemeral) Schema(_ context.Context, _ ephemeral.SchemaRequest, resp *ephemeral.SchemaResponse) {
	all := map[string]schema.Attribute{
		"name":      schema.StringAttribute{Required: true, MarkdownDescription: aboutName},
		"namespace": schema.StringAttribute{Optional: true, Computed: true, MarkdownDescription: aboutNamespace},
		"uid": schema.StringAttribute{Optional: true, Computed: true, MarkdownDescription: aboutUID +
			" Set it from the resource's `uid` to put off the read until that resource exists."},
		"wait_timeout": schema.StringAttribute{Optional: true, MarkdownDescription: "How long to wait for credentials that are not there yet. Defaults to `30s`."},
	}
	for _, o := range e.Outputs {
		all[o.Name] = ephemeralAttribute(e.readSchema().Attributes[o.Name].GetType(), o.Description, o.Sensitive)
	}
	resp.Schema = schema.Schema{
		MarkdownDescription: "Reads the credentials and other outputs of a " + e.Name + " application, and keeps them out of plans and state.",
		Attributes:          all,
	}
}

func ephemeralAttribute(of attr.Type, description string, sensitive bool) schema.Attribute {
	switch of := of.(type) {
	case types.MapType:
		return schema.MapAttribute{ElementType: of.ElemType, Computed: true, Sensitive: sensitive, MarkdownDescription: description}
	case types.ListType:
		return schema.ListAttribute{ElementType: of.ElemType, Computed: true, Sensitive: sensitive, MarkdownDescription: description}
	case types.ObjectType:
		return schema.ObjectAttribute{AttributeTypes: of.AttrTypes, Computed: true, Sensitive: sensitive, MarkdownDescription: description}
	}
	switch {
	case of.Equal(types.BoolType):
		return schema.BoolAttribute{Computed: true, Sensitive: sensitive, MarkdownDescription: description}
	case of.Equal(types.StringType):
		return schema.StringAttribute{Computed: true, Sensitive: sensitive, MarkdownDescription: description}
	}
	return schema.NumberAttribute{Computed: true, Sensitive: sensitive, MarkdownDescription: description}
}

func (e *appEphemeral) Open(ctx context.Context, req ephemeral.OpenRequest, resp *ephemeral.OpenResponse) {
	ctx, c := e.begin(ctx, &resp.Diagnostics)
	defer c.end()
	values := attributesOf(req.Config.Raw)
	if c.validateWaiting(values); c.diags.HasError() {
		return
	}
	live, ok := c.lookUp(ctx, values)
	if !ok {
		return
	}
	if uid := values.text("uid"); uid != "" && uid != live.UID {
		c.diags.AddAttributeError(path.Root("uid"), "Another object has this name",
			title(c.ref(live.Namespace, live.Name))+" has uid "+live.UID+", so it was recreated. Make a new plan.")
		return
	}
	values.setText("uid", live.UID)
	values.setText("namespace", live.Namespace)

	// Credentials are what the block is for, so their absence is an error.
	r := &reading{call: c, live: live}
	r.await(ctx, values, cmp.Or(configuredLimit(values, ""), ephemeralPatience), func(o output) bool { return o.Sensitive })
	r.reportMissing(false)
	r.await(ctx, values, 0, func(o output) bool { return !o.Sensitive })
	r.reportMissing(true)
	resp.Result.Raw = values.value(req.Config.Raw.Type())
}
