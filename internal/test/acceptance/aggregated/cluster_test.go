package aggregated_test

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"k8s.io/client-go/rest"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/pki"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

const (
	tenantGroup = "tenant-root-admin"
	// startLimit only ends a start that has gone wrong.
	startLimit = 5 * time.Minute
)

// cluster is etcd and kube-apiserver in front of a sandbox.
type cluster struct {
	url       string
	authority *pki.Authority
	sandbox   *sandbox.Server
	processes []*process
	admin     *http.Client
	// adminToken is that of user "operator", and tenantToken that of user "developer".
	adminToken, tenantToken string
}

func startCluster(t *testing.T) *cluster {
	t.Helper()
	authority, err := pki.NewAuthority("cluster")
	check(t, err)
	frontProxy, err := pki.NewAuthority("front-proxy")
	check(t, err)
	c := &cluster{
		authority: authority, adminToken: rand.Text(), tenantToken: rand.Text(),
		sandbox: harness.StartSandbox(t, sandbox.Options{FrontProxyCA: frontProxy.PEM, ServerNames: []string{"sandbox.default.svc"}}),
	}
	c.startServers(t, frontProxy)
	c.admin, err = rest.HTTPClientFor(&rest.Config{BearerToken: c.adminToken, TLSClientConfig: rest.TLSClientConfig{CAData: authority.PEM}})
	check(t, err)
	c.await(t, "/readyz")
	c.await(t, "/api/v1/namespaces/default")
	c.aggregate(t)
	c.admitTenant(t)
	return c
}

func (c *cluster) startServers(t *testing.T, frontProxy *pki.Authority) {
	t.Helper()
	serving, err := c.authority.Server()
	check(t, err)
	aggregator, err := frontProxy.Client("aggregator")
	check(t, err)
	dir := t.TempDir()
	for name, content := range map[string][]byte{
		"ca.crt": c.authority.PEM, "serving.crt": serving.Certificate, "serving.key": serving.Key,
		"front-proxy.crt": frontProxy.PEM, "aggregator.crt": aggregator.Certificate, "aggregator.key": aggregator.Key,
		"tokens.csv": fmt.Appendf(nil, "%s,operator,1,system:masters\n%s,developer,2,%s\n", c.adminToken, c.tenantToken, tenantGroup),
	} {
		check(t, os.WriteFile(filepath.Join(dir, name), content, 0o600))
	}
	ports := freePorts(t, 3)
	store, peer := fmt.Sprint("http://127.0.0.1:", ports[0]), fmt.Sprint("http://127.0.0.1:", ports[1])
	c.url = fmt.Sprint("https://127.0.0.1:", ports[2])
	c.processes = []*process{
		startProcess(t, dir, "etcd", "--data-dir=data", "--listen-client-urls="+store, "--advertise-client-urls="+store,
			"--listen-peer-urls="+peer, "--initial-advertise-peer-urls="+peer, "--initial-cluster=default="+peer),
		startProcess(t, dir, "kube-apiserver", "--etcd-servers="+store,
			"--bind-address=127.0.0.1", "--advertise-address=127.0.0.1", fmt.Sprint("--secure-port=", ports[2]),
			"--endpoint-reconciler-type=none", // It refuses to publish a loopback address.
			"--feature-gates=WatchList=false", // etcd 3.4 cannot serve it.
			"--service-cluster-ip-range=10.0.0.0/24", "--tls-cert-file=serving.crt", "--tls-private-key-file=serving.key",
			"--authorization-mode=RBAC", "--anonymous-auth=false", "--token-auth-file=tokens.csv", "--client-ca-file=ca.crt",
			"--service-account-issuer="+c.url, "--service-account-key-file=serving.key", "--service-account-signing-key-file=serving.key",
			"--proxy-client-cert-file=aggregator.crt", "--proxy-client-key-file=aggregator.key",
			"--requestheader-client-ca-file=front-proxy.crt", "--requestheader-allowed-names=aggregator",
			"--requestheader-username-headers=X-Remote-User", "--requestheader-group-headers=X-Remote-Group"),
	}
}

