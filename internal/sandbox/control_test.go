package sandbox_test

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
)

func TestOutsideWrites(t *testing.T) {
	t.Parallel()
	c := start(t, sandbox.Options{})
	path := apps + "tenant-x/redises/a"
	c.Store("Redis", "tenant-x", "a", spec.Object{"replicas": 3})
	c.await(path, "Ready", ".v1 ")
	same(t, "SetMetadata found it", c.SetMetadata("Redis", "tenant-x", "a", map[string]string{"team": "y"}, nil), true)
	c.Store("Redis", "tenant-x", "a", spec.Object{"replicas": 4})
	c.await(path, "Ready", ".v2 ")

	stored, _ := c.Stored("Redis", "tenant-x", "a")
	same(t, "stored", stored, spec.Object{"replicas": json.Number("4")})
	labels, _, _ := c.Metadata("Redis", "tenant-x", "a")
	same(t, "labels", labels, map[string]string{"team": "y"})

	c.PauseFlux()
	c.BeginDelete("Redis", "tenant-x", "a")
	same(t, "names while it is deleted", c.Names("Redis", "tenant-x"), []string{"a"})
	same(t, "two removals", []bool{c.Remove("Redis", "tenant-x", "a"), c.Remove("Redis", "tenant-x", "a")}, []bool{true, false})

	const secret = "/apis/core.cozystack.io/v1alpha1/namespaces/tenant-x/tenantsecrets/s"
	c.PutSecret("tenant-x", "s", map[string]string{"k": "v"}, true)
	same(t, "the Secret's data", text(c.get(secret), "data", "k"), "dg==")
	c.DeleteSecret("tenant-x", "s")
	same(t, "the Secret exists", c.exists(secret), false)

	c.PutObject(spec.Object{"apiVersion": "example.org/v1", "kind": "Widget", "metadata": spec.Object{"name": "w", "namespace": root}})
	c.get("/apis/example.org/v1/namespaces/" + root + "/widgets/w")
}

func TestFluxCanFinishBeforeTheNextRequest(t *testing.T) {
	t.Parallel()
	c := start(t, sandbox.Options{Delays: sandbox.EvenDelays(sandbox.AtOnce)})
	path := c.create(root, "redises", "a", `{}`)
	_, published := c.Secret(root, "redis-a-auth")
	same(t, "the last step has run", published, true)
	c.expect(http.StatusOK, http.MethodDelete, path, "")
	same(t, "it exists after the delete", c.exists(path), false)
}

func TestAStallOfTheMachineStretchesNoAction(t *testing.T) {
	t.Parallel()
	delays := sandbox.EvenDelays(10 * time.Millisecond)
	c, resumed := start(t, sandbox.Options{Delays: delays}), make(chan struct{})
	c.OnAction(func(sandbox.Action) sandbox.Outcome {
		time.Sleep(delays.Install + delays.Outputs)
		close(resumed)
		return sandbox.Outcome{}
	})
	c.create(root, "redises", "a", `{}`)
	<-resumed
	_, published := c.Secret(root, "redis-a-auth")
	same(t, "the steps that were due have run", published, true)
}

func TestCatchingUpLeavesOnlyWhatATestHoldsBack(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		c := start(t, sandbox.Options{NoListener: true})
		c.OnAction(func(action sandbox.Action) sandbox.Outcome {
			return map[string]sandbox.Outcome{"slow": {Lasts: time.Second}, "refused": {Refusal: "no"}}[action.Name]
		})
		c.HoldActions("Postgres", root, "held", true)
		for _, name := range []string{"db", "slow", "refused", "held"} {
			c.Store("Postgres", root, name, spec.Object{})
		}
		c.post(backupJobs, "first", `"spec":{`+ofDB+`}`)
		c.CatchUp()
		c.post(restoreJobs, "back", `"spec":{"backupRef":{"name":"first"}}`)
		c.CatchUp()
		same(t, "the restore", text(c.get(restoreJobs.path("back")), "status", "phase"), "Succeeded")

		c.PauseFlux()
		c.Store("Postgres", root, "paused", spec.Object{})
		c.CatchUp()
		for name, want := range map[string]string{"db": "True", "slow": "Unknown", "refused": "False", "held": "Unknown", "paused": ""} {
			ready, _, _ := strings.Cut(condition(c.get(apps+root+"/postgreses/"+name), "Ready"), ":")
			same(t, "Ready of "+name, ready, want)
		}
	})
}

