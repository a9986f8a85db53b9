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

var errNotYet = errors.New("the values are not installed yet")

// settling is one call of Settle.
type settling struct {
	watch     *watch
	explainer *explainer
	workloads bool
	// inferred is set once the HelmRelease has proved out of reach.
	inferred bool
	// confirmed is the last resource version whose result the HelmRelease showed to be current.
	confirmed string
	// seenCurrent is set once any result was about our values.
	seenCurrent  bool
	suspended    bool
	failingSince time.Time
}

func (d *dialect) Settle(ctx context.Context, wait lifecycle.Wait) (*api.Object, error) {
	live := wait.Write.Object
	w := &watch{dialect: d, ref: wait.Ref, live: live, log: wait.Log, follower: newFollower(decodeMark(wait.Write.Checkpoint), d.platform.timing)}
	s := &settling{watch: w, workloads: wait.Workloads, explainer: d.newExplainer(wait.Ref, w.follower, wait.Log)}
	if wait.Once {
		return live, s.once(ctx)
	}
	err := w.until(ctx, func() (bool, error) {
		if done, err := s.done(ctx); done || err != nil || s.onlyConfirming() {
			return done, err
		}
		// What blocks the previous values says nothing of the new ones, which may be the cure.
		return false, s.explainer.check(ctx, w.live, func(diagnose.Cause) bool { return s.seenCurrent || w.follower.actedOnWrite() })
	})
	if err != nil {
		return w.live, fmt.Errorf("%w.\n\n%s%s", err, s.explain(), s.explainer.explanation(ctx, w.readable()))
	}
	return w.live, nil
}

// onlyConfirming reports whether all is well, and the wait only makes sure that no further action follows.
func (s *settling) onlyConfirming() bool {
	w := s.watch
	return w.live.Condition(conditionReady).Status == "True" && s.workloadsReady() && !s.suspended && (w.follower.ended || w.follower.mark.Alike)
}

// once judges a write of an earlier run, whose quiet period has passed unwatched.
func (s *settling) once(ctx context.Context) error {
	live, follower := s.watch.live, s.watch.follower
	follower.look(live)
	ready := live.Condition(conditionReady)
	if since, err := time.Parse(time.RFC3339, ready.LastTransitionTime); err == nil && follower.mark.Version != "" {
		follower.stillSince = since
	}
	if ready.Status == "True" && s.current(ctx) && (s.confirmed != "" || follower.ended) && s.workloadsReady() {
		return nil
	}
	return errNotYet
}

func (s *settling) done(ctx context.Context) (bool, error) {
	if !s.current(ctx) {
		return false, nil
	}
	s.seenCurrent = true
	switch ready := s.watch.live.Condition(conditionReady); {
	case ready.Status == "True":
		s.failingSince = time.Time{}
		return s.workloadsReady(), nil
	case !diagnose.WillRepeat(ready.Message):
		s.failingSince = time.Time{}
	case s.failingSince.IsZero():
		s.failingSince = time.Now()
	case time.Since(s.failingSince) >= s.watch.follower.timing.FailureGrace:
		return false, errors.New("the chart or the cluster refuses the values")
	}
	return false, nil
}

func (s *settling) workloadsReady() bool {
	return !s.workloads || s.watch.live.Condition(conditionWorkloads).Status == "True"
}

// current reports whether Flux shows a result, and that is about the stored values.
func (s *settling) current(ctx context.Context) bool {
	w := s.watch
	switch {
	case !hasResult(w.live):
		return false
	case s.inferred || w.follower.mark.First:
		return w.follower.current(w.live)
	case s.confirmed == w.live.ResourceVersion:
		return true
	}
	release, err := w.dialect.helmRelease(ctx, w.live)
	if s.inferred = release == nil && err == nil; s.inferred {
		return w.follower.current(w.live)
	}
	s.suspended = err == nil && release.suspended()
	if err != nil || release.ResourceVersion != w.live.ResourceVersion || !release.reported() {
		return false
	}
	s.confirmed = w.live.ResourceVersion
	return true
}

func (s *settling) explain() string {
	w := s.watch
	switch {
	case w.unread != nil:
	case s.suspended:
		return "Someone has suspended its HelmRelease, so Flux does not act on it. " + w.lastWord()
	case !s.seenCurrent && !w.follower.ended && !w.follower.mark.First && hasResult(w.live):
		return "The platform has not yet acted on the update. Before it: " + w.lastWord()
	case !s.seenCurrent && !w.follower.ended && w.follower.mark.Running:
		return "Flux is still busy with an action that began before the update. " + w.lastWord()
	case s.workloads && w.live.Condition(conditionReady).Status == "True" && w.live.Condition(conditionWorkloads).Type == "":
		return w.lastWord() + "\n\nThe platform reports no workloads for this application. If it has none, unset wait_for_workloads."
	}
	return w.lastWord()
}
