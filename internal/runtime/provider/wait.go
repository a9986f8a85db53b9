package provider

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"time"

	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

const (
	conditionReady     = "Ready"
	conditionWorkloads = "WorkloadsReady"

	// defaultLimit exceeds the platform's own install limit of up to 30 minutes,
	// because a create that runs out of time is tainted.
	defaultLimit = 45 * time.Minute
	// defaultOutputPatience bounds the wait for outputs where no limit is configured.
	defaultOutputPatience = 5 * time.Minute
	defaultFailureGrace   = 15 * time.Second
	// readLag is how long a read may deny an object that we wrote.
	readLag = 5 * time.Second
)

// lastingFailure matches the errors of Helm that a retry of the same values repeats.
var lastingFailure = regexp.MustCompile(`(?i)values don't meet the specifications|execution error at|` +
	`template: \S+:\d+|yaml parse error|parse error at|error converting yaml`)

func configuredLimit(values attributes, operation string) time.Duration {
	text := cmp.Or(attributesOf(values["timeouts"]).text(operation), values.text("wait_timeout"))
	limit, _ := time.ParseDuration(text) // Validation has refused all but the empty text.
	return limit
}

// withLimit ends ctx when the operation's time is up.
func withLimit(ctx context.Context, values attributes, operation string) (context.Context, context.CancelFunc) {
	limit := cmp.Or(configuredLimit(values, operation), defaultLimit)
	return context.WithTimeoutCause(ctx, limit,
		fmt.Errorf("timed out after %s (wait_timeout or timeouts.%s allows more)", limit, operation))
}

// whyEnded puts an interrupt or the limit in the place of the error that it caused.
func whyEnded(ctx context.Context, err error) error {
	if errors.Is(context.Cause(ctx), context.Canceled) {
		return errors.New("the wait was interrupted")
	}
	return cmp.Or(context.Cause(ctx), err)
}

func condition(live *kube.App, name string) kube.Condition {
	for _, c := range live.Conditions {
		if c.Type == name {
			return c
		}
	}
	return kube.Condition{}
}

func isTrue(live *kube.App, name string) bool { return condition(live, name).Status == "True" }

// progress says in one line where a release stands.
func progress(live *kube.App) string {
	text := "The platform has reported nothing yet."
	for _, name := range []string{conditionWorkloads, "Released", conditionReady} {
		if c := condition(live, name); c.Status == "False" || c.Type == conditionReady && !isFalse(live) {
			text = fmt.Sprintf("%s is %s (%s): %s", c.Type, c.Status, c.Reason, c.Message)
		}
	}
	return text
}

func isFalse(live *kube.App) bool {
	return slices.ContainsFunc(live.Conditions, func(c kube.Condition) bool { return c.Status == "False" })
}

// waiter follows one release from a write to Ready.
type waiter struct {
	// stale is the Ready condition from before the write, until it has changed.
	// Nothing else says which spec a condition is about.
	stale        *kube.Condition
	workloads    bool
	grace        time.Duration
	failingSince time.Time
	// failure is Helm's last complaint, which a retry in progress would hide.
	failure string
	// unread is the error of the last read, if it failed.
	unread error
}

func (w *waiter) done(live *kube.App) (bool, error) {
	ready := condition(live, conditionReady)
	if w.stale != nil && ready == *w.stale {
		return false, nil
	}
	w.stale = nil
	switch {
	case ready.Status == "True":
		w.failure, w.failingSince = "", time.Time{}
		return !w.workloads || isTrue(live, conditionWorkloads), nil
	case ready.Status != "False":
		return false, nil
	}
	w.failure = progress(live)
	switch {
	case !lastingFailure.MatchString(ready.Message):
		w.failingSince = time.Time{}
	case w.failingSince.IsZero():
		w.failingSince = time.Now()
	case time.Since(w.failingSince) >= w.grace:
		return false, errors.New("the chart refuses the values")
	}
	return false, nil
}

// explain adds to the end of a wait what the platform last said.
func (w *waiter) explain(err error, live *kube.App) error {
	last := progress(live)
	switch {
	case w.unread != nil && !errors.Is(err, w.unread):
		last = fmt.Sprintf("The last attempt to read it failed: %v\n\nBefore that: %s", w.unread, last)
	case w.stale != nil:
		last = "The platform has not yet acted on the update. Before it: " + last
	case w.failure != "" && w.failure != last:
		last += "\n\nBefore that: " + w.failure
	case w.workloads && isTrue(live, conditionReady) && condition(live, conditionWorkloads).Type == "":
		last += "\n\nThe platform reports no workloads for this application. If it has none, unset wait_for_workloads."
	}
	return fmt.Errorf("%w.\n\n%s", err, last)
}

// awaitReady returns the last object that it saw, with an error too.
func (w *write) awaitReady(ctx context.Context, before, live *kube.App) (*kube.App, error) {
	waiter := &waiter{workloads: w.plan.flag("wait_for_workloads", false), grace: cmp.Or(w.options.FailureGrace, defaultFailureGrace)}
	if before != nil && !spec.Identical(before.Spec, live.Spec) {
		waiter.stale = new(condition(before, conditionReady))
	}
	started, logged := time.Now(), ""
	err := kube.Poll(ctx, func() (bool, error) {
		current, err := w.client.Get(ctx, w.ref)
		if ctx.Err() == nil || waiter.unread == nil && errors.Is(err, kube.ErrTransient) {
			waiter.unread = err
		}
		switch {
		case errors.Is(err, kube.ErrTransient), errors.Is(err, kube.ErrNotFound) && time.Since(started) < readLag:
			return false, nil
		case err != nil:
			return false, err
		case current.OlderThan(live.ResourceVersion):
			return false, nil // A replica that lags.
		case current.UID != live.UID || current.Deleting:
			return false, errors.New("someone deleted the object during the wait")
		}
		live = current
		if state := w.redact(progress(live)); state != logged {
			logged = state
			tflog.Info(ctx, "Waiting for "+title(w.ref)+". "+state)
		}
		return waiter.done(live)
	})
	if err != nil {
		return live, waiter.explain(whyEnded(ctx, err), live)
	}
	return live, nil
}
