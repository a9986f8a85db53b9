package diagnose

import (
	"fmt"
	"slices"
	"strings"
)

// workload is the platform's record of one pod, claim or bucket. It is all that a tenant sees of a claim.
type workload struct {
	Metadata metadata
	Status   struct{ Operational bool }
}

// claim returns the name of the claim that the record is about, or "".
func (w workload) claim() string {
	if name, isClaim := strings.CutPrefix(w.Metadata.Name, "pvc-"); isClaim {
		return name
	}
	return ""
}

// volumeCauses gives the unbound claims of which no warning says more. One that waits for its pod is not the cause.
func volumeCauses(workloads []workload, events histories) (causes []Cause) {
	for _, w := range workloads {
		explained := slices.ContainsFunc(events[objectReference{claimKind, w.claim()}], func(e event) bool {
			return e.Type == warningEvent || e.Reason == "WaitForFirstConsumer"
		})
		if w.claim() != "" && !w.Status.Operational && !explained {
			causes = append(causes, Cause{Category: Volume, Kind: claimKind, Name: w.claim(), Reason: "is not bound"})
		}
	}
	return causes
}

type workloadMonitor struct {
	Metadata metadata
	Spec     struct{ MinReplicas int }
	Status   struct{ AvailableReplicas int }
}

func monitorCauses(monitors []workloadMonitor) (causes []Cause) {
	for _, m := range monitors {
		if m.Status.AvailableReplicas < m.Spec.MinReplicas {
			causes = append(causes, Cause{Category: Unavailable, Kind: "WorkloadMonitor", Name: m.Metadata.Name,
				Reason: fmt.Sprintf("%d pods are ready, and it needs %d", m.Status.AvailableReplicas, m.Spec.MinReplicas)})
		}
	}
	return causes
}

type service struct {
	Metadata metadata
	Spec     struct {
		Type        string
		ExternalIPs []string
	}
	Status struct{ LoadBalancer struct{ Ingress []struct{} } }
}

func serviceCauses(services []service) (causes []Cause) {
	for _, s := range services {
		if s.Spec.Type == "LoadBalancer" && len(s.Status.LoadBalancer.Ingress)+len(s.Spec.ExternalIPs) == 0 {
			causes = append(causes, Cause{Category: NoAddress, Kind: "Service", Name: s.Metadata.Name, Reason: "the load balancer has no address"})
		}
	}
	return causes
}
