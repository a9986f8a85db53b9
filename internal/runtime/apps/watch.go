package apps

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
)

// denialLimit is how long reads may deny an object that we wrote before we believe them.
const denialLimit = 5 * time.Second

// watch reads one application again and again. No bad reply ends it.
type watch struct {
	dialect  *dialect
	ref      api.Ref
	follower *follower
	log      func(quote string)

	// live is the newest good read, and unread the error of the last one if that failed.
	live        *api.Object
	unread      error
	deniedSince time.Time
	logged      string
}

var errDeleted = errors.New("someone deleted the object during the wait")

// until calls done with each good read. It ends early only if the object goes.
func (w *watch) until(ctx context.Context, done func() (bool, error)) error {
	return kube.Poll(ctx, func() (bool, error) {
		current, err := w.dialect.client.Get(ctx, w.ref)
		w.noteRead(ctx, err)
		switch {
		case !errors.Is(err, api.ErrNotFound):
			w.deniedSince = time.Time{}
		case w.deniedSince.IsZero():
			w.deniedSince = time.Now()
		case time.Since(w.deniedSince) >= denialLimit:
			return false, errDeleted
		}
		switch {
		case err != nil || current.OlderThan(w.live.ResourceVersion):
			w.follower.interrupt()
			return false, nil
		case current.UID != w.live.UID || current.Deleting:
			return false, errDeleted
		}
		w.live = current
		w.follower.look(current)
		if state := progress(current); state != w.logged && w.log != nil {
			w.logged = state
			w.log(state)
		}
		return done()
	})
}

// noteRead keeps a read's error. A read that the end of the wait cut short says nothing of the server.
func (w *watch) noteRead(ctx context.Context, err error) {
	if ctx.Err() == nil || w.unread == nil && errors.Is(err, api.ErrTransient) {
		w.unread = err
	}
}

// lastWord says what the platform last said, or why it could not be asked.
func (w *watch) lastWord() string {
	if w.unread != nil {
		return fmt.Sprintf("The last attempt to read it failed: %v\n\nBefore that: %s", w.unread, progress(w.live))
	}
	return progress(w.live)
}

// progress says in one line where a release stands.
func progress(live *api.Object) string {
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
func (w *watch) readable() *api.Object {
	if w.unread != nil {
		return nil
	}
	return w.live
}
