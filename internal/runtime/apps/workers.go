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
	// spareWorkers is how many of Flux's five workers our writes may keep
	// waiting for inner releases. The others must be free to install those.
	spareWorkers = 3
	// longestAction is Flux's limit for one action of the slowest chart.
	longestAction = 30 * time.Minute
)

// claim is one write's share of the spare workers.
type claim struct {
	dialect *dialect
	held    int64
}

func (d *dialect) claim() *claim { return &claim{dialect: d} }

// need counts the release itself, and each module that its values turn on and that holds a worker too.
func (c *claim) need(values spec.Object) int64 {
	if !c.dialect.kind.HoldsWorker {
		return 0
	}
	count := int64(1)
	for _, other := range c.dialect.platform.kinds {
		if other.Module && other.HoldsWorker && values[other.TypeName] == true {
			count++
		}
	}
	return min(count, spareWorkers)
}

// take waits for the workers that a write needs.
func (c *claim) take(ctx context.Context, values spec.Object) error {
	if need := c.need(values); need > 0 {
		if c.dialect.platform.workers.Acquire(ctx, need) != nil {
			return fmt.Errorf("%w while other applications kept Flux's workers busy. Nothing was written", kube.Cause(ctx))
		}
		c.held = need
	}
	return nil
}

// try is take without the wait.
func (c *claim) try(values spec.Object) bool {
	need := c.need(values)
	if need > 0 && c.held == 0 && c.dialect.platform.workers.TryAcquire(need) {
		c.held = need
	}
	return need == 0 || c.held > 0
}

func (c *claim) release() {
	c.dialect.platform.workers.Release(c.held)
	c.held = 0
}

// releaseAfter keeps the workers until Flux has acted on a write, whether or not anyone waits for that.
func (c *claim) releaseAfter(ctx context.Context, ref api.Ref, since mark) {
	if c.held == 0 {
		return
	}
	timing := c.dialect.platform.timing
	follower, started := newFollower(since, timing), time.Now()
	go func() {
		defer c.release()
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), longestAction)
		defer cancel()
		_ = kube.Poll(ctx, func() (bool, error) {
			live, err := c.dialect.client.Get(ctx, ref)
			if err != nil {
				gone := errors.Is(err, api.ErrNotFound) && time.Since(started) >= denialLimit
				return gone || time.Since(follower.stillSince) >= timing.patience(), nil
			}
			follower.look(live)
			wait := timing.patience()
			if since.Alike {
				wait = timing.Quiet
			}
			running := live.Condition(conditionReady).Status == "Unknown"
			return !running && (follower.ended && (!since.Running || follower.begun) || time.Since(started) >= wait), nil
		})
	}()
}
