package provider

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/lifecycle"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/rules"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// privateKey holds the record in Terraform's private state.
const privateKey = "cozystack"

// request is one call from Terraform about one object.
type request struct {
	cluster *cluster
	form    form
	served  *servedKind
	// ref has no name or namespace where that is unknown.
	ref      api.Ref
	instance *lifecycle.Instance
	// configured are the specs that came from attributes.
	configured []*rules.Owned
	// priorJSON is the JSON of the prior state without its write-only values, in a form that merges the two.
	priorJSON spec.Object
	// priorVersion is the prior state's spec_wo_version.
	priorVersion tftypes.Value

	// validates is set for a request to validate a configuration.
	validates bool

	diags    *diag.Diagnostics
	warnings *kube.Warnings
}

// begin starts a request about the object that some attributes name. Defer its end.
func (c *cluster) begin(ctx context.Context, f form, values attributes, diags *diag.Diagnostics) (context.Context, *request) {
	ctx, warnings := kube.WithWarnings(ctx)
	served, err := f.kindOf(ctx, values)
	r := &request{cluster: c, form: f, served: served, diags: diags, warnings: warnings}
	r.ref = served.ref(values.text("namespace"), values.text("name"))
	r.instance = &lifecycle.Instance{
		Kind: served.built(), Dialect: r.dialect(), Cluster: served, Names: f.names(served), Policy: c.policy,
		Log: func(quote string) {
			quote = newRedactor(r).quote(quote)
			tflog.Info(ctx, "Waiting for "+r.ref.String()+". "+quote)
			reportProgress(ctx, quote)
		},
	}
	if err != nil && !errors.Is(err, api.ErrNotConnected) {
		r.add(rules.Finding{Severity: rules.Error, Rule: "kind", Subject: "kind", Title: "Cannot find the kind", Quote: err.Error()})
	}
	return ctx, r
}

func (r *request) add(findings ...rules.Finding) {
	r.instance.Report(findings...)
}

// invalid reports an attribute that no release could take.
func (r *request) invalid(title, text, subject string) {
	r.add(rules.Finding{Severity: rules.Error, Rule: "invalid", Subject: subject, Title: title, Text: text})
}

func (r *request) failed() bool { return r.instance.Failed() || r.diags.HasError() }

// owned returns what a resource's attributes name. It reports what it cannot read.
func (r *request) owned(values attributes) *rules.Owned {
	metadata := attributesOf(values["metadata"])
	o := &rules.Owned{
		Ref:         r.served.ref(values.text("namespace"), values.text("name")),
		NameUnknown: !values["name"].IsKnown(), NamespaceUnknown: !values["namespace"].IsKnown(),
		Labels: metadata.textMap("labels"), Annotations: metadata.textMap("annotations"),
		LabelsUnknown:      !values["metadata"].IsKnown() || !metadata["labels"].IsKnown(),
		AnnotationsUnknown: !values["metadata"].IsKnown() || !metadata["annotations"].IsKnown(),
		Protected:          values.optionalFlag("deletion_protection"),
		WaitForReady:       values.flag("wait_for_ready", true), WaitForWorkloads: values.flag("wait_for_workloads", false),
		UID: values.text("uid"), AdoptionDigest: values.text("adoption_digest"), Unmanaged: values.texts("unmanaged_fields"),
	}
	r.form.expand(r, values, o)
	r.configured = append(r.configured, o)
	return o
}

// privateData is the framework's private state, whose own type is internal.
type privateData interface {
	GetKey(ctx context.Context, key string) ([]byte, diag.Diagnostics)
	SetKey(ctx context.Context, key string, value []byte) diag.Diagnostics
}

// loadPrior gives the rules a record, and a state unless that is empty. It reports whether the request can go on.
func (r *request) loadPrior(ctx context.Context, state attributes, data privateData) bool {
	text, diags := data.GetKey(ctx, privateKey)
	r.diags.Append(diags...)
	var err error
	if r.instance.Record, err = rules.ParseRecord(text); err != nil {
		r.instance.Fail("read the private state of", err)
	}
	if len(state) > 0 {
		r.instance.Prior = r.owned(state)
	}
	return !r.failed()
}

func (r *request) saveRecord(ctx context.Context, data privateData) {
	r.diags.Append(data.SetKey(ctx, privateKey, r.instance.Record.Encode())...)
}

// lookUp reads the object that a data source, an ephemeral resource or an import names. It
// shares no list: such a read may follow a write that this provider never saw.
func (r *request) lookUp(ctx context.Context, config attributes) *api.Object {
	if r.failed() {
		return nil
	}
	var live *api.Object
	err := r.locate(config)
	if err == nil {
		live, err = r.cluster.client.Read(ctx, r.ref, "")
	}
	if err != nil {
		r.instance.Fail("read", err)
		return nil
	}
	live = r.view(live)
	r.instance.Objects = append(r.instance.Objects, live)
	return live
}

// locate gives the request the namespace of a block that is read now, if its kind has one.
func (r *request) locate(config attributes) error {
	namespace, err := r.cluster.locate(config)
	if r.ref = r.served.ref(namespace, r.ref.Name); r.ref.ClusterScoped && errors.Is(err, errNoNamespace) {
		return nil
	}
	return err
}

// setStatus sets the attributes that every kind reads from the object itself.
func (r *request) setStatus(values attributes, live *api.Object) {
	values.setText("id", r.form.id(r.ref))
	values.setText("name", r.ref.Name)
	values.setText("namespace", r.ref.Namespace)
	values.setText("uid", live.UID)
	version, _ := live.Status["version"].(string)
	values.setText("chart_version", version)
	values["ready"] = tftypes.NewValue(tftypes.Bool, r.isReady(live))
	var workloadsReady *bool
	if status := live.Condition("WorkloadsReady").Status; status != "" {
		workloadsReady = new(status == "True")
	}
	values.setFlag("workloads_ready", workloadsReady)
}

func isReady(live *api.Object) bool {
	return live.Condition("Ready").Status == "True" && !live.Deleting
}
