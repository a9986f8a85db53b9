package acceptance_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

func TestTriggersTakeABackupOfAMachineAndNeverHideAMisspeltName(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	w.UseKubeconfig(w.Sandbox.Kubeconfig(sandbox.TenantAdmin))
	w.Store("VMInstance", "web", `{}`)
	job := func(machine, release string) string {
		return `resource "cozystack_backup_job" "b" {
			application_ref   = { kind = "VMInstance", name = "` + machine + `" }
			backup_class_name = "cozy-default"
			triggers          = { release = "` + release + `" }
		}`
	}
	w.Configure(job("wbe", "1")).Apply().OK().Warns("was skipped", "VMInstance wbe does not exist")
	w.Configure(job("wbe", "2")).Apply().Fails("the job cannot run", "VMInstance wbe does not exist")
	wantNoJobs(t, w, "backupjobs")

	w.Converge(job("web", "2")).Plans("cozystack_backup_job.b", "replace").Quiet()
	name, _ := w.Attribute("cozystack_backup_job.b", "backup_name").(string)
	wantObject(t, w, inRoot(sandbox.BackupsGroup, "Backup", name), "spec.applicationRef", `{"apiGroup":"apps.cozystack.io","kind":"VMInstance","name":"web"}`)
	w.WantState("cozystack_backup_job.b", "application_ref.api_group", "null")
}

func TestTheActionTakesABackupBeforeAnUpdateAndReportsProgress(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	w.CLI = testenv.Program(t, "terraform")
	w.UseKubeconfig(w.Sandbox.Kubeconfig(sandbox.TenantAdmin))
	config := func(version, class string) string {
		return `action "cozystack_backup_job" "db" {
			config {
				application_ref   = { kind = "Postgres", name = "db" }
				backup_class_name = "` + class + `"
			}
		}
		resource "cozystack_postgres" "db" {
			name    = "db"
			version = "` + version + `"
			lifecycle {
				action_trigger {
					events  = [before_update]
					actions = [action.cozystack_backup_job.db]
				}
			}
		}`
	}
	createObject(t, w, clusterWide(sandbox.BackupsGroup, "BackupClass", "empty"), `{"spec":{"strategies":[]}}`)
	w.Configure(config("v17", "empty")).Apply().OK().Quiet()
	w.Configure(config("v18", "empty")).Apply().Fails("has no strategy")
	w.WantStored("Postgres", "db", `{"version":"v17"}`)

	output := w.Configure(config("v18", "cozy-default")).Apply().OK().Output
	progress := regexp.MustCompile(`BackupJob tenant-root/(db-v17-[-a-z0-9]+): Succeeded`).FindStringSubmatch(output)
	if progress == nil {
		t.Fatalf("no progress names the backup:\n%s", output)
	}
	wantObject(t, w, inRoot(sandbox.BackupsGroup, "Backup", progress[1]), "status.phase", `"Ready"`)
	w.WantStored("Postgres", "db", `{"version":"v18"}`)
}

func TestADefinitionThatWouldStopTheServerOrOrphanApplicationsIsNotStoredInSilence(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	definition := func(name, kind, schema, prefix, more string) string {
		return `resource "cozystack_application_definition" "` + name + `" {
			name        = "` + name + `"
			application = { kind = "` + kind + `", plural = "` + name + `s", singular = "` + name + `", open_api_schema = jsonencode(` + schema + `) }
			release     = { prefix = "` + prefix + `", chart_ref = { kind = "HelmChart", name = "chart" } }
			` + more + "\n}\n"
	}
	w.Configure(definition("widget", "Widget", "{}", "w-", "")).Apply().OK().Quiet()
	w.Configure(definition("widget", "Widget", "{}", "other-", "")+
		definition("bound", "Bound", `{ properties = { size = { exclusiveMinimum = 0 } } }`, "b-", "")+
		definition("slow", "Slow", "{}", "s-", `metadata = { annotations = { "release.cozystack.io/helm-install-timeout" = "1d" } }`)+
		definition("cache", "Redis", "{}", "c-", "")).Apply().
		Fails("size.exclusiveMinimum must be true or false").Fails("helm-install-timeout", "fail to start").Fails("take over a kind", "is redis").
		Warns("orphans its applications", "Widget")
	for _, name := range []string{"bound", "slow", "cache"} {
		wantObject(t, w, clusterWide(sandbox.PlatformGroup, "ApplicationDefinition", name), "spec", "null")
	}
	wantObject(t, w, clusterWide(sandbox.PlatformGroup, "ApplicationDefinition", "widget"), "spec.release.prefix", `"w-"`)
}

