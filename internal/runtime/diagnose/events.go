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

func byTime(a, b event) int { return a.lastSeen().Compare(b.lastSeen()) }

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

// eventCauses gives the standing warning of each object other than a pod. Most of those a tenant cannot read.
func eventCauses(app Application, events []event, quotas []resourceQuota, workloads []workload) (causes []Cause) {
	latest, recovered := map[objectReference]event{}, map[objectReference]time.Time{}
	for _, e := range slices.SortedStableFunc(slices.Values(events), byTime) {
		switch object := e.InvolvedObject; {
		case object.Kind == "Pod" || !app.owns(object.Name):
		case object == objectReference{"HelmRelease", app.Release}: // The application's own conditions say the same.
		case object.Kind == claimKind && slices.ContainsFunc(workloads, func(w workload) bool { return w.claim() == object.Name && w.Status.Operational }):
		case e.recovers():
			recovered[object] = e.lastSeen()
		case e.Type == warningEvent && !e.lastSeen().Before(app.Since.Truncate(time.Second)):
			latest[object] = e
		}
	}
	for object, e := range latest {
		cause := Cause{Category: e.category(), Kind: object.Kind, Name: object.Name, Reason: e.describe()}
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
		if e.lastSeen().After(recovered[object]) {
			causes = append(causes, cause)
		}
	}
	return causes
}
