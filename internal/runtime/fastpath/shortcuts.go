package fastpath

import (
	"bytes"
	"context"
	"encoding/json"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// Protocol is the part of the plugin protocol that the provider speaks.
type Protocol interface {
	tfprotov6.ProviderServer
	tfprotov6.ListResourceServer
	tfprotov6.ActionServer
}

type shortcuts struct {
	Protocol
	resourceType func(name string) *resourceType
	privateKey   string
}

// WithShortcuts wraps the framework's server of a provider.
//
// Around each call the framework walks the whole value several times, and
// builds the type of a subtree anew at each attribute. That is most of the
// plugin's time, and seldom changes anything. So validate, read, plan and create
// call the resource directly, and the common responses are encoded here. Any other
// response goes through the framework. That calls the resource a second time, and
// the resource must then return its first response with [Replay].
//
// A resource must not use Configure, blocks, attribute defaults, attribute plan
// modifiers or computed values inside configured ones, nor change the values of a
// request in place. Its private state has one key.
func WithShortcuts(framework Protocol, p provider.Provider, privateKey string) Protocol {
	return shortcuts{framework, resourceTypes(p), privateKey}
}

type outcomeKey struct{}

// Replay reports whether the resource has already answered this call, and if so copies
// that answer into resp. Read, ModifyPlan and Create must call it first.
func Replay[Response resource.ReadResponse | resource.ModifyPlanResponse | resource.CreateResponse](ctx context.Context, resp *Response) bool {
	outcome, ok := ctx.Value(outcomeKey{}).(*Response)
	if ok {
		// The framework keeps every context until it exits, so clear the copy there to free its memory.
		*resp, *outcome = *outcome, *new(Response)
	}
	return ok
}

func (s shortcuts) UpgradeResourceState(ctx context.Context, req *tfprotov6.UpgradeResourceStateRequest) (*tfprotov6.UpgradeResourceStateResponse, error) {
	if t := s.resourceType(req.TypeName); t != nil && req.Version == t.schema.Version && req.RawState != nil {
		if value, err := req.RawState.Unmarshal(t.valueType); err == nil {
			state, err := t.encode(value)
			return &tfprotov6.UpgradeResourceStateResponse{UpgradedState: state}, err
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
	in.Private, out.Private = decodePrivate(ctx, &d, in.Private, req.Private), decodePrivate(ctx, &d, out.Private, req.Private)
	if d.needsFramework {
		return s.Protocol.ReadResource(ctx, req)
	}

	t.Read(ctx, in, &out)
	// OpenTofu stores no identity, so every read starts without one.
	sameIdentity := !out.Identity.Raw.IsFullyNull() && (identity.Raw.IsNull() || out.Identity.Raw.Equal(identity.Raw))
	unchanged := out.State.Raw.Equal(state.Raw)
	if out.Diagnostics.HasError() || !sameIdentity || !unchanged && !t.differsOnlyInComputed(out.State.Raw, state.Raw) {
		return s.Protocol.ReadResource(context.WithValue(ctx, outcomeKey{}, &out), req)
	}
	resp := &tfprotov6.ReadResourceResponse{NewState: req.CurrentState, Private: s.encodePrivate(ctx, out.Private), Diagnostics: warnings(out.Diagnostics)}
	var err error
	if resp.NewIdentity, err = t.encodeIdentity(out.Identity.Raw); err == nil && !unchanged {
		resp.NewState, err = t.encode(out.State.Raw)
	}
	return resp, err
}

// differsOnlyInComputed reports whether a refreshed state needs none of the framework's
// corrections, which are for JSON and write-only attributes. A status that has moved needs none.
func (t *resourceType) differsOnlyInComputed(refreshed, prior tftypes.Value) bool {
	if refreshed.IsNull() || !refreshed.IsFullyKnown() {
		return false
	}
	before := membersOf(prior)
	for name, value := range membersOf(refreshed) {
		if member := t.shape.members[name]; (!member.attribute.IsComputed() || member.isJSON) && !value.Equal(before[name]) {
			return false
		}
	}
	return true
}

// encodePrivate gives private state as the framework stores it.
func (s shortcuts) encodePrivate(ctx context.Context, state interface {
	GetKey(ctx context.Context, key string) ([]byte, diag.Diagnostics)
},
) []byte {
	value, _ := state.GetKey(ctx, s.privateKey)
	if len(value) == 0 {
		return nil
	}
	encoded, _ := json.Marshal(map[string][]byte{s.privateKey: value}) // Bytes always encode.
	return encoded
}

func sameEncoding(a, b *tfprotov6.DynamicValue) bool {
	return a != nil && b != nil && len(a.MsgPack) > 0 && bytes.Equal(a.MsgPack, b.MsgPack)
}
