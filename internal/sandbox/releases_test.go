package sandbox_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

const helmReleasesOfRoot = "/apis/helm.toolkit.fluxcd.io/v2/namespaces/" + root + "/helmreleases/"

func startRelease(t *testing.T, release string) cluster {
	t.Helper()
	return start(t, sandbox.Options{Release: release, Delays: sandbox.EvenDelays(sandbox.AtOnce)})
}

func (c cluster) storedJSON(kind, name string) string {
	values, _ := c.Stored(kind, root, name)
	return spec.Encode(values)
}

func TestPatchReleasesChangeWhatAWriteDoes(t *testing.T) {
	type behaviour struct {
		Taken, BadLabel, WrongUID                              int
		DryRunWrites, KeepsSuspend, KeepsFinalizer, KeepsLabel bool
	}
	for release, want := range map[string]behaviour{
		"v1.6.2": {500, 500, 200, true, false, false, false},
		"v1.6.4": {409, 422, 409, false, false, false, false},
		"v1.6.5": {409, 422, 409, false, true, true, true},
	} {
		c, list := startRelease(t, release), apps+root+"/redises"
		path := c.create(root, "redises", "a", `{}`)
		c.EditRelease("Redis", root, "a", sandbox.ReleaseEdit{Suspend: new(true), Labels: map[string]string{"foreign": "x"}})
		c.PauseFlux()
		c.put(path, `{"replicas":3}`)
		stored := c.get(helmReleasesOfRoot + "redis-a")
		c.expect(201, http.MethodPost, list+"?dryRun=All", appBody("dry", `{}`))
		same(t, release, behaviour{
			Taken:        c.send(sandbox.Admin, http.MethodPost, list, appBody("a", `{}`)).Code,
			BadLabel:     c.send(sandbox.Admin, http.MethodPost, list, `{"metadata":{"name":"b","labels":{"x":"not valid"}}}`).Code,
			WrongUID:     c.send(sandbox.Admin, http.MethodDelete, path, `{"preconditions":{"uid":"other"}}`).Code,
			DryRunWrites: c.exists(list + "/dry"), KeepsSuspend: dig(stored, "spec", "suspend") == true,
			KeepsFinalizer: dig(stored, "metadata", "finalizers") != nil, KeepsLabel: text(stored, "metadata", "labels", "foreign") == "x",
		}, want)
	}
}

func TestAPatchReleaseShowsItsSignAndDropsRequiredNulls(t *testing.T) {
	same(t, "v1.6.4", sandbox.ReleaseOf(startRelease(t, "v1.6.4").Charts()), "")
	c := startRelease(t, "v1.6.5")
	same(t, "v1.6.5", sandbox.ReleaseOf(c.Charts()), "v1.6.5")
	c.create(root, "postgreses", "a", `{"quorum":{"minSyncReplicas":null},"users":{"u":{"password":null}}}`)
	same(t, "stored", c.storedJSON("Postgres", "a"), `{"quorum":{},"users":{"u":{"password":null}}}`)
}

func TestV17RefusesAndWarns(t *testing.T) {
	c := startRelease(t, "v1.7")
	c.Store("Redis", root, "plain", spec.Object{"external": true})
	c.Store("Redis", root, "inside", spec.Object{"tls": spec.Object{"enabled": true}})
	for _, test := range []struct {
		method, plural, name, values string
		code                         int
		warning                      string
	}{
		{"POST", "redises", "a", `{"external":true}`, 422, ""},
		{"POST", "redises", "a", `{"external":true,"tls":{"enabled":true}}`, 201, ""},
		{"PUT", "redises/a", "a", `{"external":true}`, 422, ""},
		{"PUT", "redises/inside", "inside", `{"external":true,"tls":{"enabled":true}}`, 422, ""},
		{"PUT", "redises/plain", "plain", `{"external":true,"replicas":3}`, 200, ""},
		{"POST", "redises", "tiny", `{"resources":{"memory":"512"}}`, 422, ""},
		{"POST", "kuberneteses", strings.Repeat("k", 33), `{}`, 422, ""},
		{"POST", "kuberneteses", strings.Repeat("k", 32), `{"nodeGroups":{}}`, 201, "spec.nodeGroups"},
		{"POST", "kafkas", strings.Repeat("k", 45), `{}`, 422, ""},
		{"POST", "mariadbs", "m", `{"users":{"u":{"password":""}}}`, 201, "spec.users.u.password"},
		{"POST", "valkeys", "v", `{}`, 201, ""},
	} {
		response := c.send(sandbox.TenantAdmin, test.method, apps+root+"/"+test.plural, appBody(test.name, test.values))
		if warning := response.Header().Get("Warning"); response.Code != test.code || !strings.Contains(warning, test.warning) || test.warning == "" && warning != "" {
			t.Errorf("%+v: got %d %s, with the warning %q", test, response.Code, response.Body, warning)
		}
	}
}

