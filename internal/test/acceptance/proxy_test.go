package acceptance_test

import (
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/faults"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

// routeThroughFaults puts a proxy between a workspace and its sandbox.
func routeThroughFaults(t *testing.T, w *harness.Workspace) *faults.Proxy {
	t.Helper()
	proxy, err := faults.Start(w.Sandbox.Kubeconfig(sandbox.Admin))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(proxy.Close)
	w.UseKubeconfig(proxy.Kubeconfig())
	return proxy
}

// behindFaults returns an admin's workspace whose requests pass a fault proxy.
// Flux takes no time there, so every run makes the same requests.
func behindFaults(t *testing.T) (*harness.Workspace, *faults.Proxy) {
	t.Helper()
	w := harness.New(t, sandbox.Options{Delays: sandbox.EvenDelays(sandbox.AtOnce)})
	w.Provider.Retry.Lag = 200 * time.Millisecond
	return w, routeThroughFaults(t, w)
}

// writeAbout selects the requests of one method that mention a name.
func writeAbout(method, name string) faults.Matcher {
	return func(r *http.Request) bool { return r.Method == method && faults.Mentions(name)(r) }
}

// recordedReply keeps the sandbox's answer to one request, to give it again later.
type recordedReply struct{ body atomic.Pointer[string] }

func (r *recordedReply) record(w http.ResponseWriter, request *http.Request, forward http.Handler) {
	recorder := httptest.NewRecorder()
	forward.ServeHTTP(recorder, request)
	r.body.Store(new(recorder.Body.String()))
	r.replay(w, request, forward)
}

func (r *recordedReply) replay(w http.ResponseWriter, request *http.Request, forward http.Handler) {
	faults.Reply(http.StatusOK, *r.body.Load())(w, request, forward)
}
