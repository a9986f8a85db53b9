package sandbox

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/outputs"
)

const (
	fluxFinalizer = "finalizers.fluxcd.io"
	defaultDelay  = 20 * time.Millisecond
	// resyncInterval is how long Flux takes to look at a release whose generation did not move.
	resyncInterval = 5 * time.Minute
)

// Delays are the lengths of Flux's steps, each counted from the one before.
type Delays struct {
	// Notice is how long the old conditions stay after a write.
	Notice time.Duration
	// Install is how long Ready is then Unknown.
	Install time.Duration
	// Outputs is how long new Secrets and Services come after Ready. Existing ones change before it.
	Outputs time.Duration
	// Workloads is how long WorkloadsReady turns true after the outputs.
	Workloads time.Duration
	// Uninstall is how long a delete is held.
	Uninstall time.Duration
}

// AtOnce is the length of a step that is over before the next request, so that
// a client makes the same requests in every run.
const AtOnce time.Duration = -1

// EvenDelays gives every step the same length.
func EvenDelays(step time.Duration) Delays {
	return Delays{step, step, step, step, step}
}

type flux struct {
	delays   Delays
	paused   bool
	withheld bool
	failures map[*slot]string
	// due are the steps to run before the server's lock is released.
	due []func()
}

func newFlux(delays Delays, paused bool) flux {
	return flux{delays: delays, paused: paused, failures: map[*slot]string{}}
}

// helmState is what Flux and Helm remember about a release.
type helmState struct {
	// pass counts reconciliations. The steps of an earlier one no longer run.
	pass int
	// revision counts successful installs and upgrades; deployed is the input of the last one.
	revision int
	deployed *release
	// settled is set while the conditions tell of the deployed release.
	settled  bool
	rendered outputs.Rendered
	// published is the last revision whose objects all exist.
	published int
}

// isDeployed reports whether Helm would find nothing to do.
func (h *helmState) isDeployed(r *release) bool {
	return h.deployed != nil && h.deployed.kind.chartVersion == r.kind.chartVersion &&
		spec.Encode(object(h.deployed.values)) == spec.Encode(object(r.values))
}

// helmAction names what makes a revision, for a message and for a condition's reason.
func helmAction(revision int) (verb, reason string) {
	if revision == 1 {
		return "install", "Install"
	}
	return "upgrade", "Upgrade"
}

// reconcile starts Flux's work on a release anew.
func (s *Server) reconcile(sl *slot) {
	sl.helm.pass++
	switch r := sl.current; {
	case r == nil || r.suspended || s.flux.paused:
	case r.DeletionTimestamp != nil:
		if name, ok := ownNamespace(r); ok && s.namespaces[name] != nil {
			s.namespaces[name].terminating = true
		}
		s.after(sl, s.flux.delays.Uninstall, s.uninstall)
	case sl.helm.settled && sl.helm.isDeployed(r):
		s.holdFinalizer(sl)
		s.after(sl, s.flux.delays.Outputs, s.finish)
	default:
		s.holdFinalizer(sl)
		s.after(sl, s.flux.delays.Notice, s.progress)
	}
}

// after runs a step later, unless a newer pass has begun or Flux has stopped.
func (s *Server) after(sl *slot, delay time.Duration, step func(*slot)) {
	pass := sl.helm.pass
	run := func() {
		if sl.helm.pass == pass && !s.closed && !s.flux.paused && !sl.current.suspended {
			step(sl)
		}
	}
	if delay == AtOnce {
		s.flux.due = append(s.flux.due, run)
		return
	}
	time.AfterFunc(delay, func() {
		defer s.lock()()
		run()
	})
}

// resyncLater leaves a release without its finalizer until Flux's next round.
func (s *Server) resyncLater(sl *slot) {
	s.after(sl, resyncInterval, s.holdFinalizer)
}

func (s *Server) holdFinalizer(sl *slot) {
	if !slices.Contains(sl.current.Finalizers, fluxFinalizer) {
		s.edit(sl, func(next *release) { next.Finalizers = append(slices.Clip(next.Finalizers), fluxFinalizer) })
	}
}

func (s *Server) progress(sl *slot) {
	verb, _ := helmAction(sl.helm.revision + 1)
	sl.helm.settled = false
	s.edit(sl, func(next *release) {
		conditions := []Condition{{"Ready", "Unknown", "Progressing", fmt.Sprintf("Running '%s' action with timeout of 10m0s", verb)}}
		for _, old := range next.conditions {
			if old.Type == "Released" {
				conditions = append(conditions, Condition{old.Type, string(old.Status), old.Reason, old.Message})
			}
		}
		next.attemptedVersion = next.kind.chartVersion
		next.setConditions(conditions...)
	})
	s.after(sl, s.flux.delays.Install, func(sl *slot) {
		if s.install(sl); sl.helm.settled {
			s.after(sl, s.flux.delays.Outputs, s.finish)
		}
	})
}

// install runs Helm, if there is anything to do, and reports the outcome in the conditions.
func (s *Server) install(sl *slot) {
	r := sl.current
	chart := r.kind.Singular + "@" + r.kind.chartVersion
	report := func(status, reason, message string) {
		s.edit(sl, func(next *release) {
			next.attemptedVersion = next.kind.chartVersion
			next.Finalizers = []string{fluxFinalizer}
			next.setConditions(Condition{"Ready", status, reason, message}, Condition{"Released", status, reason, message})
		})
	}
	if !sl.helm.isDeployed(r) {
		if err := s.deploy(sl); err != nil {
			verb, reason := helmAction(sl.helm.revision + 1)
			report("False", reason+"Failed", fmt.Sprintf("Helm %s failed for release %s/%s with chart %s: %v", verb, r.Namespace, r.Name, chart, err))
			return
		}
	}
	verb, reason := helmAction(sl.helm.revision)
	report("True", reason+"Succeeded", fmt.Sprintf("Helm %s succeeded for release %s/%s.v%d with chart %s", verb, r.Namespace, r.Name, sl.helm.revision, chart))
	sl.helm.settled = true
}

func (s *Server) deploy(sl *slot) error {
	r := sl.current
	if err := r.kind.schema.Check(r.kind.Singular, r.values); err != nil {
		return err
	}
	if message := s.flux.failures[sl]; message != "" {
		return errors.New(message)
	}
	rendered, err := outputs.Render(outputs.Input{
		Kind: r.kind.Kind, Release: r.Name, Namespace: r.Namespace, Host: s.addNamespace(r.Namespace).host,
		Revision: sl.helm.revision + 1, Spec: r.kind.schema.Served(r.values), Labels: r.lineage(), Passwords: sl.helm.rendered.Passwords,
	})
	if err != nil {
		return err
	}
	s.updateOutputs(sl.helm.rendered.Objects, rendered.Objects)
	if r.kind.Kind == tenantKind {
		var previous []byte
		if sl.helm.deployed != nil {
			previous = sl.helm.deployed.served
		}
		s.installTenant(sl, previous)
	}
	if rendered.Workloads && r.workloads == nil {
		s.setWorkloads(sl, "Unknown")
	}
	sl.helm.revision++
	sl.helm.deployed, sl.helm.rendered = r, rendered
	return nil
}

// uninstall removes a release with all that it installed.
func (s *Server) uninstall(sl *slot) {
	s.updateOutputs(sl.helm.rendered.Objects, nil)
	if name, ok := ownNamespace(sl.current); ok {
		s.removeNamespace(name)
	}
	s.drop(sl)
}