func TestTheUpgradeToV17RunsItsMigrations(t *testing.T) {
	c := startRelease(t, "v1.6.2")
	const cluster = `{"nodeGroups":{"a-name-that-is-too-long-for-a-release":{},"web":{"maxReplicas":3,"maxUnhealthy":1,"storageClass":""}},` +
		`"nodeHealthCheck":{"maxUnhealthy":2,"nodeStartupTimeout":"9m"},"storageClass":"fast","version":"v1.34"}`
	c.create(root, "kuberneteses", "k", cluster)
	c.create(root, "kuberneteses", "bare", `{}`)
	c.create(root, "foundationdbs", "f", `{"cluster":{"version":"7.4.1"}}`)
	c.create(root, "seaweedfses", "seaweedfs", `{}`)
	if err := c.UseRelease("v1.7"); err != nil {
		t.Fatal(err)
	}
	same(t, "pools", c.Names("KubernetesNodes", root), []string{"bare-md0", "k-web"})
	same(t, "pool", c.storedJSON("KubernetesNodes", "k-web"),
		`{"cluster":"k","maxReplicas":3,"maxUnhealthy":1,"nodeStartupTimeout":"9m","storageClass":"fast","version":"v1.34"}`)
	same(t, "cluster", c.storedJSON("Kubernetes", "k"), cluster)
	same(t, "FoundationDB", c.storedJSON("FoundationDB", "f"), `{"cluster":{"version":"7.4.1"},"version":"v7.4"}`)
	same(t, "SeaweedFS", c.storedJSON("SeaweedFS", "seaweedfs"), `{"master":{"volumeSizeLimitMB":1000}}`)
	c.await(apps+root+"/kubernetesnodeses/bare-md0", "Ready", "True")
	c.expect(409, http.MethodPost, apps+root+"/kuberneteses", appBody("k", `{}`))
	c.get("/apis/strategy.backups.cozystack.io/v1alpha1/kafkas")
}

func TestATreesCRDsAreServed(t *testing.T) {
	tree := testenv.Shared(t, "cozystack/v1.7")
	c := start(t, sandbox.Options{Release: "v1.6.2", CRDs: must(chart.ReadCRDs(tree))})
	same(t, "the tree's release", sandbox.ReleaseOf(must(chart.Read(tree))), "v1.7")
	same(t, "a CRD that only the tree has", c.exists("/apis/strategy.backups.cozystack.io/v1alpha1/kafkas"), true)
	same(t, "a kind of the aggregated server", c.exists("/apis/sdn.cozystack.io/v1alpha1/namespaces/"+root+"/securitygroups"), true)
}

func TestTenantSecretsTakeDryRunsAndPreconditionsFromV164(t *testing.T) {
	const list = "/apis/core.cozystack.io/v1alpha1/namespaces/" + root + "/tenantsecrets"
	for release, honoured := range map[string]bool{"v1.6.3": false, "v1.6.4": true} {
		c := startRelease(t, release)
		c.expect(201, http.MethodPost, list+"?dryRun=All", `{"apiVersion":"core.cozystack.io/v1alpha1","kind":"TenantSecret","metadata":{"name":"dry"}}`)
		c.PutSecret(root, "kept", map[string]string{"a": "b"}, true)
		c.send(sandbox.Admin, http.MethodDelete, list+"/kept", `{"preconditions":{"uid":"other"}}`)
		same(t, release, []bool{!c.exists(list + "/dry"), c.exists(list + "/kept")}, []bool{honoured, honoured})
	}
}

func TestTheUpgradeToV17KeepsAPasswordThatItThenIgnores(t *testing.T) {
	c := startRelease(t, "v1.6.2")
	path := c.create(root, "postgreses", "db", `{"users":{"old":{"password":"first"}}}`)
	const certificate = "/apis/core.cozystack.io/v1alpha1/namespaces/" + root + "/tenantsecrets/postgres-db.tenant-ca"
	same(t, "a CA before the upgrade", c.exists(certificate), false)
	if err := c.UseRelease("v1.7"); err != nil {
		t.Fatal(err)
	}
	same(t, "a CA after the upgrade", c.exists(certificate), true)
	c.put(path, `{"users":{"old":{"password":"second"},"new":{"password":"third"}}}`)
	if passwords, _ := c.Secret(root, "postgres-db-credentials"); passwords["old"] != "first" || len(passwords["new"]) != 16 {
		t.Errorf("the passwords are %v", passwords)
	}
}
