package provider

import (
	"context"
	"slices"
	"sync"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/expr"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/fastpath"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/lifecycle"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/rules"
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
	seen, _ := m.cluster.run.refreshed.LoadAndDelete(r.ref)
	live, _ := seen.(*api.Object)
	if destroys {
		planDestroy(ctx, r, live, resp.Private)
		return
	}
	if plan["namespace"].IsNull() && !r.ref.ClusterScoped {
		r.invalid("Missing namespace", "Set namespace here or in the provider block.", "namespace")
	}
	config["namespace"] = plan["namespace"]
	planned := r.owned(config)
	if r.failed() || refusesRerun(ctx, r, planned, resp.Private) {
		return
	}

	proposal := &rules.Proposal{}
	if !creates {
		resp.RequiresReplace = changed(plan, state, append(m.form.keys(), "name", "namespace"))
	} else if live == nil {
		live = replacedOnRequest(ctx, r)
	}
	if len(resp.RequiresReplace) > 0 {
		r.instance.PlanDestroy(ctx, live)
	} else {
		proposal = r.instance.Plan(ctx, planned, live)
	}
	if len(resp.RequiresReplace)+len(proposal.Replace) > 0 && !r.failed() {
		warnOfSuccessor(ctx, r, config)
	}
	if len(proposal.Changes) > 0 || creates {
		m.cluster.planned.Store(r.ref, proposal.Content.Spec)
	}
	for _, at := range proposal.Replace {
		// The CLIs heed only a path whose value changes, which may be one that is removed.
		for _, owner := range []*rules.Owned{planned, r.instance.Prior} {
			if subject := owner.Subject(at); subject == "" || len(owner.Extra) > 0 {
				resp.RequiresReplace.Append(r.attributePath(rules.Finding{Path: at, Root: owner.Typed, Subject: subject}))
			}
		}
	}
	if len(resp.RequiresReplace) > 0 {
		// A new object is sent all of spec_wo.
		r.instance.Findings = slices.DeleteFunc(r.instance.Findings, func(f rules.Finding) bool { return f.Rule == unsentRule })
	} else if !creates {
		m.cluster.run.kept.Store(r.ref, true)
	}
	if creates {
		recommendTyped(r)
		if !planned.NameUnknown && !planned.NamespaceUnknown {
			r.add(m.cluster.run.noteAction(r.ref, false)...)
		}
	}
	planComputed(ctx, r, plan, state, planned, proposal, !req.Plan.Raw.Equal(req.State.Raw))
	planImmutables(r, plan, state, config, planned)
	resp.Plan.Raw = withUnknownEntries(plan.value(req.Plan.Raw.Type()), req.Config.Raw)
}

// warnOfSuccessor gives the warnings about the new object of a replacement, in a request of its own: its name or kind may differ.
// Terraform plans that object in a second call, but shows only that call's errors.
func warnOfSuccessor(ctx context.Context, old *request, config attributes) {
	ctx, r := old.cluster.begin(ctx, old.form, config, old.diags)
	defer r.end()
	if planned := r.owned(config); !r.failed() {
		r.instance.Plan(ctx, planned, nil)
	}
	r.instance.Findings = rules.Only(rules.Warning, r.instance.Findings)
}

// isReplacedOnRequest reports whether a create is that of -replace. Terraform does not
// tell: it plans the resource as usual, and then again as a create that has the record.
func isReplacedOnRequest(r *request) bool {
	_, kept := r.cluster.run.kept.Load(r.ref)
	return kept && r.instance.Record.Format != 0
}

// replacedOnRequest returns the object that -replace will destroy, or nil for any other create.
func replacedOnRequest(ctx context.Context, r *request) *api.Object {
	if !isReplacedOnRequest(r) {
		return nil
	}
	live, err := r.instance.Dialect.Read(ctx, r.ref, "")
	if err != nil {
		return nil // The delete checks again.
	}
	return live
}

// planDestroy plans a destroy that is no part of a replacement, and lets the plans of other resources know.
func planDestroy(ctx context.Context, r *request, live *api.Object, private privateData) {
	if r.instance.PlanDestroy(ctx, live); r.failed() || refusesRerun(ctx, r, nil, private) || r.instance.DestroyOnlyForgets() {
		return
	}
	r.cluster.planned.LoadOrStore(r.ref, spec.Object(nil))
	r.add(r.cluster.run.noteAction(r.ref, true)...)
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

// planComputed keeps each computed value known unless the change can alter it. hasDiff says that the configuration differs from state.
func planComputed(ctx context.Context, r *request, plan, state attributes, planned *rules.Owned, proposal *rules.Proposal, hasDiff bool) {
	creates, settings := len(state) == 0, r.cluster.outputSettings
	keepUnless := func(name string, mayChange bool) {
		if _, has := plan[name]; has && (creates || mayChange) {
			plan.setUnknown(name)
		} else if has {
			plan[name] = state[name]
		}
	}
	keepUnless("uid", false)
	keepUnless("adoption_digest", false)
	if digest := proposal.AdoptionDigest(); digest != "" {
		plan.setText("adoption_digest", digest)
	}
	// What a secret that is not known yet will change cannot be told.
	_, hasSecrets := plan["spec_wo_version"]
	unsure := planned.ExtraUnknown || proposal.ResumesWait || hasSecrets && !plan["spec_wo_version"].Equal(state["spec_wo_version"])
	changesSpec := unsure || len(proposal.Changes) > 0
	for _, name := range []string{"ready", "workloads_ready", "chart_version"} {
		keepUnless(name, changesSpec)
	}
	// Only an unknown value makes Terraform plan an update that the configuration does not ask for.
	keepUnless("unmanaged_fields", changesSpec || proposal.RestoresMarks && !hasDiff)

	// The outputs of an ordinary object are its status, which any write may move.
	statusMoves := changesSpec && r.served.kind.Object != nil && r.instance.Dialect.Job() == lifecycle.NoJob
	input := sync.OnceValue(func() expr.Input {
		in := r.served.Input(ctx, r.ref, false)
		in.Old, in.Spec = proposal.SpecsWithDefaults()
		return in
	})
	for _, o := range r.form.outputs() {
		switch {
		case !o.Storable(settings) && !settings.StoreSecretsUnknown:
			plan.setNull(o.Name)
		case o.Stable && !state[o.Name].IsNull() && !o.DependsOnUnknown(settings):
			plan[o.Name] = state[o.Name]
		case creates || statusMoves || hasDiff && o.DependsOnUnknown(settings) || unsure && o.DependsOnSpec():
			plan.setUnknown(o.Name)
		default:
			effect := o.Effect(proposal.Changes, proposal.PlannedSpec(), input)
			plan[o.Name] = plannedOutput(state[o.Name], effect)
			if effect.Unknown && outputAttributes(plan).IsMap(o.Name) && len(proposal.Record.WriteOnly) == 0 {
				// Otherwise one new entry would replace what uses the others.
				if value, known := o.PlannedValue(input()); known {
					_ = plan.setJSON(o.Name, value) // What does not fit stays unknown.
				}
			}
		}
	}
	plan.setUnknown("id")
	if ref := planned.Ref; !planned.NameUnknown && !planned.NamespaceUnknown && ref.Kind != "" {
		plan.setText("id", r.form.id(ref))
	}
}

// planImmutables decides the immutable scalars, which are computed only so that they keep their value when unset.
func planImmutables(r *request, plan, state, config attributes, planned *rules.Owned) {
	for _, field := range r.instance.Names.Fields {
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
