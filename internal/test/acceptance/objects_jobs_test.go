package acceptance_test

import (
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

const restoreAddress = "cozystack_restore_job.r"

func backupJob(name string) string {
	return `resource "cozystack_backup_job" "b" {
		name              = "` + name + `"
		application_ref   = { kind = "Postgres", name = "db" }
		backup_class_name = "cozy-default"
	}
	`
}

func restoreJob(name, backup, more string) string {
	return "resource \"cozystack_restore_job\" \"r\" {\nname = \"" + name + "\"\nbackup_name = " + backup + "\n" + more + "\n}\n"
}

// withBackup stores the Postgres db, and its backup first.
func withBackup(t *testing.T, w *harness.Workspace) {
	t.Helper()
	w.Store("Postgres", "db", `{}`)
	w.Sandbox.TakeBackup("Postgres", sandbox.RootNamespace, "db", "first")
}

func wantRestores(t *testing.T, w *harness.Workspace, want int) {
	t.Helper()
	if got := w.Sandbox.Restores(); got != want {
		t.Errorf("%d restores have run, want %d", got, want)
	}
}

func TestABackupJobNeverReportsAnOldBackup(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	w.UseKubeconfig(w.Sandbox.Kubeconfig(sandbox.TenantAdmin))
	w.Store("Postgres", "db", `{}`)
	w.Sandbox.FailJob("first", "the bucket is full")
	w.Configure(backupJob("first")).Apply().Fails("the bucket is full")
	w.Sandbox.FailJob("first", "")
	w.Converge(backupJob("first")).Plans("cozystack_backup_job.b", "replace")
	w.WantState("cozystack_backup_job.b", "backup_name", `"first"`)

	w.Plan("-replace=cozystack_backup_job.b").Fails("A backup of this name exists")
	w.Converge(backupJob("second"))
	w.WantState("cozystack_backup_job.b", "backup_name", `"second"`)
}

func TestARestoreRunsAgainOnlyUnderANewName(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	w.UseKubeconfig(w.Sandbox.Kubeconfig(sandbox.TenantAdmin))
	withBackup(t, w)
	job := inRoot(sandbox.BackupsGroup, "RestoreJob", "back")
	w.Converge(restoreJob("back", `"first"`, "")).Warns("It overwrites Postgres db")
	w.WantState(restoreAddress, "phase", `"Succeeded"`)

	w.Configure(restoreJob("back", `"other"`, "")).Plan().Fails("cannot be edited", "backup_name", "new name")
	editObject(t, w, job, "spec.backupRef.name", `"edited"`)
	w.Configure(restoreJob("back", `"first"`, "")).Plan().Empty()
	w.Sandbox.RemoveObject(job)
	w.Plan().Empty()
	w.Converge(restoreJob("back", `"first"`, `deletion_protection = true`))
	w.Configure(restoreJob("back", `"first"`, `deletion_protection = false`)).Apply().OK()
	wantRestores(t, w, 1)

	w.Store("Postgres", "db", `{}`)
	w.Converge(restoreJob("again", `"first"`, "")).Plans(restoreAddress, "replace")
	wantRestores(t, w, 2)
}

func TestTheNextApplyOfARestoredPostgresUndoesNothingUnseen(t *testing.T) {
	t.Parallel()
	w := harness.NewOnBaseline(t)
	w.Store("Postgres", "db", `{"databases":{"shop":{}}}`)
	target := func(replicas string) string {
		return `resource "cozystack_postgres" "copy" {
			name      = "copy"
			replicas  = ` + replicas + `
			databases = { scratch = {} }
		}
		`
	}
	jobs := backupJob("first") + restoreJob("back", "cozystack_backup_job.b.backup_name",
		`target_application_ref = { kind = "Postgres", name = cozystack_postgres.copy.name }`)
	w.Configure(target("1") + jobs).Apply().OK().Warns("rewrites the target's bootstrap")

	w.Configure(target("2") + jobs).Apply("-refresh=false").Fails("Someone changed databases.scratch")
	w.Apply().Plans("cozystack_postgres.copy", "update").Warns("Someone else stored", "bootstrap.enabled", "databases.shop")
	stored, _ := w.Sandbox.Stored("Postgres", sandbox.RootNamespace, "copy")
	harness.WantJSON(t, "the databases", stored["databases"], `{"scratch":{"roles":{}},"shop":{}}`)
	w.WantState("cozystack_postgres.copy", "replicas", `2`)
	if bootstrap, _ := stored["bootstrap"].(map[string]any); bootstrap["enabled"] != true || bootstrap["oldName"] != "tenant-root-db" {
		t.Errorf("the update undid the restore: bootstrap is %v", bootstrap)
	}
	wantRestores(t, w, 1)
}
