package provider

import (
	"context"
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	datasourceschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	ephemeralschema "github.com/hashicorp/terraform-plugin-framework/ephemeral/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
)

var (
	_ datasource.DataSource       = (*secretDataSource)(nil)
	_ ephemeral.EphemeralResource = (*secretEphemeral)(nil)
)

const (
	secretTypeName  = typePrefix + "_tenant_secret"
	aboutSecret     = "Reads a Secret that the platform shows to its tenant."
	aboutSecretName = "Name of the Secret."
	aboutSecretType = "Type of the Secret, such as `Opaque`."
	aboutSecretData = "Its values, decoded. A value that is not UTF-8 text is left out, with a warning."
)

type secretDataSource struct{ cluster *cluster }

func (d *secretDataSource) Metadata(_ context.Context, _ datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = secretTypeName
}

func (d *secretDataSource) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = datasourceschema.Schema{
		MarkdownDescription: aboutSecret + " Its values go into state; the ephemeral resource of the same name keeps them out.",
		Attributes: map[string]datasourceschema.Attribute{
			"name":      datasourceschema.StringAttribute{Required: true, MarkdownDescription: aboutSecretName},
			"namespace": datasourceschema.StringAttribute{Optional: true, Computed: true, MarkdownDescription: aboutNamespace},
			"id":        datasourceschema.StringAttribute{Computed: true, MarkdownDescription: aboutID},
			"uid":       datasourceschema.StringAttribute{Computed: true, MarkdownDescription: aboutUID},
			"type":      datasourceschema.StringAttribute{Computed: true, MarkdownDescription: aboutSecretType},
			"data":      datasourceschema.MapAttribute{Computed: true, Sensitive: true, ElementType: types.StringType, MarkdownDescription: aboutSecretData},
		},
	}
}

func (d *secretDataSource) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	values := d.cluster.readSecret(ctx, req.Config.Raw, &resp.Diagnostics)
	if !d.cluster.storeSecrets && !resp.Diagnostics.HasError() {
		values.setNull("data")
		resp.Diagnostics.AddWarning("The values of Secret "+values.text("id")+" are not stored",
			"store_secret_outputs is off, so data is null. Use the ephemeral resource "+secretTypeName+".")
	}
	resp.State.Raw = values.value(req.Config.Raw.Type())
}

type secretEphemeral struct{ cluster *cluster }

func (e *secretEphemeral) Metadata(_ context.Context, _ ephemeral.MetadataRequest, resp *ephemeral.MetadataResponse) {
	resp.TypeName = secretTypeName
}

func (e *secretEphemeral) Schema(_ context.Context, _ ephemeral.SchemaRequest, resp *ephemeral.SchemaResponse) {
	resp.Schema = ephemeralschema.Schema{
		MarkdownDescription: aboutSecret + " Its values stay out of plans and state.",
		Attributes: map[string]ephemeralschema.Attribute{
			"name":      ephemeralschema.StringAttribute{Required: true, MarkdownDescription: aboutSecretName},
			"namespace": ephemeralschema.StringAttribute{Optional: true, Computed: true, MarkdownDescription: aboutNamespace},
			"id":        ephemeralschema.StringAttribute{Computed: true, MarkdownDescription: aboutID},
			"type":      ephemeralschema.StringAttribute{Computed: true, MarkdownDescription: aboutSecretType},
			"data":      ephemeralschema.MapAttribute{Computed: true, Sensitive: true, ElementType: types.StringType, MarkdownDescription: aboutSecretData},
		},
	}
}

func (e *secretEphemeral) Open(ctx context.Context, req ephemeral.OpenRequest, resp *ephemeral.OpenResponse) {
	resp.Result.Raw = e.cluster.readSecret(ctx, req.Config.Raw, &resp.Diagnostics).value(req.Config.Raw.Type())
}

func (c *cluster) readSecret(ctx context.Context, config tftypes.Value, diags *diag.Diagnostics) attributes {
	ctx, warnings := kube.WithWarnings(ctx)
	defer func() {
		for _, warning := range warnings.All() {
			diags.AddWarning("Warning from the Cozystack API", warning)
		}
	}()
	values := attributesOf(config)
	namespace, err := c.locate(values)
	id := namespace + "/" + values.text("name")
	var secret *kube.Secret
	if err == nil {
		secret, err = c.client.Secret(ctx, namespace, values.text("name"), kube.Fresh)
	}
	if err != nil {
		diags.AddError("Cannot read Secret "+id, err.Error())
		return values
	}
	for _, key := range slices.Sorted(maps.Keys(secret.Data)) {
		if !utf8.ValidString(secret.Data[key]) {
			delete(secret.Data, key)
			diags.AddWarning("Secret "+id+" holds binary data", "Terraform strings are text, so data leaves out "+key+".")
		}
	}
	values.setText("id", id)
	values.setText("namespace", namespace)
	values.setText("uid", secret.UID)
	values.setText("type", secret.Type)
	values.setTextMap("data", secret.Data)
	return values
}
