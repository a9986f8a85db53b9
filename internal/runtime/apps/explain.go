package apps

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/diagnose"
)

const (
	// A slow action and a stuck one have the same status, so even a wait that looks healthy is diagnosed in the end.
	// It starts as late as it can without delaying the end of a wait whose cause is permanent.
	firstHealthyDiagnosis, healthyDiagnosisInterval = permanentCauseLimit, time.Minute
	// These hold once there is a sign of trouble.
	firstDiagnosis, diagnosisInterval = 30 * time.Second, 20 * time.Second
	// diagnosisTimeout bounds one diagnosis, which may run after the operation's time is up.
	diagnosisTimeout = 5 * time.Second
	// permanentCauseLimit is how long a cause that will not heal may stand before it ends a wait.
	permanentCauseLimit = 2 * time.Minute
)

var (
	errPermanentCause = errors.New("the wait was ended early, because its cause has stood for two minutes and will not go away by itself")
	errSuspended      = errors.New("the wait was ended early, because Flux has not acted for two minutes")
)

// progress is what a wait knows from its polling alone.
type progress struct {
	// looksHealthy says that the status is one that a successful operation passes through.
	looksHealthy bool
	// started says that Flux has begun the action that the wait is for. Until then no cause but a
	// suspension ends the wait: it is a cause of the previous values, which that action may fix.
	started bool
}

// explainer keeps track of what holds up one wait.
type explainer struct {
	dialect *dialect
	ref     api.Ref
	// tracker is nil for a wait that follows no write.
	tracker *actionTracker
	log     func(quote string)
	// blockingKind, if set, is the only kind of object whose trouble can end the wait.
	blockingKind string

	// eventsSince is the time before which events are about other values.
	eventsSince time.Time
	// startedAt is when the awaited action was first seen to have started. It is zero while it has not.
	startedAt time.Time

	// diagnosedAt is the time of the last diagnosis, or before any that of the wait's start.
	diagnosedAt time.Time
	diagnoses   int
	causes      []diagnose.Cause
	// standing has the permanent causes that are in the way of the wait.
	standing map[diagnose.Category]standingCause
}

type standingCause struct {
	since time.Time
	// lastDiagnosis is the number of the last diagnosis that found it.
	lastDiagnosis int
}

func (d *dialect) newExplainer(ref api.Ref, tracker *actionTracker, log func(string)) *explainer {
	now := time.Now()
	e := &explainer{dialect: d, ref: ref, tracker: tracker, log: log, eventsSince: now, startedAt: now, diagnosedAt: now}
	e.standing = map[diagnose.Category]standingCause{}
	if tracker != nil && tracker.checkpoint.Time != 0 {
		e.eventsSince = time.Unix(tracker.checkpoint.Time, 0)
	}
	return e
}

// check diagnoses when that is due, and gives an error once waiting is pointless.
func (e *explainer) check(ctx context.Context, live *api.Object, now progress) error {
	e.noteStart(live, now.started)
	previous := e.diagnosedAt
	if time.Since(previous) < e.interval(now.looksHealthy) {
		return nil
	}
	e.diagnose(ctx, live)
	e.diagnosedAt, e.diagnoses = time.Now(), e.diagnoses+1
	// One diagnosis may miss a cause, as when Flux's retry is replacing the pod.
	maps.DeleteFunc(e.standing, func(_ diagnose.Category, standing standingCause) bool { return e.diagnoses-standing.lastDiagnosis > 2 })
	// A cause ends the wait only when a second diagnosis finds it, whatever its age.
	confirmable := maps.Clone(e.standing)
	for _, cause := range e.causes {
		blocks := now.started && (e.blockingKind == "" || cause.Kind == e.blockingKind)
		if !cause.Permanent || cause.Category != diagnose.Suspended && !blocks {
			continue
		}
		standing, confirmed := confirmable[cause.Category]
		if !confirmed {
			// It began after the previous diagnosis. The cluster's timestamp says when, if its clock agrees with that.
			standing.since = e.diagnosedAt
			if !cause.Since.IsZero() && cause.Since.Before(e.diagnosedAt) {
				standing.since = slices.MaxFunc([]time.Time{cause.Since, previous, e.startedAt}, time.Time.Compare)
			}
		}
		e.standing[cause.Category] = standingCause{standing.since, e.diagnoses}
		switch {
		case !confirmed || time.Since(standing.since) < permanentCauseLimit:
		case cause.Category == diagnose.Suspended:
			return errSuspended
		default:
			return errPermanentCause
		}
	}
	return nil
}

