package sandbox_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
)

const releases = "/apis/helm.toolkit.fluxcd.io/v2/namespaces/" + root + "/helmreleases/"

// prompt starts a sandbox whose Flux is done, or waiting, by the next request.
func prompt(t *testing.T) cluster {
	t.Parallel()
	delays := sandbox.EvenDelays(sandbox.AtOnce)
	delays.Retry, delays.Limit = forever, forever
	return start(t, sandbox.Options{Delays: delays})
}

// wantRelease compares a HelmRelease with a summary of its generations, finalizer, conditions and history.
func (c cluster) wantRelease(name, want string) {
	c.t.Helper()
	release := c.get(releases + name)
	number := func(value spec.Value, keys ...string) string { return spec.Encode(dig(value, keys...)) }
	parts := []string{fmt.Sprintf("generation %s, attempted %s, observed %s, finalizer %t", number(release, "metadata", "generation"),
		number(release, "status", "lastAttemptedGeneration"), number(release, "status", "observedGeneration"), dig(release, "metadata", "finalizers") != nil)}
	conditions, _ := dig(release, "status", "conditions").(spec.List)
	for _, found := range conditions {
		parts = append(parts, fmt.Sprintf("%s %s %s@%s", text(found, "type"), text(found, "status"), text(found, "reason"), number(found, "observedGeneration")))
	}
	history, _ := dig(release, "status", "history").(spec.List)
	for _, found := range history {
		parts = append(parts, "v"+number(found, "version")+" "+text(found, "status"))
	}
	same(c.t, "the HelmRelease", strings.Join(parts, "; "), want)
}

func (c cluster) installed(kind, name string) string {
	if values, deployed := c.Installed(kind, root, name); deployed {
		return spec.Encode(values)
	}
	return "nothing"
}

func TestAWriteWaitsForTheRunningActionWithoutAFinalizer(t *testing.T) {
	c := prompt(t)
	c.HoldActions("Redis", root, "a", true)
	path := c.create(root, "redises", "a", `{"replicas":1}`)
	c.put(path, `{"replicas":2}`)
	c.wantRelease("redis-a", "generation 2, attempted 1, observed -1, finalizer false; Reconciling True Progressing@1; Ready Unknown Progressing@1")

	c.SetDelays(sandbox.Delays{Pickup: forever})
	c.HoldActions("Redis", root, "a", false)
	c.wantRelease("redis-a", "generation 2, attempted 1, observed -1, finalizer false; "+
		"Reconciling True Progressing@1; Ready True InstallSucceeded@2; Released True InstallSucceeded@2; v1 deployed")
	same(t, "installed under the first result", c.installed("Redis", "a"), `{"replicas":1}`)

	c.SetDelays(sandbox.EvenDelays(sandbox.AtOnce))
	c.ResumeFlux()
	c.wantRelease("redis-a", "generation 2, attempted 2, observed 2, finalizer true; "+
		"Ready True UpgradeSucceeded@2; Released True UpgradeSucceeded@2; v2 deployed; v1 superseded")
	same(t, "installed in the end", c.installed("Redis", "a"), `{"replicas":2}`)
	same(t, "a tenant's read of the HelmRelease", c.send(sandbox.TenantSA, http.MethodGet, releases+"redis-a", "").Code, http.StatusForbidden)
}

func TestWhenADeleteUninstalls(t *testing.T) {
	t.Parallel()
	hang := func(c cluster, path string) {
		c.HoldActions("Redis", root, "a", true)
		c.put(path, `{"replicas":2}`)
	}
	for name, tc := range map[string]struct {
		before           func(c cluster, path string)
		waits, forgotten bool
	}{
		"at rest":            {before: func(cluster, string) {}},
		"during an action":   {before: hang, waits: true},
		"after a second PUT": {before: func(c cluster, path string) { hang(c, path); c.put(path, `{}`) }, forgotten: true},
		"after labels alone": {before: func(c cluster, path string) { c.put(path, `{}`) }, forgotten: true},
		"while it is suspended": {
			before:    func(c cluster, _ string) { c.EditRelease("Redis", root, "a", sandbox.ReleaseEdit{Suspend: new(true)}) },
			forgotten: true,
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := prompt(t)
			path := c.create(root, "redises", "a", `{}`)
			tc.before(c, path)
			c.expect(http.StatusOK, http.MethodDelete, path, "")
			same(t, "it is still shown", c.exists(path), tc.waits)
			c.HoldActions("Redis", root, "a", false)
			same(t, "shown, running, counted", []bool{c.exists(path), c.Running("Redis", root, "a"), c.SkippedUninstalls() > 0},
				[]bool{false, tc.forgotten, tc.forgotten})
		})
	}
}

func TestAnUninstallSaysSoJustBeforeItIsGone(t *testing.T) {
	c := prompt(t)
	path := c.create(root, "redises", "a", `{}`)
	c.HoldActions("Redis", root, "a", true)
	c.expect(http.StatusOK, http.MethodDelete, path, "")
	c.await(path, "Ready", "True: Helm install succeeded")
	c.SetDelays(sandbox.Delays{Pickup: forever})
	c.HoldActions("Redis", root, "a", false)
	c.await(path, "Ready", "False: Helm uninstall succeeded for release tenant-root/redis-a.v1 ")
}

