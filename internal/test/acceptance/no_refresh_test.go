package acceptance_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/faults"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

const noRefresh = "-refresh=false"

func TestAnUncertainCreateHarmsNoNamesakeWithoutARefresh(t *testing.T) {
	t.Parallel()
	w, proxy := behindFaults(t)
	w.Provider.Retry.Budget = 100 * time.Millisecond
	proxy.Inject(faults.Rule{Match: faults.Method("", "/redises"), Times: faults.Always, Fault: faults.Drop()})
	w.Configure(redisBlocks("replicas = 3", "cache")).Apply().Fails("may have been created")
	uncertain := w.ReadFile("terraform.tfstate")
	proxy.Reset()
	w.Provider = harness.ProviderOptions()
	const theirs = `{"size": "5Gi"}`
	w.Store("Redis", "cache", theirs)

	w.Apply(noRefresh).Fails("already exists", `id = "tenant-root/cache"`).Warns("was not deleted")
	w.WantStored("Redis", "cache", theirs)

	w.WriteFile("terraform.tfstate", uncertain)
	w.Run("untaint", "cozystack_redis.cache").OK()
	w.Configure(redisBlocks("replicas = 4", "cache")).Apply(noRefresh).Fails("not the object that Terraform tried to create")
	w.WantStored("Redis", "cache", theirs)
	wantRequestCount(t, w.Sandbox, http.MethodPut, "", 0)
	wantRequestCount(t, w.Sandbox, http.MethodDelete, "", 0)
}

func TestATaintedObjectIsReplacedWithoutARefresh(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	w.Configure(redisBlocks("", "cache")).Apply().OK()
	w.Run("taint", "cozystack_redis.cache").OK()
	w.Apply(noRefresh).Plans("cozystack_redis.cache", "replace")
	wantRequestCount(t, w.Sandbox, http.MethodDelete, "cache", 1)
	wantRedises(t, w, "cache")
}

func TestADeletedRestoreDoesNotRunAgainWithoutARefresh(t *testing.T) {
	t.Parallel()
	w := harness.NewOnBaseline(t)
	storeWithHistory(w, "MariaDB", "db", `{}`)
	config := restoreJob("back", `"db-1"`, "")
	w.Configure(config).Apply().OK()
	w.Sandbox.WriteRow("MariaDB", sandbox.RootNamespace, "db", "c")
	w.Sandbox.RemoveObject(inRoot(sandbox.BackupsGroup, "RestoreJob", "back"))
	const refusal = "has run already"

	w.Plan(noRefresh, "-replace="+restoreAddress).Fails(refusal)
	w.Configure(strings.Replace(config, `"r"`, `"renamed"`, 1)).Plan(noRefresh).Fails(refusal)
	w.Configure(restoreJob("back", `"db-1"`, "namespace = terraform_data.late.output") + `resource "terraform_data" "late" { input = "tenant-root" }`).
		Plan(noRefresh).Fails(refusal)

	w.Configure(config).Run("taint", restoreAddress).OK()
	w.Apply(noRefresh).Fails(refusal)
	w.Apply().Fails(refusal) // The refused apply has left the job in state.
	wantRows(t, w, "MariaDB", "db", "ac")
	wantRestores(t, w, 1)

	// Both ways out that the refusal names work.
	refused := w.ReadFile("terraform.tfstate")
	w.Configure("").Apply(noRefresh).Plans(restoreAddress, "delete")
	w.WriteFile("terraform.tfstate", refused)
	w.Configure(restoreJob("again", `"db-1"`, "")).Apply(noRefresh).Plans(restoreAddress, "replace")
	wantRestores(t, w, 2)
}

func TestTheDestroyThatARefusalOfUnmanagedValuesNamesWorks(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	w.Settings += "\nunmanaged_fields = \"error\""
	w.Configure(redisBlocks("", "removed", "destroyed")).Apply().OK()
	w.Store("Redis", "removed", `{"replicas": 7}`)
	w.Configure(redisBlocks("", "destroyed")).Apply().Plans("cozystack_redis.removed", "delete")

	w.Store("Redis", "destroyed", `{"replicas": 7}`)
	w.Destroy().Fails("set outside Terraform", "destroy "+noRefresh)
	w.Destroy(noRefresh).Plans("cozystack_redis.destroyed", "delete")
	wantRedises(t, w)
}

func TestAMovedObjectIsNotDestroyedWithoutARefresh(t *testing.T) {
	t.Parallel()
	w := withManifests(t)
	w.Apply(noRefresh).OK()
	w.Destroy(noRefresh).Fails("Cannot destroy Redis tenant-root/cache without a refresh")
	wantRedises(t, w, "cache")
	w.Destroy().OK()
	wantRedises(t, w)
}
