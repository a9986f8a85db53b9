package provider

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	datasourceschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	ephemeralschema "github.com/hashicorp/terraform-plugin-framework/ephemeral/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/rules"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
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
		MarkdownDescription: aboutSecret + " Its values go into state, unless they were set with `data_wo` or repeat an application's write-only secret; the ephemeral resource of the same name keeps them out.",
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
	values := attributesOf(req.Config.Raw)
	ctx, r := d.cluster.begin(ctx, applicationForm{d.cluster}, values, &resp.Diagnostics)
	defer r.end()
	switch secret := readSecret(ctx, r, values); {
	case secret == nil:
	case len(secret.WriteOnly) > 0:
		values.setNull("data")
		r.add(rules.Finding{Rule: "unstored", Title: "The values of " + rules.ObjectName + " are not stored",
			Text: "They were set with data_wo, which keeps them out of every state, so data is null.", Advice: "Use the ephemeral resource " + secretTypeName + "."})
	case !d.cluster.outputSettings.StoreSecrets:
		values.setNull("data")
		r.add(rules.Finding{Rule: "unstored", Title: "The values of " + rules.ObjectName + " are not stored",
			Text: "store_secret_outputs is off, so data is null.", Advice: "Use the ephemeral resource " + secretTypeName + "."})
	default:
		leaveOutWriteOnly(ctx, r, secret)
		values.setTextMap("data", secret.Data)
	}
	if !r.failed() {
		resp.State.Raw = values.value(req.Config.Raw.Type())
	}
}

// leaveOutWriteOnly removes from a chart's Secret the values that repeat what its application was sent write-only.
func leaveOutWriteOnly(ctx context.Context, r *request, secret *kube.Secret) {
	kindName, name := secret.Labels[api.ApplicationKindLabel], secret.Labels[api.ApplicationNameLabel]
	if kindName == "" || name == "" {
		return
	}
	var owner *api.Object
	served, err := r.cluster.applicationKind(ctx, kindName)
	if err == nil {
		owner, err = r.cluster.client.Get(ctx, served.ref(r.ref.Namespace, name))
	}
	if err != nil {
		if !errors.Is(err, api.ErrNotFound) && !api.OutOfReach(err) {
			r.instance.Fail("read the application of", err)
		}
		return
	}
	var sent, keys []string
	for _, at := range owner.WriteOnly {
		if text := spec.Member[string](owner.Spec, at...); text != "" {
			sent = append(sent, text)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(secret.Data)) {
		value := secret.Data[key]
		if slices.ContainsFunc(sent, func(text string) bool {
			return value == text || len(text) >= shortSecret && strings.Contains(value, text)
		}) {
			delete(secret.Data, key)
			keys = append(keys, key)
		}
	}
	if len(keys) > 0 {
		r.add(rules.Finding{Rule: "unstored", Title: "Some values of " + rules.ObjectName + " are not stored",
			Text:   "They repeat what " + kindName + " " + name + " was sent write-only, so data leaves out " + strings.Join(keys, ", ") + ".",
			Advice: "Use the ephemeral resource " + secretTypeName + "."})
	}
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
	values := attributesOf(req.Config.Raw)
	ctx, r := e.cluster.begin(ctx, applicationForm{e.cluster}, values, &resp.Diagnostics)
	defer r.end()
	readSecret(ctx, r, values)
	resp.Result.Raw = values.value(req.Config.Raw.Type())
}

// readSecret sets the attributes of a request that began with no kind. It returns nil after a failure.
func readSecret(ctx context.Context, r *request, values attributes) *kube.Secret {
	err := r.locate(values)
	r.ref.Kind = "Secret"
	var secret *kube.Secret
	if err == nil {
		secret, err = r.cluster.client.Secret(ctx, r.ref.Namespace, r.ref.Name, kube.Fresh)
	}
	if err != nil {
		r.instance.Fail("read", err)
		return nil
	}
	for _, key := range slices.Sorted(maps.Keys(secret.Data)) {
		if !utf8.ValidString(secret.Data[key]) {
			delete(secret.Data, key)
			r.add(rules.Finding{Rule: "binary", Title: rules.ObjectName + " holds binary data",
				Text: "Terraform strings are text, so data leaves out " + key + "."})
		}
	}
	values.setText("id", r.ref.ID())
	values.setText("namespace", r.ref.Namespace)
	values.setText("uid", secret.UID)
	values.setText("type", secret.Type)
	values.setTextMap("data", secret.Data)
	return secret
}
