package apps

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/diagnose"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/lifecycle"
)

var errNotInstalled = errors.New("the values are not installed yet")

// readinessWait is one call of Settle.
type readinessWait struct {
	poller    *poller
	explainer *explainer
	workloads bool
	// releaseUnreadable is set once the HelmRelease has proved forbidden or not served.
	releaseUnreadable bool
	// confirmedVersion is the last resource version whose result the HelmRelease showed to be current.
	confirmedVersion string
	// seenCurrent is set once any result was about the written values.
	seenCurrent  bool
	suspended    bool
	failingSince time.Time
}

func (d *dialect) Settle(ctx context.Context, wait lifecycle.Wait) (*api.Object, error) {
	live := wait.Write.Object
	p := &poller{dialect: d, ref: wait.Ref, live: live, log: wait.Log, tracker: newActionTracker(decodeCheckpoint(wait.Write.Checkpoint), d.platform.timing)}
	w := &readinessWait{poller: p, workloads: wait.Workloads, explainer: d.newExplainer(wait.Ref, p.tracker, wait.Log)}
	if wait.Once {
		return live, w.checkOnce(ctx)
	}
	err := p.until(ctx, func() (bool, error) {
		if done, err := w.done(ctx); done || err != nil || w.onlyConfirming() {
			return done, err
		}
		started := w.seenCurrent || p.tracker.actedOnWrite()
		looksHealthy := started && !w.suspended && p.live.Condition(conditionReady).Status != "False"
		return false, w.explainer.check(ctx, p.live, progress{looksHealthy: looksHealthy, started: started})
	})
	if err != nil {
		return p.live, fmt.Errorf("%w.\n\n%s%s", err, w.explain(), w.explainer.explanation(ctx, p.readable()))
	}
	return p.live, nil
}

// onlyConfirming reports whether all is well, and the wait only makes sure that no further action follows.
func (w *readinessWait) onlyConfirming() bool {
	p := w.poller
	return p.live.Condition(conditionReady).Status == "True" && w.workloadsReady() && !w.suspended && (p.tracker.ended || p.tracker.checkpoint.SameSpec)
}

// checkOnce judges a write of an earlier run without waiting. The quiet period counts from Ready's last transition.
func (w *readinessWait) checkOnce(ctx context.Context) error {
	live, tracker := w.poller.live, w.poller.tracker
	tracker.observe(live)
	ready := live.Condition(conditionReady)
	if since, err := time.Parse(time.RFC3339, ready.LastTransitionTime); err == nil && tracker.checkpoint.Version != "" {
		tracker.unchangedSince = since
	}
	if ready.Status == "True" && w.current(ctx) && (w.confirmedVersion != "" || tracker.ended) && w.workloadsReady() {
		return nil
	}
	return errNotInstalled
}

func (w *readinessWait) done(ctx context.Context) (bool, error) {
	if !w.current(ctx) {
		return false, nil
	}
	w.seenCurrent = true
	switch ready := w.poller.live.Condition(conditionReady); {
	case ready.Status == "True":
		w.failingSince = time.Time{}
		return w.workloadsReady(), nil
	case !diagnose.WillRepeat(ready.Message):
		w.failingSince = time.Time{}
	case w.failingSince.IsZero():
		w.failingSince = time.Now()
	case time.Since(w.failingSince) >= w.poller.tracker.timing.FailureGrace:
		return false, errors.New("the chart or the cluster refuses the values")
	}
	return false, nil
}

func (w *readinessWait) workloadsReady() bool {
	return !w.workloads || w.poller.live.Condition(conditionWorkloads).Status == "True"
}

// current reports whether Flux shows a result, and that is about the stored values.
func (w *readinessWait) current(ctx context.Context) bool {
	p := w.poller
	switch {
	case !actionFinished(p.live):
		return false
	case w.releaseUnreadable || p.tracker.checkpoint.First:
		return p.tracker.current(p.live)
	case w.confirmedVersion == p.live.ResourceVersion:
		return true
	}
	release, err := p.dialect.helmRelease(ctx, p.live)
	if w.releaseUnreadable = release == nil && err == nil; w.releaseUnreadable {
		return p.tracker.current(p.live)
	}
	w.suspended = err == nil && release.suspended()
	if err != nil || release.ResourceVersion != p.live.ResourceVersion || !release.statusIsCurrent() {
		return false
	}
	w.confirmedVersion = p.live.ResourceVersion
	return true
}

func (w *readinessWait) explain() string {
	p := w.poller
	switch {
	case p.readErr != nil:
	case w.suspended:
		return "Someone has suspended its HelmRelease, so Flux does not act on it. " + p.lastStatus()
	case !w.seenCurrent && !p.tracker.ended && !p.tracker.checkpoint.First && actionFinished(p.live):
		return "The platform has not yet acted on the update. Before it: " + p.lastStatus()
	case !w.seenCurrent && !p.tracker.ended && p.tracker.checkpoint.Running:
		return "Flux is still busy with an action that began before the update. " + p.lastStatus()
	case w.workloads && p.live.Condition(conditionReady).Status == "True" && p.live.Condition(conditionWorkloads).Type == "":
		return p.lastStatus() + "\n\nThe platform reports no workloads for this application. If it has none, unset wait_for_workloads."
	}
	return p.lastStatus()
}
