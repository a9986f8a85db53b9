package provider

import (
	"context"
	"crypto/rand"
	"fmt"
	"maps"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/expr"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/fastpath"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/rules"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// triggeredResource is the resource of a job that may have `triggers` in place of a name.
// It then gets a generated name, and is replaced by a new job whenever a trigger changes.
type triggeredResource struct {
	*managedResource
	job objectForm
}

// newResource returns the resource of a type.
func newResource(c *cluster, f form) resource.Resource {
	if job, ordinary := f.(objectForm); ordinary && job.described.Job.NamePrefix != "" {
		return triggeredResource{&managedResource{c, f}, job}
	}
	return &managedResource{c, f}
}

func (t triggeredResource) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	t.managedResource.Schema(ctx, req, resp)
	resp.Schema.Attributes["name"] = schema.StringAttribute{Optional: true, Computed: true,
		MarkdownDescription: "Name of the job. Changing it runs a new job. Set either this or `triggers`, with which the name is generated."}
	resp.Schema.Attributes["triggers"] = schema.MapAttribute{Optional: true, ElementType: types.StringType,
		MarkdownDescription: "Any values. The job runs when the resource is created, and again under a new name whenever one of them changes. " +
			"The first run is skipped, with a warning, if the application does not exist yet."}
}

func (t triggeredResource) ValidateConfig(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	config := attributesOf(req.Config.Raw)
	name, triggers := config["name"], config["triggers"]
	if name.IsKnown() && triggers.IsKnown() && name.IsNull() == triggers.IsNull() {
		resp.Diagnostics.AddAttributeError(path.Root("name"), "Set either name or triggers",
			"A job with a name runs once. A job with triggers gets a generated name, and runs again whenever one of them changes.")
		return
	}
	if name.IsNull() {
		req.Config.Raw = withName(req.Config.Raw, unknownText)
	}
	t.managedResource.ValidateConfig(ctx, req, resp)
}

var unknownText = tftypes.NewValue(tftypes.String, tftypes.UnknownValue)

func withName(object, name tftypes.Value) tftypes.Value {
	values := attributesOf(object)
	values["name"] = name
	return values.value(object.Type())
}

// ModifyPlan plans an unknown name for a new run, which makes Terraform replace the job.
func (t triggeredResource) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if fastpath.Replay(ctx, resp) {
		return
	}
	state, config := attributesOf(req.State.Raw), attributesOf(req.Config.Raw)
	if req.Plan.Raw.IsNull() || !config["name"].IsNull() {
		t.managedResource.ModifyPlan(ctx, req, resp)
		return
	}
	sameSpec := len(state) > 0 && len(changed(config, state, t.specAttributes())) == 0
	name := unknownText
	if sameSpec && config["triggers"].Equal(state["triggers"]) {
		name = state["name"]
	}
	req.Config.Raw, req.Plan.Raw = withName(req.Config.Raw, name), withName(req.Plan.Raw, name)
	t.managedResource.ModifyPlan(ctx, req, resp)
	if sameSpec && !name.IsKnown() && attributesOf(resp.Plan.Raw)["namespace"].Equal(state["namespace"]) {
		t.refuseToSkipAgain(ctx, state, resp)
	}
}

func (t triggeredResource) specAttributes() []string {
	names := []string{t.job.jsonAttribute()}
	for _, field := range t.job.served.fields().Fields {
		names = append(names, field.Name)
	}
	return names
}

// refuseToSkipAgain keeps a misspelt reference from passing for a new environment each time that a trigger changes.
func (t triggeredResource) refuseToSkipAgain(ctx context.Context, state attributes, resp *resource.ModifyPlanResponse) {
	ctx, r := t.cluster.begin(ctx, t.form, state, &resp.Diagnostics)
	defer r.end()
	// A failed read is the create's to report.
	if reason, _ := jobText(ctx, r, state, t.job.described.Job.SkipReason); reason != "" {
		r.add(rules.Finding{Severity: rules.Error, Rule: "skipped", Subject: "triggers", Title: "The triggers changed, but the job cannot run", Quote: reason,
			Advice: "Correct the reference. If the object is really gone, apply with the earlier triggers first, which creates it again."})
	}
}

func (t triggeredResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	if fastpath.Replay(ctx, resp) {
		return
	}
	if plan := attributesOf(req.Plan.Raw); !plan["name"].IsKnown() {
		if !t.prepare(ctx, plan, req.Plan.Raw.Type(), resp) {
			return
		}
		req.Config.Raw, req.Plan.Raw = withName(req.Config.Raw, plan["name"]), withName(req.Plan.Raw, plan["name"])
	}
	t.managedResource.Create(ctx, req, resp)
}

// prepare names the job, and reports whether it is to run. A job that is skipped is in state alone, like one that someone deleted.
func (t triggeredResource) prepare(ctx context.Context, plan attributes, of tftypes.Type, resp *resource.CreateResponse) (runs bool) {
	ctx, r := t.cluster.begin(ctx, t.form, plan, &resp.Diagnostics)
	defer r.end()
	skipReason := nameJob(ctx, r, t.job, plan)
	if skipReason == "" {
		return !r.failed()
	}
	r.add(rules.Finding{Rule: "skipped", Subject: "triggers", Title: rules.ObjectName + " was skipped", Quote: skipReason,
		Advice: "That is expected in a new environment. The job runs when a value in triggers changes."})
	for name := range plan {
		if !plan[name].IsKnown() {
			plan.setNull(name)
		}
	}
	plan.setText("id", t.form.id(r.ref))
	r.setIdentity(ctx, resp.Identity)
	resp.State.Raw = plan.value(of)
	return false
}

// nameJob gives a job a name that no earlier run had. It returns why the job has nothing to do, if that is so.
func nameJob(ctx context.Context, r *request, f objectForm, values attributes) (skipReason string) {
	prefix, err := jobText(ctx, r, values, f.described.Job.NamePrefix)
	if err == nil {
		skipReason, err = jobText(ctx, r, values, f.described.Job.SkipReason)
	}
	if err != nil {
		cannotStartJob(r, err.Error())
		return ""
	}
	r.ref.Name = fmt.Sprintf("%s-%s-%s", prefix, time.Now().UTC().Format("20060102-150405"), strings.ToLower(rand.Text()[:4]))
	values.setText("name", r.ref.Name)
	return skipReason
}

func cannotStartJob(r *request, cause string) {
	r.add(rules.Finding{Severity: rules.Error, Rule: "request", Title: "Cannot start the " + r.ref.Kind, Quote: cause})
}

// jobText evaluates one of a job's expressions against the cluster as it is now.
func jobText(ctx context.Context, r *request, values attributes, source string) (string, error) {
	owned, in := r.owned(values), r.served.Input(ctx, r.ref, true)
	in.Spec = spec.Object{}
	maps.Copy(in.Spec, owned.Typed)
	maps.Copy(in.Spec, owned.Extra)
	value, err := expr.EvalJob(&r.served.kind.Object.Job, source, in)
	text, _ := value.(string)
	return text, err
}
