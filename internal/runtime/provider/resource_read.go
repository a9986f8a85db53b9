package provider

import (
	"context"
	"errors"
	"maps"
	"reflect"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/fastpath"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

func (r *appResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	if fastpath.Replay(ctx, resp) {
		return
	}
	ctx, c := r.begin(ctx, &resp.Diagnostics)
	defer c.end()
	state := attributesOf(req.State.Raw)
	ref := c.refOf(state)
	// OpenTofu stores no identity, and the framework wants one from every read.
	setIdentity(ctx, resp.Identity, ref)
	if c.client == nil {
		return
	}
	prior, p, ok := c.open(ctx, state, req.Private)
	if !ok {
		return
	}

	// The schema is needed next, and its request need not wait for this one.
	c.prefetch.Do(func() { go func() { _, _ = c.clusterSchema(ctx) }() })
	live, err := c.client.Refresh(ctx, ref, p.ResourceVersion)
	if errors.Is(err, kube.ErrNotFound) || err == nil && p.CreateID != "" && p.CreateID != live.CreateID {
		resp.State.RemoveResource(ctx)
		return
	}
	if err != nil {
		c.fail("read", ref, err)
		return
	}
	c.guard(live.Spec)
	c.noteFate(state, live, p)
	p.meet(c.app, live)
	c.refreshed.Store(ref, live.Spec)

	schema, _ := c.clusterSchema(ctx) // The built-in one is good enough to refresh.
	mine := c.refreshSpec(state, req.State.Raw.Type(), prior, live, schema)
	if isTrue(live, conditionReady) && live.ResourceVersion != p.ResourceVersion {
		p.didInstall(mine, live)
	}
	refreshMetadata(state, live)
	setStatus(state, ref, live)
	c.setUnmanaged(state, state, mine, live, p, schema)
	if c.outputsKnown {
		c.refreshOutputs(ctx, state, live, p.WriteOnly)
	}
	resp.State.Raw = state.value(req.State.Raw.Type())
	c.savePrivate(ctx, resp.Private, p)
}

// noteFate warns of an object that is failing or going, or is not the one that state knew.
func (c *call) noteFate(state attributes, live *kube.App, p *private) {
	name := title(c.refOf(state))
	if uid := state.text("uid"); uid != "" && uid != live.UID {
		c.diags.AddWarning(name+" was recreated outside Terraform",
			"The object has a new uid, so its data may not be the same. Terraform now manages the new object.")
		p.Origins, p.ResourceVersion = nil, ""
	}
	if live.Deleting {
		c.diags.AddWarning(name+" is being deleted",
			"It cannot be updated. Once it is gone, the next plan creates it again.")
	} else if condition(live, conditionReady).Status == "False" {
		// After a failed update the plan is empty, and nothing else would say so.
		c.diags.AddWarning(name+" is not ready", c.redact(progress(live)))
	}
}

// refreshSpec sets the owned attributes to their live values, and returns those.
func (c *call) refreshSpec(state attributes, of tftypes.Type, prior owned, live *kube.App, schema *servedSchema) spec.Object {
	typed, misfits := c.fields().Refresh(prior.typed, live.Spec, schema.Schema)
	if !reflect.DeepEqual(typed, prior.typed) {
		// What did not drift stays as written: JSON in its layout, a retyped key in its attribute.
		before := maps.Clone(state)
		c.setSpec(state, of, typed)
		for _, field := range c.fields().Fields {
			if reflect.DeepEqual(typed[field.Key], prior.typed[field.Key]) {
				state[field.Name] = before[field.Name]
			}
		}
	}
	extra, more := c.fields().Refresh(prior.extra, live.Spec, schema.Schema)
	if prior.extra != nil && !reflect.DeepEqual(extra, prior.extra) {
		state.setText("extra_spec", spec.Encode(extra))
	}
	if misfits = append(misfits, more...); len(misfits) > 0 {
		c.diags.AddWarning(title(c.refOf(state))+" holds values of the wrong type",
			"These read as unset, and the next apply writes the configured values: "+
				strings.Join(c.labels(misfits, prior.all), ", ")+".")
	}
	all, _ := c.fields().Join(typed, extra)
	return all
}
