package sandbox

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
)

// read starts a pass. Only here does the finalizer come back, so a write during an action has none until that ends.
func (s *Server) read(p *pass) {
	sl := p.slot
	p.seen = sl.current
	switch r := p.seen; {
	case r == nil:
		s.endPass(p, nil)
	case r.DeletionTimestamp != nil && (r.suspended || len(r.status.history) == 0):
		s.letGo(p)
	case r.DeletionTimestamp != nil:
		s.runUninstall(p)
	case !slices.Contains(r.Finalizers, fluxFinalizer):
		s.edit(sl, func(next *release) { next.Finalizers = append(slices.Clip(next.Finalizers), fluxFinalizer) })
		sl.work.again = true
		s.endPass(p, nil)
	case r.suspended:
		s.report(p, func(st *statusEdit) { st.observedGeneration = r.Generation })
		s.endPass(p, nil)
	default:
		s.report(p, func(st *statusEdit) {
			st.set(Condition{reconciling, "True", "Progressing", "Fulfilling prerequisites"})
		})
		s.then(p, noticePace, func() { s.chooseAction(p) })
	}
}

// report changes the status. Flux writes conditions into the newest version of the release,
// and stamps them with its generation, so even the result of an older action bears that.
func (s *Server) report(p *pass, change func(*statusEdit)) {
	if p.stillThere() {
		s.edit(p.slot, func(next *release) { change(next.status.edit(next.Generation)) })
	}
}

func (p *pass) stillThere() bool {
	return p.slot.current != nil && p.slot.current.UID == p.seen.UID
}

// chooseAction starts nothing for a release that has gone, as it cannot say so in the status.
func (s *Server) chooseAction(p *pass) {
	if !p.stillThere() {
		s.endPass(p, nil)
		return
	}
	r, helm := p.seen, p.slot.helm
	wanted := s.inputOf(r)
	attempt := func(st *statusEdit) { st.attemptedGeneration, st.attemptedVersion = r.Generation, r.kind.chartVersion }
	if helm != nil && len(r.status.history) > 0 && helm.latest().deployed() && helm.latest().input.equal(wanted) {
		s.report(p, func(st *statusEdit) {
			attempt(st)
			st.confirm(r, helm.latest())
		})
		s.endPass(p, resyncPace)
		return
	}
	if p.action = Upgrade; helm == nil {
		p.action = Install
	}
	s.report(p, func(st *statusEdit) {
		attempt(st)
		st.attemptedAction = p.action
		running := fmt.Sprintf("Running '%s' action with timeout of %s", p.action, actionLimit)
		st.set(Condition{reconciling, "True", "Progressing", running})
		st.set(Condition{ready, "Unknown", "Progressing", running})
	})
	outcome := s.outcomeOf(p)
	s.then(p, outcome.or(installPace), func() { s.runRelease(p, wanted, outcome) })
}

func (s *Server) outcomeOf(p *pass) Outcome {
	var outcome Outcome
	if r := p.seen; s.flux.onAction != nil {
		outcome = s.flux.onAction(Action{Verb: p.action, Kind: r.kind.Kind, Namespace: r.Namespace, Name: r.appName(), Values: object(r.values)})
	}
	return outcome
}

func (o Outcome) or(usual pace) pace {
	return func(d Delays) time.Duration { return cmp.Or(o.Lasts, usual(d)) }
}

// runRelease installs or upgrades: it renders, applies, and waits for what it applied.
func (s *Server) runRelease(p *pass, wanted input, outcome Outcome) {
	sl := p.slot
	rendered, err := s.render(sl, wanted)
	refusal := cmp.Or(sl.work.refusal, outcome.Refusal)
	if err != nil {
		refusal = err.Error()
	}
	if refusal != "" {
		s.conclude(p, refusal)
		return
	}
	helm := s.apply(sl, wanted, rendered, p.action)
	end := func(failure string) {
		helm.close(failure == "")
		s.report(p, func(st *statusEdit) { st.history = helm.history() })
		if s.conclude(p, failure); failure == "" {
			s.after(outputsPace, func() { s.operate(sl, helm) })
		}
	}
	s.showTrouble(sl, p.seen)
	if failure := cmp.Or(outcome.Failure, rendered.Invalid, sl.work.trouble.helmFailure(p.seen)); failure != "" {
		end(failure)
		return
	}
	healthy := func() bool {
		return !outcome.Hangs && !rendered.Hangs && !sl.work.trouble.holdsHelm() && helm.innerWork == 0 && s.modulesReady(p.seen)
	}
	s.await(p, healthy, func(inTime bool) {
		if inTime {
			end("")
		} else {
			end(timedOut(p.seen))
		}
	})
}

