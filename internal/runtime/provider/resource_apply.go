package provider

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/fastpath"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/lifecycle"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/outputs"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/rules"
)

func (m *managedResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	if fastpath.Replay(ctx, resp) {
		return
	}
	plan := attributesOf(req.Plan.Raw)
	ctx, r := m.cluster.begin(ctx, m.form, plan, &resp.Diagnostics)
	defer r.end()
	planned := r.owned(attributesOf(withWriteOnly(req.Plan.Raw, req.Config.Raw)))
	if r.failed() {
		return
	}
	ctx, cancel := r.withLimit(ctx, plan, "create")
	defer cancel()
	outcome := r.instance.Create(ctx, planned)
	if outcome.NameTaken {
		r.instance.Findings[len(r.instance.Findings)-1].Advice = fmt.Sprintf("To manage it, add this block with your resource's name:\n\n"+
			"  import {\n    to = %s.%s\n    id = %q\n  }\n\nIf this state has it under another address, use a moved block instead.", m.form.typeName(), strings.ReplaceAll(r.ref.Name, "-", "_"), m.form.id(r.ref))
	}
	if outcome.Exists {
		r.setIdentity(ctx, resp.Identity)
		fillUnknown(ctx, r, plan, nil, outcome, "create")
		resp.State.Raw = plan.value(req.Plan.Raw.Type())
		r.saveRecord(ctx, resp.Private)
	}
}

func (m *managedResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	state, plan := attributesOf(req.State.Raw), attributesOf(req.Plan.Raw)
	ctx, r := m.cluster.begin(ctx, m.form, state, &resp.Diagnostics)
	defer r.end()
	r.setIdentity(ctx, resp.Identity)
	r.loadPrior(ctx, state, req.Private)
	planned := r.owned(attributesOf(withWriteOnly(req.Plan.Raw, req.Config.Raw)))
	if r.failed() {
		return
	}
	ctx, cancel := r.withLimit(ctx, plan, "update")
	defer cancel()
	if outcome := r.instance.Update(ctx, planned); outcome.Exists {
		fillUnknown(ctx, r, plan, state, outcome, "update")
		resp.State.Raw = plan.value(req.Plan.Raw.Type())
	}
	r.saveRecord(ctx, resp.Private)
}

// fillUnknown gives the values that the plan left unknown, with null for what a failure kept from us.
func fillUnknown(ctx context.Context, r *request, plan, state attributes, outcome lifecycle.Outcome, operation string) {
	seen := maps.Clone(plan)
	if outcome.Live == nil {
		maps.Copy(seen, state)
	} else {
		r.setStatus(seen, outcome.Live)
		seen.setTexts("unmanaged_fields", outcome.Unmanaged)
	}
	if outcome.Live != nil && !r.failed() {
		var patience time.Duration
		if outcome.Settled {
			patience = cmp.Or(configuredLimit(plan, operation), defaultOutputPatience)
		}
		// What a chart makes cannot be there yet for a new object that nobody waited for.
		tooEarly := state == nil && !outcome.Settled && !r.instance.Record.Adopted
		wanted := outputsWhere(r.form, func(o outputs.Output) bool {
			return o.Storable(r.cluster.outputSettings) && !plan[o.Name].IsFullyKnown() && (!tooEarly || !o.ReadsOtherObjects())
		})
		r.reportMissing(rules.Warning, r.outputReader(ctx, seen, outcome.Live).Await(ctx, wanted, patience)...)
	}
	for name, planned := range plan {
		plan[name] = filledIn(planned, seen[name])
	}
}

func (m *managedResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	state := attributesOf(req.State.Raw)
	ctx, r := m.cluster.begin(ctx, m.form, state, &resp.Diagnostics)
	defer r.end()
	if r.loadPrior(ctx, state, req.Private) {
		ctx, cancel := r.withLimit(ctx, state, "delete")
		defer cancel()
		r.instance.Delete(ctx)
	}
}
