package sandbox

import (
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// SetDelays changes the pace of the steps that Flux has not yet begun.
func (s *Server) SetDelays(delays Delays) {
	defer s.lock()()
	s.flux.delays = delays
}

// PauseFlux stops Flux: no finalizers, conditions, outputs or uninstalls until [Server.ResumeFlux].
func (s *Server) PauseFlux() {
	defer s.lock()()
	s.flux.paused = true
}

// ResumeFlux lets Flux catch up with every release. The steps under way start anew, by the delays of now.
func (s *Server) ResumeFlux() {
	defer s.lock()()
	s.flux.paused = false
	s.restartSteps()
	for _, sl := range s.slotsIn("") {
		if sl.current != nil {
			s.reconcile(sl)
		}
	}
}

// SetConditions replaces a release's conditions, of which the API shows Ready and
// Released. Flux drops its work in hand, and sets its own at the next change of values.
func (s *Server) SetConditions(kind, namespace, name string, conditions ...Condition) bool {
	return s.with(kind, namespace, name, func(sl *slot) {
		if sl.current.DeletionTimestamp == nil {
			s.dropWork(sl)
		}
		s.edit(sl, func(next *release) { next.status.edit(next.Generation).replace(conditions) })
	})
}

// SetWorkloads sets WorkloadsReady to "True", "False" or "Unknown". Anything else removes it.
func (s *Server) SetWorkloads(kind, namespace, name, status string) bool {
	return s.with(kind, namespace, name, func(sl *slot) { s.setWorkloads(sl, status) })
}

// FailRelease makes every install and upgrade of an application, which need not exist yet, fail
// before it applies anything, with Helm's message ending in this one. An empty message lets Flux retry.
func (s *Server) FailRelease(kind, namespace, name, message string) {
	defer s.lock()()
	sl := s.place(kind, namespace, name)
	sl.work.refusal = message
	if sl.current != nil && sl.current.status.condition(ready).Status == metav1.ConditionFalse {
		s.reconcile(sl)
	}
}

// HoldActions keeps every install, upgrade and uninstall of an application, which need not exist
// yet, from ending: it has applied its values, and keeps its worker. No limit ends a held action.
func (s *Server) HoldActions(kind, namespace, name string, hold bool) {
	defer s.lock()()
	s.place(kind, namespace, name).work.held = hold
}

// ExpireAction fails an action that is waiting, as its time limit would. It reports whether one was.
func (s *Server) ExpireAction(kind, namespace, name string) bool {
	defer s.lock()()
	p := s.place(kind, namespace, name).work.pass
	if p == nil || p.until == nil {
		return false
	}
	s.endWait(p, false)
	return true
}

// The verbs of an [Action].
const (
	Install   = "install"
	Upgrade   = "upgrade"
	Uninstall = "uninstall"
)

// Action is a run of Helm that is about to start.
type Action struct {
	Verb, Kind, Namespace, Name string
	// Values are the stored ones that it runs with.
	Values spec.Object
}

// Outcome says how an action goes. The zero value leaves it to the chart.
type Outcome struct {
	// Lasts replaces Install or Uninstall of the [Delays].
	Lasts time.Duration
	// Refusal fails it before anything is applied, as a template does. The deployed revision stays.
	Refusal string
	// Failure fails it after it has applied its values, and leaves a failed revision.
	Failure string
	// Hangs makes it wait until its limit.
	Hangs bool
}

// ActionHook decides how an action goes. It must not call the server.
type ActionHook func(Action) Outcome

// OnAction sets the hook that every action passes, or removes it for nil.
func (s *Server) OnAction(hook ActionHook) {
	defer s.lock()()
	s.flux.onAction = hook
}

// Installed gives the stored values that Helm's last revision was made from, if that revision succeeded.
func (s *Server) Installed(kind, namespace, name string) (values spec.Object, deployed bool) {
	defer s.lock()()
	helm := s.place(kind, namespace, name).helm
	if helm == nil || !helm.latest().deployed() {
		return nil, false
	}
	return object(helm.latest().input.release.values), true
}

// Applied gives the stored values of the revisions whose objects may be in the cluster, newest first:
// those that failed or are under way, and then the last that succeeded. It gives none if none has succeeded.
func (s *Server) Applied(kind, namespace, name string) (values []spec.Object) {
	defer s.lock()()
	if helm := s.place(kind, namespace, name).helm; helm != nil {
		for _, made := range helm.revisions[:slices.IndexFunc(helm.revisions, revision.deployed)+1] {
			values = append(values, object(made.input.release.values))
		}
	}
	return values
}

// Running says whether anything of an application is in the cluster, or is being put
// there. For one that the API no longer shows, it was forgotten and not uninstalled.
func (s *Server) Running(kind, namespace, name string) bool {
	defer s.lock()()
	return s.place(kind, namespace, name).running()
}

// Idle says whether Flux has no release in hand or in its queue. Retries may still be to come.
func (s *Server) Idle() bool {
	defer s.lock()()
	return len(s.flux.queue)+len(s.flux.working) == 0
}

// Stalls counts the times that every worker was waiting, and none was left for what they waited for.
func (s *Server) Stalls() int {
	defer s.lock()()
	return s.flux.stalls
}

// WithholdSecret keeps one Secret of a chart or operator from appearing. Turning it off publishes it.
func (s *Server) WithholdSecret(namespace, name string, withhold bool) {
	defer s.lock()()
	where := address{collection{secrets, namespace}, name}
	s.flux.withheldSecrets[where] = withhold
	s.republish(where)
}

// WithholdOutputs keeps new Secrets, Services and the like from appearing. Turning it off publishes them.
func (s *Server) WithholdOutputs(withhold bool) {
	defer s.lock()()
	s.flux.withheld = withhold
	for _, sl := range s.slotsIn("") {
		s.publish(sl.helm)
	}
}

// SkippedUninstalls counts the installed releases that were deleted while they were suspended,
// or while a PUT had left them without Flux's finalizer. What they installed is still there.
func (s *Server) SkippedUninstalls() int {
	defer s.lock()()
	return s.skippedUninstalls
}

// place gives the slot of an application that need not exist.
func (s *Server) place(kind, namespace, name string) *slot {
	return s.slot(namespace, s.catalog.mustKind(kind).Prefix+name)
}
