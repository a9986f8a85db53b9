package provider

import (
	"context"
	"maps"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/action"
	"github.com/hashicorp/terraform-plugin-framework/action/schema"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	resourceschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
)

var (
	_ provider.ProviderWithActions = (*cozystack)(nil)
	_ action.Action                = jobAction{}
)

// Actions has one action for each kind of job whose name can be generated.
func (p *cozystack) Actions(context.Context) []func() action.Action {
	var actions []func() action.Action
	for _, f := range p.cluster.objectForms {
		if f.described.Job.NamePrefix != "" {
			actions = append(actions, func() action.Action { return jobAction{triggeredResource{&managedResource{p.cluster, f}, f}} })
		}
	}
	return actions
}

// jobAction runs a job as the create of its resource would, and keeps no state.
type jobAction struct{ resource triggeredResource }

func (a jobAction) Metadata(_ context.Context, _ action.MetadataRequest, resp *action.MetadataResponse) {
	resp.TypeName = a.resource.form.typeName()
}

func (a jobAction) resourceSchema(ctx context.Context) resourceschema.Schema {
	var described resource.SchemaResponse
	a.resource.Schema(ctx, resource.SchemaRequest{}, &described)
	return described.Schema
}

func (a jobAction) Schema(ctx context.Context, _ action.SchemaRequest, resp *action.SchemaResponse) {
	all := a.resourceSchema(ctx).Attributes
	resp.Schema = schema.Schema{
		MarkdownDescription: "Runs a `" + a.resource.form.typeName() + "` under a generated name each time that it is invoked, and waits for it. " +
			"It needs Terraform 1.14 or later.",
		Attributes: map[string]schema.Attribute{
			"namespace": schema.StringAttribute{Optional: true, MarkdownDescription: aboutNamespace},
			"wait_timeout": schema.StringAttribute{Optional: true,
				MarkdownDescription: "How long to wait for the job, such as `10m`. Defaults to `" + a.resource.job.described.WaitTimeout + "`."},
		},
	}
	for _, field := range a.resource.job.served.fields().Fields {
		if field.Required {
			resp.Schema.Attributes[field.Name] = actionAttribute(all[field.Name], true)
		}
	}
}

// actionAttribute converts a resource's attribute, which is a string or an object of those.
func actionAttribute(from resourceschema.Attribute, required bool) schema.Attribute {
	description := strings.TrimSuffix(from.GetMarkdownDescription(), " "+kind.NeededWithoutSpec)
	object, isObject := from.(resourceschema.SingleNestedAttribute)
	if !isObject {
		return schema.StringAttribute{Required: required, Optional: !required, MarkdownDescription: description}
	}
	members := map[string]schema.Attribute{}
	for name, member := range object.Attributes {
		members[name] = actionAttribute(member, member.IsRequired())
	}
	return schema.SingleNestedAttribute{Attributes: members, Required: required, Optional: !required, MarkdownDescription: description}
}

// Invoke never skips the job: an action runs because something is about to change.
func (a jobAction) Invoke(ctx context.Context, req action.InvokeRequest, resp *action.InvokeResponse) {
	described := a.resourceSchema(ctx)
	of := described.Type().TerraformType(ctx)
	values := nullAttributes(of)
	maps.Copy(values, attributesOf(req.Config.Raw))
	name := a.name(ctx, values, resp)
	if resp.Diagnostics.HasError() {
		return
	}
	report := func(text string) { resp.SendProgress(action.InvokeProgressEvent{Message: name + ": " + text}) }
	report("Starting")
	planned := values.value(of)
	created := resource.CreateResponse{State: tfsdk.State{Schema: described}}
	created.Private = newOf(created.Private)
	a.resource.Create(context.WithValue(ctx, progressKey{}, report),
		resource.CreateRequest{Config: tfsdk.Config{Schema: described, Raw: planned}, Plan: tfsdk.Plan{Schema: described, Raw: planned}}, &created)
	resp.Diagnostics.Append(created.Diagnostics...)
}

// name gives the job its namespace and a generated name, and returns how messages call it.
func (a jobAction) name(ctx context.Context, values attributes, resp *action.InvokeResponse) string {
	ctx, r := a.resource.cluster.begin(ctx, a.resource.form, values, &resp.Diagnostics)
	defer r.end()
	cause := ""
	if err := r.locate(values); err != nil {
		cause = err.Error()
	} else {
		values.setText("namespace", r.ref.Namespace)
		cause = nameJob(ctx, r, a.resource.job, values)
	}
	if cause != "" {
		cannotStartJob(r, cause)
	}
	return r.ref.String()
}

// newOf returns a new value of a type that the framework does not export.
func newOf[T any](*T) *T { return new(T) }

// progressKey holds, in the context of an action, the function that shows a message to the user.
type progressKey struct{}

// reportProgress shows how a wait goes, if the request is an action's.
func reportProgress(ctx context.Context, text string) {
	if report, isAction := ctx.Value(progressKey{}).(func(string)); isAction {
		report(text)
	}
}
