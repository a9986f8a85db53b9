package sandbox

import (
	"cmp"
	"fmt"
	"maps"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// DefaultBackupClass is the class that the platform's chart makes.
const DefaultBackupClass = "cozy-default"

const postgresKind = "Postgres"

func defaultBackupClass() spec.Object {
	var strategies spec.List
	for _, bound := range [][3]string{
		{postgresKind, "CNPG", "cnpg"}, {"MariaDB", "MariaDB", "mariadb"}, {"ClickHouse", "Altinity", "altinity"}, {"Etcd", "Etcd", "etcd"},
		{"VMInstance", "Velero", "velero-vminstance"}, {"VMDisk", "Velero", "velero-vmdisk"},
	} {
		strategies = append(strategies, spec.Object{
			"application": spec.Object{"apiGroup": appsGroup, "kind": bound[0]},
			"strategyRef": spec.Object{"apiGroup": StrategyGroup, "kind": bound[1], "name": DefaultBackupClass + "-" + bound[2]},
		})
	}
	return spec.Object{
		"apiVersion": backupClasses.apiVersion(), "kind": backupClasses.kind,
		"metadata": spec.Object{"name": DefaultBackupClass}, "spec": spec.Object{"strategies": strategies},
	}
}

// stepBackupJob takes a job from no phase over Running to its end. A Backup of
// the job's name that is there already counts as the job's own.
func (s *Server) stepBackupJob(job spec.Object) {
	if hasEnded(job) {
		return
	}
	app, className := at[spec.Object](job, "spec", "applicationRef"), at[string](job, "spec", "backupClassName")
	class := s.objects[backupClasses.in("")][className]
	if class == nil {
		setReady(job, Condition{Status: "False", Reason: "BackupClassNotFound", Message: fmt.Sprintf("there is no class %q", className)})
		return
	}
	var strategy spec.Object
	for _, binding := range at[spec.List](class, "spec", "strategies") {
		if at[string](binding, "application", "kind") == app["kind"] {
			strategy = at[spec.Object](binding, "strategyRef")
		}
	}
	source := s.referredApplication(namespaceOf(job), app)
	switch {
	case strategy == nil:
		endJob(job, "BackupFailed", fmt.Sprintf("the class %q has no strategy for a %s", className, app["kind"]))
	case strategy["apiGroup"] != StrategyGroup:
		// No driver takes the job, so it never gets a status.
	case source == nil:
		endJob(job, "BackupFailed", fmt.Sprintf("there is no %s %q", app["kind"], app["name"]))
	case startJob(job):
	case s.ordinary.controllers.failures[nameOf(job)] != "":
		endJob(job, "BackupFailed", s.ordinary.controllers.failures[nameOf(job)])
	default:
		if s.objects[backups.in(namespaceOf(job))][nameOf(job)] == nil {
			s.commit(backups, newBackup(job, strategy, object(source.current.served)), nil)
		}
		statusOf(job)["backupRef"] = spec.Object{"name": nameOf(job)}
		endJob(job, "", "")
	}
}

func newBackup(job, strategy, values spec.Object) spec.Object {
	record := spec.Object{"applicationRef": at[spec.Object](job, "spec", "applicationRef"), "strategyRef": strategy, "takenAt": timestamp()}
	setOrDelete(record, "planRef", at[spec.Object](job, "spec")["planRef"])
	status := spec.Object{"phase": "Ready", "artifact": spec.Object{"uri": "sandbox://" + namespaceOf(job) + "/" + nameOf(job)}}
	if at[string](record, "applicationRef", "kind") == postgresKind {
		status["underlyingResources"] = spec.Object{"kind": "CNPGBackupSnapshot", "databases": values["databases"], "users": values["users"]}
	}
	return copyOf(spec.Object{
		"apiVersion": backups.apiVersion(), "kind": backups.kind, "spec": record, "status": status,
		"metadata": spec.Object{"name": nameOf(job), "namespace": namespaceOf(job)},
	})
}

// stepRestoreJob fails for good where the Backup is not there yet. Without a target it overwrites the source.
func (s *Server) stepRestoreJob(job spec.Object) {
	if hasEnded(job) {
		return
	}
	name := at[string](job, "spec", "backupRef", "name")
	backup := s.objects[backups.in(namespaceOf(job))][name]
	app := at[spec.Object](job, "spec", "targetApplicationRef")
	if app == nil {
		app = at[spec.Object](backup, "spec", "applicationRef")
	}
	target := s.referredApplication(namespaceOf(job), app)
	switch {
	case backup == nil:
		endJob(job, "RestoreFailed", fmt.Sprintf("there is no Backup %q", name))
	case target == nil:
		endJob(job, "RestoreFailed", fmt.Sprintf("there is no %s %q", app["kind"], app["name"]))
	case startJob(job):
	case s.ordinary.controllers.failures[nameOf(job)] != "":
		endJob(job, "RestoreFailed", s.ordinary.controllers.failures[nameOf(job)])
	default:
		s.ordinary.controllers.restores++
		if app["kind"] == postgresKind {
			s.edit(target, func(next *release) {
				next.setValues(mustCanonical(restoredPostgres(object(next.served), backup)))
				next.Generation++
			})
			s.reconcile(target)
		}
		endJob(job, "", "")
	}
}

// restoredPostgres gives the values that the driver leaves. It patches the object as it is served, which pins every default.
func restoredPostgres(values, backup spec.Object) spec.Object {
	server := "postgres-" + at[string](backup, "spec", "applicationRef", "name")
	for key, written := range map[string]spec.Object{
		"bootstrap": {"enabled": true, "oldName": server, "serverName": server},
		"backup": {
			"destinationPath": "s3://backups/" + namespaceOf(backup) + "/", "endpointURL": "https://s3." + rootHost,
			"s3AccessKey": "", "s3SecretKey": "", "s3CredentialsSecret": spec.Object{"name": "cozy-backups-creds"},
		},
	} {
		block := spec.Object{}
		maps.Copy(block, at[spec.Object](values, key))
		maps.Copy(block, written)
		values[key] = block
	}
	for _, key := range []string{"databases", "users"} {
		setOrDelete(values, key, at[spec.Object](backup, "status", "underlyingResources")[key])
	}
	return values
}

func (s *Server) referredApplication(namespace string, reference spec.Object) *slot {
	kind := s.catalog.known[at[string](reference, "kind")]
	if kind == nil || cmp.Or(at[string](reference, "apiGroup"), appsGroup) != appsGroup {
		return nil
	}
	return s.live(kind, namespace, at[string](reference, "name"))
}

func hasEnded(job spec.Object) bool {
	phase := at[string](job, "status", "phase")
	return phase == "Succeeded" || phase == "Failed"
}

// startJob reports whether the job had yet to start.
func startJob(job spec.Object) bool {
	if statusOf(job)["phase"] != nil {
		return false
	}
	job["status"] = spec.Object{"phase": "Running", "startedAt": timestamp()}
	return true
}

// endJob ends a job well where there is no reason. It then sets no Ready, as some drivers do not.
func endJob(job spec.Object, reason, message string) {
	status := statusOf(job)
	if status["phase"], status["completedAt"] = "Succeeded", timestamp(); reason != "" {
		status["phase"], status["message"] = "Failed", message
		setReady(job, Condition{Status: "False", Reason: reason, Message: message})
	}
}

func timestamp() string { return now().UTC().Format(time.RFC3339) }
