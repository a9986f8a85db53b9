package diagnose

import (
	"slices"
	"strings"
	"time"
)

const (
	warningEvent = "Warning"
	claimKind    = "PersistentVolumeClaim"
)

type objectReference struct{ Kind, Name string }

type event struct {
	Metadata                 metadata
	InvolvedObject           objectReference
	Type, Reason, Message    string
	LastTimestamp, EventTime time.Time
	Series                   struct{ LastObservedTime time.Time }
}

func (e event) lastSeen() time.Time {
	return slices.MaxFunc([]time.Time{e.Metadata.CreationTimestamp, e.LastTimestamp, e.EventTime, e.Series.LastObservedTime}, time.Time.Compare)
}

// histories are the events of each object, oldest first.
type histories map[objectReference][]event

func byObject(events []event) histories {
	slices.SortStableFunc(events, func(a, b event) int { return a.lastSeen().Compare(b.lastSeen()) })
	all := histories{}
	for _, e := range events {
		all[e.InvolvedObject] = append(all[e.InvolvedObject], e)
	}
	return all
}

// quotedEvents are the reasons whose messages Kubernetes or Flux words. Any other message
// may be an operator's, or the output of a probe or a hook, and so may hold a secret.
var quotedEvents = map[string]Category{
	"FailedCreate": Refused, "InstallFailed": InnerRelease, "UpgradeFailed": InnerRelease, "UninstallFailed": InnerRelease,
	"ProvisioningFailed": Volume, "FailedBinding": Volume, "FailedMount": Volume, "FailedAttachVolume": Volume, "VolumeResizeFailed": Volume,
	"BackoffLimitExceeded": FailedJob, "DeadlineExceeded": FailedJob,
	"FailedCreatePodSandBox": Warning, "Pulling": Starting, "AllocationFailed": NoAddress,
}

func (e event) category() Category {
	if category, known := quotedEvents[e.Reason]; known {
		return category
	}
	return Warning
}

func (e event) describe() string {
	if _, quoted := quotedEvents[e.Reason]; quoted {
		return e.Reason + ": " + printable(e.Message)
	}
	if probe, _, found := strings.Cut(e.Message, " probe failed"); found && !strings.Contains(probe, " ") {
		return e.Reason + ": " + probe + " probe failed"
	}
	return e.Reason + " (the event's message is left out, as it may hold a secret)"
}

// recovers reports whether an event says that its object got past an earlier warning.
// Flux's rollback or uninstall of a failed release succeeds too, and cures nothing.
func (e event) recovers() bool {
	return e.Type != warningEvent && (strings.Contains(e.Reason, "Succe") || e.Reason == "Completed" || e.Reason == "IPAllocated") &&
		e.Reason != "RollbackSucceeded" && e.Reason != "UninstallSucceeded"
}

// standingWarning returns an object's last warning, unless it has recovered since, and when it first warned for that reason.
func standingWarning(history []event) (last event, since time.Time, stands bool) {
	var recovered time.Time
	for _, e := range history {
		switch {
		case e.recovers():
			recovered, stands = e.lastSeen(), false
		case e.Type == warningEvent && e.lastSeen().After(recovered):
			if !stands || e.Reason != last.Reason {
				since = slices.MaxFunc([]time.Time{e.Metadata.CreationTimestamp, recovered}, time.Time.Compare)
			}
			last, stands = e, true
		}
	}
	return last, since, stands
}

// eventCauses gives the standing warning of each object other than a pod. Most of those a tenant cannot read.
func eventCauses(app Application, events histories, quotas []resourceQuota, workloads []workload) (causes []Cause) {
	bound := map[objectReference]bool{}
	for _, w := range workloads {
		bound[objectReference{claimKind, w.claim()}] = w.Status.Operational
	}
	for object, history := range events {
		// The application's own conditions say the same as the events of its HelmRelease.
		if object.Kind == "Pod" || object == (objectReference{"HelmRelease", app.Release}) || bound[object] || !app.owns(object.Name) {
			continue
		}
		e, since, stands := standingWarning(history)
		if !stands || e.lastSeen().Before(app.Since.Truncate(time.Second)) {
			continue
		}
		cause := Cause{Category: e.category(), Kind: object.Kind, Name: object.Name, Reason: e.describe(), Since: since}
		cause.Permanent = (cause.Category == Refused || cause.Category == InnerRelease) && WillRepeat(e.Message)
		if cause.Category == InnerRelease && !cause.Permanent {
			cause.Category = Warning // It failed on a pod or a volume, whose own reason says more.
		}
		if refusal, found := parseQuotaRefusal(e.Message); found {
			stands, known := refusal.stands(quotas)
			if known && !stands {
				continue
			}
			cause.Category, cause.Reason, cause.Permanent = Quota, refusal.text, stands
		}
		causes = append(causes, cause)
	}
	return causes
}
