package apps

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
)

// notFoundLimit is how long a just-written object must give 404s before it counts as deleted. The server's cache lags.
const notFoundLimit = 5 * time.Second

// poller reads one application repeatedly. A failed read does not end it.
type poller struct {
	dialect *dialect
	ref     api.Ref
	tracker *actionTracker
	log     func(quote string)

	// live is the newest good read, and readErr the error of the last one if that failed.
	live          *api.Object
	readErr       error
	notFoundSince time.Time
	logged        string
}

var errDeleted = errors.New("someone deleted the object during the wait")

// until calls done with each good read. It ends early only if the object goes.
func (p *poller) until(ctx context.Context, done func() (bool, error)) error {
	return kube.Poll(ctx, func() (bool, error) {
		current, err := p.dialect.client.Get(ctx, p.ref)
		p.noteRead(ctx, err)
		switch {
		case !errors.Is(err, api.ErrNotFound):
			p.notFoundSince = time.Time{}
		case p.notFoundSince.IsZero():
			p.notFoundSince = time.Now()
		case time.Since(p.notFoundSince) >= notFoundLimit:
			return false, errDeleted
		}
		switch {
		case err != nil || current.OlderThan(p.live.ResourceVersion):
			p.tracker.noteFailedRead()
			return false, nil
		case current.UID != p.live.UID || current.Deleting:
			return false, errDeleted
		}
		p.live = current
		p.tracker.observe(current)
		if state := describeStatus(current); state != p.logged && p.log != nil {
			p.logged = state
			p.log(state)
		}
		return done()
	})
}

// noteRead keeps a read's error. A read that the end of the wait cancelled is no evidence about the server.
func (p *poller) noteRead(ctx context.Context, err error) {
	if ctx.Err() == nil || p.readErr == nil && errors.Is(err, api.ErrTransient) {
		p.readErr = err
	}
}

// lastStatus describes the last status that was read, and a read that failed since.
func (p *poller) lastStatus() string {
	if p.readErr != nil {
		return fmt.Sprintf("The last attempt to read it failed: %v\n\nBefore that: %s", p.readErr, describeStatus(p.live))
	}
	return describeStatus(p.live)
}

// describeStatus gives the condition that matters most, in one line.
func describeStatus(live *api.Object) string {
	for _, name := range []string{conditionReady, conditionReleased, conditionWorkloads} {
		if c := live.Condition(name); c.Status == "False" {
			return c.String()
		}
	}
	if ready := live.Condition(conditionReady); ready.Type != "" {
		return ready.String()
	}
	return "The platform has reported nothing yet."
}

// readable returns the application, or nil if the last attempt to read it failed.
func (p *poller) readable() *api.Object {
	if p.readErr != nil {
		return nil
	}
	return p.live
}
