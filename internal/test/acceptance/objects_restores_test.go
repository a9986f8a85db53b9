package acceptance_test

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/faults"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

const (
	systemBucket = `{"backup":{"enabled":true,"useSystemBucket":true}}`
	noVolume     = "no volume"
)

// storeWithHistory stores an application with the row a, the backup <name>-1 and the row b, each an hour after the last.
func storeWithHistory(w *harness.Workspace, kind, name, specJSON string) {
	w.Store(kind, name, specJSON)
	w.Sandbox.WriteRow(kind, sandbox.RootNamespace, name, "a")
	w.Sandbox.AgeBackups(time.Hour)
	w.Sandbox.TakeBackup(kind, sandbox.RootNamespace, name, name+"-1")
	w.Sandbox.AgeBackups(time.Hour)
	w.Sandbox.WriteRow(kind, sandbox.RootNamespace, name, "b")
}

// beforeRowB are the options for a time between the last backup of [storeWithHistory] and its last row.
func beforeRowB() string {
	return `options = jsonencode({ recoveryTime = "` + time.Now().Add(-30*time.Minute).Format(time.RFC3339) + `" })` + "\n"
}

func into(kind, name string) string {
	return fmt.Sprintf("target_application_ref = { kind = %q, name = %s }\n", kind, name)
}

func wantRows(t *testing.T, w *harness.Workspace, kind, name, want string) {
	t.Helper()
	rows, hasVolume := w.Sandbox.Rows(kind, sandbox.RootNamespace, name)
	if !hasVolume {
		rows = []string{noVolume}
	}
	if got := strings.Join(rows, ""); got != want {
		t.Errorf("%s %s holds %q, want %q", kind, name, got, want)
	}
}

func wantNoJobs(t *testing.T, w *harness.Workspace, plural string) {
	t.Helper()
	if stored := storingRequests(w, plural); len(stored) > 0 {
		t.Errorf("%s were written: %v", plural, stored)
	}
}

func TestARestoreThatWouldLoseDataOrDoNothingIsRefused(t *testing.T) {
	t.Parallel()
	w := harness.NewOnBaseline(t)
	w.UseKubeconfig(w.Sandbox.Kubeconfig(sandbox.TenantAdmin))
	w.Settings += "\nchart_rules = \"warn\""
	cases := map[string]struct{ kind, source, copy, more, says string }{
		"bucket":      {"Postgres", systemBucket, "", "", "use_system_bucket = false"},
		"bucket-copy": {"Postgres", `{}`, systemBucket, "", "use_system_bucket = false"},
		"older":       {"Postgres", `{}`, "", "", "name the newest backup, older-2"},
		"older-dump":  {"MariaDB", `{}`, "", "", "name the newest backup, older-dump-2"},
		"misspelt":    {"Postgres", `{}`, "", `options = jsonencode({ recovery_time = "2026-01-01T00:00:00Z" })`, "Ignored for a Postgres: recovery_time"},
		"namespace":   {"Postgres", `{}`, "", `options = jsonencode({ targetNamespace = "tenant-b" })`, "Ignored for a Postgres: targetNamespace"},
		"version":     {"Postgres", `{"version":"v17"}`, `{}`, "", "another major version"},
		"protected":   {"Postgres", `{}`, "", "", "Protected: Postgres protected"},
		"disk":        {"VMDisk", `{}`, "", "", "restore no data"},
		"machine":     {"VMInstance", `{}`, "", into("VMInstance", `"other"`), "under a new name"},
	}
	var config strings.Builder
	for name, c := range cases {
		storeWithHistory(w, c.kind, name, c.source)
		if c.copy != "" {
			w.Store(c.kind, name+"-copy", c.copy)
			c.more = into(c.kind, `"`+name+`-copy"`)
		}
		config.WriteString(strings.Replace(restoreJob(name, `"`+name+`-1"`, c.more), `"r"`, `"`+name+`"`, 1))
	}
	w.Sandbox.TakeBackup("Postgres", sandbox.RootNamespace, "older", "older-2")
	w.Sandbox.TakeBackup("MariaDB", sandbox.RootNamespace, "older-dump", "older-dump-2")
	w.Sandbox.SetMetadata("Postgres", sandbox.RootNamespace, "protected", nil, map[string]string{"terraform.cozystack.io/deletion-protection": "true"})

	refused := w.Configure(config.String()).Apply()
	for name, c := range cases {
		refused.Fails("cozystack_restore_job."+name+"\n", c.says)
		if wantRows(t, w, c.kind, name, "ab"); c.copy != "" {
			wantRows(t, w, c.kind, name+"-copy", "")
		}
	}
	wantNoJobs(t, w, "restorejobs")
}

