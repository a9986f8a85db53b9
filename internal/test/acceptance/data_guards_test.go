package acceptance_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/faults"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

func putJSON(t *testing.T, w *harness.Workspace, format string, args ...any) {
	t.Helper()
	w.Sandbox.PutObject(harness.Decode(t, fmt.Sprintf(format, args...)).(spec.Object))
}

// putPostgresInstance shows a ready pod of the Postgres db, as its operator makes one.
func putPostgresInstance(t *testing.T, w *harness.Workspace, version string, created time.Time) {
	t.Helper()
	putJSON(t, w, `{"apiVersion": "v1", "kind": "Pod",
		"metadata": {"name": "postgres-db-1", "namespace": "tenant-root", "creationTimestamp": %q,
			"labels": {"cnpg.io/cluster": "postgres-db", "cnpg.io/podRole": "instance"}},
		"spec": {"containers": [{"name": "postgres", "image": "registry.example.org:5000/postgresql:%s"}]},
		"status": {"conditions": [{"type": "Ready", "status": "True"}]}}`, created.UTC().Format(time.RFC3339), version)
}

func teamWith(settings string) string {
	return "resource \"cozystack_tenant\" \"team\" {\nname = \"team\"\n" + settings + "\n}\n"
}

func TestARunningDatabaseLeavesRecoveryWithoutTheRightToListRestores(t *testing.T) {
	t.Parallel()
	w, proxy := behindFaults(t)
	const config = `resource "cozystack_postgres" "db" {
		name      = "db"
		backup    = { s3_credentials_secret = { name = "keys" } }
		bootstrap = { enabled = %t }
	}`
	const stored = `{"backup":{"s3CredentialsSecret":{"name":"keys"}},"bootstrap":{"enabled":%t}}`
	w.Configure(fmt.Sprintf(config, true)).Apply().OK()
	proxy.Inject(faults.Rule{Match: faults.Method(http.MethodGet, "/restorejobs"), Fault: faults.Forbidden(), Times: faults.Always})

	w.Configure(fmt.Sprintf(config, false)).Apply().Fails("restore-still-running", "credentials that may read")
	w.WantStored("Postgres", "db", fmt.Sprintf(stored, true))
	putPostgresInstance(t, w, "18.1", time.Now())
	w.Apply().OK()
	w.WantStored("Postgres", "db", fmt.Sprintf(stored, false))
}

func TestAProtectedGatewayStaysForACallerWhoCanSeeIt(t *testing.T) {
	t.Parallel()
	w := harness.NewOnBaseline(t)
	w.Configure(teamWith("gateway = true")).Apply().OK()
	createObject(t, w, sandbox.Address{Group: sandbox.GatewayGroup, Kind: "TenantGateway", Namespace: "tenant-team", Name: "cozystack"},
		`{"metadata": {"annotations": {"terraform.cozystack.io/deletion-protection": "true"}}, "spec": {"apex": "example.org"}}`)

	w.Configure(teamWith("")).Apply().Fails("TenantGateway tenant-team/cozystack")
	w.WantStored("Tenant", "team", `{"gateway":true}`)
	w.UseKubeconfig(w.Sandbox.Kubeconfig(sandbox.TenantSA))
	w.Apply().OK().Warns("deletion_protection on it is not seen")
	w.WantStored("Tenant", "team", `{}`)
}

func TestANullDoesNotRemoveAProtectedModule(t *testing.T) {
	t.Parallel()
	w := harness.NewOnBaseline(t)
	w.Configure(teamWith("etcd = true")).Apply().OK()
	w.Sandbox.Store("Kubernetes", "tenant-team", "k", spec.Object{})
	w.Sandbox.SetMetadata("Kubernetes", "tenant-team", "k", nil, map[string]string{"terraform.cozystack.io/deletion-protection": "true"})
	w.Configure(teamWith("extra_spec = jsonencode({ etcd = null })")).Apply().Fails("Kubernetes tenant-team/k")
	w.WantStored("Tenant", "team", `{"etcd":true}`)
}

func TestATenantThatNeverGotItsNamespaceCanTurnAModuleOff(t *testing.T) {
	t.Parallel()
	w := harness.NewOnBaseline(t)
	w.UseKubeconfig(w.Sandbox.Kubeconfig(sandbox.TenantSA))
	w.Sandbox.FailRelease("Tenant", sandbox.RootNamespace, "team", "execution error at (tenant.yaml:1:1): no")
	w.Configure(teamWith("etcd = true\nwait_for_ready = false")).Apply().OK()
	w.Configure(teamWith("etcd = false\nwait_for_ready = false")).Apply().OK()
	w.WantStored("Tenant", "team", `{"etcd":false}`)
}

