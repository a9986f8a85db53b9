package acceptance_test

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

// newAudited returns a workspace whose test fails on any write that would harm the real server.
func newAudited(t *testing.T, options ...sandbox.Options) *harness.Workspace {
	t.Helper()
	w := harness.New(t, options...)
	t.Cleanup(func() {
		for _, r := range writeRequests(w) {
			if r.Method == http.MethodPatch || strings.Contains(r.Query+string(r.Body), "dryRun") {
				t.Errorf("%s %s?%s is a patch, which pins defaults, or a dry run, which writes", r.Method, r.Path, r.Query)
			}
			if r.Method == http.MethodDelete {
				continue
			}
			var body struct {
				Metadata struct {
					UID    string
					Labels map[string]string
				}
			}
			if err := json.Unmarshal(r.Body, &body); err != nil {
				t.Errorf("%s %s: %v", r.Method, r.Path, err)
			}
			if body.Metadata.Labels["app.kubernetes.io/managed-by"] != "terraform" {
				t.Errorf("%s %s lacks the managed-by label: %s", r.Method, r.Path, r.Body)
			}
			if r.Method == http.MethodPut && body.Metadata.UID == "" {
				t.Errorf("PUT %s names no uid: %s", r.Path, r.Body)
			}
		}
	})
	return w
}

// isReview reports a POST that only asks about rights.
func isReview(path string) bool { return strings.HasPrefix(path, "/apis/authorization.k8s.io/") }

func writeRequests(w *harness.Workspace) []sandbox.Request {
	return slices.DeleteFunc(w.Sandbox.Requests(), func(r sandbox.Request) bool { return r.Method == http.MethodGet || isReview(r.Path) })
}

// withoutWrites asserts that the server gets nothing but reads during act.
func withoutWrites(t *testing.T, w *harness.Workspace, act func()) {
	t.Helper()
	before := len(writeRequests(w))
	act()
	for _, r := range writeRequests(w)[before:] {
		t.Errorf("unexpected %s %s: %s", r.Method, r.Path, r.Body)
	}
}

// awaitRequests returns once the server has had count more requests of a method whose path ends so.
// Requests before the mark, a length of the request log, do not count.
func awaitRequests(t *testing.T, w *harness.Workspace, mark, count int, method, pathEnd string) {
	t.Helper()
	for deadline := time.Now().Add(harness.Patience); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		seen := slices.DeleteFunc(w.Sandbox.Requests()[mark:], func(r sandbox.Request) bool {
			return r.Method != method || !strings.HasSuffix(r.Path, pathEnd)
		})
		if len(seen) >= count {
			return
		}
	}
	t.Fatalf("the server did not get %d of %s %s", count, method, pathEnd)
}

// wantNoHarm asserts that no request could crash the real server or leave workloads behind.
func wantNoHarm(t *testing.T, server *sandbox.Server) {
	t.Helper()
	if n := server.UnlabelledWrites(); n > 0 {
		t.Errorf("%d writes had no label", n)
	}
	if n := server.SkippedUninstalls(); n > 0 {
		t.Errorf("%d releases were deleted without Flux's finalizer, so their workloads still run", n)
	}
}

// requestsAbout returns what reached the sandbox and mentions a name, by one method or by any for "".
func requestsAbout(server *sandbox.Server, method, name string) []sandbox.Request {
	return slices.DeleteFunc(server.Requests(), func(r sandbox.Request) bool {
		return method != "" && r.Method != method || isReview(r.Path) || !strings.Contains(r.Path+string(r.Body), name)
	})
}

// wantRequestCount asserts how many requests of a method about a name reached the sandbox.
func wantRequestCount(t *testing.T, server *sandbox.Server, method, name string, want int) {
	t.Helper()
	if got := len(requestsAbout(server, method, name)); got != want {
		t.Errorf("the server got %d %s requests for %s, want %d", got, method, name, want)
	}
}
