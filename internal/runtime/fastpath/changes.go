package fastpath

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

func (s shortcuts) ValidateResourceConfig(ctx context.Context, req *tfprotov6.ValidateResourceConfigRequest) (*tfprotov6.ValidateResourceConfigResponse, error) {
	t := s.resourceType(req.TypeName)
	if t == nil {
		return s.Protocol.ValidateResourceConfig(ctx, req)
	}
	d := decoder{resourceType: t}
	config := d.state(req.Config)
	if !d.needsFramework && t.shape.passesValidation(config.Raw, req.ClientCapabilities != nil && req.ClientCapabilities.WriteOnlyAttributesAllowed) {
		var out resource.ValidateConfigResponse
		if t.ValidateConfig(ctx, resource.ValidateConfigRequest{Config: tfsdk.Config(config)}, &out); len(out.Diagnostics) == 0 {
			return &tfprotov6.ValidateResourceConfigResponse{}, nil
		}
	}
	return s.Protocol.ValidateResourceConfig(ctx, req)
}

func (s shortcuts) PlanResourceChange(ctx context.Context, req *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
	t := s.resourceType(req.TypeName)
	if t == nil || req.ClientCapabilities != nil && req.ClientCapabilities.DeferralAllowed {
		return s.Protocol.PlanResourceChange(ctx, req)
	}
	d := decoder{resourceType: t}
	state, identity := tfsdk.State{Schema: t.schema, Raw: d.value(req.PriorState, t.valueType)}, d.identity(req.PriorIdentity)
	in := resource.ModifyPlanRequest{Config: tfsdk.Config(d.state(req.Config)), State: state, Plan: tfsdk.Plan(state), Identity: &identity}
	unchanged := sameEncoding(req.PriorState, req.ProposedNewState)
	if !unchanged {
		in.Plan = tfsdk.Plan(d.state(req.ProposedNewState))
	}
	out := resource.ModifyPlanResponse{Identity: new(identity)}
	in.Private, out.Private = decodePrivate(ctx, &d, in.Private, req.PriorPrivate), decodePrivate(ctx, &d, out.Private, req.PriorPrivate)
	if d.needsFramework {
		return s.Protocol.PlanResourceChange(ctx, req)
	}
	if !unchanged {
		in.Plan.Raw = t.prepareProposal(in.Plan.Raw, in.Config.Raw, state.Raw)
	}

	out.Plan = in.Plan
	t.ModifyPlan(ctx, in, &out)
	if out.Diagnostics.HasError() || len(out.RequiresReplace) > 0 || out.Plan.Raw.IsNull() ||
		!out.Identity.Raw.Equal(identity.Raw) || !out.Private.Equal(in.Private) {
		return s.Protocol.PlanResourceChange(context.WithValue(ctx, outcomeKey{}, &out), req)
	}
	resp := &tfprotov6.PlanResourceChangeResponse{PlannedState: req.PriorState, PlannedPrivate: req.PriorPrivate, Diagnostics: warnings(out.Diagnostics)}
	var err error
	if resp.PlannedIdentity, err = t.encodeIdentity(identity.Raw); err == nil && (!unchanged || !out.Plan.Raw.Equal(state.Raw)) {
		resp.PlannedState, err = t.encode(out.Plan.Raw)
	}
	return resp, err
}

// prepareProposal does what the framework does to the CLI's proposed state. It sets write-only attributes
// to null. If the result differs from state, it marks computed attributes that are not configured as unknown.
func (t *resourceType) prepareProposal(proposed, config, state tftypes.Value) tftypes.Value {
	if proposed, _ = t.shape.withoutWriteOnly(proposed); proposed.Equal(state) {
		return proposed
	}
	configured := membersOf(config)
	proposed, _ = mapMembers(proposed, func(name string, member tftypes.Value) (tftypes.Value, bool) {
		if t.shape.members[name].attribute.IsComputed() && configured[name].IsNull() {
			return tftypes.NewValue(member.Type(), tftypes.UnknownValue), true
		}
		return member, false
	})
	return proposed
}

// ApplyResourceChange bypasses the framework only for creates, since one apply can have hundreds of them.
func (s shortcuts) ApplyResourceChange(ctx context.Context, req *tfprotov6.ApplyResourceChangeRequest) (*tfprotov6.ApplyResourceChangeResponse, error) {
	t := s.resourceType(req.TypeName)
	if t == nil || req.PriorState == nil || len(req.PlannedPrivate) > 0 {
		return s.Protocol.ApplyResourceChange(ctx, req)
	}
	d := decoder{resourceType: t}
	if creates, err := req.PriorState.IsNull(); err != nil || !creates {
		return s.Protocol.ApplyResourceChange(ctx, req)
	}
	identity := d.identity(req.PlannedIdentity)
	in := resource.CreateRequest{Config: tfsdk.Config(d.state(req.Config)), Plan: tfsdk.Plan(d.state(req.PlannedState)), Identity: &identity}
	out := resource.CreateResponse{State: tfsdk.State{Schema: t.schema, Raw: tftypes.NewValue(t.valueType, nil)}, Identity: new(identity)}
	if out.Private = decodePrivate(ctx, &d, out.Private, nil); d.needsFramework {
		return s.Protocol.ApplyResourceChange(ctx, req)
	}

	t.Create(ctx, in, &out)
	if out.Diagnostics.HasError() || out.State.Raw.IsNull() || !out.State.Raw.IsFullyKnown() || out.Identity.Raw.IsFullyNull() {
		return s.Protocol.ApplyResourceChange(context.WithValue(ctx, outcomeKey{}, &out), req)
	}
	resp := &tfprotov6.ApplyResourceChangeResponse{Private: s.encodePrivate(ctx, out.Private), Diagnostics: warnings(out.Diagnostics)}
	var err error
	if resp.NewIdentity, err = t.encodeIdentity(out.Identity.Raw); err == nil {
		resp.NewState, err = t.encode(out.State.Raw)
	}
	return resp, err
}
