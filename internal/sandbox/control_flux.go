package sandbox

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

// ResumeFlux lets Flux catch up with every release.
func (s *Server) ResumeFlux() {
	defer s.lock()()
	s.flux.paused = false
	for _, sl := range s.slotsIn("") {
		s.reconcile(sl)
	}
}

// SetConditions replaces a release's conditions, of which the API shows Ready and
// Released. Flux drops its work in hand, and sets its own at the next change of values.
func (s *Server) SetConditions(kind, namespace, name string, conditions ...Condition) bool {
	return s.with(kind, namespace, name, func(sl *slot) {
		if sl.current.DeletionTimestamp == nil {
			sl.helm.pass++
		}
		sl.helm.settled = false
		s.edit(sl, func(next *release) { next.setConditions(conditions...) })
	})
}

// SetWorkloads sets WorkloadsReady to "True", "False" or "Unknown". Anything else removes it.
func (s *Server) SetWorkloads(kind, namespace, name, status string) bool {
	return s.with(kind, namespace, name, func(sl *slot) { s.setWorkloads(sl, status) })
}

// FailRelease makes every install and upgrade of an application, which need not exist
// yet, fail with Helm's message ending in this one. An empty message lets Flux retry.
func (s *Server) FailRelease(kind, namespace, name, message string) {
	defer s.lock()()
	sl := s.slot(namespace, s.catalog.mustKind(kind).Prefix+name)
	s.flux.failures[sl] = message
	if !sl.helm.settled {
		s.reconcile(sl)
	}
}

// WithholdOutputs keeps new Secrets, Services and the like from appearing. Turning it off publishes them.
func (s *Server) WithholdOutputs(withhold bool) {
	defer s.lock()()
	s.flux.withheld = withhold
	for _, sl := range s.slotsIn("") {
		s.publish(sl)
	}
}

// SkippedUninstalls counts the installed releases that were deleted while a PUT
// had left them without Flux's finalizer. What they installed is still there.
func (s *Server) SkippedUninstalls() int {
	defer s.lock()()
	return s.skippedUninstalls
}
