package sandbox_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
)

var quick = sandbox.EvenDelays(time.Millisecond)

func (c cluster) awaitSecret(namespace, name string) (data map[string]string) {
	c.t.Helper()
	c.eventually(func() (found bool) {
		data, found = c.Secret(namespace, name)
		return found
	}, "the Secret", name)
	return data
}

// hurry gives Flux short delays, and has it start its steps again.
func (c cluster) hurry() {
	c.SetDelays(quick)
	c.ResumeFlux()
}

func TestAnUpdateKeepsTheOldReadyUntilFluxNotices(t *testing.T) {
	t.Parallel()
	c := start(t, sandbox.Options{})
	path := c.create(root, "redises", "a", `{}`)
	installed := c.await(path, "Ready", "True: Helm install succeeded for release tenant-root/redis-a.v1 ")
	c.await(path, "WorkloadsReady", "True")

	c.SetDelays(sandbox.Delays{Notice: forever})
	c.put(path, `{"replicas":3}`)
	same(t, "Ready after the write", condition(c.get(path), "Ready"), installed)

	c.SetDelays(sandbox.Delays{Install: forever})
	c.ResumeFlux()
	c.await(path, "Ready", "Unknown: Running 'upgrade' action")
	same(t, "Released during the upgrade", condition(c.get(path), "Released"), installed)

	c.hurry()
	c.await(path, "Ready", "True: Helm upgrade succeeded for release tenant-root/redis-a.v2 ")

	c.put(path, `{"replicas":3}`)
	c.put(path, `{"replicas":4}`)
	c.await(path, "Ready", "redis-a.v3 ")
}

func TestBadValuesFailUntilTheyAreRepaired(t *testing.T) {
	t.Parallel()
	c := start(t, sandbox.Options{})
	path := c.create(root, "redises", "a", `{"replicas":"three"}`)
	message := c.await(path, "Ready", "False: Helm install failed")
	if !strings.Contains(message, "values don't meet the specifications of the schema(s)") || !strings.Contains(message, "/replicas") {
		t.Errorf("the message is %q", message)
	}
	c.put(path, `{}`)
	c.await(path, "Ready", "True")

	c.FailRelease("Redis", root, "a", "no room")
	c.put(path, `{"replicas":3}`)
	same(t, "the end of the message", strings.HasSuffix(c.await(path, "Ready", "False: Helm upgrade failed"), ": no room"), true)
	c.put(path, `{}`)
	c.await(path, "Ready", "True: Helm upgrade succeeded for release tenant-root/redis-a.v1 ")

	c.put(path, `{"replicas":3}`)
	c.await(path, "Ready", "no room")
	c.FailRelease("Redis", root, "a", "")
	c.await(path, "Ready", "redis-a.v2 ")
}

func TestADeleteIsHeldAndTakesTheOutputs(t *testing.T) {
	t.Parallel()
	c := start(t, sandbox.Options{})
	path := c.create(root, "redises", "a", `{}`)
	c.awaitSecret(root, "redis-a-auth")
	c.SetDelays(sandbox.Delays{Uninstall: forever})
	c.expect(http.StatusOK, http.MethodDelete, path, "")
	if text(c.get(path), "metadata", "deletionTimestamp") == "" {
		t.Error("there is no deletionTimestamp")
	}
	c.hurry()
	c.eventually(func() bool { return !c.exists(path) }, "the delete")
	_, left := c.Secret(root, "redis-a-auth")
	same(t, "the Secret is left", left, false)
	same(t, "skipped uninstalls", c.SkippedUninstalls(), 0)
}

func TestAPutOfTheSameValuesLetsADeleteSkipTheUninstall(t *testing.T) {
	t.Parallel()
	c := start(t, sandbox.Options{})
	path := c.create(root, "redises", "a", `{}`)
	c.await(path, "WorkloadsReady", "True")
	c.eventually(c.Idle, "Flux")
	first := text(c.put(path, `{}`), "metadata", "resourceVersion")
	same(t, "resourceVersion after a second PUT", text(c.put(path, `{}`), "metadata", "resourceVersion"), first)
	c.expect(http.StatusOK, http.MethodDelete, path, "")
	_, left := c.Secret(root, "redis-a-auth")
	same(t, "the object and its Secret exist", []bool{c.exists(path), left}, []bool{false, true})
	same(t, "skipped uninstalls", c.SkippedUninstalls(), 1)
}

