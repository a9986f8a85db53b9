package acceptance_test

import (
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/faults"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

func TestPermanentErrorsAreNotRetried(t *testing.T) {
	t.Parallel()
	w, proxy := behindFaults(t)
	w.Configure(redisBlocks("replicas = 1", "changed", "removed")).Apply().OK()

	refused := map[string]string{"added": http.MethodPost, "changed": http.MethodPut, "removed": http.MethodDelete}
	fired := map[string]func() int{}
	for name, method := range refused {
		fired[name] = proxy.Inject(faults.Rule{Match: writeAbout(method, name), Times: faults.Always, Fault: faults.InternalError("no " + method + " today")})
	}
	failed := w.Configure(redisBlocks("replicas = 3", "added", "changed")).Apply()
	for name, method := range refused {
		failed.Fails("Redis tenant-root/"+name, "500", "no "+method+" today")
		if n := fired[name](); n != 1 {
			t.Errorf("the %s was sent %d times, want once", method, n)
		}
	}
	w.WantState("cozystack_redis.changed", "replicas", `1`)

	proxy.Reset()
	w.Apply().Plans("cozystack_redis.added", "create", "cozystack_redis.changed", "update", "cozystack_redis.removed", "delete")
	wantRedises(t, w, "added", "changed")
	wantNoHarm(t, w.Sandbox)
}

func TestAFailedPostThatCreatedIsRecognised(t *testing.T) {
	t.Parallel()
	w, proxy := behindFaults(t)
	w.Provider.Retry.Lag = time.Second
	// Stale reads hide the new object, so the retry meets "already exists".
	w.Sandbox.SetLag(sandbox.Lag{Reads: 2})
	replies := map[string]faults.Fault{"crashed": faults.InternalError("EOF"), "gateway": faults.BadGateway(), "dropped": faults.Drop()}
	for name, reply := range replies {
		proxy.Inject(faults.Rule{Match: writeAbout(http.MethodPost, name), Fault: faults.AfterForwarding(reply)})
	}
	w.Converge(redisBlocks("replicas = 3", "crashed", "gateway", "dropped")).Quiet()
	wantRedises(t, w, "crashed", "gateway", "dropped")
	wantRequestCount(t, w.Sandbox, http.MethodPost, "crashed", 1)
	wantRequestCount(t, w.Sandbox, http.MethodPost, "dropped", 2)
	wantRequestCount(t, w.Sandbox, http.MethodDelete, "", 0)
}

func TestSomeoneElsesObjectIsNeverTakenOver(t *testing.T) {
	t.Parallel()
	w, proxy := behindFaults(t)
	const theirs = `{"replicas": 5}`
	w.Store("Redis", "their-cache", theirs)

	// Another workspace's object has our label, and the very spec that we would send.
	other := harness.NewWithKubeconfig(t, w.Sandbox.Kubeconfig(sandbox.Admin))
	other.Configure(redisBlocks("replicas = 3", "twin")).Apply().OK()
	proxy.Inject(faults.Rule{Match: writeAbout(http.MethodPost, "twin"), Fault: faults.LoseReply()})

	// This one is made while our own POST is lost.
	proxy.Inject(faults.Rule{Match: writeAbout(http.MethodPost, "raced"), Fault: func(rw http.ResponseWriter, r *http.Request, forward http.Handler) {
		w.Store("Redis", "raced", theirs)
		faults.Drop()(rw, r, forward)
	}})

	w.Configure(redisBlocks("replicas = 3", "their-cache", "twin", "raced")).Apply().
		Fails("already exists", "import {", "to = cozystack_redis.their_cache", `id = "tenant-root/their-cache"`).
		Fails("already exists", `id = "tenant-root/twin"`).
		Fails("already exists", `id = "tenant-root/raced"`)
	if state := w.State(); len(state) > 0 {
		t.Errorf("state holds %d objects of other people", len(state))
	}
	w.WantStored("Redis", "their-cache", theirs)
	w.WantStored("Redis", "raced", theirs)
	wantRequestCount(t, w.Sandbox, http.MethodPut, "", 0)
	wantRequestCount(t, w.Sandbox, http.MethodDelete, "", 0)
}

func TestAnUncertainCreateNeverClaimsALaterNamesake(t *testing.T) {
	t.Parallel()
	w, proxy := behindFaults(t)
	w.Provider.Retry.Budget = 100 * time.Millisecond
	proxy.Inject(faults.Rule{Match: faults.Method("", "/redises"), Times: faults.Always, Fault: faults.Drop()})
	w.Configure(redisBlocks("replicas = 3", "cache")).Apply().Fails("Cannot create Redis tenant-root/cache", "may have been created")
	uncertain := w.ReadFile("terraform.tfstate")
	proxy.Reset()
	w.Store("Redis", "cache", `{"replicas": 5}`)

	w.Apply().Fails("already exists", `id = "tenant-root/cache"`)
	w.WriteFile("terraform.tfstate", uncertain)
	w.Destroy("-refresh=false").Plans("cozystack_redis.cache", "delete")
	w.WantStored("Redis", "cache", `{"replicas": 5}`)
	wantRequestCount(t, w.Sandbox, http.MethodDelete, "", 0)
}

func TestATenantAdminIsToldWhoWasRefusedWhat(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	const tenants = `
		resource "cozystack_tenant" "hosted" {
			name = "hosted"
			host = %q
		}
		resource "cozystack_tenant" "plain" {
			name = "plain"
			etcd = %t
		}
		`
	w.Configure(fmt.Sprintf(tenants, "a.example.org", false) + `
		resource "cozystack_tenant" "old" { name = "old" }`).Apply().OK()

	const user, advice = `User "tenant-admin"`, "super-admin group"
	w.UseKubeconfig(w.Sandbox.Kubeconfig(sandbox.TenantAdmin))
	w.Configure(fmt.Sprintf(tenants, "a.example.org", true)+redisBlocks("", "allowed")+`
		resource "cozystack_tenant" "new" { name = "new" }
		resource "cozystack_kubernetes_nodes" "pool" {
			name    = "main-pool"
			cluster = "main"
		}`).Apply().
		Fails("Cannot create Tenant tenant-root/new", user, `cannot create resource "tenants"`, advice).
		Fails("Cannot update Tenant tenant-root/plain", user, `cannot update resource "tenants"`, advice).
		Fails("Cannot delete Tenant tenant-root/old", user, `cannot update resource "tenants"`, advice).
		Fails("Cannot create KubernetesNodes tenant-root/main-pool", user, `cannot create resource "kubernetesnodeses"`, advice)
	wantRedises(t, w, "allowed")

	// A super-admin may do all of that, but still not move a host.
	w.UseKubeconfig(w.Sandbox.Kubeconfig(sandbox.TenantSuperAdmin))
	w.Configure(fmt.Sprintf(tenants, "b.example.org", true)+redisBlocks("", "allowed")).Apply().
		Fails("Cannot update Tenant tenant-root/hosted", "tenant-super-admin", "Only a cluster admin may set, change or remove `host`")
	w.WantStored("Tenant", "hosted", `{"host": "a.example.org"}`)
	w.WantState("cozystack_tenant.hosted", "host", `"a.example.org"`)
	w.WantStored("Tenant", "plain", `{"etcd": true}`)
	if got := w.Sandbox.Names("Tenant", sandbox.RootNamespace); !slices.Equal(got, []string{"hosted", "plain", "root"}) {
		t.Errorf("the tenants are %v", got)
	}
	wantNoHarm(t, w.Sandbox)
}