func TestAGrowthThatFailedCanBeUndone(t *testing.T) {
	t.Parallel()
	w := harness.NewOnBaseline(t)
	w.UseKubeconfig(w.Sandbox.Kubeconfig(sandbox.TenantAdmin))
	sized := func(size string) *harness.Workspace {
		return w.Configure("resource \"cozystack_postgres\" \"db\" {\nname = \"db\"\nsize = \"" + size + "\"\n}")
	}
	sized("20Gi").Apply().OK()
	sized("15Gi").Plan().Fails("will not shrink", "20Gi or more")

	w.Sandbox.FailRelease("Postgres", sandbox.RootNamespace, "db", "execution error at (db.yaml:1:1): no room")
	sized("500Gi").Apply().Fails("no room")
	sized("20Gi").Plan().OK().Warns("undo a growth")
	w.Configure("resource \"cozystack_postgres\" \"db\" {\nname = \"db\"\nsize = \"20Gi\"\nwait_for_ready = false\n}").Apply().OK()
	w.WantStored("Postgres", "db", `{"size":"20Gi"}`)
}

func TestARefusedUpdateNamesTheWayToUndoAChange(t *testing.T) {
	t.Parallel()
	w := harness.NewOnBaseline(t)
	const config = "resource \"cozystack_rabbitmq\" \"q\" {\nname = \"q\"\nreplicas = %d\n}"
	w.Configure(fmt.Sprintf(config, 5)).Apply().OK()
	w.Configure(fmt.Sprintf(config, 3)).Plan().Fails("never took effect", `chart_rules = "warn"`)
}

func TestANewObjectStoreTakesAHostWithNoWarningAboutBuckets(t *testing.T) {
	t.Parallel()
	w := harness.NewOnBaseline(t)
	w.UseKubeconfig(w.Sandbox.Kubeconfig(sandbox.TenantSA))
	store := func(host string) *harness.Workspace {
		return w.Configure(teamWith("seaweedfs = true") + `resource "cozystack_seaweedfs" "s" {
			name      = "seaweedfs"
			namespace = "tenant-team"
			host      = "` + host + `"
		}`)
	}
	w.Configure(teamWith("seaweedfs = true")).Apply().OK()
	if step := store("a.example.org").Apply().OK(); step.Has("warning", "old address") {
		t.Errorf("the store has no buckets:\n%s", step)
	}
	w.Sandbox.Store("Bucket", "tenant-team", "b", spec.Object{"users": spec.Object{"ann": spec.Object{}}})
	store("b.example.org").Plan().OK().Warns("old address")
}

func TestARestoreOfANightlyBackupGoesByTheInstancesThatTookIt(t *testing.T) {
	t.Parallel()
	w := harness.NewOnBaseline(t)
	w.UseKubeconfig(w.Sandbox.Kubeconfig(sandbox.TenantAdmin))
	const unknown = "does not record its version"
	storeWithHistory(w, "Postgres", "db", `{"version":"v18"}`)
	w.Configure(restoreJob("back", `"db-1"`, "")).Plan().OK().Warns(unknown)

	putPostgresInstance(t, w, "18.1", time.Now().Add(-24*time.Hour))
	if step := w.Plan().OK(); step.Has("warning", unknown) {
		t.Errorf("the instance is older than the backup:\n%s", step)
	}
	putPostgresInstance(t, w, "17.7", time.Now().Add(-24*time.Hour))
	w.Apply().Fails("another major version", "which is of v17")
	wantRows(t, w, "Postgres", "db", "ab")
}

func TestADiskIsHeldAgainstTheSizeOfItsImage(t *testing.T) {
	t.Parallel()
	w := harness.NewOnBaseline(t)
	w.Sandbox.AddNamespace("cozy-public")
	putJSON(t, w, `{"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": {"name": "vm-default-images-ubuntu", "namespace": "cozy-public"},
		"spec": {"volumeMode": "Block", "resources": {"requests": {"storage": "20Gi"}}}}`)
	const config = "resource \"cozystack_vmdisk\" \"d\" {\nname = \"d\"\nsource = { image = { name = \"ubuntu\" } }\n%s\n}"
	w.Configure(fmt.Sprintf(config, "")).Plan().Fails("smaller than its image", "20Gi or more")
	w.Configure(fmt.Sprintf(config, `storage = "20Gi"`)).Apply().OK()
	w.WantStored("VMDisk", "d", `{"source":{"image":{"name":"ubuntu"}},"storage":"20Gi"}`)
}

func TestTheEtcdOfAProtectedClusterIsNotRestored(t *testing.T) {
	t.Parallel()
	w := harness.NewOnBaseline(t)
	w.UseKubeconfig(w.Sandbox.Kubeconfig(sandbox.TenantAdmin))
	storeWithHistory(w, "Etcd", "etcd", `{}`)
	w.Store("Kubernetes", "k", `{}`)
	protect := func(value string) {
		w.Sandbox.SetMetadata("Kubernetes", sandbox.RootNamespace, "k", nil, map[string]string{"terraform.cozystack.io/deletion-protection": value})
	}
	protect("true")
	w.Configure(restoreJob("back", `"etcd-1"`, "")).Apply().Fails("Kubernetes tenant-root/k")
	wantRows(t, w, "Etcd", "etcd", "ab")
	protect("false")
	w.Apply().OK()
	wantRows(t, w, "Etcd", "etcd", "a")
}
