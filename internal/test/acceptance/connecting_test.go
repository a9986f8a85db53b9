package acceptance_test

import (
	"encoding/base64"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/faults"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

// readsRootTenant is the least that needs a working connection.
const readsRootTenant = `data "cozystack_tenant" "root" { name = "root" }`

// directConnection gives the provider lines that reach a sandbox without a kubeconfig.
func directConnection(server *sandbox.Server, host string) string {
	return fmt.Sprintf("host = %s\ntoken = %q\ncluster_ca_certificate = %q\n", host, server.Token(sandbox.Admin), server.CA)
}

// aliasWithRedis declares a provider alias, and a Redis of the same name that uses it.
func aliasWithRedis(alias, settings string) string {
	return fmt.Sprintf("provider \"cozystack\" {\nalias = %q\nnamespace = \"tenant-root\"\n%s\n}\n", alias, settings) +
		redisBlocks("provider = cozystack."+alias, alias)
}

func writeInFolder(t *testing.T, w *harness.Workspace, name, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(w.Path(name)), 0o700); err != nil {
		t.Fatal(err)
	}
	w.WriteFile(name, text)
}

// ambientCluster starts a sandbox that kubectl would reach from the workspace. It must get no request.
func ambientCluster(t *testing.T, w *harness.Workspace) {
	t.Helper()
	ambient := harness.StartSandbox(t)
	writeInFolder(t, w, ".kube/config", string(ambient.Kubeconfig(sandbox.Admin)))
	w.Binary, w.Env = true, []string{"KUBECONFIG=" + w.Path(".kube/config")}
	t.Cleanup(func() { wantRequestCount(t, ambient, "", "", 0) })
}

func TestAnUnknownHostPlansWithoutARequest(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	ambientCluster(t, w)
	w.Connection = directConnection(w.Sandbox, "terraform_data.cluster.output")
	cluster := fmt.Sprintf("resource \"terraform_data\" \"cluster\" { input = %q }\n", w.Sandbox.URL)

	w.Configure(cluster + redisBlocks(`version = "v99"`, "kept")).Plan().OK().Warns("version must be one of")
	w.Configure(cluster+redisBlocks("replicas = 1", "kept", "changed", "removed")).Plan("-out=saved").Quiet().Plans(
		"terraform_data.cluster", "create", "cozystack_redis.kept", "create", "cozystack_redis.changed", "create", "cozystack_redis.removed", "create")
	wantRequestCount(t, w.Sandbox, "", "", 0)
	w.Apply("saved").OK()

	// The address is unknown again, now with resources in state.
	w.Sandbox.ClearRequests()
	w.Configure(cluster+redisBlocks("replicas = 1", "kept")+redisBlocks("replicas = 3", "changed")).
		Plan("-out=saved", "-replace=terraform_data.cluster").Quiet().
		Plans("terraform_data.cluster", "replace", "cozystack_redis.changed", "update", "cozystack_redis.removed", "delete")
	wantRequestCount(t, w.Sandbox, "", "", 0)
	w.Apply("saved").OK()
	wantRedises(t, w, "kept", "changed")
	w.WantStored("Redis", "changed", `{"replicas": 3}`)
	w.WantState("cozystack_redis.kept", "ready", `true`)
}

func TestAnExecTokenThatExpiresDuringAWaitIsRenewed(t *testing.T) {
	t.Parallel()
	w, proxy := behindFaults(t)
	issue := func(token string) {
		w.WriteFile("credential.json", fmt.Sprintf(
			`{"apiVersion": "client.authentication.k8s.io/v1", "kind": "ExecCredential", "status": {"token": %q}}`, token))
	}
	issue("first")
	w.Connection = fmt.Sprintf(`
		host                   = %q
		cluster_ca_certificate = %q
		exec = { api_version = "client.authentication.k8s.io/v1", command = "cat", args = [%q] }`,
		proxy.URL, proxy.CA, w.Path("credential.json"))

	// The first token lasts for three looks at the new object. Flux starts only once the second is used.
	w.Sandbox.PauseFlux()
	var looks, refusals atomic.Int32
	proxy.Inject(faults.Rule{Times: faults.Always, Fault: func(rw http.ResponseWriter, r *http.Request, forward http.Handler) {
		switch token := r.Header.Get("Authorization"); {
		case token == "Bearer second":
			w.Sandbox.ResumeFlux()
		case token != "Bearer first" || strings.HasSuffix(r.URL.Path, "/redises/cache") && looks.Add(1) > 3:
			refusals.Add(1)
			issue("second")
			faults.Reply(http.StatusUnauthorized, "Unauthorized")(rw, r, forward)
			return
		}
		r.Header.Set("Authorization", "Bearer "+w.Sandbox.Token(sandbox.Admin))
		forward.ServeHTTP(rw, r)
	}})
	w.Configure(redisBlocks(`wait_timeout = "5m"`, "cache")).Apply().OK().Quiet()
	w.WantState("cozystack_redis.cache", "ready", `true`)
	if n := refusals.Load(); n != 1 {
		t.Errorf("%d requests were refused, want 1", n)
	}
}

