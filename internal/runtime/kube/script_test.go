package kube

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// TestMain keeps the developer's own clusters out of reach.
func TestMain(m *testing.M) {
	if os.Getenv(pluginCounterVariable) != "" {
		os.Exit(credentialPlugin())
	}
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "KUBE") {
			_ = os.Unsetenv(name)
		}
	}
	os.Exit(m.Run())
}

var (
	redis = api.Resource{Group: appsGroup, Kind: "Redis", Plural: "redises"}
	cache = api.Ref{Resource: redis, Namespace: "ns", Name: "cache"}
	// With this lag, a doubted answer is read exactly twice.
	quick = RetryPolicy{RequestTimeout: 5 * time.Minute, Budget: 5 * time.Minute, FirstDelay: time.Millisecond, Lag: time.Millisecond}
	// With this budget, an operation makes exactly two attempts.
	impatient = RetryPolicy{RequestTimeout: 5 * time.Minute, Budget: time.Nanosecond, FirstDelay: time.Millisecond, Lag: time.Millisecond}
)

const appsGroup = "apps.cozystack.io"

func kindNamed(name string) api.Resource { return api.Resource{Group: appsGroup, Kind: name} }

var (
	managedBy = map[string]string{"app.kubernetes.io/managed-by": "terraform"}
	mine      = api.Content{Labels: managedBy, Spec: spec.Object{}, CreateID: "mine"}
)

func plain(ref api.Ref, content api.Content, over *api.Object) spec.Object {
	metadata := spec.Object{"name": ref.Name, "namespace": ref.Namespace, "labels": managedBy}
	if len(content.Annotations) > 0 {
		metadata["annotations"] = content.Annotations
	}
	if over != nil {
		metadata["uid"] = over.UID
	}
	return spec.Object{"metadata": metadata, "spec": content.Spec}
}

// remove is a whole delete, as a dialect makes it.
func remove(ctx context.Context, c *Client, ref api.Ref, uid string) error {
	live, err := c.Find(ctx, ref, uid)
	if live == nil {
		return err
	}
	if err := c.Delete(ctx, ref, live); err != nil {
		return err
	}
	return c.AwaitGone(ctx, ref, live.UID)
}

// step is a request that must come next, as a method and the end of a path, and its answer.
type step struct {
	request string
	answer  http.HandlerFunc
}

func get(answer http.HandlerFunc) step  { return step{"GET /cache", answer} }
func post(answer http.HandlerFunc) step { return step{"POST /redises", answer} }
func put(answer http.HandlerFunc) step  { return step{"PUT /cache", answer} }
func del(answer http.HandlerFunc) step  { return step{"DELETE /cache", answer} }

// scripted returns a client whose server expects exactly these requests.
func scripted(t *testing.T, policy RetryPolicy, steps ...step) *Client {
	t.Helper()
	var mutex sync.Mutex
	next := func() (s step) {
		mutex.Lock()
		defer mutex.Unlock()
		if len(steps) > 0 {
			s, steps = steps[0], steps[1:]
		}
		return s
	}
	t.Cleanup(func() {
		if s := next(); s.request != "" {
			t.Errorf("the client never sent %s", s.request)
		}
	})
	return served(t, policy, func(w http.ResponseWriter, r *http.Request) {
		s := next()
		if method, suffix, _ := strings.Cut(s.request, " "); r.Method != method || !strings.HasSuffix(r.URL.Path, suffix) {
			t.Errorf("got %s %s, want %q", r.Method, r.URL.Path, s.request)
			w.WriteHeader(http.StatusTeapot)
			return
		}
		s.answer(w, r)
	})
}

func served(t *testing.T, policy RetryPolicy, handler http.HandlerFunc) *Client {
	t.Helper()
	server := httptest.NewUnstartedServer(handler)
	// Go repeats a GET by itself when a connection that it reused is dropped.
	server.Config.SetKeepAlivesEnabled(false)
	server.Start()
	t.Cleanup(server.Close)
	return connect(t, Config{Host: server.URL, Retry: policy})
}

func connect(t *testing.T, config Config) *Client {
	t.Helper()
	c, err := New(config)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func reply(code int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(code)
		_, _ = io.WriteString(w, body)
	}
}

