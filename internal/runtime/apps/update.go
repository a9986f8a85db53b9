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
	return &update{Update: d.client.Update(ref, notBefore, manifest), ref: ref, workers: d.reserveWorkers()}, nil
}

// update is one update of an application, with its share of Flux's workers.
type update struct {
	*kube.Update
	ref api.Ref
	// workers is nil once a write has taken it over.
	workers *workerReservation
	// sent is set once a PUT may have landed.
	sent bool
}

func (u *update) Write(ctx context.Context, content *api.Content) (lifecycle.Write, error) {
	if content != nil {
		if !u.workers.tryAcquire(content.Spec) {
			// The object may change while we wait for a worker.
			err := u.workers.acquire(ctx, content.Spec)
			if !u.sent {
				u.First = nil
			}
			return lifecycle.Write{}, cmp.Or(err, api.ErrReadAgain)
		}
		content.Labels, u.sent = withManagedBy(content.Labels), true
	}
	written, err := u.Update.Write(ctx, content)
	if err != nil || !u.sent {
		return lifecycle.Write{Object: written}, err
	}
	checkpoint := checkpointOf(u.First, written)
	u.workers.releaseWhenDone(ctx, u.ref, checkpoint)
	u.workers = nil
	return lifecycle.Write{Object: written, Checkpoint: checkpoint.encode()}, nil
}

func (u *update) Close() {
	if u.workers != nil {
		u.workers.release()
	}
}
