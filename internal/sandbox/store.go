package sandbox

import (
	"maps"
	"slices"
	"strconv"
	"time"
)

// Lag makes reads trail writes, as the real server's cache does. After a write,
// the previous version is shown until both the time and the reads are used up.
// As on the real server, PUT, PATCH and DELETE look their object up in that cache too.
type Lag struct {
	Time  time.Duration
	Reads int
}

// slot is the place of one release name in a namespace.
type slot struct {
	// current is nil while no release has the name.
	current *release
	stale   []staleVersion
	work    work
	// helm is nil while nothing is installed.
	helm *installation
}

type staleVersion struct {
	release *release
	until   time.Time
	reads   int
}

// cached gives the version that a read sees.
func (sl *slot) cached() *release {
	if sl == nil {
		return nil
	}
	for len(sl.stale) > 0 {
		if oldest := &sl.stale[0]; oldest.reads > 0 || time.Now().Before(oldest.until) {
			oldest.reads--
			return oldest.release
		}
		sl.stale = sl.stale[1:]
	}
	return sl.current
}

// slot finds or makes the place of a release.
func (s *Server) slot(namespace, releaseName string) *slot {
	if s.slots[namespace] == nil {
		s.slots[namespace] = map[string]*slot{}
	}
	if s.slots[namespace][releaseName] == nil {
		s.slots[namespace][releaseName] = &slot{}
	}
	return s.slots[namespace][releaseName]
}

// live gives the slot of an application that exists now, or nil.
func (s *Server) live(kind *appKind, namespace, name string) *slot {
	sl := s.slots[namespace][kind.Prefix+name]
	if sl == nil || sl.current == nil || sl.current.kind.Kind != kind.Kind {
		return nil
	}
	return sl
}

// slotsIn gives the slots of a namespace, or of all for "", sorted by namespace and name.
func (s *Server) slotsIn(namespace string) []*slot {
	var found []*slot
	for _, candidate := range slices.Sorted(maps.Keys(s.slots)) {
		if namespace != "" && namespace != candidate {
			continue
		}
		for _, name := range slices.Sorted(maps.Keys(s.slots[candidate])) {
			found = append(found, s.slots[candidate][name])
		}
	}
	return found
}

// save stores a new version of a release.
func (s *Server) save(sl *slot, next release) *release {
	next.ResourceVersion = s.nextRevision()
	s.replace(sl, &next)
	return &next
}

// edit stores a changed copy of the current version.
func (s *Server) edit(sl *slot, change func(next *release)) {
	next := *sl.current
	change(&next)
	s.save(sl, next)
}

// drop removes a release. What it installed stays, unless the caller uninstalled it.
func (s *Server) drop(sl *slot) {
	s.nextRevision()
	s.replace(sl, nil)
	s.cancel(sl.work.wake)
}

func (s *Server) replace(sl *slot, next *release) {
	if s.lag != (Lag{}) {
		version := staleVersion{release: sl.current, until: time.Now().Add(s.lag.Time)}
		// Writes that follow each other closely share one allowance of stale reads.
		if !slices.ContainsFunc(sl.stale, func(earlier staleVersion) bool { return earlier.reads > 0 }) {
			version.reads = s.lag.Reads
		}
		sl.stale = append(sl.stale, version)
	}
	sl.current = next
}

// nextRevision gives a new resourceVersion and wakes the watches.
func (s *Server) nextRevision() string {
	if s.changed != nil {
		close(s.changed)
		s.changed = nil
	}
	s.revision++
	return strconv.Itoa(s.revision)
}