func TestReadsLag(t *testing.T) {
	t.Parallel()
	c := start(t, sandbox.Options{FluxPaused: true})
	c.SetLag(sandbox.Lag{Reads: 2})
	path := c.create(root, "redises", "a", `{"size":"1Gi"}`)
	c.expect(http.StatusNotFound, http.MethodDelete, path, "")
	same(t, "the next two reads find it", []bool{c.exists(path), c.exists(path)}, []bool{false, true})

	c.SetLag(sandbox.Lag{Time: forever})
	same(t, "the reply", text(c.put(path, `{"size":"2Gi"}`), "spec", "size"), "2Gi")
	same(t, "a read", text(c.get(path), "spec", "size"), "1Gi")
	c.expect(http.StatusOK, http.MethodDelete, path, "")
	same(t, "items after the delete", len(dig(c.get(apps+root+"/redises"), "items").(spec.List)), 1)
	c.SetLag(sandbox.Lag{})
	same(t, "it exists without lag", c.exists(path), false)
}

func TestAPlatformUpgradeChangesOnlyTheDefaults(t *testing.T) {
	t.Parallel()
	const preset = "resourcesPreset"
	c := start(t, sandbox.Options{Release: "v1.6.2"})
	path := c.create(root, "redises", "a", `{"replicas":1}`)
	c.await(path, "Ready", ".v1 ")
	charts := c.Charts()
	for i := range charts {
		charts[i].Schema = []byte(strings.ReplaceAll(string(charts[i].Schema), `"default":"t1.nano"`, `"default":"t1.micro"`))
	}
	if err := c.UseCharts(charts); err != nil {
		t.Fatal(err)
	}
	same(t, "the new default", text(c.get(path), "spec", preset), "t1.micro")
	c.await(path, "Ready", ".v2 ")
	stored, _ := c.Stored("Redis", root, "a")
	same(t, "stored", spec.Encode(stored), `{"replicas":1}`)

	if err := c.UseRelease("v1.5.4"); err != nil {
		t.Fatal(err)
	}
	same(t, "a newer kind is served", c.exists(apps+root+"/kubernetesnodeses"), false)
	if err := c.UseRelease("v0"); err == nil || !strings.Contains(err.Error(), "v1.6.2") {
		t.Errorf("an unknown release gave %v", err)
	}
}

func TestWhatIsServedCanChange(t *testing.T) {
	t.Parallel()
	c := start(t, sandbox.Options{})
	path := c.create(root, "redises", "a", `{}`)
	c.ServeKind("Redis", false)
	same(t, "details", spec.Encode(dig(c.expect(http.StatusNotFound, http.MethodGet, path, ""), "details")), "{}")
	same(t, "discovery has it", strings.Contains(spec.Encode(c.get("/apis/apps.cozystack.io/v1alpha1")), "redises"), false)

	c.ServeKind("Redis", true)
	c.ServeVersion("v1")
	same(t, "the old version", c.send(sandbox.Admin, http.MethodGet, path, "").Body.String(), "404 page not found\n")
	same(t, "the new version", text(c.get(strings.Replace(path, "v1alpha1", "v1", 1)), "apiVersion"), "apps.cozystack.io/v1")
	same(t, "the preferred version", text(c.get("/apis/apps.cozystack.io"), "preferredVersion", "version"), "v1")
	same(t, "documents", []bool{c.exists("/openapi/v3/apis/apps.cozystack.io/v1"), c.exists("/openapi/v3/apis/apps.cozystack.io/v1alpha1")}, []bool{true, false})
}

func TestHooksAndRecords(t *testing.T) {
	t.Parallel()
	const body = `{"metadata":{"name":"a"},"spec":{}}`
	c := start(t, sandbox.Options{})
	c.create(root, "redises", "labelled", `{}`)
	c.ClearRequests()
	c.SetWarnings(`"old" field`)
	c.OnCreate(func(kind, _, name string, values spec.Object) { values["storageClass"] = kind + name })
	response := c.send(sandbox.TenantAdmin, http.MethodPost, apps+root+"/redises?x=1", body)

	same(t, "warning", response.Header().Get("Warning"), `299 - "\"old\" field"`)
	stored, _ := c.Stored("Redis", root, "a")
	same(t, "stored", stored, spec.Object{"storageClass": "Redisa"})
	same(t, "unlabelled writes", c.UnlabelledWrites(), 1)
	same(t, "log", c.Requests(), []sandbox.Request{
		{Method: "POST", Path: apps + root + "/redises", Query: "x=1", User: "tenant-admin", Body: []byte(body), Status: 201},
	})
}
