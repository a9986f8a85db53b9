package kube

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"golang.org/x/sync/errgroup"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

func startSandbox(t *testing.T, options sandbox.Options) *sandbox.Server {
	options.Release = testenv.Baseline
	server, err := sandbox.Start(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Close)
	return server
}

// lifecycle creates, updates and deletes a Redis, and checks what is stored after each step.
func lifecycle(t *testing.T, c *Client, server *sandbox.Server, name string) error {
	ref := api.Ref{Resource: redis, Namespace: sandbox.RootNamespace, Name: name}
	stores := func(want spec.Object) error {
		if got, found := server.Stored(ref.Kind, ref.Namespace, name); found != (want != nil) || !spec.Identical(got, want) {
			return fmt.Errorf("%s stores %v, want %v", name, got, want)
		}
		return nil
	}
	first, second := spec.Object{"replicas": json.Number("3")}, spec.Object{"authEnabled": false}
	created, err := c.Create(t.Context(), ref, api.Content{Spec: first, CreateID: name}, plain)
	if err := cmp.Or(err, stores(first)); err != nil {
		return fmt.Errorf("creating %s: %w", name, err)
	}
	_, _, err = update(t.Context(), c, ref, created.ResourceVersion, plain, func(*api.Object) (*api.Content, error) {
		return &api.Content{Spec: second, Labels: managedBy, CreateID: name}, nil
	})
	if err := cmp.Or(err, stores(second)); err != nil {
		return fmt.Errorf("updating %s: %w", name, err)
	}
	if live, err := c.Get(t.Context(), ref); err != nil || live.UID != created.UID || live.CreateID != name || live.Spec["authEnabled"] != false {
		return fmt.Errorf("reading %s after its update: got %v, %w", name, live, err)
	}
	if err := cmp.Or(remove(t.Context(), c, ref, created.UID), stores(nil)); err != nil {
		return fmt.Errorf("deleting %s: %w", name, err)
	}
	return nil
}

func TestAFaultAtEveryRequest(t *testing.T) { synctest.Test(t, faultAtEveryRequest) }

func faultAtEveryRequest(t *testing.T) {
	server := startSandbox(t, sandbox.Options{NoListener: true})
	server.SetLag(sandbox.Lag{Reads: 1})
	forward := func(w http.ResponseWriter, r *http.Request) {
		r.Header.Set("Authorization", "Bearer "+server.Token(sandbox.TenantAdmin))
		server.Handler().ServeHTTP(w, r)
	}
	afterwards := func(answer http.HandlerFunc) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			forward(httptest.NewRecorder(), r)
			answer(w, r)
		}
	}
	var group errgroup.Group
	for name, fault := range map[string]http.HandlerFunc{
		"throttled": retryAfter("0"), "unavailable": unavailable, "dropped": dropped, "hung": hung,
		"lost-reply": afterwards(dropped), "bad-gateway": afterwards(reply(502, "")),
	} {
		// A lifecycle takes at least this many requests, counting those that lag.
		for position := range int64(13) {
			var requests atomic.Int64
			c := simulated(t, func(w http.ResponseWriter, r *http.Request) {
				if requests.Add(1) == position+1 {
					fault(w, r)
					return
				}
				forward(w, r)
			})
			group.Go(func() error {
				err := lifecycle(t, c, server, fmt.Sprint(name, "-", position))
				if err == nil && requests.Load() <= position {
					return fmt.Errorf("no request %d to fail", position)
				}
				return err
			})
		}
	}
	if err := group.Wait(); err != nil {
		t.Error(err)
	}
	if count := server.UnlabelledWrites(); count > 0 {
		t.Errorf("%d writes had no label", count)
	}
}

func TestLifecycleAtAnotherVersion(t *testing.T) {
	server := startSandbox(t, sandbox.Options{})
	server.ServeVersion("v1")
	config := Config{Host: server.URL, ClusterCACertificate: string(server.CA), Token: server.Token(sandbox.TenantAdmin)}
	outcome{}.check(t, lifecycle(t, connect(t, config), server, "cache"))
	_, err := connect(t, config).Schema(t.Context(), kindNamed("Redis"))
	outcome{}.check(t, err)
}
