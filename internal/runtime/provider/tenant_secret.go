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
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/expr"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/outputs"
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
		storeNoData(r, values, "They were set with data_wo, which keeps them out of every state")
	case !d.cluster.outputSettings.StoreSecrets:
		storeNoData(r, values, "store_secret_outputs is off")
	default:
		leaveOutWriteOnly(ctx, r, values, secret)
	}
	if !r.failed() {
		resp.State.Raw = values.value(req.Config.Raw.Type())
	}
}

const useEphemeralSecret = "Use the ephemeral resource " + secretTypeName + "."

func storeNoData(r *request, values attributes, reason string) {
	values.setNull("data")
	r.add(rules.Finding{Rule: "unstored", Title: "The values of " + rules.ObjectName + " are not stored", Text: reason + ", so data is null.", Advice: useEphemeralSecret})
}

// leaveOutWriteOnly removes from a chart's Secret the values that repeat what its application was sent write-only.
func leaveOutWriteOnly(ctx context.Context, r *request, values attributes, secret *kube.Secret) {
	kindName, name := secret.Labels[api.ApplicationKindLabel], secret.Labels[api.ApplicationNameLabel]
	if kindName == "" || name == "" {
		return
	}
	texts, err := writeOnlyTexts(ctx, r, kindName, name)
	switch {
	case errors.Is(err, api.ErrForbidden):
		storeNoData(r, values, "You may not read "+kindName+" "+name+", which says which of them are write-only")
		return
	case errors.Is(err, api.ErrNotFound), errors.Is(err, api.ErrNotServed):
		return
	case err != nil:
		r.instance.Fail("read the application of", err)
		return
	}
	var keys []string
	redactor := spec.NewRedactor(texts)
	for _, key := range slices.Sorted(maps.Keys(secret.Data)) {
		if redactor.Finds(secret.Data[key]) {
			delete(secret.Data, key)
			keys = append(keys, key)
		}
	}
	if len(keys) > 0 {
		values.setTextMap("data", secret.Data)
		r.add(rules.Finding{Rule: "unstored", Title: "Some values of " + rules.ObjectName + " are not stored", Advice: useEphemeralSecret,
			Text: "They repeat what " + kindName + " " + name + " was sent write-only, so data leaves out " + strings.Join(keys, ", ") + "."})
	}
}

// writeOnlyTexts returns what an application was sent write-only, and what its outputs leave out for repeating that.
// The outputs know an encoding of the chart's own, and a password that the chart keeps although the spec has lost it.
func writeOnlyTexts(ctx context.Context, r *request, kindName, name string) ([]string, error) {
	served, err := r.cluster.applicationKind(ctx, kindName)
	if err != nil {
		return nil, err
	}
	ref := served.ref(r.ref.Namespace, name)
	live, err := r.cluster.client.Get(ctx, ref)
	if err != nil || len(live.WriteOnly) == 0 {
		return nil, err
	}
	in := served.Input(ctx, ref, true)
	in.Spec, in.Status = live.Spec, live.Status
	echoing := slices.DeleteFunc(slices.Clone(served.outputs()), func(o outputs.Output) bool { return len(o.Echoes) == 0 })
	whole, storable := outputValues{}, outputValues{}
	reader := outputs.Reader{Input: func(kube.Freshness, *outputs.Reads) expr.Input { return in }, Into: whole}
	for _, missing := range reader.Read(echoing, kube.Fresh) {
		if errors.Is(missing.Err, api.ErrReadFailed) {
			return nil, missing.Err
		}
	}
	reader.Secrets, reader.Into = spec.Secrets{Fields: served.fields(), WriteOnly: live.WriteOnly}, storable
	reader.Read(echoing, kube.Fresh) // The input repeats its reads.
	var leftOut []spec.Path
	for _, loss := range new(spec.Field{Type: spec.TypeObject}).Losses(whole, storable) {
		leftOut = append(leftOut, loss.Path)
	}
	return append(spec.TextsAt(live.Spec, live.WriteOnly), spec.TextsAt(whole, leftOut)...), nil
}

// outputValues holds outputs that go into no attribute.
type outputValues spec.Object

func (outputValues) IsMap(string) bool { return true }

func (v outputValues) Set(name string, value spec.Value, _ []string) error {
	v[name] = value
	return nil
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
