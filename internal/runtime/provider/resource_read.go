package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/fastpath"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
)

func (m *managedResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	if fastpath.Replay(ctx, resp) {
		return
	}
	state, of := attributesOf(req.State.Raw), req.State.Raw.Type()
	ctx, r := m.cluster.begin(ctx, m.form, state, &resp.Diagnostics)
	defer r.end()
	// OpenTofu stores no identity, and the framework wants one from every read.
	r.setIdentity(ctx, resp.Identity)
	if m.cluster.client == nil || !r.loadPrior(ctx, state, req.Private) {
		return
	}
	// The schema is needed next, and its request need not wait for this one.
	r.served.prefetch.Do(func() { go func() { _, _ = r.served.Schema(ctx) }() })
	now, live := r.instance.Refresh(ctx)
	if live == nil {
		if now == nil && !r.failed() {
			resp.State.RemoveResource(ctx)
			r.saveRecord(ctx, resp.Private)
		} else if now != nil {
			m.cluster.run.deletedJobs.Store(r.ref, true)
		}
		return
	}
	m.form.refresh(r, state, of, r.instance.Prior, now)
	refreshMetadata(state, now)
	r.setStatus(state, live)
	state.setFlag("deletion_protection", now.Protected)
	state.setTexts("unmanaged_fields", now.Unmanaged)
	r.reportMissingAtRefresh(r.refreshOutputs(ctx, state, live, kube.Listed))
	resp.State.Raw = state.value(of)
	r.saveRecord(ctx, resp.Private)
	m.cluster.run.refreshed.Store(r.ref, live)
}
