package apps

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/lifecycle"
)

// lastingFailure matches the failures that a retry of the same values repeats:
// Helm 3's and Helm 4's words for a template, and Kubernetes' for a rendered object.
var lastingFailure = regexp.MustCompile(`(?i)values don't meet the specifications|execution error at|template: \S+:\d+|` +
	`:\d+:\d+\s+executing "|yaml parse error|parse error at|error converting yaml|` +
	` is invalid: |failed to create typed patch object|field not declared in schema`)

var errNotYet = errors.New("the values are not installed yet")

// settling is one call of Settle.
type settling struct {
	watch     *watch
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
	w := &watch{dialect: d, ref: wait.Ref, live: live, log: wait.Log, follower: newFollower(decodeMark(wait.Write.Mark), d.platform.timing)}
	s := &settling{watch: w, workloads: wait.Workloads}
	if wait.Once {
		return live, s.once(ctx)
	}
	if err := w.until(ctx, func() (bool, error) { return s.done(ctx) }); err != nil {
		return w.live, fmt.Errorf("%w.\n\n%s", err, s.explain())
	}
	return w.live, nil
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
	case !lastingFailure.MatchString(ready.Message):
		s.failingSince = time.Time{}
	case s.failingSince.IsZero():
		s.failingSince = time.Now()
	case time.Since(s.failingSince) >= s.watch.follower.timing.FailureGrace:
		return false, errors.New("the chart refuses the values")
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