func TestAFailureIsRetriedThroughUnknown(t *testing.T) {
	c := prompt(t)
	path := c.create(root, "natses", "a", `{}`)
	c.put(path, `{"jetstream":{"size":"99Gi"}}`)
	same(t, "an action was waiting", c.ExpireAction("NATS", root, "a"), true)
	c.wantRelease("nats-a", "generation 2, attempted 2, observed 2, finalizer true; "+
		"Reconciling True ProgressingWithRetry@2; Ready False UpgradeFailed@2; Released False UpgradeFailed@2; v2 failed; v1 deployed")
	same(t, "installed", c.installed("NATS", "a"), "nothing")

	c.SetDelays(sandbox.EvenDelays(sandbox.AtOnce))
	c.ExpireAction("NATS", root, "a")
	c.put(path, `{"jetstream":{"size":"98Gi"}}`)
	c.ExpireAction("NATS", root, "a")
	c.await(path, "Ready", "Unknown: Running 'upgrade'")
	c.await(path, "Released", "False: Helm upgrade failed")
}

func TestValuesThatAreDeployedNeedNoAction(t *testing.T) {
	c := prompt(t)
	path := c.create(root, "redises", "a", `{}`)
	c.EditRelease("Redis", root, "a", sandbox.ReleaseEdit{Suspend: new(true)})
	c.wantRelease("redis-a", "generation 2, attempted 1, observed 2, finalizer true; Ready True InstallSucceeded@1; Released True InstallSucceeded@1; v1 deployed")
	c.put(path, `{}`)
	c.wantRelease("redis-a", "generation 3, attempted 3, observed 3, finalizer true; Ready True InstallSucceeded@3; Released True InstallSucceeded@1; v1 deployed")
}

func TestFiveInnerReleasesAtOnceStallFlux(t *testing.T) {
	t.Parallel()
	for buckets, stalls := range map[int]int{4: 0, 5: 1} {
		t.Run(fmt.Sprint(buckets), func(t *testing.T) {
			c := prompt(t)
			c.PauseFlux()
			for i := range buckets {
				c.create(root, "buckets", fmt.Sprint("b", i), `{}`)
			}
			c.ResumeFlux()
			same(t, "stalls", c.Stalls(), stalls)
			same(t, "the last is installed", c.installed("Bucket", "b3") == "{}", stalls == 0)
			c.ExpireAction("Bucket", root, "b0")
			same(t, "installed once a worker is free", c.installed("Bucket", "b3"), "{}")
		})
	}
}

func TestSwitchingAModuleUpgradesTheApplicationsBelow(t *testing.T) {
	c := prompt(t)
	tenant := c.create(root, "tenants", "a", `{}`)
	c.create("tenant-a", "tenants", "b", `{}`)
	near, far := c.create("tenant-a", "redises", "r", `{}`), c.create("tenant-a-b", "redises", "r", `{}`)
	c.put(tenant, `{"resourceQuotas":{"cpu":4}}`)
	c.await(near, "Ready", ".v1 ")

	c.HoldActions("Etcd", "tenant-a", "etcd", true)
	c.put(tenant, `{"etcd":true}`)
	c.await(near, "Ready", ".v2 ")
	c.await(far, "Ready", ".v2 ")
	c.await(tenant, "Ready", "Unknown")
	c.HoldActions("Etcd", "tenant-a", "etcd", false)
	c.await(tenant, "Ready", "True")

	c.HoldActions("Etcd", "tenant-a", "etcd", true)
	c.put(tenant, `{}`)
	c.await(tenant, "Ready", ".v4 ")
	same(t, "the module is still there", c.Running("Etcd", "tenant-a", "etcd"), true)
}

func TestAnOperatorsSecretOutlivesItsApplication(t *testing.T) {
	const secret = "rabbitmq-a-default-user"
	c := prompt(t)
	path := c.create(root, "rabbitmqs", "a", `{}`)
	old := c.awaitSecret(root, secret)
	c.expect(http.StatusOK, http.MethodDelete, path, "")
	c.create(root, "rabbitmqs", "a", `{}`)
	same(t, "the Secret that the successor finds", c.awaitSecret(root, secret), old)
	c.DeleteSecret(root, secret)
	same(t, "the password is new", c.awaitSecret(root, secret)["password"] != old["password"], true)
}

func TestTheChartsTraps(t *testing.T) {
	c := prompt(t)
	cache := c.create(root, "httpcaches", "a", `{}`)
	c.await(cache, "Ready", `"http-cache-a" is invalid: spec.replicas`)
	c.put(cache, `{"replicas":2,"endpoints":["192.0.2.21:80"]}`)
	c.await(cache, "Ready", "True: Helm upgrade succeeded for release tenant-root/http-cache-a.v2 ")

	for name, values := range map[string]string{"bare": ``, "classed": `"storageClass":"local"`, "unscanned": `"trivy":{"enabled":false}`} {
		path := c.create(root, "harbors", name, "{"+values+"}")
		c.await(path, "Ready", "True")
		c.put(path, strings.Replace(`{"host":"h.example",`+values+"}", ",}", "}", 1))
		same(t, "the update of "+name+" hangs", c.ExpireAction("Harbor", root, name), name == "bare")
	}
}