func status(code int, message string) http.HandlerFunc {
	return reply(code, fmt.Sprintf(`{"kind":"Status","message":%q,"details":{}}`, message))
}

// object answers with the Redis named cache. extra continues its metadata.
func object(uid string, version int, extra string) http.HandlerFunc {
	return reply(http.StatusOK, fmt.Sprintf(
		`{"metadata":{"name":"cache","namespace":"ns","uid":%q,"resourceVersion":"%d"%s},"spec":{"replicas":2,"size":"5Gi"}}`,
		uid, version, extra))
}

const (
	marked   = `,"annotations":{"terraform.cozystack.io/create-id":"mine","note":"kept"}`
	deleting = `,"deletionTimestamp":"2026-01-01T00:00:00Z"`
)

var (
	ours        = object("u1", 10, marked)
	theirs      = object("u2", 20, "")
	missing     = reply(404, `{"kind":"Status","reason":"NotFound","details":{"name":"cache","kind":"redises"}}`)
	noPlural    = status(404, "the server could not find the requested resource")
	noVersion   = reply(404, "404 page not found\n")
	unavailable = reply(503, "service unavailable\n")
	forbidden   = status(403, `User "viewer" cannot get resource "redises"`)
	nameTaken   = status(500, `failed to create HelmRelease: helmreleases "redis-cache" already exists`)
	succeeded   = reply(200, `{"kind":"Status","status":"Success"}`)
)

func dropped(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }

func cutShort(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Length", "100")
	_, _ = io.WriteString(w, `{"metadata":`)
}

func hung(_ http.ResponseWriter, r *http.Request) {
	_, _ = io.Copy(io.Discard, r.Body)
	<-r.Context().Done()
}

// expecting checks the request's JSON body before it answers.
func expecting(t *testing.T, want string, answer http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if got, want := spec.Encode(objectOf(body)), spec.Encode(objectOf([]byte(want))); got != want {
			t.Errorf("%s sent\n%s\nwant\n%s", r.Method, got, want)
		}
		answer(w, r)
	}
}

// outcome is an expected result: success, or an error that holds text and is exactly these sentinels.
type outcome struct {
	text string
	is   []error
}

func fails(text string, is ...error) outcome { return outcome{text, is} }

func (o outcome) check(t *testing.T, err error) {
	t.Helper()
	if (err == nil) != (o.text == "") || err != nil && !strings.Contains(err.Error(), o.text) {
		t.Fatalf("got error %v, want %q", err, o.text)
	}
	for _, sentinel := range []error{api.ErrNotFound, api.ErrNotServed, api.ErrForbidden, api.ErrExists, api.ErrDeleting, api.ErrUncertain, api.ErrTransient} {
		if want := errors.Is(errors.Join(o.is...), sentinel); errors.Is(err, sentinel) != want {
			t.Errorf("errors.Is(%q, %q) should be %t", err, sentinel, want)
		}
	}
}

// conversation is a script and how the operation under test ends on it.
type conversation struct {
	steps []step
	want  outcome
	// policy is quick unless set.
	policy RetryPolicy
}

func converse(t *testing.T, cases map[string]conversation, operation func(*testing.T, *Client) error) {
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			if c.policy == (RetryPolicy{}) {
				c.policy = quick
			}
			c.want.check(t, operation(t, scripted(t, c.policy, c.steps...)))
		})
	}
}

// simulated returns a client with the default policy and no network, for use on a synctest clock.
func simulated(t *testing.T, handler http.HandlerFunc) *Client {
	c := connect(t, Config{Host: "http://127.0.0.1"})
	c.http.Transport = handlerTransport(handler)
	return c
}

type handlerTransport http.HandlerFunc

func (h handlerTransport) RoundTrip(r *http.Request) (response *http.Response, err error) {
	defer func() {
		switch failure := recover(); failure {
		case nil:
		case http.ErrAbortHandler:
			err = io.ErrUnexpectedEOF
		default:
			panic(failure)
		}
	}()
	if r = r.Clone(r.Context()); r.Body == nil {
		r.Body = http.NoBody
	}
	recorder := httptest.NewRecorder()
	if h(recorder, r); r.Context().Err() != nil {
		return nil, context.Cause(r.Context())
	}
	return recorder.Result(), nil
}
