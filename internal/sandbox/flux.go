package sandbox

import (
	"slices"
	"time"
)

const (
	fluxFinalizer = "finalizers.fluxcd.io"
	// fluxWorkers is how many releases the tenants' helm-controller works on at once.
	fluxWorkers = 5
)

// flux is helm-controller's queue and workers. It works on a release when the generation
// or the namespace's values move, or when its time comes, and on none twice at once.
type flux struct {
	delays Delays
	paused bool

	queue   []*pass
	working []*pass
	stalled bool
	stalls  int

	// steps are all that are under way. due are to run now, and timed later, earliest first.
	steps      map[*step]bool
	due, timed []*step
	scheduled  int
	// lastDue is when the timed step that is running was due.
	lastDue time.Time

	onAction ActionHook
	withheld bool
	// withheldSecrets never appear. orphans were left by an application that is gone.
	withheldSecrets, orphans map[address]bool
}

func newFlux(delays Delays, paused bool) flux {
	return flux{
		delays: delays, paused: paused,
		steps: map[*step]bool{}, withheldSecrets: map[address]bool{}, orphans: map[address]bool{},
	}
}

// work is where a release's name stands with Flux.
type work struct {
	// pass is queued or has a worker. again asks for another when it ends.
	pass  *pass
	again bool
	// wake is the next retry or round.
	wake *step

	// refusal, held and trouble are set by tests.
	refusal string
	held    bool
	trouble Trouble
}

// pass is one turn of a worker.
type pass struct {
	// slot is nil for an inner release, which the API does not show.
	slot  *slot
	start func(*pass)
	// seen is the version that the worker read. A later write changes nothing for this pass.
	seen   *release
	action string
	// concluded is set once the action has its result.
	concluded bool
	next      *step
	// until is what the pass waits for, if anything. resume learns whether that came in time.
	until  func() bool
	resume func(inTime bool)
}

// reconcile asks for a pass over a release.
func (s *Server) reconcile(sl *slot) {
	if current := sl.work.pass; current != nil {
		sl.work.again = sl.work.again || current.seen != nil
		return
	}
	s.cancel(sl.work.wake)
	sl.work.pass = &pass{slot: sl, start: s.read}
	s.flux.queue = append(s.flux.queue, sl.work.pass)
}

// then schedules the next step of a pass.
func (s *Server) then(p *pass, length pace, run func()) {
	p.next = s.after(length, run)
}

// await keeps the worker until something holds, or until the action's limit. A test's hold has no limit.
func (s *Server) await(p *pass, until func() bool, resume func(inTime bool)) {
	p.until, p.resume = func() bool { return !p.slot.work.held && until() }, resume
	s.then(p, limitPace, func() {
		if p.slot.work.held {
			s.await(p, until, resume)
		} else {
			s.endWait(p, false)
		}
	})
}

func (s *Server) endWait(p *pass, inTime bool) {
	s.cancel(p.next)
	p.until = nil
	p.resume(inTime)
}

// endPass frees the worker. The release is looked at again after a while, if that is given.
func (s *Server) endPass(p *pass, wake pace) {
	s.cancel(p.next)
	isThis := func(other *pass) bool { return other == p }
	s.flux.working, s.flux.queue = slices.DeleteFunc(s.flux.working, isThis), slices.DeleteFunc(s.flux.queue, isThis)
	sl := p.slot
	if sl == nil {
		return
	}
	again := sl.work.again
	sl.work.pass, sl.work.again = nil, false
	switch {
	case sl.current == nil:
	case again:
		s.reconcile(sl)
	case wake != nil:
		sl.work.wake = s.after(wake, func() { s.reconcile(sl) })
	}
}

// dropWork makes Flux forget what it is doing, and was going to do, about a release.
func (s *Server) dropWork(sl *slot) {
	s.cancel(sl.work.wake)
	if sl.work.again = false; sl.work.pass != nil {
		s.endPass(sl.work.pass, nil)
	}
}

// runFlux does all that takes no time. It runs before the server's lock is released.
func (s *Server) runFlux() {
	f := &s.flux
	for !f.paused && !s.closed {
		waited := slices.IndexFunc(f.working, func(p *pass) bool { return p.until != nil && p.until() })
		switch {
		case waited >= 0:
			s.endWait(f.working[waited], true)
		case len(f.due) > 0:
			next := f.due[0]
			if f.due = f.due[1:]; f.steps[next] {
				s.cancel(next)
				next.run()
			}
		case len(f.queue) > 0 && len(f.working) < fluxWorkers:
			p := f.queue[0]
			f.queue, f.working = f.queue[1:], append(f.working, p)
			s.then(p, pickupPace, func() { p.start(p) })
		default:
			f.noteStall()
			return
		}
	}
}

func (f *flux) noteStall() {
	stalled := len(f.queue) > 0 && !slices.ContainsFunc(f.working, func(p *pass) bool { return p.until == nil })
	if stalled && !f.stalled {
		f.stalls++
	}
	f.stalled = stalled
}