func TestOutputsComeAfterReadyAndFollowTheSpec(t *testing.T) {
	t.Parallel()
	const secret = "postgres-db-credentials"
	const balancer = "/api/v1/namespaces/" + root + "/services/postgres-db-external-write"
	c := start(t, sandbox.Options{})
	c.WithholdOutputs(true)
	path := c.create(root, "postgreses", "db", `{"external":true,"users":{"app":{"password":"given"},"ci":{}}}`)
	c.await(path, "WorkloadsReady", "True")
	_, found := c.Secret(root, secret)
	same(t, "withheld outputs exist", found || c.exists(balancer), false)

	c.WithholdOutputs(false)
	first := c.awaitSecret(root, secret)
	if first["app"] != "given" || len(first["ci"]) != 16 {
		t.Errorf("the Secret holds %v", first)
	}
	same(t, "root's external addresses", spec.Encode(dig(c.get(apps+root+"/tenants/root"), "status", "externalIPsCount")), "1")

	c.SetDelays(sandbox.Delays{Outputs: forever})
	c.put(path, `{"users":{"app":{"password":"changed"},"ci":{}}}`)
	c.await(path, "Ready", ".v2 ")
	same(t, "the Secret at Ready", c.awaitSecret(root, secret), map[string]string{"app": "changed", "ci": first["ci"]})
	same(t, "the load balancer exists", c.exists(balancer), false)
}

func TestATenantOwnsItsNamespace(t *testing.T) {
	t.Parallel()
	c := start(t, sandbox.Options{})
	tenant := c.create(root, "tenants", "a", `{"etcd":true}`)
	c.await(tenant, "Ready", "True")
	c.await(apps+"tenant-a/etcds/etcd", "Ready", "True")
	c.awaitSecret("tenant-a", "kubeconfig-tenant-a")
	c.create("tenant-a", "ingresses", "ingress", `{}`)

	c.put(tenant, `{"monitoring":true}`)
	c.await(tenant, "Ready", ".v2 ")
	c.eventually(func() bool { return !c.exists(apps + "tenant-a/etcds/etcd") }, "the module's removal")
	same(t, "modules", [][]string{c.Names("Monitoring", "tenant-a"), c.Names("Ingress", "tenant-a")}, [][]string{{"monitoring"}, {"ingress"}})

	c.await(c.create("tenant-a", "tenants", "b", `{}`), "Ready", "True")
	harbor := c.create("tenant-a-b", "harbors", "h", `{}`)
	same(t, "an address two tenants down", c.awaitSecret("tenant-a-b", "harbor-h-credentials")["url"], "https://harbor-h.b.a.example.org")

	c.eventually(c.Idle, "Flux")
	c.SetDelays(sandbox.Delays{Pickup: sandbox.AtOnce, Uninstall: forever})
	c.expect(http.StatusOK, http.MethodDelete, tenant, "")
	refusal := c.expect(http.StatusForbidden, http.MethodPost, apps+"tenant-a/redises", appBody("late", `{}`))
	same(t, "the cause is named", strings.Contains(spec.Encode(refusal), "NamespaceTerminating"), true)
	c.hurry()
	c.eventually(func() bool { return !c.exists(tenant) }, "the tenant's removal")
	same(t, "something is left", c.exists(harbor) || c.exists("/api/v1/namespaces/tenant-a-b"), false)
	c.expect(http.StatusNotFound, http.MethodPost, apps+"tenant-a/redises", appBody("late", `{}`))

	c.expect(http.StatusNotFound, http.MethodDelete, apps+root+"/tenants/root", "")
}
