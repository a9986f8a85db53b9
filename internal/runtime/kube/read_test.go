package kube

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

func TestGetDecodes(t *testing.T) {
	c := scripted(t, quick, step{"GET /apis/apps.cozystack.io/v1alpha1/namespaces/ns/redises/cache", reply(200, `{
		"metadata": {"name": "cache", "namespace": "ns", "uid": "u1", "resourceVersion": "7", "labels": {"a": "b"}`+marked+deleting+`},
		"spec": {"big": 9007199254740993, "off": false, "none": null},
		"status": {"conditions": [{"type": "Ready", "status": "False", "reason": "R", "message": "M", "lastTransitionTime": "T"}]}}`)})
	got, err := c.Get(t.Context(), cache)
	if err != nil {
		t.Fatal(err)
	}
	want := &api.Object{
		Content: api.Content{
			Labels:      map[string]string{"a": "b"},
			Annotations: map[string]string{"note": "kept"},
			Spec:        spec.Object{"big": json.Number("9007199254740993"), "off": false, "none": nil},
			CreateID:    "mine",
		},
		Kind: "Redis", Name: "cache", Namespace: "ns", UID: "u1", ResourceVersion: "7", JSON: got.JSON, Deleting: true,
		Status: spec.Object{"conditions": spec.List{
			spec.Object{"type": "Ready", "status": "False", "reason": "R", "message": "M", "lastTransitionTime": "T"},
		}},
		Conditions: []api.Condition{{Type: "Ready", Status: "False", Reason: "R", Message: "M", LastTransitionTime: "T"}},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestGetFaults(t *testing.T) {
	converse(t, map[string]conversation{
		"passing faults": {steps: []step{
			get(reply(429, "")), get(reply(502, "")), get(unavailable), get(reply(504, "")), get(dropped), get(cutShort), get(ours),
		}},
		"lasting 503":     {steps: []step{get(unavailable), get(unavailable)}, policy: impatient, want: fails("503", api.ErrTransient)},
		"500":             {steps: []step{get(status(500, "broken"))}, want: fails("broken")},
		"403":             {steps: []step{get(forbidden)}, want: fails(`User "viewer" cannot get`, api.ErrForbidden)},
		"401":             {steps: []step{get(status(401, "Unauthorized"))}, want: fails("credentials")},
		"404":             {steps: []step{get(missing)}, want: fails("404", api.ErrNotFound)},
		"login page":      {steps: []step{get(reply(200, "<html>"))}, want: fails("not the JSON")},
		"redirect":        {steps: []step{get(http.RedirectHandler("/login", http.StatusFound).ServeHTTP)}, want: fails("302")},
		"spec is no map":  {steps: []step{get(reply(200, `{"metadata":{"name":"cache"},"spec":[1],"status":{"conditions":3}}`))}},
		"hour-long pause": {steps: []step{get(retryAfter("3600"))}, want: fails("429", api.ErrTransient)},
	}, func(t *testing.T, c *Client) error {
		_, err := c.Get(t.Context(), cache)
		return err
	})
}

func TestRefresh(t *testing.T) {
	converse(t, map[string]conversation{
		"current":           {steps: []step{get(ours)}},
		"stale version":     {steps: []step{get(object("u1", 9, "")), get(ours)}},
		"stale absence":     {steps: []step{get(missing), get(ours)}},
		"confirmed absence": {steps: []step{get(missing), get(missing)}, want: fails("404", api.ErrNotFound)},
		"absence, then 500": {steps: []step{get(missing), get(status(500, "broken"))}, want: fails("broken")},
	}, func(t *testing.T, c *Client) error {
		app, err := c.Refresh(t.Context(), cache, "10")
		if err == nil && app.ResourceVersion != "10" {
			t.Errorf("got version %s", app.ResourceVersion)
		}
		return err
	})
}

func TestErrorsQuoteNoBody(t *testing.T) {
	for _, answer := range []http.HandlerFunc{reply(400, "echo: hunter2"), reply(200, `{"data":{"hunter2":"hunter2!"}}`), reply(200, `hunter2`)} {
		_, err := scripted(t, quick, get(answer)).Secret(t.Context(), "ns", "cache", Fresh)
		if err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("got %v", err)
		}
	}
}

func TestNamesThatAddressSomethingElseAreRefused(t *testing.T) {
	c := scripted(t, quick)
	for _, ref := range []api.Ref{{Resource: redis, Namespace: "ns", Name: ""}, {Resource: redis, Namespace: "", Name: "a"}, {Resource: redis, Namespace: "ns", Name: ".."}, {Resource: redis, Namespace: "ns", Name: "a/b"}} {
		fails("no valid name").check(t, remove(t.Context(), c, ref, ""))
		_, err := c.Create(t.Context(), ref, mine, plain)
		fails("no valid name").check(t, err)
	}
}

func TestWarnings(t *testing.T) {
	warn := func(w http.ResponseWriter, r *http.Request) {
		w.Header()["Warning"] = []string{`299 - "field \"x\" is deprecated"`, `110 - "stale"`}
		ours(w, r)
	}
	c := scripted(t, quick, get(warn), get(warn))
	ctx, warnings := WithWarnings(t.Context())
	for range 2 {
		_, err := c.Get(ctx, cache)
		outcome{}.check(t, err)
	}
	if diff := cmp.Diff([]string{`field "x" is deprecated`}, warnings.All()); diff != "" {
		t.Error(diff)
	}
}

func retryAfter(value string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", value)
		w.WriteHeader(http.StatusTooManyRequests)
	}
}

