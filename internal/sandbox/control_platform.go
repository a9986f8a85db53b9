package sandbox

import (
	"maps"
	"slices"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// UseCharts upgrades the platform under the existing applications. Their stored
// values stay, they show the new defaults, and Flux upgrades those whose chart changed.
func (s *Server) UseCharts(charts []chart.Chart) error {
	defer s.lock()()
	return s.useCharts(charts)
}

func (s *Server) useCharts(charts []chart.Chart) error {
	next, err := s.catalog.withCharts(charts)
	if err != nil {
		return err
	}
	s.catalog = next
	for _, sl := range s.slotsIn("") {
		if r := sl.current; r != nil && next.known[r.kind.Kind].chartVersion != r.kind.chartVersion {
			s.edit(sl, func(upgraded *release) {
				upgraded.kind = next.known[r.kind.Kind]
				upgraded.setValues(r.values)
			})
			s.reconcile(sl)
		}
	}
	return nil
}

// Charts gives the charts that are served, to change and pass to [Server.UseCharts].
func (s *Server) Charts() []chart.Chart {
	defer s.lock()()
	return s.catalog.charts()
}

// ServeKind takes a kind out of the API, or puts it back. Its releases stay.
func (s *Server) ServeKind(kind string, serve bool) {
	defer s.lock()()
	wanted, served := s.catalog.mustKind(kind), maps.Clone(s.catalog.served)
	if served[wanted.Plural] = wanted; !serve {
		delete(served, wanted.Plural)
	}
	s.catalog = newCatalog(s.catalog.version, s.catalog.known, served)
}

// ServeVersion moves the apps group to another version, such as v1, and serves no other.
func (s *Server) ServeVersion(version string) {
	defer s.lock()()
	s.catalog = newCatalog(version, s.catalog.known, s.catalog.served)
}

// SetWarnings adds Warning headers to every reply of the apps group.
func (s *Server) SetWarnings(texts ...string) {
	defer s.lock()()
	s.warnings = slices.Clone(texts)
}

// SetLag makes reads of applications trail later writes, and ends any lag behind earlier ones.
func (s *Server) SetLag(lag Lag) {
	defer s.lock()()
	s.lag = lag
	for _, sl := range s.slotsIn("") {
		sl.stale = nil
	}
}

// CreateHook changes the values of a new application in place, as a mutating
// webhook would. It must not call the server.
type CreateHook func(kind, namespace, name string, values spec.Object)

// OnCreate sets the hook that every create through the API passes, or removes it for nil.
func (s *Server) OnCreate(hook CreateHook) {
	defer s.lock()()
	s.onCreate = hook
}

// Requests gives the requests so far, oldest first.
func (s *Server) Requests() []Request {
	defer s.lock()()
	return slices.Clone(s.requests)
}

// ClearRequests empties the request log.
func (s *Server) ClearRequests() {
	defer s.lock()()
	s.requests = nil
}

// UnlabelledWrites counts the writes without a label. In parallel, such writes crash the real server.
func (s *Server) UnlabelledWrites() int {
	defer s.lock()()
	return s.unlabelledWrites
}
