package sandbox_test

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/pki"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestOpenAPIHasTheRealShape(t *testing.T) {
	t.Parallel()
	var recorded spec.Value
	readJSON(t, testenv.Shared(t, "server/openapi-v3.json"), &recorded)
	c := start(t, sandbox.Options{Charts: must(chart.Read(testenv.Shared(t, "cozystack/v1.6.2")))})
	address := text(c.get("/openapi/v3"), "paths", "apis/apps.cozystack.io/v1alpha1", "serverRelativeURL")
	response := c.send(sandbox.TenantView, http.MethodGet, address, "")
	var served spec.Value
	if err := json.Unmarshal(response.Body.Bytes(), &served); err != nil {
		t.Fatal(err)
	}
	if size, want := response.Body.Len(), len(spec.Encode(recorded)); size < want*3/4 || size > want*5/4 {
		t.Errorf("the document has %d bytes, and the real one %d", size, want)
	}
	paths := func(document spec.Value) []string {
		return slices.Sorted(maps.Keys(dig(document, "paths").(spec.Object)))
	}
	same(t, "paths", paths(served), paths(recorded))
	for name, want := range dig(recorded, "components", "schemas").(spec.Object) {
		if strings.Contains(name, "cozystack") {
			got := dig(served, "components", "schemas", name)
			same(t, name+" kind", dig(got, "x-kubernetes-group-version-kind"), dig(want, "x-kubernetes-group-version-kind"))
			same(t, name+" spec", dig(got, "properties", "spec"), dig(want, "properties", "spec"))
		}
	}
	same(t, "with the ETag", c.send(sandbox.Admin, http.MethodGet, address, "", "If-None-Match", response.Header().Get("Etag")).Code, 304)
	c.expect(http.StatusBadGateway, http.MethodGet, address+"0", "")
}

func TestTenantRightsReachChildTenantsAndGrantedObjects(t *testing.T) {
	t.Parallel()
	const core = "/api/v1/namespaces/tenant-a/"
	const machine = "/apis/kubevirt.io/v1/namespaces/tenant-a/virtualmachineinstances/vm-instance-m"
	c := start(t, sandbox.Options{})
	c.await(c.create(root, "tenants", "a", `{}`), "Ready", "True")
	c.create("tenant-a", "virtualprivateclouds", "v", `{}`)
	c.create("tenant-a", "kuberneteses", "k", `{}`)
	c.create("tenant-a", "vminstances", "m", `{}`)
	for path, want := range map[string][]int{
		core + "configmaps/virtualprivatecloud-v-subnets": {200, 200, 200, 200},
		core + "secrets/kubernetes-k-admin-kubeconfig":    {403, 200, 200, 200},
		core + "services":   {200, 200, 200, 200},
		core + "configmaps": {403, 403, 403, 403},
		machine:             {403, 403, 403, 403},
	} {
		c.eventually(func() bool { return c.exists(path) }, path)
		var got []int
		for _, user := range []string{sandbox.TenantView, sandbox.TenantAdmin, sandbox.TenantSuperAdmin, sandbox.TenantSA} {
			got = append(got, c.send(user, http.MethodGet, path, "").Code)
		}
		same(t, path, got, want)
	}
	same(t, "a super-admin's tenant", c.send(sandbox.TenantSuperAdmin, http.MethodPost, apps+"tenant-a/tenants", appBody("b", `{}`)).Code, 201)
}

func TestBadRequestsStoreNothing(t *testing.T) {
	t.Parallel()
	c := start(t, sandbox.Options{})
	for body, code := range map[string]int{
		`{`: 400,
		`{"kind":"Bucket","metadata":{"name":"a"}}`:            400,
		`{"apiVersion":"v1","metadata":{"name":"a"}}`:          400,
		`{"metadata":{"name":"a","namespace":"other"}}`:        400,
		`{"metadata":{"name":"a","resourceVersion":"1"}}`:      500,
		`{"metadata":{"name":"a","annotations":{"a b":""}}}`:   500,
		appBody("a", `{"x":"`+strings.Repeat("x", 3<<20)+`"}`): 413,
	} {
		c.expect(code, http.MethodPost, apps+root+"/redises", body)
	}
	same(t, "names", c.Names("Redis", root), nil)
}

