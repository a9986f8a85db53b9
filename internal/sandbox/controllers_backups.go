package sandbox

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// DefaultBackupClass is the class that the platform's chart makes.
const DefaultBackupClass = "cozy-default"

const (
	postgresKind = "Postgres"
	machineKind  = "VMInstance"
	diskKind     = "VMDisk"
)

// The kinds of the strategies whose drivers have ways of their own.
const (
	cnpgDriver     = "CNPG"
	mariaDBDriver  = "MariaDB"
	altinityDriver = "Altinity"
	etcdDriver     = "Etcd"
	veleroDriver   = "Velero"
)

func (s *Server) defaultBackupClass() spec.Object {
	type binding struct{ application, driver, name string }
	bindings := []binding{
		{postgresKind, cnpgDriver, "cnpg"}, {"MariaDB", mariaDBDriver, "mariadb"}, {"ClickHouse", altinityDriver, "altinity"},
		{"Etcd", etcdDriver, "etcd"}, {machineKind, veleroDriver, "velero-vminstance"}, {diskKind, veleroDriver, "velero-vmdisk"},
	}
	if s.release.AtLeast("v1.7.0") {
		bindings = append(bindings, binding{"MongoDB", "MongoDB", "mongodb"}, binding{"Redis", "Redis", "redis"},
			binding{"Valkey", "Redis", "redis"}, binding{"RabbitMQ", "Rabbitmq", "rabbitmq"}, binding{"Kafka", "Kafka", "kafka"})
	}
	var strategies spec.List
	for _, bound := range bindings {
		strategies = append(strategies, spec.Object{
			"application": spec.Object{"apiGroup": appsGroup, "kind": bound.application},
			"strategyRef": spec.Object{"apiGroup": StrategyGroup, "kind": bound.driver, "name": DefaultBackupClass + "-" + bound.name},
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
	strategy, source := boundStrategy(class, app), s.referredApplication(namespaceOf(job), app)
	switch {
	case strategy == nil:
		endJob(job, "BackupFailed", fmt.Sprintf("the class %q has no strategy for a %s", className, app["kind"]))
	case strategy["apiGroup"] != StrategyGroup:
		// No driver takes the job, so it never gets a status.
	case strategy["kind"] == veleroDriver && app["apiGroup"] == nil:
		// The real controller panics on every pass, so the job never gets a phase.
	case source == nil:
		endJob(job, "BackupFailed", fmt.Sprintf("there is no %s %q", app["kind"], app["name"]))
	case s.release.AtLeast("v1.6.6", "v1.7.0") && s.isBeingRestored(source, ""):
	case startJob(job):
	case strategy["kind"] == cnpgDriver && s.volumeOf(source).deleted:
		s.notifyControllers()
	default:
		s.finishBackup(job, strategy, source)
	}
}

// boundStrategy gives the first strategy that a class binds to the referred kind. An empty group is not the default one.
func boundStrategy(class, app spec.Object) spec.Object {
	group, given := app["apiGroup"].(string)
	for _, binding := range at[spec.List](class, "spec", "strategies") {
		sameGroup := cmp.Or(at[string](binding, "application", "apiGroup"), appsGroup) == group || !given
		if sameGroup && at[string](binding, "application", "kind") == app["kind"] {
			return at[spec.Object](binding, "strategyRef")
		}
	}
	return nil
}

func (s *Server) finishBackup(job, strategy spec.Object, source *slot) {
	failure, values := s.ordinary.controllers.failures[nameOf(job)], object(source.current.served)
	exists := s.objects[backups.in(namespaceOf(job))][nameOf(job)] != nil
	switch {
	case strategy["kind"] == altinityDriver && !at[bool](values, "backup", "enabled"):
		failure = "the application runs no backup sidecar"
	case strategy["kind"] == altinityDriver && at[bool](values, "backup", "useSystemBucket") && !s.release.AtLeast("v1.6.3", "v1.7.0"):
		failure = "the endpoint of the bucket has no scheme"
	case strategy["kind"] == veleroDriver && exists:
		failure = fmt.Sprintf("the Backup %q exists", nameOf(job))
	}
	if failure != "" && !s.hidesFailures(strategy) {
		endJob(job, "BackupFailed", failure)
		return
	}
	if !exists {
		s.commit(backups, newBackup(job, strategy, values), nil)
	}
	if !exists && failure == "" {
		s.archive(nameOf(job), source)
	}
	statusOf(job)["backupRef"] = spec.Object{"name": nameOf(job)}
	endJob(job, "", "")
}

// hidesFailures reports whether a driver says Succeeded when its operator's job has failed.
func (s *Server) hidesFailures(strategy spec.Object) bool {
	return strategy["kind"] == mariaDBDriver && !s.release.AtLeast("v1.6.6", "v1.7.1")
}

func newBackup(job, strategy, values spec.Object) spec.Object {
	app := at[spec.Object](job, "spec", "applicationRef")
	record := spec.Object{"applicationRef": app, "strategyRef": strategy, "takenAt": timestamp()}
	setOrDelete(record, "planRef", at[spec.Object](job, "spec")["planRef"])
	status := spec.Object{"phase": "Ready", "artifact": spec.Object{"uri": "sandbox://" + namespaceOf(job) + "/" + nameOf(job)}}
	switch strategy["kind"] {
	case cnpgDriver:
		record["driverMetadata"] = spec.Object{
			"cnpg.io/server-name":      namespaceOf(job) + "-" + at[string](app, "name"),
			"cnpg.io/destination-path": "s3://backups/" + namespaceOf(job) + "/" + at[string](app, "name") + "/",
		}
		// The passwords of the spec go into the Backup in plain text.
		status["underlyingResources"] = spec.Object{"kind": "CNPGBackupSnapshot", "databases": values["databases"], "users": values["users"]}
	case veleroDriver:
		record["driverMetadata"] = spec.Object{"velero.io/backup-name": namespaceOf(job) + "." + nameOf(job)}
		var volumes spec.List
		for _, disk := range diskNames(values) {
			volumes = append(volumes, spec.Object{"applicationName": disk, "dataVolumeName": "vm-disk-" + disk})
		}
		if volumes != nil {
			status["underlyingResources"] = spec.Object{"dataVolumes": volumes}
		}
	}
	return copyOf(spec.Object{
		"apiVersion": backups.apiVersion(), "kind": backups.kind, "spec": record, "status": status,
		"metadata": spec.Object{"name": nameOf(job), "namespace": namespaceOf(job)},
	})
}

func diskNames(machine spec.Object) (names []string) {
	for _, disk := range at[spec.List](machine, "disks") {
		if name := at[string](disk, "name"); name != "" {
			names = append(names, name)
		}
	}
	return names
}

// archive saves an application, and the disks of a machine.
func (s *Server) archive(name string, source *slot) {
	save := func(sl *slot) savedApplication {
		return savedApplication{release: sl.current, rows: slices.Clone(s.volumeOf(sl).rows)}
	}
	made := &archivedBackup{name: name, ended: now().Time, savedApplication: save(source), volume: s.volumeOf(source)}
	for _, disk := range diskNames(object(source.current.served)) {
		if sl := s.referredApplication(source.current.Namespace, spec.Object{"kind": diskKind, "name": disk}); sl != nil {
			made.disks = append(made.disks, save(sl))
		}
	}
	s.ordinary.controllers.archived = append(s.ordinary.controllers.archived, made)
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
		earlier := slices.DeleteFunc(at[spec.List](status, "conditions"), func(c spec.Value) bool { return at[string](c, "type") == "Ready" })
		status["phase"], status["message"] = "Failed", message
		status["conditions"] = append(earlier, setReady(job, Condition{Status: "False", Reason: reason, Message: message}))
	}
}

func timestamp() string { return now().UTC().Format(time.RFC3339) }

// parseTime reads RFC 3339, also with a space for the T. It gives the zero time for anything else.
func parseTime(text string) time.Time {
	parsed, _ := time.Parse(time.RFC3339, strings.Replace(text, " ", "T", 1))
	return parsed
}
