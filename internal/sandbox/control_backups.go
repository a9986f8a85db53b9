package sandbox

import (
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// WriteRow adds a row to the data of an application. A machine's data is on its disks.
func (s *Server) WriteRow(kind, namespace, name, text string) bool {
	return s.with(kind, namespace, name, func(sl *slot) {
		data := s.volumeOf(sl)
		data.rows = append(data.rows, row{text, now().Time})
	})
}

// Rows gives the data of an application. It has no volume if a restore has deleted that and nothing has brought it back.
func (s *Server) Rows(kind, namespace, name string) (rows []string, hasVolume bool) {
	s.with(kind, namespace, name, func(sl *slot) {
		data := s.volumeOf(sl)
		hasVolume = !data.deleted
		for _, written := range data.rows {
			rows = append(rows, written.text)
		}
	})
	return rows, hasVolume
}

// TakeBackup runs a backup job of the default class to its end, as someone else would have.
func (s *Server) TakeBackup(kind, namespace, name, backup string) {
	defer s.lock()()
	s.runBackupJob(spec.Object{"name": backup, "namespace": namespace}, spec.Object{
		"applicationRef": spec.Object{"kind": kind, "name": name}, "backupClassName": DefaultBackupClass,
	})
}

// FirePlan runs a job of a backup plan to its end, as the plan's schedule would. No schedule fires by itself.
func (s *Server) FirePlan(namespace, name, job string) bool {
	defer s.lock()()
	plan := s.objects[plans.in(namespace)][name]
	if plan != nil {
		owner := spec.Object{"apiVersion": plans.apiVersion(), "kind": plans.kind, "name": name, "uid": metadataOf(plan)["uid"]}
		wanted := at[spec.Object](copyOf(plan), "spec")
		s.runBackupJob(spec.Object{"name": job, "namespace": namespace, "ownerReferences": spec.List{owner}}, spec.Object{
			"applicationRef": wanted["applicationRef"], "backupClassName": wanted["backupClassName"], "planRef": spec.Object{"name": name},
		})
	}
	return plan != nil
}

func (s *Server) runBackupJob(metadata, wanted spec.Object) {
	at[spec.Object](wanted, "applicationRef")["apiGroup"] = appsGroup
	job := spec.Object{"apiVersion": backupJobs.apiVersion(), "kind": backupJobs.kind, "metadata": metadata, "spec": wanted}
	s.stepBackupJob(job)
	s.stepBackupJob(job)
	s.commit(backupJobs, job, nil)
}

// AgeBackups moves every row, backup and backup job into the past, so that a test need not wait for time to pass.
func (s *Server) AgeBackups(by time.Duration) {
	defer s.lock()()
	aged := map[*volume]bool{}
	age := func(data *volume) {
		for i := range data.rows {
			if !aged[data] {
				data.rows[i].written = data.rows[i].written.Add(-by)
			}
		}
		aged[data] = true
	}
	for _, data := range s.ordinary.controllers.volumes {
		age(data)
	}
	for _, backup := range s.ordinary.controllers.archived {
		backup.ended = backup.ended.Add(-by)
		age(backup.volume)
	}
	for _, kind := range []*ordinaryKind{backups, backupJobs} {
		for _, found := range s.objectItems(kind.in("").resource, "") {
			next := copyOf(s.objects[kind.in(found.namespace)][found.name])
			for _, place := range [][2]string{{"metadata", "creationTimestamp"}, {"spec", "takenAt"}, {"status", "startedAt"}, {"status", "completedAt"}} {
				if text := at[string](next, place[0], place[1]); text != "" {
					at[spec.Object](next, place[0])[place[1]] = parseTime(text).Add(-by).UTC().Format(time.RFC3339)
				}
			}
			s.putObject(next)
		}
	}
}
