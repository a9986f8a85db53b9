package acceptance_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/faults"
)

func TestProviderSideSettingsWriteNothing(t *testing.T) {
	t.Parallel()
	w := newAudited(t)
	w.Configure(`resource "cozystack_redis" "cache" { name = "cache" }`).Apply().OK()
	withoutWrites(t, w, func() {
		w.Converge(`resource "cozystack_redis" "cache" {
			name               = "cache"
			namespace          = "tenant-root"
			wait_for_ready     = true
			wait_for_workloads = true
			wait_timeout       = "7m"
			timeouts           = { delete = "9m" }
			metadata           = {}
		}`).Plans("cozystack_redis.cache", "update").Quiet()
	})

	// A PUT would have dropped Flux's finalizer.
	w.Destroy().OK()
	if skipped := w.Sandbox.SkippedUninstalls(); skipped != 0 {
		t.Errorf("%d releases went without an uninstall", skipped)
	}
}

func TestWithoutTheOpenAPIDocumentAnUpdateFailsAndARefreshGoesOn(t *testing.T) {
	t.Parallel()
	w := newAudited(t)
	proxy := routeThroughFaults(t, w)
	w.Configure(`resource "cozystack_redis" "cache" {
		count    = 3
		name     = "cache${count.index}"
		replicas = 1
	}`).Apply().OK()

	w.Store("Redis", "cache0", `{"replicas": 4}`)
	mark := len(w.Sandbox.Requests())
	w.Plan().Plans("cozystack_redis.cache[0]", "update")
	fetches := slices.DeleteFunc(w.Sandbox.Requests()[mark:], func(r sandbox.Request) bool { return !strings.HasPrefix(r.Path, "/openapi/v3/") })
	if len(fetches) != 1 {
		t.Errorf("one plan fetched the document %d times", len(fetches))
	}

	proxy.Inject(faults.Rule{Match: faults.Method(http.MethodGet, "/openapi"), Times: faults.Always, Fault: faults.Reply(http.StatusForbidden, "no")})
	w.Apply("-refresh-only").OK()
	w.WantState("cozystack_redis.cache[0]", "replicas", `4`)
	withoutWrites(t, w, func() { w.Apply().Fails("Redis tenant-root/cache0", "would pin") })

	proxy.Reset()
	w.Apply().Plans("cozystack_redis.cache[0]", "update")
	w.WantStored("Redis", "cache0", `{"replicas": 1}`)
}

func TestAnObjectThatIsGoneIsCreatedAgain(t *testing.T) {
	t.Parallel()
	w := newAudited(t)
	w.Configure(`resource "cozystack_vmdisk" "disk" { name = "disk" }`).Apply().OK()
	w.Sandbox.Remove("VMDisk", sandbox.RootNamespace, "disk")

	// A read that trails the new write must not count as another loss.
	w.Sandbox.SetLag(sandbox.Lag{Reads: 3})
	w.Apply().Plans("cozystack_vmdisk.disk", "create").Quiet()
	w.Plan().Empty()
	w.WantStored("VMDisk", "disk", `{}`)
}

func TestNamespaceDefaultsToTheProviders(t *testing.T) {
	t.Parallel()
	w := newAudited(t)
	w.Sandbox.AddNamespace("tenant-other")
	w.Sandbox.AddNamespace("tenant-third")
	w.Configure(`
		resource "cozystack_vmdisk" "default" { name = "default" }
		resource "cozystack_vmdisk" "own" {
			name      = "own"
			namespace = "tenant-other"
		}
		data "cozystack_tenant" "root" { name = "root" }`).Apply().OK().Quiet()
	w.WantStored("VMDisk", "default", `{}`)
	w.WantState("cozystack_vmdisk.default", "namespace", `"tenant-root"`)
	w.WantState("cozystack_vmdisk.own", "id", `"tenant-other/own"`)
	w.WantState("data.cozystack_tenant.root", "id", `"tenant-root/root"`)

	w.Settings = `namespace = "tenant-third"`
	w.Configure(`
		resource "cozystack_vmdisk" "default" { name = "default" }
		resource "cozystack_vmdisk" "own" {
			name      = "own"
			namespace = "tenant-other"
		}`).Apply().Plans("cozystack_vmdisk.default", "replace")
	for namespace, want := range map[string][]string{"tenant-root": nil, "tenant-other": {"own"}, "tenant-third": {"default"}} {
		if got := w.Sandbox.Names("VMDisk", namespace); !slices.Equal(got, want) {
			t.Errorf("%s holds %v, want %v", namespace, got, want)
		}
	}

	w.Settings = ""
	w.Configure(`resource "cozystack_vmdisk" "new" { name = "new" }`).Plan().Fails("cozystack_vmdisk.new", "namespace", "provider block")
}

func TestComputedValuesStayKnown(t *testing.T) {
	t.Parallel()
	w := newAudited(t)
	const config = `
		resource "cozystack_tenant" "team" {
			name            = "team"
			resource_quotas = { cpu = %[1]d, memory = "8Gi" }
		}
		resource "cozystack_redis" "cache" {
			name      = "cache"
			namespace = cozystack_tenant.team.status_namespace
		}
		resource "cozystack_kubernetes" "k" {
			name          = "k"
			control_plane = { replicas = %[1]d }
		}
		resource "cozystack_postgres" "db" {
			name  = "db"
			users = { for i in range(%[1]d) : "user${i}" => {} }
		}`
	w.Configure(fmt.Sprintf(config, 2)).Apply().OK().Quiet()
	uid := w.Attribute("cozystack_redis.cache", "uid")
	w.Configure(fmt.Sprintf(config, 3)).Plan("-out=saved").
		Plans("cozystack_tenant.team", "update", "cozystack_kubernetes.k", "update", "cozystack_postgres.db", "update")

	var plan struct {
		Changes []struct {
			Address string
			Change  struct {
				Unknown map[string]json.RawMessage `json:"after_unknown"`
			}
		} `json:"resource_changes"`
	}
	if err := json.Unmarshal([]byte(w.Run("show", "-json", "saved").OK().Output), &plan); err != nil {
		t.Fatal(err)
	}
	var unknown []string
	for _, resource := range plan.Changes {
		for name, value := range resource.Change.Unknown {
			// Any write can alter these.
			if string(value) == "true" && !slices.Contains([]string{"ready", "workloads_ready", "chart_version", "unmanaged_fields"}, name) {
				unknown = append(unknown, resource.Address+"."+name)
			}
		}
	}
	// Of credentials, only the new user's entry is unknown.
	if len(unknown) > 0 {
		t.Errorf("the plan leaves %v unknown", unknown)
	}

	mark := len(writeRequests(w))
	w.Apply("saved").OK()
	for _, r := range writeRequests(w)[mark:] {
		if strings.Contains(r.Path, "redises") {
			t.Errorf("unexpected %s %s", r.Method, r.Path)
		}
	}
	w.WantState("cozystack_redis.cache", "uid", fmt.Sprintf("%q", uid))
	w.WantStored("Tenant", "team", `{"resourceQuotas": {"cpu": "3", "memory": "8Gi"}}`)
}
