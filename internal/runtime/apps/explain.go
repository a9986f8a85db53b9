package apps

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/diagnose"
)

const (
	// firstDiagnosis is how long a wait must last before it costs any request beyond its polling.
	firstDiagnosis    = 30 * time.Second
	diagnosisInterval = 20 * time.Second
	// diagnosisTimeout bounds one diagnosis, which may run after the operation's time is up.
	diagnosisTimeout = 5 * time.Second
	// permanentCauseLimit is how long a cause that will not heal may stand before it ends a wait.
	permanentCauseLimit = 2 * time.Minute
)

var (
	errPermanentCause = errors.New("the wait was ended early, because its cause has stood for two minutes and will not go away by itself")
	errSuspended      = errors.New("the wait was ended early, because Flux has not acted for two minutes")
)

// explainer keeps track of what holds up one wait.
type explainer struct {
	dialect *dialect
	ref     api.Ref
	// tracker is nil for a wait that follows no write.
	tracker *actionTracker
	log     func(quote string)
	since   time.Time

	next   time.Time
	causes []diagnose.Cause
	// checks counts the diagnoses, and standing has the permanent causes that they found, by category.
	checks   int
	standing map[diagnose.Category]standingCause
}

type standingCause struct {
	since     time.Time
	lastCheck int
}

func (d *dialect) newExplainer(ref api.Ref, tracker *actionTracker, log func(string)) *explainer {
	e := &explainer{dialect: d, ref: ref, tracker: tracker, log: log, since: time.Now(), next: time.Now().Add(firstDiagnosis)}
	e.standing = map[diagnose.Category]standingCause{}
	if tracker != nil && tracker.checkpoint.Time != 0 {
		e.since = time.Unix(tracker.checkpoint.Time, 0)
	}
	return e
}

// check diagnoses when that is due, and gives an error once waiting is pointless.
// blocks says whether a permanent cause is in the way of this wait.
func (e *explainer) check(ctx context.Context, live *api.Object, blocks func(diagnose.Cause) bool) error {
	if time.Now().Before(e.next) {
		return nil
	}
	e.diagnose(ctx, live)
	e.next, e.checks = time.Now().Add(diagnosisInterval), e.checks+1
	for _, cause := range e.causes {
		if !cause.Permanent || cause.Category != diagnose.Suspended && !blocks(cause) {
			continue
		}
		// One diagnosis may miss a cause, as when Flux's retry is replacing the pod.
		standing, seen := e.standing[cause.Category]
		if !seen || e.checks-standing.lastCheck > 2 {
			standing.since = time.Now()
		}
		e.standing[cause.Category] = standingCause{standing.since, e.checks}
		switch {
		case time.Since(standing.since) < permanentCauseLimit:
		case cause.Category == diagnose.Suspended:
			return errSuspended
		default:
			return errPermanentCause
		}
	}
	return nil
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
		return diagnose.Application{Namespace: namespace, WholeNamespace: true, Since: e.since}, false
	}
	if d.kind.Releases == nil {
		prefix = strings.ToLower(d.kind.Name) + "-" // The API does not tell the prefix of a kind that we do not know. This is the usual one.
	}
	app = diagnose.Application{Kind: d.kind.Name, Namespace: live.Namespace, Name: live.Name, Release: prefix + live.Name, Since: e.since}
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