// noteStart records when the awaited action starts. An action that was running at the write
// goes on with the previous values, so its events can be minutes later than the write.
func (e *explainer) noteStart(live *api.Object, started bool) {
	if !started {
		e.startedAt = time.Time{}
	} else if e.startedAt.IsZero() {
		e.startedAt = time.Now()
		ready := live.Condition(conditionReady)
		if start, err := time.Parse(time.RFC3339, ready.LastTransitionTime); err == nil && ready.Status == "Unknown" {
			e.eventsSince = start
		}
	}
}

// interval is how long after the last diagnosis the next one is due.
func (e *explainer) interval(looksHealthy bool) time.Duration {
	switch healthy := looksHealthy && len(e.standing) == 0; {
	case healthy && e.diagnoses == 0:
		return firstHealthyDiagnosis
	case healthy:
		return healthyDiagnosisInterval
	case e.diagnoses == 0:
		return firstDiagnosis
	}
	return diagnosisInterval
}

// diagnose replaces the causes, and logs them if they have changed.
func (e *explainer) diagnose(ctx context.Context, live *api.Object) {
	limited, cancel := context.WithTimeout(ctx, diagnosisTimeout)
	defer cancel()
	causes := e.suspension(limited, live)
	app, certain := e.application(limited, live)
	for _, cause := range diagnose.Find(limited, e.dialect.client, app) {
		cause.Permanent = cause.Permanent && certain
		causes = append(causes, cause)
	}
	if ctx.Err() != nil {
		return // The reads were cut short, so the earlier causes say more.
	}
	if lines := diagnose.Lines(causes); len(lines) > 0 && e.log != nil && !slices.Equal(lines, diagnose.Lines(e.causes)) {
		e.log("Held up by " + strings.Join(lines, "; "))
	}
	e.causes = causes
}

// application says where to look. certain is false where what is found there may be another application's.
func (e *explainer) application(ctx context.Context, live *api.Object) (app diagnose.Application, certain bool) {
	d, prefix := e.dialect, e.dialect.kind.Prefix
	if namespace := ownNamespace(d.kind, live); namespace != "" {
		return diagnose.Application{Namespace: namespace, WholeNamespace: true, Since: e.eventsSince}, false
	}
	if d.kind.Releases == nil {
		prefix = strings.ToLower(d.kind.Name) + "-" // The API does not tell the prefix of a kind that we do not know. This is the usual one.
	}
	app = diagnose.Application{Kind: d.kind.Name, Namespace: live.Namespace, Name: live.Name, Release: prefix + live.Name, Since: e.eventsSince}
	if released := live.Condition(conditionReleased); released.Status == "False" {
		app.Failure = released.Message
	}
	siblings, err := d.client.List(ctx, e.ref.Resource, live.Namespace, "")
	for _, sibling := range siblings {
		app.OtherReleases = append(app.OtherReleases, prefix+sibling.Name)
	}
	for _, other := range d.platform.kinds {
		// The kind's own prefix also starts the names of its claims, before the release's name comes.
		if other.Prefix != "" && other.Prefix != prefix {
			app.OtherReleases = append(app.OtherReleases, strings.TrimSuffix(other.Prefix, "-"))
		}
	}
	return app, err == nil
}

// explanation is the paragraph that ends a failed wait's error, or "". Only a
// wait that ran out of time diagnoses once more: an interrupted one must return at once.
func (e *explainer) explanation(ctx context.Context, live *api.Object) string {
	if errors.Is(ctx.Err(), context.DeadlineExceeded) && live != nil {
		e.diagnose(context.WithoutCancel(ctx), live)
	}
	if len(e.causes) == 0 {
		return ""
	}
	return "\n\nWhat holds it up, most likely cause first:\n\n  " + strings.Join(diagnose.Lines(e.causes), "\n  ")
}
