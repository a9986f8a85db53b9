package aggregated_test

import (
	"fmt"
	"net/http"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/pki"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

func TestBehindKubeAPIServer(t *testing.T) {
	t.Parallel()
	c := startCluster(t)
	for name, test := range map[string]func(*testing.T){
		"only loopback listens": c.onlyLoopbackListens,
		"token":                 c.token,
		"client certificate":    c.clientCertificate,
		"exec plugin":           c.execPlugin,
		"untrusted CA":          c.untrustedCA,
		"a tenant's rights":     c.tenantRights,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t)
		})
	}
}

// workspace returns one that reaches kube-apiserver with some credentials, and declares a Redis.
func (c *cluster) workspace(t *testing.T, redis, credentials string) *harness.Workspace {
	t.Helper()
	w := harness.NewWithKubeconfig(t, nil)
	w.Sandbox, w.Connection = c.sandbox, c.connection(c.authority, credentials)
	w.Provider.Retry.Budget = harness.Patience // A busy kube-apiserver may refuse many requests in a row.
	c.addService(t, "rfrm-redis-"+redis)
	return w.Configure(redisWith(redis, "replicas = 3"))
}

func (c *cluster) connection(trusted *pki.Authority, credentials string) string {
	return fmt.Sprintf("host = %q\ncluster_ca_certificate = %q\n%s", c.url, trusted.PEM, credentials)
}

func redisWith(name, lines string) string {
	return fmt.Sprintf("resource \"cozystack_redis\" \"it\" {\nname = %q\nwait_timeout = \"5m\"\n%s\n}\n", name, lines)
}

func tokenSetting(token string) string { return fmt.Sprintf("token = %q", token) }

// wantCreators asserts the users whom kube-apiserver named for the POSTs of an object.
func (c *cluster) wantCreators(t *testing.T, object string, want ...string) {
	t.Helper()
	var got []string
	for _, r := range c.sandbox.Requests() {
		if r.Method == http.MethodPost && strings.Contains(string(r.Body), `"name":"`+object+`"`) {
			got = append(got, r.User)
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("%s was created by %q, want %q", object, got, want)
	}
}

func (c *cluster) onlyLoopbackListens(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the sockets are read from /proc")
	}
	const loopback = "0100007F:"
	for _, p := range c.processes {
		addresses := p.listeners(t)
		if len(addresses) == 0 || slices.ContainsFunc(addresses, func(a string) bool { return !strings.HasPrefix(a, loopback) }) {
			t.Errorf("%s listens on %v, want 127.0.0.1 alone", p.name, addresses)
		}
	}
}

func (c *cluster) token(t *testing.T) {
	w := c.workspace(t, "token", tokenSetting(c.adminToken))
	w.Apply().OK().Quiet()
	c.wantCreators(t, "token", "operator")

	w.Connection = c.connection(c.authority, tokenSetting("a-revoked-token"))
	if failed := w.Apply().Fails("401", "credentials"); strings.Contains(failed.Output, "a-revoked-token") {
		t.Errorf("the token was printed:\n%s", failed)
	}
	w.WantState("cozystack_redis.it", "ready", `true`)
}

func (c *cluster) clientCertificate(t *testing.T) {
	issuedBy := func(authority *pki.Authority) string {
		pair, err := authority.Client("carol", tenantGroup)
		check(t, err)
		return fmt.Sprintf("client_certificate = %q\nclient_key = %q", pair.Certificate, pair.Key)
	}
	w := c.workspace(t, "certificate", issuedBy(c.authority))
	w.Apply().OK().Quiet()
	c.wantCreators(t, "certificate", "carol")

	stranger, err := pki.NewAuthority("stranger")
	check(t, err)
	w.Connection = c.connection(c.authority, issuedBy(stranger))
	w.Plan().Fails("401", "credentials")
}

func (c *cluster) execPlugin(t *testing.T) {
	plugin := func(script string) string {
		return fmt.Sprintf(`exec = {
			api_version = "client.authentication.k8s.io/v1"
			command     = "sh"
			args        = ["-c", %q]
			env         = { TOKEN = %q }
		}`, script, c.tenantToken)
	}
	w := c.workspace(t, "plugin", plugin(
		`printf '{"apiVersion": "client.authentication.k8s.io/v1", "kind": "ExecCredential", "status": {"token": "%s"}}' "$TOKEN"`))
	w.Apply().OK().Quiet()
	c.wantCreators(t, "plugin", "developer")

	w.Connection = c.connection(c.authority, plugin("exit 7"))
	w.Plan().Fails("getting credentials", "exit code 7")
}

func (c *cluster) untrustedCA(t *testing.T) {
	stranger, err := pki.NewAuthority("stranger")
	check(t, err)
	w := c.workspace(t, "untrusted", "")
	w.Connection = c.connection(stranger, tokenSetting(c.adminToken))
	w.Apply().Fails("certificate signed by unknown authority")
	c.wantCreators(t, "untrusted")
	if len(w.State()) > 0 {
		t.Error("state holds an object that was never sent")
	}

	w.Connection += "\ninsecure = true"
	w.Apply().OK()
	c.wantCreators(t, "untrusted", "operator")
}

func (c *cluster) tenantRights(t *testing.T) {
	w := c.workspace(t, "cache", tokenSetting(c.tenantToken))
	c.addService(t, "postgres-db-rw")
	const database = `
		resource "cozystack_postgres" "db" {
			name  = "db"
			users = { orders = {} }
		}
		`
	w.Converge(redisWith("cache", "replicas = 3") + database).Quiet()
	secret, _ := c.sandbox.Secret(sandbox.RootNamespace, "postgres-db-credentials")
	if got := w.Attribute("cozystack_postgres.db", "credentials.orders"); got == "" || got != secret["orders"] {
		t.Errorf("the password in state is %q, want %q", got, secret["orders"])
	}
	w.WantState("cozystack_postgres.db", "endpoints.host", `"postgres-db-rw.tenant-root.svc.cozy.local"`)

	// The update needs the defaults, which come through kube-apiserver's OpenAPI proxy.
	const who = `User "developer"`
	w.Configure(redisWith("cache", `size = "2Gi"`)+database+`
		resource "cozystack_tenant" "child" { name = "child" }
		resource "cozystack_redis" "elsewhere" {
			name      = "elsewhere"
			namespace = "tenant-other"
		}`).Apply().
		Fails("Cannot create Tenant", who, `cannot create resource "tenants"`, "super-admin").
		Fails("Cannot create Redis", who, `namespace "tenant-other"`)
	w.WantStored("Redis", "cache", `{"size": "2Gi"}`)

	w.Configure("").Apply().Plans("cozystack_redis.it", "delete", "cozystack_postgres.db", "delete")
	if names := c.sandbox.Names("Postgres", sandbox.RootNamespace); len(names) > 0 {
		t.Errorf("%v outlived the destroy", names)
	}
	if skipped, unlabelled := c.sandbox.SkippedUninstalls(), c.sandbox.UnlabelledWrites(); skipped+unlabelled > 0 {
		t.Errorf("%d uninstalls were skipped, and %d writes had no label", skipped, unlabelled)
	}
}
