package acceptance_test

import (
	"encoding/json"
	"fmt"
	"net"
	"slices"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/faults"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

func wantSecretInState(t *testing.T, w *harness.Workspace, address, path, secret, key string) {
	t.Helper()
	data, _ := w.Sandbox.Secret(sandbox.RootNamespace, secret)
	if got := w.Attribute(address, path); data[key] == "" || got != data[key] {
		t.Errorf("%s.%s is %v, and Secret %s holds %q", address, path, got, secret, data[key])
	}
}

func TestApplyWaitsForALateOutput(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	w.Sandbox.WithholdOutputs(true)
	routeThroughFaults(t, w).Inject(faults.Rule{
		Match: faults.Method("GET", "tenantsecrets"), Nth: 6,
		Fault: faults.Before(func() { w.Sandbox.WithholdOutputs(false) }),
	})
	w.Configure(`resource "cozystack_kubernetes" "main" { name = "main" }`).Apply().OK().Quiet()
	wantSecretInState(t, w, "cozystack_kubernetes.main", "kubeconfig", "kubernetes-main-admin-kubeconfig", "super-admin.conf")
}

func TestAnOutputIsWholeThoughItsSourcesComeBetweenTwoReads(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	w.Sandbox.WithholdOutputs(true)
	// The read before this one finds no BucketInfo, which alone has the region.
	routeThroughFaults(t, w).Inject(faults.Rule{
		Match: faults.Method("GET", "tenantsecrets/bucket-files-app-credentials"),
		Fault: faults.Before(func() { w.Sandbox.WithholdOutputs(false) }),
	})
	w.Configure(`resource "cozystack_bucket" "files" {
		name  = "files"
		users = { app = {} }
	}`).Apply().OK()
	w.WantState("cozystack_bucket.files", "credentials.app.region", `"us-east-1"`)
}

func TestApplyWaitsForARunningMachinesAddress(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	routeThroughFaults(t, w).Inject(faults.Rule{
		Match: faults.Method("GET", "virtualmachineinstances/vm-instance-up"), Times: 6, Fault: faults.FalseNotFound(),
	})
	w.Configure(`resource "cozystack_vminstance" "up" { name = "up" }
	resource "cozystack_vminstance" "halted" {
		name         = "halted"
		run_strategy = "Halted"
	}`).Apply().OK().Quiet()
	if address, _ := w.Attribute("cozystack_vminstance.up", "ip_address").(string); net.ParseIP(address) == nil {
		t.Errorf("the address is %q", address)
	}
}

func TestAnOutputThatCannotBeReadWarnsByName(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	const cache = "cozystack_redis.cache"
	proxy := routeThroughFaults(t, w)
	forbid := faults.Rule{Match: faults.Method("GET", "tenantsecrets"), Times: faults.Always, Fault: faults.Forbidden()}
	proxy.Inject(forbid)
	w.Configure(`resource "cozystack_redis" "cache" { name = "cache" }`).Apply().OK().Warns(cache, "credentials", "forbidden")
	w.WantState(cache, "credentials", `null`)
	w.WantState(cache, "endpoints.host", `"rfrm-redis-cache.tenant-root.svc.cozy.local"`)

	proxy.Reset()
	w.Apply().Empty().Quiet()
	wantSecretInState(t, w, cache, "credentials.password", "redis-cache-auth", "password")

	// What uses a password must not change because one refresh could not read it.
	for _, fault := range []faults.Fault{faults.Forbidden(), faults.InternalError("etcd is away")} {
		proxy.Reset()
		forbid.Fault = fault
		proxy.Inject(forbid)
		w.Apply().Empty().Warns(cache, "credentials")
		wantSecretInState(t, w, cache, "credentials.password", "redis-cache-auth", "password")
	}

	proxy.Reset()
	w.Sandbox.DeleteSecret(sandbox.RootNamespace, "redis-cache-auth")
	w.Apply().Empty().Warns(cache, "credentials", "redis-cache-auth")
	w.WantState(cache, "credentials", `null`)
}

func TestOutputsStayKnownUnlessTheChangeCanAlterThem(t *testing.T) {
	t.Parallel()
	changes := []struct {
		kind, before, after string
		unknown             []string
	}{
		{"Postgres", usersLine, usersLine + "replicas = 3", nil},
		{"Postgres", usersLine, "users = { app = {}, other = {} }", []string{"credentials"}},
		{"Postgres", usersLine, `users = { app = { password = "a-chosen-password" } }`, []string{"credentials"}},
		{"Postgres", "", externalLine, []string{"external_address"}},
		{"Redis", "", `size = "2Gi"`, nil},
		{"Redis", "", "auth_enabled = false", []string{"credentials"}},
		{"MariaDB", "", "replicas = 1", []string{"endpoints", "external_address"}},
		{"Kubernetes", "", "addons = { cert_manager = { enabled = true } }", nil},
		{"Kubernetes", "", `host = "api.example.org"`, []string{"credentials", "kubeconfig", "oidc_kubeconfig", "url"}},
		{"Tenant", "", `resource_quotas = { memory = "8Gi" }`, nil},
		{"VirtualPrivateCloud", "", `subnets = [{ name = "a", cidr = "10.0.0.0/24" }]`, nil},
		{"Bucket", usersLine, usersLine + `metadata = { labels = { team = "a" } }`, nil},
	}
	var before, after string
	for index, change := range changes {
		const block = "resource \"cozystack_%s\" \"r%[2]d\" {\nname = \"r%[2]d\"\n%s\n}\n"
		before += fmt.Sprintf(block, kindNamed(t, change.kind).TypeName, index, change.before)
		after += fmt.Sprintf(block, kindNamed(t, change.kind).TypeName, index, change.after)
	}
	w := harness.NewOnBaseline(t) // v1.7 ignores a configured password.
	w.Configure(before).Apply().OK()
	w.Configure(after).Plan("-out=plan").OK()
	var plan struct {
		Changes []struct {
			Name   string
			Change struct {
				Actions []string
				Unknown spec.Object `json:"after_unknown"`
			}
		} `json:"resource_changes"`
	}
	if err := json.Unmarshal([]byte(w.Run("show", "-json", "plan").OK().Output), &plan); err != nil || len(plan.Changes) != len(changes) {
		t.Fatalf("the plan has %d changes: %v", len(plan.Changes), err)
	}
	for _, planned := range plan.Changes {
		var index int
		if _, err := fmt.Sscanf(planned.Name, "r%d", &index); err != nil {
			t.Fatal(err)
		}
		var unknown []string
		change := changes[index]
		for _, o := range kindNamed(t, change.kind).Outputs {
			// A map may be unknown in only some of its entries.
			if strings.Contains(spec.Encode(planned.Change.Unknown[o.Name]), "true") {
				unknown = append(unknown, o.Name)
			}
		}
		if slices.Sort(unknown); !slices.Equal(unknown, change.unknown) || !slices.Equal(planned.Change.Actions, []string{"update"}) {
			t.Errorf("%s with %s plans %v and leaves %v unknown, want an update and %v", change.kind, change.after, planned.Change.Actions, unknown, change.unknown)
		}
	}

	// A refresh finds what the apply left, so no output that stayed known was stale.
	w.Apply("plan").OK()
	applied := w.State()
	w.Apply().Empty().BesideAccountWarnings().Quiet()
	for address, refreshed := range w.State() {
		harness.WantJSON(t, address, refreshed.Attributes, spec.Encode(applied[address].Attributes))
	}
	w.WantState("cozystack_postgres.r2", "credentials", `{"app": "a-chosen-password"}`)
}