// aggregate hands Cozystack's two API groups to the sandbox.
func (c *cluster) aggregate(t *testing.T) {
	t.Helper()
	address, err := url.Parse(c.sandbox.URL)
	check(t, err)
	c.create(t, "/api/v1/namespaces/default/services", fmt.Sprintf(
		`{metadata: {name: sandbox}, spec: {type: ExternalName, externalName: %q}}`, address.Hostname()))
	for _, group := range []string{"apps.cozystack.io", "core.cozystack.io"} {
		c.create(t, "/apis/apiregistration.k8s.io/v1/apiservices", fmt.Sprintf(`
metadata: {name: v1alpha1.%[1]s}
spec:
  group: %[1]s
  version: v1alpha1
  groupPriorityMinimum: 100
  versionPriority: 100
  service: {namespace: default, name: sandbox, port: %[2]s}
  caBundle: %[3]s`, group, address.Port(), base64.StdEncoding.EncodeToString(c.sandbox.CA)))
		c.await(t, "/apis/"+group+"/v1alpha1")
	}
	c.await(t, "/openapi/v3/apis/apps.cozystack.io/v1alpha1")
}

// admitTenant lets the tenant's group read applications and their outputs in
// one namespace, and write two kinds there. It cannot read a Secret.
func (c *cluster) admitTenant(t *testing.T) {
	t.Helper()
	const rbac = "/apis/rbac.authorization.k8s.io/v1/namespaces/" + sandbox.RootNamespace
	c.create(t, "/api/v1/namespaces", "metadata: {name: "+sandbox.RootNamespace+"}")
	c.create(t, rbac+"/roles", `
metadata: {name: tenant}
rules:
- {apiGroups: [apps.cozystack.io], resources: ["*"], verbs: [get, list]}
- {apiGroups: [apps.cozystack.io], resources: [redises, postgreses], verbs: [create, update, delete]}
- {apiGroups: [core.cozystack.io], resources: [tenantsecrets], verbs: [get, list]}
- {apiGroups: [""], resources: [services], verbs: [get, list]}`)
	c.create(t, rbac+"/rolebindings", `
metadata: {name: tenant}
roleRef: {kind: Role, name: tenant}
subjects: [{kind: Group, name: `+tenantGroup+`}]`)
	c.await(t, "/apis/apps.cozystack.io/v1alpha1/namespaces/"+sandbox.RootNamespace+"/redises", tenantGroup)
}

// addService makes a Service that a chart would, since the core API is not the sandbox's here.
func (c *cluster) addService(t *testing.T, name string) {
	t.Helper()
	c.create(t, "/api/v1/namespaces/"+sandbox.RootNamespace+"/services", "{metadata: {name: "+name+"}, spec: {clusterIP: None}}")
}

func (c *cluster) create(t *testing.T, path, manifest string) {
	t.Helper()
	check(t, c.send(t.Context(), http.MethodPost, path, manifest, nil))
}

// await waits until the admin, or else a member of the groups, can read a path.
func (c *cluster) await(t *testing.T, path string, groups ...string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), startLimit)
	defer cancel()
	var last error
	if kube.Poll(ctx, func() (bool, error) {
		for _, p := range c.processes {
			p.wantRunning(t)
		}
		last = c.send(ctx, http.MethodGet, path, "", groups)
		return last == nil, nil
	}) != nil {
		t.Fatalf("%v\n%s", last, c.processes[len(c.processes)-1].lastWords())
	}
}

func (c *cluster) send(ctx context.Context, method, path, body string, groups []string) error {
	request, err := http.NewRequestWithContext(ctx, method, c.url+path, strings.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/yaml")
	if len(groups) > 0 {
		request.Header["Impersonate-User"], request.Header["Impersonate-Group"] = []string{"member"}, groups
	}
	response, err := c.admin.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode >= http.StatusMultipleChoices {
		return fmt.Errorf("%s %s: %s: %s", method, path, response.Status, reply)
	}
	return err
}
