package acceptance_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/faults"
)

func TestStaleReadsAfterEachWrite(t *testing.T) {
	t.Parallel()
	w, _ := behindFaults(t)
	w.Provider.Retry.Lag = time.Second
	w.Sandbox.SetLag(sandbox.Lag{Reads: 3})
	config := func(lines string) string {
		return redisBlocks(lines, "waited") + redisBlocks(lines+"\nwait_for_ready = false", "hurried")
	}
	w.Converge(config("replicas = 1"))
	w.Converge(config("replicas = 3")).Plans("cozystack_redis.waited", "update", "cozystack_redis.hurried", "update").Quiet()
	w.WantStored("Redis", "hurried", `{"replicas": 3}`)

	// A replacement's POST follows its DELETE at once.
	w.Apply("-replace=cozystack_redis.waited").Plans("cozystack_redis.waited", "replace").Quiet()
	w.Destroy().OK().Quiet()
	wantRedises(t, w)
	wantNoHarm(t, w.Sandbox)
}

func TestAStaleReplicaDoesNotMisleadTheNextRefresh(t *testing.T) {
	t.Parallel()
	w, proxy := behindFaults(t)
	w.Provider.Retry.Lag = time.Second
	w.Configure(redisBlocks("replicas = 1", "changed")).Apply().OK()

	// The proxy plays a replica that has seen none of the next apply.
	var old recordedReply
	proxy.Inject(faults.Rule{Match: faults.Method(http.MethodGet, "/redises/changed"), Fault: old.record})
	w.Configure(redisBlocks("replicas = 3", "changed", "added")).Apply().OK()
	outdated := proxy.Inject(faults.Rule{Match: faults.Method(http.MethodGet, "/redises/changed"), Times: 2, Fault: old.replay})
	denied := proxy.Inject(faults.Rule{Match: faults.Method(http.MethodGet, "/redises/added"), Times: 2, Fault: faults.FalseNotFound()})

	w.Apply().Empty().Quiet()
	if outdated() != 2 || denied() != 2 {
		t.Errorf("the refresh met %d old specs and %d false 404s, want 2 of each", outdated(), denied())
	}
	w.WantState("cozystack_redis.changed", "replicas", `3`)
}

func TestAFalseNotFoundOnDeleteIsNotBelieved(t *testing.T) {
	t.Parallel()
	w, proxy := behindFaults(t)
	w.Configure(redisBlocks("replicas = 3", "lagging", "mislabelled")).Apply().OK()

	// One cause is a cache that has not seen the object, the other a race that stored another's name label.
	missed := proxy.Inject(faults.Rule{Match: writeAbout(http.MethodDelete, "lagging"), Times: 2, Fault: faults.FalseNotFound()})
	w.Sandbox.EditRelease("Redis", sandbox.RootNamespace, "mislabelled",
		sandbox.ReleaseEdit{Labels: map[string]string{"apps.cozystack.io/application.name": "lagging"}})

	w.Destroy().OK()
	if missed() != 2 || requestsAbout(w.Sandbox, http.MethodDelete, "mislabelled")[0].Status != http.StatusNotFound {
		t.Error("a DELETE did not meet its false 404")
	}
	wantRequestCount(t, w.Sandbox, http.MethodPut, "lagging", 0)
	wantRedises(t, w)
	wantNoHarm(t, w.Sandbox)
}

func TestADestroyRightAfterALabelChangeUninstalls(t *testing.T) {
	t.Parallel()
	w, _ := behindFaults(t)
	w.Configure(redisBlocks(`metadata = { labels = { team = "a" } }`, "cache")).Apply().OK()
	// This PUT drops Flux's finalizer, and gives Flux no new values to notice.
	w.Configure(redisBlocks(`metadata = { labels = { team = "b" } }`, "cache")).Apply().Plans("cozystack_redis.cache", "update")
	w.WantStored("Redis", "cache", `{}`)
	w.Destroy().OK()
	wantRedises(t, w)
	wantNoHarm(t, w.Sandbox)
}

func TestTheRootTenantIsNeitherDeletedNorForgotten(t *testing.T) {
	t.Parallel()
	w, _ := behindFaults(t)
	w.Configure(`
		import {
			to = cozystack_tenant.root
			id = "tenant-root/root"
		}
		resource "cozystack_tenant" "root" { name = "root" }`).Apply().OK()
	w.Destroy().Fails("Tenant tenant-root/root cannot be destroyed", "removed block")
	w.WantState("cozystack_tenant.root", "id", `"tenant-root/root"`)
	w.WantStored("Tenant", "root", `{}`)
	wantRequestCount(t, w.Sandbox, http.MethodPut, "", 0)
}

func TestAnObjectThatIsBeingDeletedIsNeverWritten(t *testing.T) {
	t.Parallel()
	w, proxy := behindFaults(t)
	w.Configure(redisBlocks("replicas = 1", "early", "late", "retried")).Apply().OK()
	w.Sandbox.PauseFlux()
	begin := func(name string) { w.Sandbox.BeginDelete("Redis", sandbox.RootNamespace, name) }

	begin("early")
	w.Configure(redisBlocks("replicas = 3", "early", "late", "retried")).Plan("-out=saved").OK().
		Warns("Redis tenant-root/early is being deleted")
	begin("late")
	proxy.Inject(faults.Rule{Match: writeAbout(http.MethodPut, "retried"), Fault: func(rw http.ResponseWriter, r *http.Request, forward http.Handler) {
		begin("retried")
		faults.Unavailable()(rw, r, forward)
	}})
	failed := w.Apply("saved")
	for _, name := range []string{"early", "late", "retried"} {
		failed.Fails("Cannot update Redis tenant-root/"+name, "is being deleted")
	}
	wantRequestCount(t, w.Sandbox, http.MethodPut, "", 0)

	w.Sandbox.ResumeFlux()
	w.Apply().Plans("cozystack_redis.early", "create", "cozystack_redis.late", "create", "cozystack_redis.retried", "create")
	wantNoHarm(t, w.Sandbox)
}

