package sandbox

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

const (
	// restoreLimit is how long the drivers of databases wait for their target.
	restoreLimit = 30 * time.Minute
	// veleroKeeps is how long Velero keeps a backup of the default class.
	veleroKeeps = 30 * 24 * time.Hour
)

// restore is one pass of the controller over a restore job. No driver heeds deletion protection.
type restore struct {
	job, backup spec.Object
	// source and target are references to applications.
	source, target spec.Object
	options        restoreOptions
	// archived are the source's backups in the storage, oldest first. named is the job's, if it is among them.
	archived []*archivedBackup
	named    *archivedBackup
}

// restoreOptions are those of all drivers. Each ignores the keys that are not its own.
type restoreOptions struct {
	RecoveryTime                                    string
	RestoreTimeoutSeconds, WALArchiveTimeoutSeconds int64

	TargetNamespace                                           string
	FailIfTargetExists, KeepOriginalPVC, KeepOriginalIPAndMAC *bool
}

func (r *restore) fail(format string, args ...any) {
	endJob(r.job, "RestoreFailed", fmt.Sprintf(format, args...))
}

func (r *restore) driver() string { return at[string](r.backup, "spec", "strategyRef", "kind") }

func (r *restore) renames() bool { return r.target["name"] != r.source["name"] }

// stepRestoreJob fails for good where the Backup is not there yet. Without a target it overwrites the source.
func (s *Server) stepRestoreJob(job spec.Object) {
	if hasEnded(job) {
		return
	}
	name := at[string](job, "spec", "backupRef", "name")
	r := &restore{job: job, backup: s.objects[backups.in(namespaceOf(job))][name]}
	if at[string](r.backup, "spec", "strategyRef", "apiGroup") != StrategyGroup {
		r.fail("there is no Backup %q that a driver has taken", name)
		return
	}
	r.source = at[spec.Object](r.backup, "spec", "applicationRef")
	r.target = maps.Clone(r.source)
	for key, value := range at[spec.Object](job, "spec", "targetApplicationRef") {
		if value != "" {
			r.target[key] = value
		}
	}
	r.archived = s.archivedOf(at[string](r.source, "kind"), namespaceOf(job), at[string](r.source, "name"))
	if i := slices.IndexFunc(r.archived, func(b *archivedBackup) bool { return b.name == name }); i >= 0 {
		r.named = r.archived[i]
	}
	malformed := json.Unmarshal([]byte(spec.Encode(at[spec.Object](job, "spec", "options"))), &r.options) != nil
	if malformed {
		r.options = restoreOptions{} // One value of the wrong type drops them all.
	}
	switch driver := r.driver(); {
	case malformed && (driver == etcdDriver || driver == veleroDriver):
		r.fail("the options cannot be read")
	case driver == veleroDriver:
		s.restoreByVelero(r)
	case r.target["kind"] != r.source["kind"]:
		r.fail("the driver %s cannot restore into a %s", driver, r.target["kind"])
	case driver == etcdDriver && r.renames():
		r.fail("the driver %s restores only in place", driver)
	case startJob(job):
	default:
		s.restoreDatabase(r)
	}
}

func (s *Server) restoreDatabase(r *restore) {
	target := s.referredApplication(namespaceOf(r.job), r.target)
	failure := s.ordinary.controllers.failures[nameOf(r.job)]
	switch {
	case target == nil && r.driver() == mariaDBDriver:
		s.awaitTarget(r)
	case target == nil:
		r.fail("there is no %s %q", r.target["kind"], r.target["name"])
	case s.release.AtLeast("v1.7.0") && s.isBeingRestored(target, nameOf(r.job)):
		endJob(r.job, "ConcurrentRestore", "another restore is at work on the target")
	case failure != "" && s.hidesFailures(at[spec.Object](r.backup, "spec", "strategyRef")):
		endJob(r.job, "", "")
	case failure != "":
		r.fail("%s", failure)
	case r.driver() == cnpgDriver:
		s.restorePostgres(r, target)
	default:
		s.loadDump(r, target)
	}
}

// awaitTarget leaves a job Running until its limit. Nothing tells the controllers of an application's progress, so they look again.
func (s *Server) awaitTarget(r *restore) {
	limit := cmp.Or(time.Duration(r.options.RestoreTimeoutSeconds)*time.Second, restoreLimit)
	if time.Since(parseTime(at[string](r.job, "status", "startedAt"))) > limit {
		r.fail("the target did not come up within %s", limit)
	}
	s.notifyControllers()
}

