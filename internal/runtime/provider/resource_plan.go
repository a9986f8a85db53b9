package provider

import (
	"context"
	"errors"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/fastpath"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// proposal is a change under plan, in the forms that its checks need.
type proposal struct {
	*call
	// state is empty for a create.
	state, plan    attributes
	prior, planned owned
	changes        []spec.Change
	private        *private
	schema         *servedSchema
	// before and after are the stored spec, with what others stored as far as we know it.
	before, after spec.Object
}

func (p *proposal) creates() bool { return len(p.state) == 0 }

func (p *proposal) writesSpec() bool { return p.planned.extraUnknown || len(p.changes) > 0 }

func (r *appResource) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if fastpath.Replay(ctx, resp) {
		return
	}
	ctx, c := r.begin(ctx, &resp.Diagnostics)
	defer c.end()
	p := &proposal{call: c, state: attributesOf(req.State.Raw), plan: attributesOf(req.Plan.Raw), private: &private{}}
	var ok bool
	if !p.creates() {
		if p.prior, p.private, ok = c.open(ctx, p.state, req.Private); !ok {
			return
		}
	}
	if req.Plan.Raw.IsNull() {
		p.warnOfDestroy(ctx, p.state, p.prior)
		return
	}

	config := attributesOf(req.Config.Raw)
	if p.planned, ok = c.own(config); !ok {
		return
	}
	p.changes = c.writes(p.prior, p.planned)
	p.planNamespace(config)
	p.loadSchema(ctx)
	if c.diags.HasError() {
		return
	}
	if resp.RequiresReplace = p.replacements(); len(resp.RequiresReplace) > 0 {
		// Terraform plans the new object in a call of its own.
		p.warnOfDestroy(ctx, p.state, p.prior)
	} else {
		if _, exists := p.refreshed.Load(p.refOf(p.plan)); exists && p.creates() {
			// Terraform plans a tainted object's replacement as a plain create.
			p.warnOfDestroy(ctx, p.plan, p.planned)
		}
		p.simulate(ctx)
		p.check(ctx)
		p.warnOfEffects(ctx)
	}
	p.planComputed(config, !p.outputsKnown && !req.Plan.Raw.Equal(req.State.Raw))
	resp.Plan.Raw = withUnknownEntries(p.plan.value(req.Plan.Raw.Type()), req.Config.Raw)
}

// writes returns the changes that need a write. Deleting the line of an
// immutable field or of a write-only twin needs none: the value stays.
func (a *app) writes(prior, planned owned) []spec.Change {
	var stays []spec.Path
	return slices.DeleteFunc(a.fields().Diff(prior.all, planned.all), func(change spec.Change) bool {
		_, wasTwin := change.Old.(spec.WriteOnly)
		if change.Removed && (wasTwin || change.Field != nil && change.Field.Replace) {
			stays = append(stays, change.Path)
		}
		return slices.ContainsFunc(stays, change.Path.HasPrefix)
	})
}

func (p *proposal) planNamespace(config attributes) {
	switch {
	case !config["namespace"].IsNull():
	case textOf(p.namespace) != "" || !p.namespace.IsKnown() && p.creates():
		p.plan["namespace"] = p.namespace
	case !p.creates():
		// A default that is not known yet is no reason to replace everything.
		p.plan["namespace"] = p.state["namespace"]
	default:
		p.diags.AddAttributeError(path.Root("namespace"), "Missing namespace", "Set namespace here or in the provider block.")
	}
}

func (p *proposal) loadSchema(ctx context.Context) {
	var err error
	p.schema, err = p.clusterSchema(ctx)
	switch {
	case err == nil || errors.Is(err, errNotConnected) || !p.creates() && !p.writesSpec():
	case errors.Is(err, kube.ErrNotServed):
		p.fail("plan", p.refOf(p.plan), err)
	default:
		p.diags.AddWarning("The plan was not checked against the cluster",
			err.Error()+"\n\nA create can go on without that schema. An update fails, because it would pin defaults.")
	}
}

// simulate works out the spec that apply would store.
func (p *proposal) simulate(ctx context.Context) {
	var stored spec.Object
	if live, ok := p.liveSpec(ctx); ok {
		p.guard(live)
		stored = p.private.stored(live, p.schema.Schema)
	}
	p.before = p.toStore(p.prior.all, p.prior.all, stored, p.schema.Schema)
	p.after = p.toStore(p.prior.all, p.planned.all, stored, p.schema.Schema)
}

// liveSpec returns the spec that the refresh saw. Without one, only a change is worth a request.
func (p *proposal) liveSpec(ctx context.Context) (spec.Object, bool) {
	if p.creates() || !p.schema.fromCluster() {
		return nil, false
	}
	if seen, ok := p.refreshed.LoadAndDelete(p.refOf(p.state)); ok {
		return seen.(spec.Object), true
	}
	if p.writesSpec() {
		if live, err := p.client.Get(ctx, p.refOf(p.state)); err == nil {
			return live.Spec, true
		}
	}
	return nil, false
}

// planComputed keeps each computed value known unless the change can alter it.
func (p *proposal) planComputed(config attributes, settingsUnknown bool) {
	keep := func(name string, alterable bool) {
		if p.creates() || alterable {
			p.plan.setUnknown(name)
		} else {
			p.plan[name] = p.state[name]
		}
	}
	keep("uid", false)
	for _, name := range []string{"ready", "chart_version", "unmanaged_fields"} {
		keep(name, p.writesSpec())
	}
	for _, o := range p.outputs() {
		keep(o.Name, settingsUnknown || p.planned.extraUnknown && o.followsSpec() || o.alteredBy(p.changes))
		if o.Sensitive && p.outputsKnown && !p.storeSecrets {
			p.plan.setNull(o.Name)
		}
	}
	p.plan.setUnknown("id")
	if p.plan["name"].IsKnown() && p.plan["namespace"].IsKnown() {
		p.plan.setText("id", idOf(p.refOf(p.plan)))
	}
	for _, field := range p.fields().Fields {
		// An immutable scalar is computed only so that silence can keep its value.
		if !field.Replace || !isScalar(field) || !config[field.Name].IsNull() {
			continue
		}
		if _, inExtra := p.planned.extra[field.Key]; inExtra || p.creates() {
			p.plan.setNull(field.Name)
		} else if !p.plan[field.Name].IsKnown() {
			p.plan[field.Name] = p.state[field.Name]
		}
	}
}

func isScalar(field *spec.Field) bool {
	return field.Type != spec.TypeObject && field.Type != spec.TypeMap && field.Type != spec.TypeList
}
