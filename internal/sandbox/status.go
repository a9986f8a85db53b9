package sandbox

import (
	"cmp"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

const (
	ready       = "Ready"
	released    = "Released"
	reconciling = "Reconciling"
)

// Condition is a status condition, without its time.
type Condition struct{ Type, Status, Reason, Message string }

func (c Condition) stamped() metav1.Condition {
	return metav1.Condition{Type: c.Type, Status: metav1.ConditionStatus(c.Status), Reason: c.Reason, Message: c.Message, LastTransitionTime: now()}
}

func (c Condition) matches(other metav1.Condition) bool {
	return c == Condition{other.Type, string(other.Status), other.Reason, other.Message}
}

// releaseStatus is the status of a HelmRelease.
type releaseStatus struct {
	conditions []metav1.Condition
	history    []snapshot
	// observedGeneration moves when a pass ends, be it in failure or on a suspended release.
	observedGeneration int64
	// attemptedGeneration moves when an action starts, or is found needless.
	attemptedGeneration               int64
	attemptedVersion, attemptedAction string
}

// snapshot is an entry of a HelmRelease's history.
type snapshot struct {
	Name          string      `json:"name"`
	Namespace     string      `json:"namespace"`
	Version       int         `json:"version"`
	Status        string      `json:"status"`
	Action        string      `json:"action"`
	ChartName     string      `json:"chartName"`
	ChartVersion  string      `json:"chartVersion"`
	ConfigDigest  string      `json:"configDigest"`
	FirstDeployed metav1.Time `json:"firstDeployed"`
	LastDeployed  metav1.Time `json:"lastDeployed"`
}

func (st *releaseStatus) condition(name string) metav1.Condition {
	for _, found := range st.conditions {
		if found.Type == name {
			return found
		}
	}
	return metav1.Condition{}
}

func (st *releaseStatus) shown() spec.Object {
	shown := spec.Object{"observedGeneration": st.observedGeneration}
	if len(st.conditions) > 0 {
		shown["conditions"] = st.conditions
	}
	if len(st.history) > 0 {
		shown["history"] = st.history
	}
	if st.attemptedGeneration > 0 {
		shown["lastAttemptedGeneration"] = st.attemptedGeneration
	}
	if st.attemptedVersion != "" {
		shown["lastAttemptedRevision"] = st.attemptedVersion
	}
	if st.attemptedAction != "" {
		shown["lastAttemptedReleaseAction"] = st.attemptedAction
	}
	return shown
}

// statusEdit writes conditions that bear one generation.
type statusEdit struct {
	*releaseStatus
	generation int64
}

func (st *releaseStatus) edit(generation int64) *statusEdit {
	st.conditions = slices.Clone(st.conditions)
	return &statusEdit{st, generation}
}

// stamp keeps the time of a condition that says the same as before, whatever its generation.
func (st *statusEdit) stamp(c Condition) metav1.Condition {
	stamped := c.stamped()
	if old := st.condition(c.Type); c.matches(old) {
		stamped = old
	}
	stamped.ObservedGeneration = st.generation
	return stamped
}

func (st *statusEdit) set(c Condition) {
	stamped := st.stamp(c)
	st.remove(c.Type)
	st.conditions = append(st.conditions, stamped)
	order := []string{reconciling, ready, released}
	slices.SortStableFunc(st.conditions, func(a, b metav1.Condition) int {
		return cmp.Compare(slices.Index(order, a.Type), slices.Index(order, b.Type))
	})
}

func (st *statusEdit) remove(name string) {
	st.conditions = slices.DeleteFunc(st.conditions, func(c metav1.Condition) bool { return c.Type == name })
}

func (st *statusEdit) replace(conditions []Condition) {
	var stamped []metav1.Condition
	for _, c := range conditions {
		stamped = append(stamped, st.stamp(c))
	}
	st.conditions, st.observedGeneration = stamped, st.generation
}

// setResult sets Released, and Ready to the same.
func (st *statusEdit) setResult(result Condition) {
	st.set(result)
	result.Type = ready
	st.set(result)
}

// confirm ends a pass that found nothing to do. Ready never turns Unknown, and a
// true Released keeps its old generation. A failure that applied nothing becomes a success.
func (st *statusEdit) confirm(r *release, deployed revision) {
	if last := st.condition(released); last.Status == metav1.ConditionTrue {
		st.set(Condition{ready, "True", last.Reason, last.Message})
	} else {
		st.setResult(succeeded(Upgrade, r, deployed))
	}
	st.remove(reconciling)
	st.observedGeneration = r.Generation
}
