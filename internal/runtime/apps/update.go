package apps

import (
	"cmp"
	"context"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/lifecycle"
)

func (d *dialect) Update(ref api.Ref, notBefore string) (lifecycle.Update, error) {
	if d.client == nil {
		return nil, api.ErrNotConnected
	}
	return &update{Update: d.client.Update(ref, notBefore, manifest), ref: ref, claim: d.claim()}, nil
}

// update is one update of an application, with its share of Flux's workers.
type update struct {
	*kube.Update
	ref api.Ref
	// claim is nil once a write has taken it over.
	claim *claim
	// sent is set once a PUT may have landed.
	sent bool
}

func (u *update) Write(ctx context.Context, content *api.Content) (lifecycle.Write, error) {
	if content != nil {
		if !u.claim.try(content.Spec) {
			// The object may change while we wait for a worker.
			err := u.claim.take(ctx, content.Spec)
			if !u.sent {
				u.First = nil
			}
			return lifecycle.Write{}, cmp.Or(err, api.ErrReadAgain)
		}
		content.Labels, u.sent = labelled(content.Labels), true
	}
	written, err := u.Update.Write(ctx, content)
	if err != nil || !u.sent {
		return lifecycle.Write{Object: written}, err
	}
	checkpoint := markOf(u.First, written)
	u.claim.releaseAfter(ctx, u.ref, checkpoint)
	u.claim = nil
	return lifecycle.Write{Object: written, Checkpoint: checkpoint.encode()}, nil
}

func (u *update) Close() {
	if u.claim != nil {
		u.claim.release()
	}
}