func TestARestoreIsJudgedAgainJustBeforeItStarts(t *testing.T) {
	t.Parallel()
	w, proxy := behindFaults(t)
	storeWithHistory(w, "Postgres", "db", `{}`)
	w.Configure(restoreJob("back", `"db-1"`, "")).Plan("-out=saved").OK().Warns("It overwrites Postgres db").Warns("newest archived state comes back")

	// The apply plans once more, and its dry run is the last request of that.
	dryRun := func(r *http.Request) bool { return r.URL.Query().Has("dryRun") }
	proxy.Inject(faults.Rule{Match: dryRun, Fault: faults.Before(func() { w.Sandbox.TakeBackup("Postgres", sandbox.RootNamespace, "db", "db-2") })})
	w.Apply("saved").Fails("name the newest backup, db-2")

	proxy.Inject(faults.Rule{Match: faults.Method(http.MethodGet, "/backups/"), Fault: faults.InternalError("etcd is down"), Times: faults.Always})
	failed := w.Configure(restoreJob("back", `"db-2"`, "") + backupJob("db-1")).Apply()
	failed.Fails(restoreAddress, "etcd is down").Fails("cozystack_backup_job.b", "etcd is down")

	proxy.Reset()
	w.Configure(restoreJob("back", `"missing"`, "")).Apply().Fails("No backup has this backup_name")
	wantNoJobs(t, w, "restorejobs")
	wantNoJobs(t, w, "backupjobs")
	wantRows(t, w, "Postgres", "db", "ab")
}

func TestTheStepsThatARefusalNamesRestoreAPostgresInPlaceTwice(t *testing.T) {
	t.Parallel()
	w := harness.NewOnBaseline(t)
	w.UseKubeconfig(w.Sandbox.Kubeconfig(sandbox.TenantAdmin))
	database := func(settings string) string {
		return "resource \"cozystack_postgres\" \"db\" {\nname = \"db\"\n" + settings + "\n}\n"
	}
	const backupOff = "backup = { enabled = false, use_system_bucket = false }\n"
	w.Configure(database(`backup = { enabled = true, use_system_bucket = true }`)).Apply().OK()
	storeWithHistory(w, "Postgres", "db", systemBucket)
	more := into("Postgres", "cozystack_postgres.db.name") + beforeRowB()

	w.Configure(database(backupOff) + restoreJob("once", `"db-1"`, more)).Apply().OK()
	wantRows(t, w, "Postgres", "db", "a")
	w.Configure(database(backupOff) + restoreJob("twice", `"db-1"`, more)).Apply().Fails("bootstrap = { enabled = false }")
	wantRows(t, w, "Postgres", "db", "a")
	w.Configure(database(backupOff+"bootstrap = { enabled = false }") + restoreJob("twice", `"db-1"`, more)).Apply().OK()
	wantRows(t, w, "Postgres", "db", "a")
	wantRestores(t, w, 2)
}

func TestLeavingRecoveryDuringAStalledRestoreIsRefused(t *testing.T) {
	t.Parallel()
	w := harness.NewOnBaseline(t)
	database := func(backup, bootstrap bool) string {
		return fmt.Sprintf(`resource "cozystack_postgres" "db" {
			name      = "db"
			backup    = { use_system_bucket = %t }
			bootstrap = %s
		}`, backup, map[bool]string{false: "{ enabled = false }", true: "{ enabled = true }"}[bootstrap])
	}
	w.Configure(database(true, false)).Apply().OK()
	storeWithHistory(w, "Postgres", "db", `{"backup":{"useSystemBucket":true}}`)
	createObject(t, w, inRoot(sandbox.BackupsGroup, "RestoreJob", "by-hand"), `{"spec":{"backupRef":{"name":"db-1"}}}`)
	w.Sandbox.CatchUp()
	wantRestores(t, w, 1)
	w.Apply().Fails("empty database", "use_system_bucket")
	wantRows(t, w, "Postgres", "db", noVolume)
	w.Configure(database(false, true)).Apply().OK()
	wantRows(t, w, "Postgres", "db", "ab")
}

func TestNoWriteOnlyPasswordReachesTheStateOfACopy(t *testing.T) {
	t.Parallel()
	w := harness.NewOnBaseline(t)
	w.UseKubeconfig(w.Sandbox.Kubeconfig(sandbox.TenantAdmin))
	w.Env = append(w.Env, "TF_VAR_password=canary-password")
	w.Configure(`variable "password" { ephemeral = true }
		resource "cozystack_postgres" "db" {
			name  = "db"
			users = { ann = { password_wo = var.password, password_wo_version = "1" }, bob = { password = "in-the-open" } }
		}
		resource "cozystack_postgres" "copy" { name = "copy" }
		data "cozystack_postgres" "copy" {
			name       = "copy"
			depends_on = [cozystack_restore_job.r]
		}
		` + strings.Replace(backupJob("first"), `"db"`, "cozystack_postgres.db.name", 1) +
		restoreJob("back", "cozystack_backup_job.b.backup_name", into("Postgres", "cozystack_postgres.copy.name"))).Apply().OK()
	refreshed := w.Apply("-refresh-only").OK()

	stored, _ := w.Sandbox.Stored("Postgres", sandbox.RootNamespace, "copy")
	harness.WantJSON(t, "the copy's users", stored["users"], `{"ann":{"password":"canary-password"},"bob":{"password":"in-the-open"}}`)
	w.WantState("cozystack_postgres.copy", "credentials.bob", `"in-the-open"`)
	if strings.Contains(w.ReadFile("terraform.tfstate")+refreshed.Output, "canary-password") {
		t.Error("state or output holds the write-only password")
	}
	w.WriteFile("again.tf", `resource "cozystack_restore_job" "again" {
		name        = "again"
		backup_name = "first"
	}`)
	w.Plan().OK().Warns("brings back the passwords", "ann, bob")
}

