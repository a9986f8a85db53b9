package provider

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

func (r *appResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	ctx, c := r.begin(ctx, &resp.Diagnostics)
	defer c.end()
	w, ok := c.newWrite(req.Plan.Raw, req.Config.Raw)
	if !ok {
		return
	}
	ctx, cancel := withLimit(ctx, w.plan, "create")
	defer cancel()

	before, live, err := w.create(ctx)
	switch {
	case errors.Is(err, kube.ErrExists):
		c.fail("create", w.ref, fmt.Errorf("%w\n\nTo manage it, add this block with your resource's name:\n\n"+
			"  import {\n    to = %s.%s\n    id = %q\n  }", err, c.typeName(), strings.ReplaceAll(w.ref.Name, "-", "_"), idOf(w.ref)))
		return
	case errors.Is(err, kube.ErrUncertain):
		// State keeps the create's id, by which the next refresh tells whether the object is ours.
		c.fail("create", w.ref, err)
	case err != nil:
		c.fail("create", w.ref, err)
		return
	default:
		w.private.meet(c.app, live)
		w.finish(ctx, before, live)
	}
	setIdentity(ctx, resp.Identity, w.ref)
	resp.State.Raw = w.result(req.Plan.Raw.Type())
	c.savePrivate(ctx, resp.Private, w.private)
}

func (r *appResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	ctx, c := r.begin(ctx, &resp.Diagnostics)
	defer c.end()
	state := attributesOf(req.State.Raw)
	setIdentity(ctx, resp.Identity, c.refOf(state))
	w, ok := c.newWrite(req.Plan.Raw, req.Config.Raw)
	if !ok {
		return
	}
	w.state = state
	if w.prior, w.private, ok = c.open(ctx, state, req.Private); !ok {
		return
	}
	defer c.savePrivate(ctx, resp.Private, w.private)
	ctx, cancel := withLimit(ctx, w.plan, "update")
	defer cancel()

	w.changes = c.writes(w.prior, w.planned)
	if len(w.changes) > 0 || !state["metadata"].Equal(w.plan["metadata"]) {
		before, live, err := w.update(ctx, w.checkPlanHolds)
		if err != nil {
			c.fail("update", w.ref, err)
			return
		}
		w.finish(ctx, before, live)
	}
	resp.State.Raw = w.result(req.Plan.Raw.Type())
}

func (r *appResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	ctx, c := r.begin(ctx, &resp.Diagnostics)
	defer c.end()
	state := attributesOf(req.State.Raw)
	prior, p, ok := c.open(ctx, state, req.Private)
	if !ok || p.Adopted {
		return
	}
	ctx, cancel := withLimit(ctx, state, "delete")
	defer cancel()
	ref := c.refOf(state)
	err := c.remove(ctx, ref, state.text("uid"), prior, p)
	if err != nil && ctx.Err() != nil {
		err = fmt.Errorf("%w.\n\nThe object stays in state, and the next apply waits for it again%s",
			whyEnded(ctx, err), c.lastWord(ctx, ref))
	}
	if err != nil {
		c.fail("delete", ref, err)
	}
}

// lastWord ends a sentence about a delete with what the platform says of the object.
func (c *call) lastWord(ctx context.Context, ref kube.Ref) string {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	live, err := c.client.Get(ctx, ref)
	if err != nil {
		return "."
	}
	c.guard(live.Spec)
	return ". " + progress(live)
}

// fluxRound is twice the interval at which Flux puts its finalizer back.
const fluxRound = 10 * time.Minute

func (c *call) remove(ctx context.Context, ref kube.Ref, uid string, prior owned, p *private) error {
	if c.client == nil {
		return errNotConnected
	}
	if p.CreateID != "" {
		live, err := c.client.Refresh(ctx, ref, "")
		if errors.Is(err, kube.ErrNotFound) || err == nil && live.CreateID != p.CreateID {
			return nil
		}
		if err != nil {
			return err
		}
		uid = live.UID
	}
	return c.client.Delete(ctx, kube.Deletion{
		Ref: ref, UID: uid, Unguarded: time.Since(p.Unguarded) < fluxRound,
		Stored: func(live spec.Object, schema *spec.Schema) spec.Object {
			current, _ := c.fields().Refresh(prior.all, live, schema)
			return c.toStore(current, current, p.stored(live, schema), schema)
		},
	})
}