func TestRetryAfterIsHonoured(t *testing.T) {
	for name, header := range map[string]func() string{
		"seconds": func() string { return "7" },
		"date":    func() string { return time.Now().Add(7 * time.Second).UTC().Format(http.TimeFormat) },
	} {
		synctest.Test(t, func(t *testing.T) {
			start, answer := time.Now(), retryAfter(header())
			c := simulated(t, func(w http.ResponseWriter, r *http.Request) {
				answer(w, r)
				answer = ours
			})
			_, err := c.Get(t.Context(), cache)
			if waited := time.Since(start); err != nil || waited != 7*time.Second {
				t.Errorf("%s: got %v after %s", name, err, waited)
			}
		})
	}
}

// client-go's usual limiter lets a burst of 10 through, and then 5 requests a second.
func TestOnlyTheServerThrottles(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, start := simulated(t, ours), time.Now()
		for range 1000 {
			_, err := c.Get(t.Context(), cache)
			outcome{}.check(t, err)
		}
		if waited := time.Since(start); waited > 0 {
			t.Errorf("the requests were held back for %s", waited)
		}
	})
}

func TestOutageCostsOneBudget(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		answer := unavailable
		c := simulated(t, func(w http.ResponseWriter, r *http.Request) { answer(w, r) })
		spend := func(reads int) time.Duration {
			start := time.Now()
			for range reads {
				_, err := c.Get(t.Context(), cache)
				fails("503", api.ErrTransient).check(t, err)
			}
			return time.Since(start)
		}
		if spent := spend(20); spent < c.policy.Budget || spent > 2*c.policy.Budget {
			t.Errorf("20 reads took %s", spent)
		}
		answer = ours
		_, err := c.Get(t.Context(), cache)
		outcome{}.check(t, err)
		answer = unavailable
		if spent := spend(1); spent < c.policy.Budget {
			t.Errorf("the next outage got only %s", spent)
		}
	})
}

func TestPollEndsSoonAfterTheEvent(t *testing.T) {
	for _, event := range []time.Duration{0, time.Second, time.Minute, time.Hour} {
		synctest.Test(t, func(t *testing.T) {
			start, checks := time.Now(), 0
			err := Poll(t.Context(), func() (bool, error) {
				checks++
				return time.Since(start) >= event, nil
			})
			if late := time.Since(start) - event; err != nil || late > event/10 || checks > 400 {
				t.Errorf("event at %s: got %v, %s late, after %d checks", event, err, late, checks)
			}
		})
	}
}

func TestPollReturnsTheCause(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start, cause := time.Now(), errors.New("out of time")
		ctx, cancel := context.WithTimeoutCause(t.Context(), time.Hour, cause)
		defer cancel()
		if err := Poll(ctx, func() (bool, error) { return false, nil }); !errors.Is(err, cause) || time.Since(start) != time.Hour {
			t.Errorf("got %v after %s", err, time.Since(start))
		}
	})
}
