package provider

import (
	"context"
	"maps"

	"github.com/hashicorp/terraform-plugin-framework-jsontypes/jsontypes"
	"github.com/hashicorp/terraform-plugin-framework-timeouts/resource/timeouts"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/identityschema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

var (
	_ resource.ResourceWithIdentity       = (*managedResource)(nil)
	_ resource.ResourceWithImportState    = (*managedResource)(nil)
	_ resource.ResourceWithModifyPlan     = (*managedResource)(nil)
	_ resource.ResourceWithMoveState      = (*managedResource)(nil)
	_ resource.ResourceWithUpgradeState   = (*managedResource)(nil)
	_ resource.ResourceWithValidateConfig = (*managedResource)(nil)
)

// stateVersion is 1 because version 0 is the state of cozystack/cozystack.
const stateVersion = 1

// Descriptions that resources, data sources and ephemeral resources share.
const (
	aboutName           = "Name of the application."
	aboutNamespace      = "Namespace of its tenant, such as `tenant-root`. Defaults to the provider's `namespace`."
	aboutID             = "`namespace/name`."
	aboutUID            = "Identifier that the cluster gave the object."
	aboutReady          = "Whether the Helm release is ready."
	aboutWorkloadsReady = "Whether the platform reports the application's workloads ready. Null where it reports none."
	aboutChartVersion   = "Chart revision that the platform last tried to install."
)

// managedResource is the resource of every type.
type managedResource struct {
	cluster *cluster
	form    form
}

var adoptionDigestAttribute = schema.StringAttribute{Computed: true,
	MarkdownDescription: "Digest of what others had stored in a module when the plan to adopt it was made. Apply stops if that has changed."}

func jsonObjectAttribute(description string) schema.Attribute {
	return schema.StringAttribute{Optional: true, CustomType: jsontypes.NormalizedType{}, MarkdownDescription: description}
}

func (m *managedResource) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = m.form.typeName()
}

func (m *managedResource) Schema(ctx context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = m.form.resourceSchema(ctx)
	resp.Schema.Version = stateVersion
	all := map[string]schema.Attribute{
		"name":            schema.StringAttribute{Required: true, MarkdownDescription: aboutName + " Changing it replaces the application."},
		"namespace":       schema.StringAttribute{Optional: true, Computed: true, MarkdownDescription: aboutNamespace + " Changing it replaces the application."},
		"id":              schema.StringAttribute{Computed: true, MarkdownDescription: aboutID},
		"uid":             schema.StringAttribute{Computed: true, MarkdownDescription: aboutUID},
		"ready":           schema.BoolAttribute{Computed: true, MarkdownDescription: aboutReady},
		"workloads_ready": schema.BoolAttribute{Computed: true, MarkdownDescription: aboutWorkloadsReady},
		"chart_version":   schema.StringAttribute{Computed: true, MarkdownDescription: aboutChartVersion},
		"unmanaged_fields": schema.ListAttribute{
			Computed: true, ElementType: types.StringType,
			MarkdownDescription: "Paths that someone else stored and this configuration does not name. Updates keep them.",
		},
		"deletion_protection": schema.BoolAttribute{Optional: true, MarkdownDescription: "Refuse to destroy or replace it, also once its block is gone, " +
			"and to destroy its tenant. Apply `false` to lift that."},
		"metadata": schema.SingleNestedAttribute{
			Optional: true, MarkdownDescription: "Labels and annotations. Keys that are not named here are left alone.",
			Attributes: map[string]schema.Attribute{
				"labels":      schema.MapAttribute{Optional: true, ElementType: types.StringType, MarkdownDescription: "Labels to manage."},
				"annotations": schema.MapAttribute{Optional: true, ElementType: types.StringType, MarkdownDescription: "Annotations to manage."},
			},
		},
		"wait_for_ready":     schema.BoolAttribute{Optional: true, MarkdownDescription: "Wait after a write until the release is ready and its outputs are there. Defaults to `true`."},
		"wait_for_workloads": schema.BoolAttribute{Optional: true, MarkdownDescription: "Also wait until the platform reports the application's workloads ready. Defaults to `false`."},
		"wait_timeout":       schema.StringAttribute{Optional: true, MarkdownDescription: "Limit of each create, update and delete, such as `10m`. Defaults to `45m`."},
		"timeouts":           timeoutsAttribute(ctx),
	}
	maps.Copy(all, resp.Schema.Attributes)
	for _, name := range m.form.lacks() {
		delete(all, name)
	}
	resp.Schema.Attributes = all
}

func timeoutsAttribute(ctx context.Context) schema.Attribute {
	attribute := timeouts.Attributes(ctx, timeouts.Opts{
		Create: true, CreateDescription: "Limit of a create.",
		Update: true, UpdateDescription: "Limit of an update.",
		Delete: true, DeleteDescription: "Limit of a delete.",
	}).(schema.SingleNestedAttribute)
	attribute.MarkdownDescription = "Limits that take the place of `wait_timeout`, one by one."
	return attribute
}

func (m *managedResource) IdentitySchema(_ context.Context, _ resource.IdentitySchemaRequest, resp *resource.IdentitySchemaResponse) {
	all := map[string]identityschema.Attribute{
		"name":      identityschema.StringAttribute{RequiredForImport: true, Description: aboutObjectName},
		"namespace": identityschema.StringAttribute{OptionalForImport: true, Description: aboutNamespace},
	}
	for _, key := range m.form.keys() {
		all[key] = identityschema.StringAttribute{RequiredForImport: true, Description: "Its kind, as the API spells it."}
	}
	for _, name := range m.form.lacks() {
		delete(all, name)
	}
	resp.IdentitySchema = identityschema.Schema{Attributes: all}
}

func (r *request) setIdentity(ctx context.Context, identity *tfsdk.ResourceIdentity) {
	if identity == nil {
		return
	}
	values := attributes{}
	values.setText("name", r.ref.Name)
	values.setText("namespace", r.ref.Namespace)
	for _, key := range r.form.keys() {
		values.setText(key, r.ref.Kind)
	}
	identity.Raw = values.value(identity.Schema.Type().TerraformType(ctx))
}