// loadDump is the way of the drivers that leave the target's spec alone.
func (s *Server) loadDump(r *restore, target *slot) {
	from, values := r.named, object(target.current.served)
	if r.driver() == altinityDriver {
		// The target's sidecar does the work, and sees only the backups under its own path.
		path := cmp.Or(at[string](values, "backup", "s3PathOverride"), target.current.Name)
		if !at[bool](values, "backup", "enabled") || r.named == nil || path != r.named.release.Name {
			r.fail("the target's sidecar finds no backup")
			return
		}
	}
	takesNewest := r.driver() == mariaDBDriver || r.driver() == altinityDriver && !s.release.AtLeast("v1.6.6", "v1.7.1")
	if takesNewest && len(r.archived) > 0 {
		from = r.archived[len(r.archived)-1]
	}
	if from == nil {
		r.fail("the storage does not have the backup")
		return
	}
	s.ordinary.controllers.restores++
	s.replaceVolume(target, volume{rows: from.rows})
	endJob(r.job, "", "")
}

// restorePostgres deletes the target first, with no check that it can return, and then waits for it.
func (s *Server) restorePostgres(r *restore, target *slot) {
	purged := slices.ContainsFunc(at[spec.List](r.job, "status", "conditions"), func(c spec.Value) bool { return at[string](c, "type") == "TargetPurged" })
	newer := s.release.AtLeast("v1.7.0")
	switch {
	case purged && s.volumeOf(target).recovered:
		if newer {
			s.rewrite(target, func(values spec.Object) { at[spec.Object](values, "bootstrap")["enabled"] = false })
		}
		endJob(r.job, "", "")
	case purged:
		s.awaitTarget(r)
	case r.named == nil:
		r.fail("the Backup does not say where its archive is")
	case newer && majorOf(r.named.release) != majorOf(target.current):
		r.fail("the backup is of another major version than the target")
	default:
		s.ordinary.controllers.restores++
		next := volume{deleted: true, restoredBy: nameOf(r.job)}
		if target.helm != nil {
			next.purgedAt = target.helm.latest().number
		}
		s.replaceVolume(target, next)
		s.rewrite(target, func(values spec.Object) { setUpRecovery(values, r) })
		statusOf(r.job)["conditions"] = spec.List{spec.Object{
			"type": "TargetPurged", "status": "True", "reason": "ClusterPurged", "lastTransitionTime": timestamp(),
			"message": fmt.Sprintf("Cluster %s/%s was deleted", target.current.Namespace, target.current.Name),
		}}
	}
}

// rewrite patches an application as it is served, which pins every default.
func (s *Server) rewrite(sl *slot, change func(values spec.Object)) {
	values := object(sl.current.served)
	change(values)
	s.edit(sl, func(next *release) {
		next.setValues(mustCanonical(values))
		next.Generation++
	})
	s.reconcile(sl)
}

func setUpRecovery(values spec.Object, r *restore) {
	noted := at[spec.Object](r.backup, "spec", "driverMetadata")
	server := noted["cnpg.io/server-name"]
	for key, written := range map[string]spec.Object{
		"bootstrap": {"enabled": true, "oldName": server, "serverName": server, "recoveryTime": r.options.RecoveryTime},
		"backup": {
			"destinationPath": noted["cnpg.io/destination-path"], "endpointURL": "https://s3." + rootHost,
			"s3AccessKey": "", "s3SecretKey": "", "s3CredentialsSecret": spec.Object{"name": "cozy-backups-creds"},
		},
	} {
		block := spec.Object{}
		maps.Copy(block, at[spec.Object](values, key))
		maps.Copy(block, written)
		values[key] = block
	}
	for _, key := range []string{"databases", "users"} {
		setOrDelete(values, key, at[spec.Object](r.backup, "status", "underlyingResources")[key])
	}
}

func majorOf(r *release) string { return at[string](object(r.served), "version") }

// remakePostgres does what Flux and the operator do after a purge. Unchanged values make no
// new revision, and so no database. Without bootstrap.enabled the database that comes is empty.
func (s *Server) remakePostgres(sl *slot, data *volume) {
	fixed := s.release.AtLeast("v1.6.3", "v1.7.0")
	if sl.helm == nil || !sl.helm.latest().deployed() || !sl.helm.latest().input.equal(s.inputOf(sl.current)) ||
		sl.helm.latest().number <= data.purgedAt {
		return
	}
	values := object(sl.current.served)
	switch {
	case !at[bool](values, "bootstrap", "enabled"):
		data.deleted = false
	case at[bool](values, "backup", "useSystemBucket") && !fixed:
		// The chart refuses the two together.
	default:
		data.rows, data.recovered = s.recoverPostgres(sl, data, values)
		data.deleted, data.stuck = !data.recovered, !data.recovered
	}
}

