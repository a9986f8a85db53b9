package objects

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/expr"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/lifecycle"
)

// staleFor is how long to doubt a status that already said "done" before an update, and has not changed
// since. Not every controller says which generation it has seen.
const staleFor = 2 * time.Second

// Input returns what expressions see of an object that is stored.
func Input(live *api.Object) expr.Input {
	return expr.Input{Name: live.Name, Namespace: live.Namespace, Spec: live.Spec, Status: live.Status, Object: whole(live)}
}

// Standing returns the progress of the last write to an object.
func (d *Dialect) Standing(live *api.Object) expr.Standing {
	return expr.Progress(d.described, Input(live))
}

// Settle waits for what "done" means for the kind. A failed read does not end the wait.
func (d *Dialect) Settle(ctx context.Context, wait lifecycle.Wait) (*api.Object, error) {
	live, first := wait.Write.Object, wait.Write.Object
	standing := d.Standing(live)
	var trustedFrom time.Time
	if standing.Done && d.described.Done != "" && wait.Write.Checkpoint != nil && !wait.Once && len(first.Status) > 0 {
		trustedFrom = time.Now().Add(staleFor)
	}
	ended := func() (bool, error) {
		switch {
		case live.Deleting:
			return true, fmt.Errorf("it %w", api.ErrDeleting)
		case standing.Failed:
			return true, fmt.Errorf("%w: %s", lifecycle.ErrFailed, standing.Text)
		}
		return standing.Done && (live.ResourceVersion != first.ResourceVersion || !time.Now().Before(trustedFrom)), nil
	}
	if over, err := ended(); over {
		return live, err
	} else if wait.Once {
		return live, errors.New("it is not done")
	}
	var lastFailure error
	err := kube.Poll(ctx, func() (bool, error) {
		next, err := d.client.Find(ctx, wait.Ref, first.UID)
		switch {
		case err != nil && ctx.Err() == nil:
			lastFailure = err
			return false, nil
		case err != nil:
			return false, err
		case next == nil:
			return true, errors.New("someone deleted it during the wait")
		case next.OlderThan(live.ResourceVersion):
			return false, nil
		}
		previous := standing.Text
		live, lastFailure = d.after(next), nil
		if standing = d.Standing(live); standing.Text != previous {
			wait.Log(standing.Text)
		}
		return ended()
	})
	switch {
	case err == nil || ctx.Err() == nil:
	case standing.Done:
		err = nil // The status still said "done" when the time ran out.
	case lastFailure != nil:
		err = fmt.Errorf("%w. The last read failed: %w", err, lastFailure)
	case standing.Text != "":
		err = fmt.Errorf("%w. Its last status was: %s", err, standing.Text)
	}
	return live, err
}
