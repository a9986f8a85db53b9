package diagnose

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
)

// objects is a namespace's JSON by plural. Every pod has the application's labels.
type objects map[string][]string

func (o objects) List(_ context.Context, resource api.Resource, _, _ string) (found []*api.Object, err error) {
	for _, text := range o[resource.Plural] {
		found = append(found, &api.Object{JSON: []byte(text)})
	}
	return found, nil
}

func eventJSON(minute int, eventType, kind, name, reason, message string) string {
	return fmt.Sprintf(`{"type": %q, "reason": %q, "message": %q, "involvedObject": {"kind": %q, "name": %q}, "eventTime": null,
		"lastTimestamp": "2030-01-01T00:%02d:00Z"}`, eventType, reason, message, kind, name, minute)
}

func unscheduledPod(name, message string) string {
	return fmt.Sprintf(`{"metadata": {"name": %q}, "status": {"conditions": [{"type": "PodScheduled", "status": "False", "reason": "Unschedulable", "message": %q}]}}`, name, message)
}

func TestFind(t *testing.T) {
	const refusal = "exceeded quota: q, requested: limits.cpu=2,pods=1, used: limits.cpu=3,pods=1, limited: limits.cpu=4,pods=9"
	quota := func(used string) []string {
		return []string{`{"metadata": {"name": "q"}, "status": {"hard": {"limits.cpu": "4", "pods": "9"}, "used": {"limits.cpu": "` + used + `"}}}`}
	}
	refused := func(minute int) string {
		return eventJSON(minute, "Warning", "ReplicaSet", "rfs-db-a-5f", "FailedCreate", "pods is forbidden: "+refusal)
	}
	for name, test := range map[string]struct {
		cluster   objects
		failure   string
		want      string
		permanent bool
	}{
		"a quota that still refuses":   {objects{"events": {refused(11)}, "resourcequotas": quota("3")}, "", "ReplicaSet rfs-db-a-5f: " + refusal, true},
		"a quota that has room again":  {objects{"events": {refused(11)}, "resourcequotas": quota("2")}, "", "", false},
		"a quota that cannot be read":  {objects{"events": {refused(11)}}, "", "ReplicaSet rfs-db-a-5f: " + refusal, false},
		"a quota that refuses Helm":    {objects{"resourcequotas": quota("3")}, "install failed: " + refusal + ".", "ResourceQuota q: " + refusal, true},
		"an event before the write":    {objects{"events": {refused(9)}, "resourcequotas": quota("3")}, "", "", false},
		"a warning that was got past":  {objects{"events": {refused(11), eventJSON(12, "Normal", "ReplicaSet", "rfs-db-a-5f", "SuccessfulCreate", "")}}, "", "", false},
		"an operator's own words":      {objects{"events": {eventJSON(11, "Warning", "Cluster", "db-a", "Sync", "hunter2")}}, "", "Cluster db-a: Sync (the event's message is left out, as it may hold a secret)", false},
		"another kind's name":          {objects{"events": {eventJSON(11, "Warning", "Cluster", "registry-db-a", "Sync", "")}}, "", "", false},
		"a name that only starts so":   {objects{"events": {eventJSON(11, "Warning", "Cluster", "db-ab", "Sync", "")}}, "", "", false},
		"pods with one reason":         {objects{"pods": {unscheduledPod("b", "3 Insufficient cpu"), unscheduledPod("a", "3 Insufficient cpu")}}, "", "Pod a and 1 more: Unschedulable: 3 Insufficient cpu", true},
		"a node that is down":          {objects{"pods": {unscheduledPod("a", "2 Insufficient cpu, 1 node.kubernetes.io/not-ready")}}, "", "Pod a: Unschedulable: 2 Insufficient cpu, 1 node.kubernetes.io/not-ready", false},
		"a node that is being added":   {objects{"pods": {unscheduledPod("a", "3 Insufficient cpu")}, "events": {eventJSON(11, "Normal", "Pod", "a", "TriggeredScaleUp", "")}}, "", "Pod a: Unschedulable: 3 Insufficient cpu", false},
		"a pod that has recovered":     {objects{"pods": {`{"status": {"conditions": [{"type": "Ready", "status": "True"}]}}`}}, "", "", false},
		"a pod that a finalizer holds": {objects{"pods": {`{"metadata": {"name": "a", "deletionTimestamp": "2030-01-01T00:00:00Z", "finalizers": ["x/y"]}}`}}, "", "Pod a: is still terminating, held by x/y", false},
		"an image whose pull failed for good": {objects{
			"pods":   {`{"metadata": {"name": "a"}, "status": {"containerStatuses": [{"name": "c", "state": {"waiting": {"reason": "ImagePullBackOff", "message": "Back-off"}}}]}}`},
			"events": {eventJSON(11, "Warning", "Pod", "a", "Failed", "Failed to pull image: manifest unknown")},
		}, "", "Pod a: container c: ImagePullBackOff: Back-off", true},
		"a probe's output": {objects{"pods": {`{"metadata": {"name": "a"}}`}, "events": {eventJSON(11, "Warning", "Pod", "a", "Unhealthy", "Startup probe failed: hunter2")}},
			"", "Pod a: Unhealthy: Startup probe failed", false},
		"a claim with no event, and a monitor": {objects{
			"workloads":        {`{"metadata": {"name": "pvc-data"}}`, `{"metadata": {"name": "pvc-logs"}, "status": {"operational": true}}`},
			"workloadmonitors": {`{"metadata": {"name": "db-a"}, "spec": {"minReplicas": 1}}`},
		}, "", "PersistentVolumeClaim data: is not bound\nWorkloadMonitor db-a: 0 pods are ready, and it needs 1", false},
	} {
		causes := Find(t.Context(), test.cluster, Application{
			Release: "db-a", OtherReleases: []string{"db", "db-a", "registry"}, Since: time.Date(2030, 1, 1, 0, 10, 0, 0, time.UTC), Failure: test.failure,
		})
		if diff := cmp.Diff(test.want, strings.Join(Lines(causes), "\n")); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		} else if len(causes) > 0 && causes[0].Permanent != test.permanent {
			t.Errorf("%s: permanent is %t", name, causes[0].Permanent)
		}
	}
}

func TestManyCausesAreCutShort(t *testing.T) {
	var causes []Cause
	for index := range 30 {
		causes = append(causes, Cause{Kind: "Pod", Name: "a", Reason: fmt.Sprint(index)})
	}
	if lines := Lines(causes); len(lines) != maxLines+1 || lines[maxLines] != "22 less likely causes are left out" {
		t.Errorf("got %q", lines)
	}
}

func TestPrintableLeavesOutWhatMayBeASecret(t *testing.T) {
	for message, want := range map[string]string{
		`data[a]: Invalid value: "hun\"ter2": too short`:        `data[a]: Invalid value: (hidden): too short`,
		`spec: Invalid value: core.Pod{Env:"hunter2"}: no`:      `spec: Invalid value: (hidden)`,
		`dial postgres://app:hun@ter2@db:5432 failed`:           `dial postgres://(hidden)@db:5432 failed`,
		`run --password=correct horse battery`:                  `run --password=(hidden)`,
		`cannot patch {"stringData":{"a":"hunter2"}}`:           `cannot patch {"stringData":(hidden)`,
		"failed\n\nLast Helm logs: hunter2":                     "failed",
		"failed: " + strings.Repeat("long secret ", maxMessage): "failed ...",
		`secret "db-credentials" not found`:                     `secret "db-credentials" not found`,
	} {
		if got := printable(message); got != want {
			t.Errorf("%q: got %q, want %q", message, got, want)
		}
	}
}
