package sandbox

import (
	"slices"
	"time"
)

// volume is the data of one application: the rows that tests write, so that they can tell what a restore brought back.
type volume struct {
	rows []row
	// deleted is set from a restore's purge until an operator has made the volume again.
	deleted bool
	// purgedAt is Helm's revision at the purge. Only a later one makes the database again.
	purgedAt int
	// stuck is set once a database was made again that can never start.
	stuck bool
	// recovered is set where the volume was last made from a backup.
	recovered bool
	// restoredBy names the restore job that is at work on it.
	restoredBy string
}

type row struct {
	text    string
	written time.Time
}

// savedApplication is an application as a backup holds it.
type savedApplication struct {
	release *release
	rows    []row
}

// archivedBackup is what the storage holds of one backup.
type archivedBackup struct {
	savedApplication
	name  string
	ended time.Time
	// volume is the source's, whose later rows are the log that a Postgres archives.
	volume *volume
	disks  []savedApplication
}

// volumeOf gives the data of an application that exists, as the operators have left it by now.
func (s *Server) volumeOf(sl *slot) *volume {
	volumes := s.ordinary.controllers.volumes
	if volumes[sl.current.UID] == nil {
		volumes[sl.current.UID] = &volume{}
	}
	found := volumes[sl.current.UID]
	if found.deleted && !found.stuck && sl.current.kind.Kind == postgresKind {
		s.remakePostgres(sl, found)
	}
	return found
}

// replaceVolume gives an application a new volume. The archive keeps the log of the old one.
func (s *Server) replaceVolume(sl *slot, next volume) {
	next.rows = slices.Clone(next.rows)
	s.ordinary.controllers.volumes[sl.current.UID] = &next
}

// archivedOf gives the backups in the storage of the applications of one name, oldest first.
func (s *Server) archivedOf(kind, namespace, name string) []*archivedBackup {
	return slices.DeleteFunc(slices.Clone(s.ordinary.controllers.archived), func(b *archivedBackup) bool {
		return b.release.kind.Kind != kind || b.release.Namespace != namespace || b.release.appName() != name
	})
}

// isBeingRestored reports whether a job other than the named one is at work on an application.
func (s *Server) isBeingRestored(sl *slot, except string) bool {
	name := s.volumeOf(sl).restoredBy
	job := s.objects[restoreJobs.in(sl.current.Namespace)][name]
	return name != except && job != nil && !hasEnded(job)
}
