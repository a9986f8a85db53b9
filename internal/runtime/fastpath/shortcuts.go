package fastpath

import (
	"bytes"
	"context"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

// Protocol is the part of the plugin protocol that the provider speaks.
type Protocol interface {
	tfprotov6.ProviderServer
	tfprotov6.ListResourceServer
}

type shortcuts struct {
	Protocol
	resourceType func(name string) *resourceType
}

// WithShortcuts wraps the framework's server of a provider.
//
// Around each call the framework walks the whole value several times, and
// builds the type of a subtree anew at each attribute. For a resource that has
// not changed, that is most of the plugin's time and has no effect. So a read,
// and a plan that proposes no change, first go to the resource itself. If it
// changes nothing and reports nothing, the request holds the answer. Any other
// outcome goes through the framework, where the resource must repeat it with
// [Replay].
//
// A resource must not use Configure, blocks, attribute defaults or attribute
// plan modifiers, nor change the values of a request in place.
func WithShortcuts(framework Protocol, p provider.Provider) Protocol {
	return shortcuts{framework, resourceTypes(p)}
}

type outcomeKey struct{}

// Replay fills in the response to a call that the resource has just answered,
// and reports whether this is such a call. Read and ModifyPlan start with it.
func Replay[Response resource.ReadResponse | resource.ModifyPlanResponse](ctx context.Context, resp *Response) bool {
	outcome, ok := ctx.Value(outcomeKey{}).(*Response)
	if ok {
		// The framework keeps every context until it exits, so the outcome is moved out.
		*resp, *outcome = *outcome, *new(Response)
	}
	return ok
}

func (s shortcuts) UpgradeResourceState(ctx context.Context, req *tfprotov6.UpgradeResourceStateRequest) (*tfprotov6.UpgradeResourceStateResponse, error) {
	if t := s.resourceType(req.TypeName); t != nil && req.Version == t.schema.Version && req.RawState != nil {
		if value, err := req.RawState.Unmarshal(t.valueType); err == nil {
			state, err := tfprotov6.NewDynamicValue(t.valueType, value)
			return &tfprotov6.UpgradeResourceStateResponse{UpgradedState: &state}, err
		}
	}
	return s.Protocol.UpgradeResourceState(ctx, req)
}

func (s shortcuts) ReadResource(ctx context.Context, req *tfprotov6.ReadResourceRequest) (*tfprotov6.ReadResourceResponse, error) {
	t := s.resourceType(req.TypeName)
	if t == nil || req.ClientCapabilities != nil && req.ClientCapabilities.DeferralAllowed {
		return s.Protocol.ReadResource(ctx, req)
	}
	d := decoder{resourceType: t}
	state, identity := d.state(req.CurrentState), d.identity(req.CurrentIdentity)
	in, out := resource.ReadRequest{State: state, Identity: &identity}, resource.ReadResponse{State: state, Identity: new(identity)}
	in.Private, out.Private = private(ctx, &d, in.Private, req.Private), private(ctx, &d, out.Private, req.Private)
	if d.unusual {
		return s.Protocol.ReadResource(ctx, req)
	}

	t.Read(ctx, in, &out)
	// OpenTofu stores no identity, so each read gives the first.
	sameIdentity := !out.Identity.Raw.IsFullyNull() && (identity.Raw.IsNull() || out.Identity.Raw.Equal(identity.Raw))
	if len(out.Diagnostics) > 0 || !sameIdentity || !out.Private.Equal(in.Private) || !out.State.Raw.Equal(state.Raw) {
		return s.Protocol.ReadResource(context.WithValue(ctx, outcomeKey{}, &out), req)
	}
	newIdentity, err := t.encodeIdentity(out.Identity.Raw)
	return &tfprotov6.ReadResourceResponse{NewState: req.CurrentState, NewIdentity: newIdentity, Private: req.Private}, err
}

func (s shortcuts) PlanResourceChange(ctx context.Context, req *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
	t := s.resourceType(req.TypeName)
	if t == nil || req.ClientCapabilities != nil && req.ClientCapabilities.DeferralAllowed || !sameEncoding(req.PriorState, req.ProposedNewState) {
		return s.Protocol.PlanResourceChange(ctx, req)
	}
	d := decoder{resourceType: t}
	state, identity := d.state(req.PriorState), d.identity(req.PriorIdentity)
	in := resource.ModifyPlanRequest{Config: tfsdk.Config(d.state(req.Config)), State: state, Plan: tfsdk.Plan(state), Identity: &identity}
	out := resource.ModifyPlanResponse{Plan: in.Plan, Identity: new(identity)}
	in.Private, out.Private = private(ctx, &d, in.Private, req.PriorPrivate), private(ctx, &d, out.Private, req.PriorPrivate)
	if d.unusual {
		return s.Protocol.PlanResourceChange(ctx, req)
	}

	t.ModifyPlan(ctx, in, &out)
	if len(out.Diagnostics) > 0 || len(out.RequiresReplace) > 0 ||
		!out.Identity.Raw.Equal(identity.Raw) || !out.Private.Equal(in.Private) || !out.Plan.Raw.Equal(state.Raw) {
		return s.Protocol.PlanResourceChange(context.WithValue(ctx, outcomeKey{}, &out), req)
	}
	plannedIdentity, err := t.encodeIdentity(identity.Raw)
	return &tfprotov6.PlanResourceChangeResponse{PlannedState: req.PriorState, PlannedIdentity: plannedIdentity, PlannedPrivate: req.PriorPrivate}, err
}

func sameEncoding(a, b *tfprotov6.DynamicValue) bool {
	return a != nil && b != nil && len(a.MsgPack) > 0 && bytes.Equal(a.MsgPack, b.MsgPack)
}