func TestWhoIsLetIn(t *testing.T) {
	t.Parallel()
	authority := must(pki.NewAuthority("front proxy"))
	pair := must(authority.Client("front-proxy"))
	c := start(t, sandbox.Options{FrontProxyCA: authority.PEM})
	post := func(config *rest.Config) (int, string) {
		request := must(http.NewRequestWithContext(t.Context(), http.MethodPost, c.URL+apps+root+"/tenants", strings.NewReader(appBody("a", `{"host":"x"}`))))
		request.Header.Set("X-Remote-User", "alice")
		response := must(must(rest.HTTPClientFor(config)).Do(request))
		defer response.Body.Close()
		return response.StatusCode, string(must(io.ReadAll(response.Body)))
	}
	admin := must(clientcmd.RESTConfigFromKubeConfig(c.Kubeconfig(sandbox.Admin)))
	other := rest.AnonymousClientConfig(admin)
	code, _ := post(other)
	same(t, "with the header alone", code, 401)
	other.CertData, other.KeyData = pair.Certificate, pair.Key
	if code, body := post(other); code != 403 || !strings.Contains(body, "and alice is none") {
		t.Errorf("through the front proxy: %d %s", code, body)
	}
	code, _ = post(admin)
	same(t, "with the admin's token", code, 201)
}

func TestAWatchStartsWithWhatExists(t *testing.T) {
	t.Parallel()
	c := start(t, sandbox.Options{FluxPaused: true})
	path := c.create(root, "redises", "a", `{}`)
	client := must(rest.HTTPClientFor(must(clientcmd.RESTConfigFromKubeConfig(c.Kubeconfig(sandbox.Admin)))))
	response := must(client.Do(must(http.NewRequestWithContext(t.Context(), http.MethodGet, c.URL+apps+root+"/redises?watch=true", nil))))
	defer response.Body.Close()
	events := json.NewDecoder(response.Body)
	next := func() string {
		var event struct{ Type string }
		if err := events.Decode(&event); err != nil {
			t.Fatal(err)
		}
		return event.Type
	}
	same(t, "first event", next(), "ADDED")
	c.put(path, `{"replicas":1}`)
	same(t, "second event", next(), "MODIFIED")
	c.expect(http.StatusOK, http.MethodDelete, path, "")
	same(t, "third event", next(), "DELETED")
}

// fill has ten writers create applications, and waits for all of their outputs.
func (c cluster) fill(count int) {
	var writers sync.WaitGroup
	for writer := range 10 {
		writers.Go(func() {
			for i := writer; i < count; i += 10 {
				if code := c.send(sandbox.Admin, http.MethodPost, apps+root+"/redises", appBody(fmt.Sprint("r", i), `{}`)).Code; code != http.StatusCreated {
					c.t.Errorf("create %d gave %d", i, code)
				}
			}
		})
	}
	writers.Wait()
	for i := range count {
		c.awaitSecret(root, fmt.Sprintf("redis-r%d-auth", i))
	}
}

func TestParallelWritersLoseNothing(t *testing.T) {
	t.Parallel()
	c := start(t, sandbox.Options{})
	c.fill(2000)
	same(t, "items", len(dig(c.get(apps+root+"/redises"), "items").(spec.List)), 2000)
}

func BenchmarkCreate2000(b *testing.B) {
	for b.Loop() {
		start(b, sandbox.Options{}).fill(2000)
	}
}

func BenchmarkList2000(b *testing.B) {
	c := start(b, sandbox.Options{})
	c.fill(2000)
	for b.Loop() {
		c.send(sandbox.Admin, http.MethodGet, apps+root+"/redises", "")
	}
}
