package kube

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
)

const (
	maxBackoff    = 8 * time.Second
	maxRetryAfter = time.Minute
	minPoll       = 25 * time.Millisecond
	maxPoll       = 15 * time.Second
)

// RetryPolicy limits how long the client waits and retries. A zero field takes its default.
type RetryPolicy struct {
	// RequestTimeout limits one request. The default is 30 seconds.
	RequestTimeout time.Duration
	// Budget is how long an operation goes on retrying. The default is 90 seconds.
	Budget time.Duration
	// FirstDelay starts the backoff, which doubles. The default is 200 milliseconds.
	FirstDelay time.Duration
	// Lag is how long the server's cache may still show the state before a write. The default is one second.
	Lag time.Duration
}

func (p RetryPolicy) withDefaults() RetryPolicy {
	return RetryPolicy{
		RequestTimeout: cmp.Or(p.RequestTimeout, 30*time.Second),
		Budget:         cmp.Or(p.Budget, 90*time.Second),
		FirstDelay:     cmp.Or(p.FirstDelay, 200*time.Millisecond),
		Lag:            cmp.Or(p.Lag, time.Second),
	}
}

// retry repeats attempt, at least once, while it fails for a temporary reason.
func retry[T any](ctx context.Context, c *Client, attempt func() (T, error)) (T, error) {
	for pauses := newBackoff(c); ; {
		result, err := attempt()
		if !asRequestError(err).temporary() {
			return result, err
		}
		if err := pauses.wait(ctx, err); err != nil {
			return result, err
		}
	}
}

// backoff paces the attempts of one operation.
type backoff struct {
	client   *Client
	start    time.Time
	delay    time.Duration
	attempts int
	last     error
}

func newBackoff(c *Client) *backoff {
	return &backoff{client: c, start: time.Now(), delay: c.policy.FirstDelay}
}

// wait pauses after a temporary failure. It gives an error where no attempt should follow.
func (b *backoff) wait(ctx context.Context, err error) error {
	c, failed := b.client, asRequestError(err)
	if b.attempts++; ctx.Err() == nil {
		b.last = err // An attempt that the caller cancelled is no evidence about the server.
	}
	spent := b.attempts > 1 && time.Since(b.start) >= c.health.budget(c.policy.Budget, failed)
	if ctx.Err() == nil && (spent || failed.retryAfter > maxRetryAfter) {
		c.health.gaveUp()
		// The failure is flattened to text, so that no enclosing retry takes it up again.
		return fmt.Errorf("%w after %d attempts: %s", api.ErrTransient, b.attempts, err.Error())
	}
	switch cause := sleep(ctx, max(wait.Jitter(b.delay, 0.25), failed.retryAfter)); {
	case cause != nil && b.last == nil:
		return fmt.Errorf("%s: %w", failed.request, cause)
	case cause != nil:
		return fmt.Errorf("%w: %w; last attempt: %s", api.ErrTransient, cause, b.last.Error())
	}
	b.delay = min(2*b.delay, maxBackoff)
	return nil
}

// health shortens retries while the server is down, so that not every resource spends the whole retry budget.
type health struct {
	mutex    sync.Mutex
	reached  bool
	gaveUpAt time.Time
}

func (h *health) answered() {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.reached, h.gaveUpAt = true, time.Time{}
}

func (h *health) gaveUp() {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.gaveUpAt = time.Now()
}

func (h *health) budget(full time.Duration, failed *requestError) time.Duration {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	switch {
	case time.Since(h.gaveUpAt) < full:
		return 0
	case !h.reached && failed.unreachable():
		// An address that has never answered is more likely wrong than restarting.
		return full / 10
	}
	return full
}

// Poll calls check at once, and then at intervals of a twelfth of the time
// spent, until it is done or fails. It returns the context's cause when that ends.
func Poll(ctx context.Context, check func() (done bool, err error)) error {
	for start := time.Now(); ; {
		done, err := check()
		if err != nil && ctx.Err() != nil {
			return Cause(ctx)
		}
		if done || err != nil {
			return err
		}
		if err := sleep(ctx, min(max(minPoll, time.Since(start)/12), maxPoll)); err != nil {
			return Cause(ctx)
		}
	}
}

// Cause returns why a context has ended, worded for the user.
func Cause(ctx context.Context) error {
	if cause := context.Cause(ctx); !errors.Is(cause, context.Canceled) {
		return cause
	}
	return errors.New("the wait was interrupted")
}

// retryFor calls settled, with doubling pauses, until it holds or the window
// has passed. Its only error is the context's cause.
func retryFor(ctx context.Context, window time.Duration, settled func() bool) error {
	for delay, left := minPoll, window; !settled() && left > 0; delay, left = 2*delay, left-delay {
		if err := sleep(ctx, min(delay, left)); err != nil {
			return err
		}
	}
	return nil
}

func sleep(ctx context.Context, delay time.Duration) error {
	select {
	case <-ctx.Done():
	case <-time.After(delay):
	}
	return context.Cause(ctx)
}