func TestARestoreRunsOnceUntilItsTargetIsRebuilt(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	w.UseKubeconfig(w.Sandbox.Kubeconfig(sandbox.TenantAdmin))
	storeWithHistory(w, "Postgres", "db", `{}`)
	config := func(label, more string) string {
		return `resource "cozystack_postgres" "copy" { name = "copy" }` + "\n" +
			strings.Replace(restoreJob("back", `"db-1"`, into("Postgres", "cozystack_postgres.copy.name")+more), `"r"`, `"`+label+`"`, 1)
	}
	w.Configure(config("first", "")).Apply().OK()
	w.Sandbox.WriteRow("Postgres", sandbox.RootNamespace, "copy", "c")

	if renamed := w.Configure(config("r", "")).Apply().OK().Warns("does not run again"); renamed.Has("warning", "overwrites") {
		t.Errorf("the plan of a takeover speaks of overwriting:\n%s", renamed)
	}
	w.WantState(restoreAddress, "phase", `"Succeeded"`)
	w.Configure(config("r", "namespace = terraform_data.late.output") + `resource "terraform_data" "late" { input = "tenant-root" }`).Apply().OK()
	wantRows(t, w, "Postgres", "copy", "abc")
	wantRestores(t, w, 1)

	// The environment is rebuilt, with a new state.
	w.Sandbox.Remove("Postgres", sandbox.RootNamespace, "copy")
	if err := os.Remove(w.Path("terraform.tfstate")); err != nil {
		t.Fatal(err)
	}
	w.Configure(config("r", "")).Apply().OK().Warns("It overwrites Postgres copy")
	wantRows(t, w, "Postgres", "copy", "ab")
	wantRestores(t, w, 2)

	// It is rebuilt once more, and this time the state outlives both objects.
	job := inRoot(sandbox.BackupsGroup, "RestoreJob", "back")
	w.Sandbox.Remove("Postgres", sandbox.RootNamespace, "copy")
	w.Sandbox.RemoveObject(job)
	w.Apply().Plans("cozystack_postgres.copy", "create", restoreAddress, "create")
	w.Sandbox.WriteRow("Postgres", sandbox.RootNamespace, "copy", "d")

	w.Run("taint", restoreAddress).OK()
	w.Sandbox.RemoveObject(job)
	w.Apply().Fails("has run already", "new name")
	wantRows(t, w, "Postgres", "copy", "abd")
	wantRestores(t, w, 3)
}

func TestARestoreThatHasNotFinishedFailsTheApplyAndIsWaitedForAgain(t *testing.T) {
	t.Parallel()
	w, proxy := behindFaults(t)
	storeWithHistory(w, "Postgres", "db", `{}`)
	posted := func(r *http.Request) bool {
		return faults.Method(http.MethodPost, "restorejobs")(r) && !r.URL.Query().Has("dryRun")
	}
	job, options := inRoot(sandbox.BackupsGroup, "RestoreJob", "back"), beforeRowB()
	proxy.Inject(faults.Rule{Match: posted, Fault: faults.Unavailable(), Times: faults.Always})
	w.Configure(restoreJob("back", `"db-1"`, options)).Apply().Fails("Cannot create")
	wantObject(t, w, job, "spec", "null")

	proxy.Reset()
	proxy.Inject(faults.Rule{Match: posted, Fault: faults.LoseReply()})
	w.Sandbox.PauseControllers()
	apply := w.Start("apply", "-json", "-auto-approve")
	keepsPolling(t, w, "/restorejobs/back")
	wantObject(t, w, job, "spec.backupRef.name", `"db-1"`)
	apply.Interrupt()
	if interrupted := apply.Wait(); interrupted.ExitCode == 0 {
		t.Errorf("the apply passed though the restore has not finished:\n%s", interrupted)
	}
	w.Configure(restoreJob("back", `"db-1"`, options+`wait_timeout = "1s"`)).Apply().Fails("timed out")

	w.Sandbox.ResumeControllers()
	w.Configure(restoreJob("back", `"db-1"`, options)).Apply().OK()
	wantRows(t, w, "Postgres", "db", "a")
	wantRestores(t, w, 1)

	w.Sandbox.FailJob("broken", "the archive is damaged")
	w.Configure(restoreJob("broken", `"db-1"`, "")).Apply().Fails("the archive is damaged")
	w.Plan().Fails("has run already, and failed", "new name")
}
