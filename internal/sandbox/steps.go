package sandbox

import (
	"cmp"
	"slices"
	"time"
)

// step is something that Flux or an operator does later.
type step struct {
	pace pace
	run  func()
	// order is its place among all steps, so that a resumed Flux is the same in every run.
	order int
	// timer is set while the step is among the timed ones, where it waits for due.
	timer *time.Timer
	due   time.Time
	// brief is set for a step of the default length or less. A test that chooses a longer one wants to see it under way.
	brief bool
}

func byDueTime(a, b *step) int { return cmp.Or(a.due.Compare(b.due), cmp.Compare(a.order, b.order)) }

// after schedules a step. One that comes due while Flux is paused starts anew when it resumes.
func (s *Server) after(length pace, run func()) *step {
	s.flux.scheduled++
	next := &step{pace: length, run: run, order: s.flux.scheduled}
	s.flux.steps[next] = true
	s.startStep(next)
	return next
}

// startStep counts a brief step from when the one before it was due, so that a busy
// machine stretches no action until a client takes Flux for idle, or the action meets its limit.
func (s *Server) startStep(next *step) {
	f := &s.flux
	f.stopTimer(next)
	length := next.pace(f.delays)
	if length == AtOnce {
		f.due = append(f.due, next)
		return
	}
	start := time.Now()
	if next.brief = length <= defaultDelay; next.brief && !f.lastDue.IsZero() {
		start = f.lastDue
	}
	next.due = start.Add(length)
	next.timer = time.AfterFunc(time.Until(next.due), func() { s.lock()() })
	place, _ := slices.BinarySearchFunc(f.timed, next, byDueTime)
	f.timed = slices.Insert(f.timed, place, next)
}

func (f *flux) stopTimer(of *step) {
	if of.timer != nil {
		of.timer.Stop()
		of.timer = nil
		place, _ := slices.BinarySearchFunc(f.timed, of, byDueTime)
		f.timed = slices.Delete(f.timed, place, place+1)
	}
}

func (s *Server) cancel(unwanted *step) {
	if unwanted != nil {
		s.flux.stopTimer(unwanted)
		delete(s.flux.steps, unwanted)
	}
}

// restartSteps gives every step that is under way its full length again, by the delays of now.
func (s *Server) restartSteps() {
	var steps []*step
	for pending := range s.flux.steps {
		steps = append(steps, pending)
	}
	slices.SortFunc(steps, func(a, b *step) int { return cmp.Compare(a.order, b.order) })
	s.flux.due = nil
	for _, pending := range steps {
		s.startStep(pending)
	}
}

// takeStep runs a timed step, and all that follows from it in no time.
func (s *Server) takeStep(next *step) {
	f := &s.flux
	f.stopTimer(next)
	f.due, f.lastDue = append(f.due, next), next.due
	s.runFlux()
	f.lastDue = time.Time{}
}

// takeOverdueSteps runs before anyone sees the server, so that what they see does not depend on how late a timer is.
func (s *Server) takeOverdueSteps() {
	f, now := &s.flux, time.Now()
	for !f.paused && len(f.timed) > 0 && !f.timed[0].due.After(now) {
		s.takeStep(f.timed[0])
	}
	if due := s.ordinary.controllers.due; !due.IsZero() && !due.After(now) {
		s.runControllers()
		s.runFlux()
	}
}

// CatchUp has Flux and the controllers do now what they would do in the next moments. It leaves
// what is paused or held, retries, limits, and the steps that last longer than they do by default.
func (s *Server) CatchUp() {
	defer s.lock()()
	for f := &s.flux; ; {
		if next := slices.IndexFunc(f.timed, func(st *step) bool { return st.brief }); next >= 0 && !f.paused {
			s.takeStep(f.timed[next])
			continue
		}
		before := s.revision
		if s.runControllers(); s.revision == before {
			return
		}
		s.runFlux()
	}
}