func timedOut(r *release) string {
	return fmt.Sprintf("timeout waiting for: [HelmRelease/%s/%s-system status: 'InProgress']", r.Namespace, r.Name)
}

// conclude reports an action's result. Ready comes first, and observedGeneration a moment later.
func (s *Server) conclude(p *pass, failure string) {
	r := p.seen
	p.concluded = true
	var result Condition
	if failure == "" {
		result = succeeded(p.action, r, p.slot.helm.latest())
	} else {
		result = failed(p.action, r, failure)
	}
	s.report(p, func(st *statusEdit) { st.setResult(result) })
	s.then(p, pickupPace, func() {
		wake := resyncPace
		s.report(p, func(st *statusEdit) {
			st.observedGeneration = r.Generation
			if st.remove(reconciling); failure != "" {
				wake = retryPace
				st.set(Condition{reconciling, "True", "ProgressingWithRetry", "retrying after " + retryInterval.String()})
			}
		})
		s.endPass(p, wake)
	})
}

// runUninstall leaves the old conditions until it is done. It waits for an inner release, or a tenant's applications, to go.
func (s *Server) runUninstall(p *pass) {
	r, helm := p.seen, p.slot.helm
	p.action = Uninstall
	if name, ok := ownNamespace(r); ok && s.namespaces[name] != nil {
		s.namespaces[name].terminating = true
	}
	outcome := s.outcomeOf(p)
	if helm.rendered.Inner || r.kind.Kind == tenantKind {
		s.queueInner(helm, uninstallPace)
	}
	s.showTrouble(p.slot, r)
	end := func(inTime bool) {
		failure := cmp.Or(outcome.Refusal, outcome.Failure, p.slot.work.trouble.helmFailure(r))
		if !inTime {
			failure = timedOut(r)
		}
		if failure != "" {
			s.report(p, func(st *statusEdit) { st.setResult(failed(Uninstall, r, failure)) })
			s.endPass(p, retryPace)
			return
		}
		result := succeeded(Uninstall, r, helm.latest())
		s.report(p, func(st *statusEdit) { st.setResult(result) })
		s.removeInstallation(p.slot)
		s.then(p, pickupPace, func() { s.letGo(p) })
	}
	s.then(p, outcome.or(uninstallPace), func() {
		s.await(p, func() bool { return !outcome.Hangs && helm.innerWork == 0 }, end)
	})
}

// letGo takes Flux's finalizer off a release that is being deleted.
func (s *Server) letGo(p *pass) {
	if p.stillThere() {
		others := slices.DeleteFunc(slices.Clone(p.slot.current.Finalizers), func(name string) bool { return name == fluxFinalizer })
		if len(others) == 0 {
			s.abandon(p.slot)
		} else {
			s.edit(p.slot, func(next *release) { next.Finalizers, next.status.history = others, nil })
		}
	}
	s.endPass(p, nil)
}

// queueInner puts a chart's inner release behind whatever else waits for a worker.
func (s *Server) queueInner(helm *installation, length pace) {
	helm.innerWork++
	s.flux.queue = append(s.flux.queue, &pass{start: func(p *pass) {
		s.then(p, length, func() {
			helm.innerWork--
			s.endPass(p, nil)
		})
	}})
}

func succeeded(action string, r *release, made revision) Condition {
	status := "True"
	if action == Uninstall {
		status = "False"
	}
	return Condition{released, status, reasonOf(action) + "Succeeded",
		fmt.Sprintf("Helm %s succeeded for release %s/%s.v%d with chart %s", action, r.Namespace, r.Name, made.number, chartOf(r))}
}

func failed(action string, r *release, why string) Condition {
	return Condition{released, "False", reasonOf(action) + "Failed",
		fmt.Sprintf("Helm %s failed for release %s/%s with chart %s: %s", action, r.Namespace, r.Name, chartOf(r), why)}
}

func reasonOf(action string) string {
	return strings.ToUpper(action[:1]) + action[1:]
}

func chartOf(r *release) string {
	return r.kind.Singular + "@" + r.kind.chartVersion
}
