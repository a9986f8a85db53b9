package sandbox_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

const (
	root = sandbox.RootNamespace
	apps = "/apis/apps.cozystack.io/v1alpha1/namespaces/"
	// forever is a delay that no test outlasts.
	forever = time.Hour
)

// cluster is a sandbox with short ways to call it.
type cluster struct {
	*sandbox.Server
	t testing.TB
}

func start(t testing.TB, options sandbox.Options) cluster {
	t.Helper()
	if options.Delays == (sandbox.Delays{}) {
		options.Delays = sandbox.EvenDelays(time.Millisecond)
	}
	if options.Release == "" {
		options.Release = testenv.Baseline
	}
	server, err := sandbox.Start(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Close)
	return cluster{server, t}
}

func (c cluster) send(user, method, path, body string, header ...string) *httptest.ResponseRecorder {
	request := httptest.NewRequestWithContext(c.t.Context(), method, path, strings.NewReader(body))
	request.Header.Set("Authorization", "Bearer "+c.Token(user))
	for i := 0; i < len(header); i += 2 {
		request.Header.Set(header[i], header[i+1])
	}
	response := httptest.NewRecorder()
	c.Handler().ServeHTTP(response, request)
	return response
}

// expect sends a request as the admin, checks the code and gives the body.
func (c cluster) expect(code int, method, path, body string) spec.Value {
	c.t.Helper()
	response := c.send(sandbox.Admin, method, path, body)
	if response.Code != code {
		c.t.Fatalf("%s %s: got %d %s, want %d", method, path, response.Code, response.Body, code)
	}
	value, _ := spec.Decode(response.Body.Bytes())
	return value
}

func (c cluster) get(path string) spec.Value {
	c.t.Helper()
	return c.expect(http.StatusOK, http.MethodGet, path, "")
}

func (c cluster) exists(path string) bool {
	return c.send(sandbox.Admin, http.MethodGet, path, "").Code == http.StatusOK
}

func appBody(name, values string) string {
	return `{"metadata":{"name":"` + name + `","labels":{"team":"x"}},"spec":` + values + `}`
}

// create makes an application and gives its path.
func (c cluster) create(namespace, plural, name, values string) string {
	c.t.Helper()
	c.expect(http.StatusCreated, http.MethodPost, apps+namespace+"/"+plural, appBody(name, values))
	return apps + namespace + "/" + plural + "/" + name
}

func (c cluster) put(path, values string) spec.Value {
	c.t.Helper()
	return c.expect(http.StatusOK, http.MethodPut, path, appBody(path[strings.LastIndex(path, "/")+1:], values))
}

// condition gives "status: message", or "" if there is none of that type.
func condition(app spec.Value, kind string) string {
	conditions, _ := dig(app, "status", "conditions").(spec.List)
	for _, found := range conditions {
		if dig(found, "type") == kind {
			return text(found, "status") + ": " + text(found, "message")
		}
	}
	return ""
}

// await waits until a condition holds a text, and gives it whole.
func (c cluster) await(path, kind, part string) string {
	c.t.Helper()
	var last string
	c.eventually(func() bool {
		last = condition(c.get(path), kind)
		return strings.Contains(last, part)
	}, path, kind, "is", &last, "and never holds", part)
	return last
}

func (c cluster) eventually(check func() bool, what ...any) {
	c.t.Helper()
	for deadline := time.Now().Add(5 * time.Minute); !check(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			described, _ := json.Marshal(what)
			c.t.Fatalf("gave up waiting: %s", described)
		}
	}
}

func dig(value spec.Value, keys ...string) spec.Value {
	for _, key := range keys {
		object, _ := value.(spec.Object)
		value = object[key]
	}
	return value
}

func text(value spec.Value, keys ...string) string {
	found, _ := dig(value, keys...).(string)
	return found
}

func same[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}