func TestTheOrdinaryKindsOfV17(t *testing.T) {
	t.Parallel()
	w := harness.New(t, sandbox.Options{Release: testenv.Current(t, "v1.7")})
	w.Store("Redis", "cache", `{}`)
	w.Env = append(w.Env, "TF_VAR_password=canary-password")
	w.Converge(`variable "password" { ephemeral = true }
		resource "cozystack_tenant_gateway" "edge" {
			name      = "edge"
			apex      = "example.org"
			cert_mode = "edge"
		}
		resource "cozystack_backup_strategy" "redis" {
			kind = "Redis"
			name = "own"
			spec = jsonencode({ template = { spec = { containers = [{ name = "dump", image = "example.org/dump" }] } } })
		}
		resource "cozystack_backup_job" "cache" {
			name              = "cache"
			application_ref   = { kind = "Redis", name = "cache" }
			backup_class_name = "cozy-default"
		}
		resource "cozystack_vm_import_source" "vc" {
			name        = "vc"
			type        = "vsphere"
			url         = "https://vcenter.example.org/sdk"
			credentials = { username = "reader", password_wo = var.password, password_wo_version = "1", ca_cert = "pem" }
		}
		resource "cozystack_vm_import_task" "web" {
			name       = "web"
			source_ref = { name = cozystack_vm_import_source.vc.name }
			vms        = [{ id = "vm-1", name = "web" }]
		}`).Quiet()
	wantObject(t, w, inRoot(sandbox.GatewayGroup, "TenantGateway", "edge"), "spec.certMode", `"edge"`)
	wantObject(t, w, clusterWide(sandbox.StrategyGroup, "Redis", "own"), "spec.template.spec.containers.0.name", `"dump"`)
	wantObject(t, w, inRoot(sandbox.BackupsGroup, "Backup", "cache"), "spec.strategyRef.kind", `"Redis"`)
	wantObject(t, w, inRoot(sandbox.ImportGroup, "VMImportSource", "vc"), "spec.credentials.password", `"canary-password"`)
	w.WantState("cozystack_vm_import_task.web", "machines", `{"vm-1":{"disks":["web-disk-0"],"vm_instance":"web"}}`)
	if strings.Contains(w.ReadFile("terraform.tfstate"), "canary-password") {
		t.Error("state holds the write-only password")
	}
	w.Destroy().OK()
	if machine, _ := w.Sandbox.Stored("VMInstance", sandbox.RootNamespace, "web"); spec.Member[string](machine, "runStrategy") != "Halted" {
		t.Errorf("the imported machine did not outlive its task: %v", machine)
	}
}

// The guide of v0.2.0 named each job, and gave the source the system bucket.
func TestAnUpgradeAndACopyWithNamedJobsAndTheSystemBucketStillWork(t *testing.T) {
	t.Parallel()
	w := harness.NewOnBaseline(t)
	w.UseKubeconfig(w.Sandbox.Kubeconfig(sandbox.TenantAdmin))
	database := func(version, more string) string {
		return `resource "cozystack_postgres" "db" {
			name    = "db"
			version = "` + version + `"
			backup  = { enabled = true, use_system_bucket = true }
			` + more + "\n}\n"
	}
	w.Configure(database("v17", "")).Apply().OK()
	w.Sandbox.WriteRow("Postgres", sandbox.RootNamespace, "db", "a")
	upgraded := backupJob("before-v18") + database("v18", "depends_on = [cozystack_backup_job.b]")
	w.Configure(upgraded).Apply().OK()
	w.Configure(upgraded + restoreJob("copy", `"before-v18"`, into("Postgres", "cozystack_postgres.copy.name")) + `resource "cozystack_postgres" "copy" {
		name    = "copy"
		version = "v17"
	}`).Apply().OK()
	wantRows(t, w, "Postgres", "copy", "a")
}