func TestKubeconfigsAreReadAsKubectlReadsThem(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	w.Binary, w.Connection = true, ""
	asOnWindows := func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") }
	const clusters, users = "mes clés/clusters.yaml", "users.yaml"
	writeInFolder(t, w, "mes clés/pki/ca.crt", string(w.Sandbox.CA))
	w.WriteFile(clusters, asOnWindows(fmt.Sprintf(`current-context: admin
clusters:
- name: cozy
  cluster: {server: %q, certificate-authority: pki/ca.crt}
`, w.Sandbox.URL)))
	// The first file's current context wins.
	w.WriteFile(users, asOnWindows(fmt.Sprintf(`current-context: tenant
contexts:
- {name: admin, context: {cluster: cozy, user: admin}}
- {name: tenant, context: {cluster: cozy, user: tenant}}
users:
- {name: admin, user: {token: %q}}
- {name: tenant, user: {token: %q}}
`, w.Sandbox.Token(sandbox.Admin), w.Sandbox.Token(sandbox.TenantAdmin))))
	w.WriteFile("super", string(w.Sandbox.Kubeconfig(sandbox.TenantSuperAdmin)))
	w.Env = []string{"KUBECONFIG=" + strings.Join([]string{w.Path(clusters), w.Path("absent"), w.Path(users)}, string(os.PathListSeparator))}

	w.Configure(redisBlocks("", "merged") +
		aliasWithRedis("chosen", `config_context = "tenant"`) +
		aliasWithRedis("home", `config_path = "~/super"`) +
		aliasWithRedis("listed", fmt.Sprintf("config_paths = [%q, %q]", "~/"+users, clusters))).Apply().OK().Quiet()
	for name, user := range map[string]string{"merged": sandbox.Admin, "chosen": sandbox.TenantAdmin, "home": sandbox.TenantSuperAdmin, "listed": sandbox.TenantAdmin} {
		if posts := requestsAbout(w.Sandbox, http.MethodPost, name); len(posts) != 1 || posts[0].User != user {
			t.Errorf("%s should be created by %s: %+v", name, user, posts)
		}
	}
}

func TestAMissingKubeconfigOrContextIsNamed(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	ambientCluster(t, w)
	w.WriteFile("garbled", "clusters: [")
	w.Connection = ""
	w.Env = []string{"KUBECONFIG=" + w.Path("lost-ambient")}
	w.Configure(readsRootTenant+"\n"+
		aliasWithRedis("file", `config_path = "~/lost-file"`)+
		aliasWithRedis("list", `config_paths = ["kubeconfig", "lost-item"]`)+
		aliasWithRedis("syntax", `config_path = "garbled"`)+
		aliasWithRedis("context", "config_path = \"kubeconfig\"\nconfig_context = \"lost-context\"")).Plan().
		Fails(w.Path("lost-ambient")).Fails(w.Path("lost-file")).Fails("lost-item").Fails("garbled").Fails(`"lost-context"`, `"sandbox"`)
	wantRequestCount(t, w.Sandbox, "", "", 0)
}

func TestBooleanVariables(t *testing.T) {
	t.Parallel()
	w := harness.New(t).Configure(readsRootTenant)
	ambientCluster(t, w)
	w.Connection = ""
	base := slices.Concat(w.Env, []string{"KUBE_HOST=" + w.Sandbox.URL, "KUBE_TOKEN=" + w.Sandbox.Token(sandbox.Admin) + "\n"})
	planWith := func(insecure string) *harness.Result {
		w.Env = slices.Concat(base, []string{"KUBE_INSECURE=" + insecure})
		return w.Plan()
	}
	planWith("maybe").Fails("KUBE_INSECURE", `"maybe"`)
	planWith("FALSE\r").Fails("certificate")
	wantRequestCount(t, w.Sandbox, "", "", 0)
	planWith(" tRuE\n").OK().Quiet()
	wantRequestCount(t, w.Sandbox, http.MethodGet, "/tenants/root", 1)
}