func TestACreateWaitsOutANamesakeThatIsBeingDeleted(t *testing.T) {
	t.Parallel()
	w, proxy := behindFaults(t)
	w.Store("Redis", "cache", `{"replicas": 5}`)
	w.Sandbox.PauseFlux()
	w.Sandbox.BeginDelete("Redis", sandbox.RootNamespace, "cache")
	proxy.Inject(faults.Rule{Match: faults.Mentions("cache"), Nth: 4, Fault: faults.Before(w.Sandbox.ResumeFlux)})

	w.Configure(redisBlocks("replicas = 3", "cache")).Apply().OK().Quiet()
	w.WantStored("Redis", "cache", `{"replicas": 3}`)
	wantRequestCount(t, w.Sandbox, http.MethodPut, "", 0)
	wantNoHarm(t, w.Sandbox)
}

func TestARefreshReportsARecreatedObject(t *testing.T) {
	t.Parallel()
	w, _ := behindFaults(t)
	w.Configure(redisBlocks("replicas = 3", "changed", "removed")).Apply().OK()
	uid := w.Attribute("cozystack_redis.changed", "uid")
	recreateRedis(w, "changed")
	recreateRedis(w, "removed")

	w.Configure(redisBlocks("replicas = 3", "changed")).Apply().
		Plans("cozystack_redis.changed", "update", "cozystack_redis.removed", "delete").
		Warns("Redis tenant-root/changed was recreated").Warns("Redis tenant-root/removed was recreated")
	w.WantStored("Redis", "changed", `{"replicas": 3, "size": "9Gi"}`)
	if w.Attribute("cozystack_redis.changed", "uid") == uid {
		t.Error("state has the uid of the object that is gone")
	}
	wantRedises(t, w, "changed")
	wantNoHarm(t, w.Sandbox)
}

func TestASavedPlanLeavesARecreatedObjectAlone(t *testing.T) {
	t.Parallel()
	w, proxy := behindFaults(t)
	w.Configure(redisBlocks("replicas = 1", "changed", "overtaken", "removed")).Apply().OK()
	w.Configure(redisBlocks("replicas = 3", "changed", "overtaken")).Plan("-out=saved").OK()
	recreateRedis(w, "changed")
	recreateRedis(w, "removed")
	// Between the GET and the PUT, only the uid in the PUT guards it.
	proxy.Inject(faults.Rule{Match: writeAbout(http.MethodPut, "overtaken"), Fault: faults.Before(func() { recreateRedis(w, "overtaken") })})

	w.Apply("saved").
		Fails("Cannot update Redis tenant-root/changed", "recreated", "new plan").
		Fails("Cannot update Redis tenant-root/overtaken", "created again", "new plan")
	for _, name := range []string{"changed", "overtaken", "removed"} {
		w.WantStored("Redis", name, `{"replicas": 1, "size": "9Gi"}`)
	}
	wantRequestCount(t, w.Sandbox, http.MethodDelete, "", 0)

	w.Apply().Plans("cozystack_redis.changed", "update", "cozystack_redis.overtaken", "update")
	w.WantStored("Redis", "overtaken", `{"replicas": 3, "size": "9Gi"}`)
	wantNoHarm(t, w.Sandbox)
}

func TestAStoredValueOfTheWrongTypeIsReportedAndRepaired(t *testing.T) {
	t.Parallel()
	w, _ := behindFaults(t)
	const lines = "replicas = 3\nresources = { cpu = \"1\", memory = \"1Gi\" }"
	w.Configure(redisBlocks(lines, "owned", "removed") + redisBlocks("replicas = 3", "unowned")).Apply().OK()
	w.Store("Redis", "owned", `{"replicas": "three", "resources": {"cpu": true, "memory": "1Gi"}}`)
	w.Store("Redis", "removed", `{"replicas": [3], "resources": "large"}`)
	w.Store("Redis", "unowned", `{"replicas": 3, "external": "yes"}`)

	w.Configure(redisBlocks(lines, "owned")+redisBlocks("replicas = 3", "unowned")+`
		data "cozystack_redis" "unowned" { name = "unowned" }`).Apply().
		Plans("cozystack_redis.owned", "update", "cozystack_redis.removed", "delete").
		Warns("Redis tenant-root/owned", "wrong type", "replicas", "resources.cpu")
	w.WantStored("Redis", "owned", `{"replicas": 3, "resources": {"cpu": "1", "memory": "1Gi"}}`)
	w.WantStored("Redis", "unowned", `{"replicas": 3, "external": "yes"}`)
	w.WantState("cozystack_redis.unowned", "unmanaged_fields", `["external"]`)
	w.WantState("data.cozystack_redis.unowned", "external", `null`)
	wantRedises(t, w, "owned", "unowned")
	wantNoHarm(t, w.Sandbox)
}
