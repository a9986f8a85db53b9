package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/fastpath"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/lifecycle"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

func (m *managedResource) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if fastpath.Replay(ctx, resp) {
		return
	}
	state, plan, config := attributesOf(req.State.Raw), attributesOf(req.Plan.Raw), attributesOf(req.Config.Raw)
	creates, destroys := req.State.Raw.IsNull(), req.Plan.Raw.IsNull()
	if creates && destroys {
		return
	}
	named := state
	if !destroys {
		if m.cluster.planNamespace(plan, config, state); creates {
			named = plan
		}
	}
	ctx, r := m.cluster.begin(ctx, m.form, named, &resp.Diagnostics)
	defer r.end()
	if !r.loadPrior(ctx, state, req.Private) {
		return
	}
	seen, _ := m.cluster.refreshed.LoadAndDelete(r.ref)
	live, _ := seen.(*api.Object)
	if destroys {
		r.rules.PlanDestroy(ctx, live)
		return
	}
	if plan["namespace"].IsNull() && !r.ref.ClusterScoped {
		r.invalid("Missing namespace", "Set namespace here or in the provider block.", "namespace")
	}
	config["namespace"] = plan["namespace"]
	planned := r.owned(config)
	if r.failed() {
		return
	}

	var result lifecycle.Plan
	if !creates {
		resp.RequiresReplace = changed(plan, state, append(m.form.keys(), "name", "namespace"))
	}
	if len(resp.RequiresReplace) > 0 {
		r.rules.PlanDestroy(ctx, live) // Terraform plans the new object in a request of its own.
	} else if result = r.rules.Plan(ctx, planned, live); len(result.Changes) > 0 || creates {
		m.cluster.planned.Store(r.ref, result.After)
	}
	for _, at := range result.Replace {
		// The CLIs heed only a path whose value changes, which may be one that goes.
		for _, owner := range []*lifecycle.Owned{planned, r.rules.Prior} {
			if subject := lifecycle.Subject(owner, at); subject == "" || len(owner.Extra) > 0 {
				resp.RequiresReplace.Append(r.attributePath(lifecycle.Finding{Path: at, Root: owner.Typed, Subject: subject}))
			}
		}
	}
	if creates {
		r.recommendTyped()
	}
	r.planComputed(plan, state, planned, result, !req.Plan.Raw.Equal(req.State.Raw))
	r.planImmutables(plan, state, config, planned)
	resp.Plan.Raw = withUnknownEntries(plan.value(req.Plan.Raw.Type()), req.Config.Raw)
}

func changed(plan, state attributes, names []string) (paths path.Paths) {
	for _, name := range names {
		if !plan[name].Equal(state[name]) {
			paths = append(paths, path.Root(name))
		}
	}
	return paths
}

// planNamespace leaves the namespace null where nothing gives one.
func (c *cluster) planNamespace(plan, config, state attributes) {
	_, namespaced := plan["namespace"]
	switch creates := len(state) == 0; {
	case !namespaced || !config["namespace"].IsNull():
	case textOf(c.namespace) != "" || !c.namespace.IsKnown() && creates:
		plan["namespace"] = c.namespace
	case !creates:
		// A default that is not known yet is no reason to replace everything.
		plan["namespace"] = state["namespace"]
	default:
		plan.setNull("namespace")
	}
}

// planComputed keeps each computed value known unless the change can alter it.
func (r *request) planComputed(plan, state attributes, planned *lifecycle.Owned, result lifecycle.Plan, updates bool) {
	keep := func(name string, alterable bool) {
		if _, has := plan[name]; has && (len(state) == 0 || alterable) {
			plan.setUnknown(name)
		} else if has {
			plan[name] = state[name]
		}
	}
	keep("uid", false)
	if keep("adoption_digest", false); result.Digest != "" {
		plan.setText("adoption_digest", result.Digest)
	}
	// What a secret that is not known yet will change cannot be told.
	_, hasSecrets := plan["spec_wo_version"]
	unsure := planned.ExtraUnknown || result.Resumes || hasSecrets && !plan["spec_wo_version"].Equal(state["spec_wo_version"])
	for _, name := range []string{"ready", "chart_version", "unmanaged_fields"} {
		keep(name, unsure || len(result.Changes) > 0)
	}
	for _, o := range r.form.outputs() {
		unsettled := o.followsUnknownSetting(r.cluster)
		// The outputs of an ordinary object are its status, which any write may move.
		rewritten := r.served.kind.Object != nil && !r.served.kind.Object.OneShot && (unsure || len(result.Changes) > 0)
		keep(o.Name, rewritten || updates && unsettled || unsure && o.followsSpec() || o.alteredBy(result.Changes))
		if !o.storable(r.cluster) && !r.cluster.storeSecretsUnknown {
			plan.setNull(o.Name)
		}
	}
	plan.setUnknown("id")
	if ref := planned.Ref; !planned.NameUnknown && !planned.NamespaceUnknown && ref.Kind != "" {
		plan.setText("id", r.form.id(ref))
	}
}

// planImmutables decides the immutable scalars, which are computed only so that silence can keep their value.
func (r *request) planImmutables(plan, state, config attributes, planned *lifecycle.Owned) {
	for _, field := range r.rules.Names.Fields {
		if !field.Replace || !isScalar(field) || !config[field.Name].IsNull() {
			continue
		}
		if _, inExtra := planned.Extra[field.Key]; inExtra || len(state) == 0 {
			plan.setNull(field.Name)
		} else if !plan[field.Name].IsKnown() {
			plan[field.Name] = state[field.Name]
		}
	}
}

func isScalar(field *spec.Field) bool {
	return field.Type != spec.TypeObject && field.Type != spec.TypeMap && field.Type != spec.TypeList
}