// recoverPostgres starts from the newest base backup that fits, and replays the log to its end or to the recovery time.
func (s *Server) recoverPostgres(sl *slot, data *volume, values spec.Object) (rows []row, recovered bool) {
	until := at[string](values, "bootstrap", "recoveryTime")
	tooLate := func(moment time.Time) bool { return until != "" && moment.After(parseTime(until)) }
	named := at[string](s.objects[restoreJobs.in(sl.current.Namespace)][data.restoredBy], "spec", "backupRef", "name")
	var base *archivedBackup
	for _, b := range s.ordinary.controllers.archived {
		inArchive := b.release.kind.Kind == postgresKind && b.release.Namespace+"-"+b.release.appName() == at[string](values, "bootstrap", "serverName")
		if inArchive && !tooLate(b.ended) && (b.name == named || !s.release.AtLeast("v1.7.0")) {
			base = b
		}
	}
	if base == nil || majorOf(base.release) != majorOf(sl.current) {
		return nil, false
	}
	if base.release.Name == sl.current.Name && at[bool](values, "backup", "enabled") && !s.release.AtLeast("v1.6.3", "v1.7.0") {
		return nil, false // It would archive into the folder that it recovers from.
	}
	rows = slices.DeleteFunc(slices.Clone(base.volume.rows), func(r row) bool { return tooLate(r.written) })
	if until != "" && len(rows) == len(base.volume.rows) {
		return nil, false // Recovery to a time needs a commit after that time.
	}
	return rows, true
}

// restoreByVelero restores a machine or a disk. Velero leaves a claim alone that exists, and succeeds all the same.
func (s *Server) restoreByVelero(r *restore) {
	namespace := cmp.Or(r.options.TargetNamespace, namespaceOf(r.job))
	inPlace := namespace == namespaceOf(r.job)
	isOn := func(option *bool) bool { return option == nil || *option }
	switch {
	case s.namespaces[namespace] == nil:
		r.fail("there is no namespace %q", namespace)
	case r.renames() && (inPlace || r.source["kind"] != machineKind && s.release.AtLeast("v1.6.6", "v1.7.0")):
		r.fail("only a machine can get a new name, and only in another namespace")
	case startJob(r.job):
	case !inPlace && isOn(r.options.FailIfTargetExists) && s.referredApplication(namespace, r.target) != nil:
		r.fail("%s exists in %s", r.target["name"], namespace)
	case s.ordinary.controllers.failures[nameOf(r.job)] != "":
		r.fail("%s", s.ordinary.controllers.failures[nameOf(r.job)])
	default:
		if inPlace && isOn(r.options.KeepOriginalPVC) {
			s.moveDisksAside(r)
		}
		if r.named == nil || time.Since(r.named.ended) > veleroKeeps {
			return // The Backup stays Ready after Velero has dropped the data, and the job never ends.
		}
		s.ordinary.controllers.restores++
		name := r.named.release.appName()
		if r.source["kind"] == machineKind {
			name = at[string](r.target, "name")
		}
		s.putBack(r.named.savedApplication, namespace, name)
		for _, disk := range r.named.disks {
			s.putBack(disk, namespace, disk.release.appName())
		}
		endJob(r.job, "", "")
	}
}

func (s *Server) moveDisksAside(r *restore) {
	for _, disk := range at[spec.List](r.backup, "status", "underlyingResources", "dataVolumes") {
		if sl := s.referredApplication(namespaceOf(r.job), spec.Object{"kind": diskKind, "name": at[string](disk, "applicationName")}); sl != nil {
			s.replaceVolume(sl, volume{deleted: true})
		}
	}
}

// putBack restores a release with its whole spec and metadata, and its data where there is no volume.
func (s *Server) putBack(saved savedApplication, namespace, name string) {
	kind := saved.release.kind
	sl, next := s.slot(namespace, kind.Prefix+name), newRelease(kind, namespace, name)
	keepsVolume := sl.current != nil && !s.volumeOf(sl).deleted
	if sl.current != nil {
		next = *sl.current
		next.Generation++
	}
	next.setValues(saved.release.values)
	next.setMetadata(cutPrefix(saved.release.Labels), cutPrefix(saved.release.Annotations))
	s.save(sl, next)
	s.reconcile(sl)
	if !keepsVolume {
		s.replaceVolume(sl, volume{rows: saved.rows})
	}
}
