package faults_test

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/faults"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

const redises = "/apis/apps.cozystack.io/v1alpha1/namespaces/tenant-root/redises"

type rig struct {
	*faults.Proxy
	server *sandbox.Server
	client *http.Client
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func start(t *testing.T) rig {
	server := must(sandbox.Start(sandbox.Options{Release: testenv.Baseline, FluxPaused: true}))
	t.Cleanup(server.Close)
	proxy := must(faults.Start(server.Kubeconfig(sandbox.Admin)))
	t.Cleanup(proxy.Close)
	return rig{proxy, server, must(rest.HTTPClientFor(must(clientcmd.RESTConfigFromKubeConfig(proxy.Kubeconfig()))))}
}

// send gives a code of 0 when no reply came.
func (r rig) send(ctx context.Context, method, path, body string) (code int, header http.Header, reply string) {
	response, err := r.client.Do(must(http.NewRequestWithContext(ctx, method, r.URL+path, strings.NewReader(body))))
	if err != nil {
		return 0, nil, ""
	}
	defer response.Body.Close()
	return response.StatusCode, response.Header, string(must(io.ReadAll(response.Body)))
}

func TestEachFaultOnACreate(t *testing.T) {
	for name, test := range map[string]struct {
		fault      faults.Fault
		code       int
		retryAfter string
		created    bool
	}{
		"429":        {fault: faults.TooManyRequests(2), code: 429, retryAfter: "2"},
		"502":        {fault: faults.BadGateway(), code: 502},
		"500":        {fault: faults.InternalError("no"), code: 500},
		"403":        {fault: faults.Forbidden(), code: 403},
		"drop":       {fault: faults.Drop()},
		"lost reply": {fault: faults.LoseReply(), created: true},
		"late 503":   {fault: faults.AfterForwarding(faults.Unavailable()), code: 503, created: true},
		"before":     {fault: faults.Before(func() {}), code: 201, created: true},
	} {
		r := start(t)
		fired := r.Inject(faults.Rule{Fault: test.fault})
		code, header, _ := r.send(t.Context(), http.MethodPost, redises, `{"metadata":{"name":"a"}}`)
		_, created := r.server.Stored("Redis", sandbox.RootNamespace, "a")
		if code != test.code || header.Get("Retry-After") != test.retryAfter || created != test.created || fired() != 1 {
			t.Errorf("%s: code %d, header %v, created %t, fired %d", name, code, header, created, fired())
		}
	}
}

func TestAHungRequestEndsWhenTheClientLeaves(t *testing.T) {
	r := start(t)
	ctx, leave := context.WithCancel(t.Context())
	defer leave()
	ended := make(chan struct{})
	r.Inject(faults.Rule{Fault: func(w http.ResponseWriter, request *http.Request, forward http.Handler) {
		defer close(ended)
		leave()
		faults.Hang()(w, request, forward)
	}})
	code, _, _ := r.send(ctx, http.MethodPost, redises, `{"metadata":{"name":"a"}}`)
	<-ended
	if code != 0 || len(r.server.Requests()) != 0 {
		t.Errorf("code %d, and the sandbox saw %v", code, r.server.Requests())
	}
}

func TestAFalseNotFoundLooksLikeATrueOne(t *testing.T) {
	r := start(t)
	_, _, want := r.send(t.Context(), http.MethodGet, redises+"/a", "")
	r.server.Store("Redis", sandbox.RootNamespace, "a", nil)
	r.Inject(faults.Rule{Fault: faults.FalseNotFound()})
	if _, _, got := r.send(t.Context(), http.MethodGet, redises+"/a", ""); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestARuleCountsTheRequestsThatItMatches(t *testing.T) {
	r := start(t)
	r.Inject(faults.Rule{Match: faults.Method(http.MethodGet, "/redises"), Nth: 2, Times: 2, Fault: faults.BadGateway()})
	var codes []int
	for _, path := range []string{redises, "/version", redises, redises, redises} {
		code, _, _ := r.send(t.Context(), http.MethodGet, path, "")
		codes = append(codes, code)
	}
	if !slices.Equal(codes, []int{200, 200, 502, 502, 200}) || r.Count() != 5 || !r.Requests()[2].Faulted {
		t.Errorf("codes %v, log %v", codes, r.Requests())
	}
	r.Inject(faults.Rule{Times: faults.Always, Fault: faults.BadGateway()})
	r.Reset()
	if code, _, _ := r.send(t.Context(), http.MethodGet, redises, ""); code != 200 || r.Count() != 1 {
		t.Errorf("after a reset: code %d, %d requests", code, r.Count())
	}
}

func TestReplayOfTheServerBeingDown(t *testing.T) {
	var recording struct {
		Steps []struct {
			Request  struct{ Method, Path string }
			Response struct {
				Status            int
				ContentType, Body string
			}
		}
	}
	if err := json.Unmarshal(must(os.ReadFile(testenv.Shared(t, "server/exchanges/30-server-down.json"))), &recording); err != nil {
		t.Fatal(err)
	}
	r := start(t)
	// The first step stops the server.
	r.Inject(faults.Rule{Times: faults.Always, Fault: faults.Unavailable()})
	for _, step := range recording.Steps[1:] {
		code, header, body := r.send(t.Context(), step.Request.Method, step.Request.Path, "")
		if want := step.Response; code != want.Status || header.Get("Content-Type") != want.ContentType || body != want.Body {
			t.Errorf("%v: got %d %v %q, want %v", step.Request, code, header, body, want)
		}
	}
}