func TestTLSServerName(t *testing.T) {
	t.Parallel()
	w := harness.New(t, sandbox.Options{ServerNames: []string{"api.cozy.test"}}).Configure(readsRootTenant)
	w.Settings += "\ntls_server_name = \"api.cozy.test\""
	w.Plan().OK().Quiet()
	w.Settings = strings.Replace(w.Settings, "api.", "other.", 1)
	w.Plan().Fails("certificate is valid for", "not other.cozy.test")
}

func TestProxyURLCarriesEveryRequest(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	// The configured host is a listener that serves nothing, so only the tunnel leads to the sandbox.
	front := httptest.NewTLSServer(http.NotFoundHandler())
	t.Cleanup(front.Close)
	tunnel := httptest.NewServer(http.HandlerFunc(func(rw http.ResponseWriter, r *http.Request) {
		login := "Basic " + base64.StdEncoding.EncodeToString([]byte("me:open-sesame"))
		if r.Method != http.MethodConnect || "https://"+r.Host != front.URL || r.Header.Get("Proxy-Authorization") != login {
			rw.WriteHeader(http.StatusProxyAuthRequired)
			return
		}
		if err := spliceTo(rw, strings.TrimPrefix(w.Sandbox.URL, "https://")); err != nil {
			t.Errorf("opening a tunnel: %v", err)
		}
	}))
	t.Cleanup(tunnel.Close)
	connect := func(password string) {
		w.Connection = directConnection(w.Sandbox, strconv.Quote(front.URL)) + fmt.Sprintf(`proxy_url = "http://me:%s@%s"`, password, tunnel.Listener.Addr())
	}

	connect("open-sesame")
	w.Configure(redisBlocks("replicas = 3", "cache")).Apply().OK().Quiet()
	w.WantStored("Redis", "cache", `{"replicas": 3}`)

	connect("open-barley")
	if failed := w.Plan().Fails("Proxy Authentication Required"); strings.Contains(failed.Output, "open-barley") {
		t.Errorf("the proxy's password was printed:\n%s", failed)
	}
}

// spliceTo answers a CONNECT with a tunnel to an address.
func spliceTo(rw http.ResponseWriter, address string) error {
	server, err := net.Dial("tcp", address)
	if err != nil {
		return err
	}
	defer server.Close()
	client, _, err := http.NewResponseController(rw).Hijack()
	if err != nil {
		return err
	}
	defer client.Close()
	_, err = io.WriteString(client, "HTTP/1.1 200 OK\r\n\r\n")
	// Either copy ends when its side leaves, which is no failure.
	go func() { _, _ = io.Copy(server, client) }()
	_, _ = io.Copy(client, server)
	return err
}

func TestAliasesKeepTwoClustersApart(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	ambientCluster(t, w)
	second := harness.StartSandbox(t, sandbox.Options{Release: "v1.5.4"})
	config := func(here, there int) string {
		return fmt.Sprintf(`
			provider "cozystack" {
				alias     = "second"
				namespace = "tenant-root"
				%s
			}
			resource "cozystack_redis" "there" {
				provider = cozystack.second
				name     = "cache"
				replicas = %d
			}
			`, directConnection(second, strconv.Quote(second.URL)), there) + redisBlocks(fmt.Sprint("replicas = ", here), "cache")
	}
	w.Configure(config(1, 3)).Apply().OK().Quiet()
	w.Configure(config(1, 4)).Apply().Plans("cozystack_redis.there", "update").Quiet()
	w.WantStored("Redis", "cache", `{"replicas": 1}`)
	stored, _ := second.Stored("Redis", sandbox.RootNamespace, "cache")
	harness.WantJSON(t, "the second cluster's spec", stored, `{"replicas": 4}`)

	// Each alias plans against its own cluster's release.
	const pool = "resource \"cozystack_kubernetes_nodes\" %[1]q {\nname = \"main-%[1]s\"\ncluster = \"main\"\n%[2]s\n}\n"
	failed := w.Configure(config(1, 4)+fmt.Sprintf(pool, "here", "")+fmt.Sprintf(pool, "there", "provider = cozystack.second")).Plan().
		Fails("main-there", "not served by this cluster")
	if failed.Has("error", "main-here") {
		t.Errorf("the first cluster serves node pools:\n%s", failed)
	}
}
