package apps

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

const (
	// maxHeldWorkers is how many of Flux's five workers our writes may keep
	// waiting for inner releases. The others must be free to install those.
	maxHeldWorkers = 3
	// longestAction is Flux's limit for one action of the slowest chart.
	longestAction = 30 * time.Minute
)

// workerReservation is one write's share of maxHeldWorkers.
type workerReservation struct {
	dialect *dialect
	held    int64
}

func (d *dialect) reserveWorkers() *workerReservation { return &workerReservation{dialect: d} }

// workersFor counts the release itself, and each module that its values turn on and that holds a worker too.
func (r *workerReservation) workersFor(values spec.Object) int64 {
	if !r.dialect.kind.HoldsWorker {
		return 0
	}
	count := int64(1)
	for _, other := range r.dialect.platform.kinds {
		if other.Module && other.HoldsWorker && values[other.TypeName] == true {
			count++
		}
	}
	return min(count, maxHeldWorkers)
}

// acquire waits for the workers that a write needs.
func (r *workerReservation) acquire(ctx context.Context, values spec.Object) error {
	if count := r.workersFor(values); count > 0 {
		if r.dialect.platform.workers.Acquire(ctx, count) != nil {
			return fmt.Errorf("%w while other applications kept Flux's workers busy. Nothing was written", kube.Cause(ctx))
		}
		r.held = count
	}
	return nil
}

// tryAcquire is acquire without the wait.
func (r *workerReservation) tryAcquire(values spec.Object) bool {
	count := r.workersFor(values)
	if count > 0 && r.held == 0 && r.dialect.platform.workers.TryAcquire(count) {
		r.held = count
	}
	return count == 0 || r.held > 0
}

func (r *workerReservation) release() {
	r.dialect.platform.workers.Release(r.held)
	r.held = 0
}

// releaseWhenDone keeps the workers until Flux has acted on a write, whether or not anyone waits for that.
func (r *workerReservation) releaseWhenDone(ctx context.Context, ref api.Ref, since checkpoint) {
	if r.held == 0 {
		return
	}
	timing := r.dialect.platform.timing
	tracker, started := newActionTracker(since, timing), time.Now()
	go func() {
		defer r.release()
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), longestAction)
		defer cancel()
		_ = kube.Poll(ctx, func() (bool, error) {
			live, err := r.dialect.client.Get(ctx, ref)
			if err != nil {
				gone := errors.Is(err, api.ErrNotFound) && time.Since(started) >= notFoundLimit
				return gone || time.Since(tracker.unchangedSince) >= timing.longQuiet(), nil
			}
			tracker.observe(live)
			wait := timing.longQuiet()
			if since.SameSpec {
				wait = timing.Quiet
			}
			running := live.Condition(conditionReady).Status == "Unknown"
			return !running && (tracker.ended && (!since.Running || tracker.begun) || time.Since(started) >= wait), nil
		})
	}()
}
