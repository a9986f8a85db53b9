// Package diagnose finds out why an application does not become ready, or does not go.
//
// It reads only what every tenant may: pods, events, Services, quotas and the
// platform's workload records. It knows no kind of application. A read that
// fails makes the answer shorter, and is not an error.
package diagnose

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
)

// Lister lists the objects of a namespace that match a label selector.
type Lister interface {
	List(ctx context.Context, resource api.Resource, namespace, selector string) ([]*api.Object, error)
}

// Category is a sort of cause. The lower ones are more likely the root of the trouble.
type Category int

// The categories.
const (
	Suspended Category = iota
	Quota
	Refused
	InnerRelease
	Volume
	Unschedulable
	Image
	Crash
	FailedJob
	Warning
	Starting
	NoAddress
	Unavailable
)

// Cause is one object that holds an application up.
type Cause struct {
	Category   Category
	Kind, Name string
	// Reason is one line, mostly in the cluster's own words.
	Reason string
	// Permanent is set where waiting will not help.
	Permanent bool
	// Since is the earliest time at which it can have begun, by the cluster's clock. It may be zero.
	Since time.Time
}

// Find returns what holds an application up, most likely cause first.
func Find(ctx context.Context, cluster Lister, app Application) []Cause {
	var (
		pods      []pod
		events    []event
		quotas    []resourceQuota
		services  []service
		monitors  []workloadMonitor
		workloads []workload
		reads     sync.WaitGroup
	)
	from := source{cluster, app.Namespace}
	reads.Go(func() { pods = list[pod](ctx, from, core("pods"), app.selector()) })
	reads.Go(func() { events = list[event](ctx, from, core("events"), "") })
	reads.Go(func() { quotas = list[resourceQuota](ctx, from, core("resourcequotas"), "") })
	reads.Go(func() { services = list[service](ctx, from, core("services"), app.selector()) })
	reads.Go(func() { monitors = list[workloadMonitor](ctx, from, platform("workloadmonitors"), app.selector()) })
	reads.Go(func() { workloads = list[workload](ctx, from, platform("workloads"), app.selector()) })
	reads.Wait()

	histories := byObject(events)
	causes := slices.Concat(
		podCauses(pods, histories), eventCauses(app, histories, quotas, workloads), failureCauses(app, quotas),
		volumeCauses(workloads, histories), serviceCauses(services), monitorCauses(monitors),
	)
	slices.SortStableFunc(causes, func(a, b Cause) int {
		return cmp.Or(cmp.Compare(a.Category, b.Category), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name))
	})
	return causes
}

// maxLines keeps an error readable at a glance.
const maxLines = 8

// Lines prints causes, one a line. Objects with the same reason share a line.
func Lines(causes []Cause) []string {
	type line struct{ kind, reason string }
	alike := map[line]int{}
	for _, cause := range causes {
		alike[line{cause.Kind, cause.Reason}]++
	}
	var lines []string
	for _, cause := range causes {
		key, object := line{cause.Kind, cause.Reason}, cause.Kind+" "+cause.Name
		if alike[key] > 1 {
			object += fmt.Sprintf(" and %d more", alike[key]-1)
		}
		if alike[key] > 0 {
			lines = append(lines, strings.TrimSpace(object)+": "+cause.Reason)
		}
		delete(alike, key)
	}
	if len(lines) > maxLines {
		lines = append(lines[:maxLines], fmt.Sprintf("%d less likely causes are left out", len(lines)-maxLines))
	}
	return lines
}

type source struct {
	cluster   Lister
	namespace string
}

func core(plural string) api.Resource     { return api.Resource{Version: "v1", Plural: plural} }
func platform(plural string) api.Resource { return api.Resource{Group: "cozystack.io", Plural: plural} }

func list[T any](ctx context.Context, from source, resource api.Resource, selector string) []T {
	objects, _ := from.cluster.List(ctx, resource, from.namespace, selector) // A failed read only shortens the explanation.
	var items []T
	for _, object := range objects {
		var item T
		if json.Unmarshal(object.JSON, &item) == nil {
			items = append(items, item)
		}
	}
	return items
}

type metadata struct {
	Name              string
	Finalizers        []string
	CreationTimestamp time.Time
	DeletionTimestamp *time.Time
	OwnerReferences   []struct{ Kind, Name string }
}
