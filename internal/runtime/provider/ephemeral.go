package provider

import (
	"cmp"
	"context"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/outputs"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/rules"
)

var _ ephemeral.EphemeralResource = (*ephemeralOutputs)(nil)

// ephemeralPatience is short because a plan opens ephemeral resources too.
const ephemeralPatience = 30 * time.Second

// ephemeralOutputs gives an application's outputs without storing them.
type ephemeralOutputs struct{ served *servedKind }

func (e *ephemeralOutputs) Metadata(_ context.Context, _ ephemeral.MetadataRequest, resp *ephemeral.MetadataResponse) {
	resp.TypeName = e.served.typeName()
}

func (e *ephemeralOutputs) Schema(_ context.Context, _ ephemeral.SchemaRequest, resp *ephemeral.SchemaResponse) {
	all := map[string]schema.Attribute{
		"name":      schema.StringAttribute{Required: true, MarkdownDescription: aboutName},
		"namespace": schema.StringAttribute{Optional: true, Computed: true, MarkdownDescription: aboutNamespace},
		"uid": schema.StringAttribute{Optional: true, Computed: true, MarkdownDescription: aboutUID +
			" Set it from the resource's `uid` to put off the read until that resource exists."},
		"wait_timeout": schema.StringAttribute{Optional: true, MarkdownDescription: "How long to wait for credentials that are not there yet. Defaults to `30s`."},
	}
	for _, o := range e.served.kind.Outputs {
		all[o.Name] = ephemeralAttribute(e.served.dataSourceSchema().Attributes[o.Name].GetType(), o.Description, o.Sensitive)
	}
	resp.Schema = schema.Schema{
		MarkdownDescription: "Reads the credentials and other outputs of a " + e.served.kind.Name + " application, and keeps them out of plans and state.",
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

func (e *ephemeralOutputs) Open(ctx context.Context, req ephemeral.OpenRequest, resp *ephemeral.OpenResponse) {
	values := attributesOf(req.Config.Raw)
	ctx, r := e.served.cluster.begin(ctx, typedForm{e.served}, values, &resp.Diagnostics)
	defer r.end()
	validateWaiting(r, values)
	live := r.lookUp(ctx, values)
	if live == nil {
		return
	}
	if uid := values.text("uid"); uid != "" && uid != live.UID {
		r.invalid("Another object has this name", r.ref.String()+" has uid "+live.UID+", so it was recreated. Make a new plan.", "uid")
		return
	}
	values.setText("uid", live.UID)
	values.setText("namespace", live.Namespace)

	patience := cmp.Or(configuredLimit(values, ""), ephemeralPatience)
	reader := r.outputReader(ctx, values, live)
	for _, missing := range reader.Await(ctx, outputsWhere(r.form, func(o outputs.Output) bool { return o.Sensitive }), patience) {
		// Credentials are what the block is for, so their absence is an error, unless only an entry is missing.
		if missing.Label == missing.Output.Name {
			r.reportMissing(rules.Error, missing)
		} else {
			r.reportMissing(rules.Warning, missing)
		}
	}
	r.reportMissing(rules.Warning, reader.Await(ctx, outputsWhere(r.form, func(o outputs.Output) bool { return !o.Sensitive }), 0)...)
	resp.Result.Raw = values.value(req.Config.Raw.Type())
}
