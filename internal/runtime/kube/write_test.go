package kube

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

var nameLeaving = status(500, `failed to create HelmRelease: object is being deleted: helmreleases "redis-cache" already exists`)

func TestCreate(t *testing.T) {
	const sent = `{"apiVersion":"apps.cozystack.io/v1alpha1","kind":"Redis","spec":{},"metadata":{"name":"cache","namespace":"ns",
		"labels":{"app.kubernetes.io/managed-by":"terraform"},"annotations":{"terraform.cozystack.io/create-id":"mine"}}}`
	leaving := object("u0", 5, deleting)
	converse(t, map[string]conversation{
		"plain":                   {steps: []step{post(expecting(t, sent, ours)), get(ours)}},
		"lagging read":            {steps: []step{post(ours), get(missing), get(ours)}},
		"read never catches up":   {steps: []step{post(ours), get(missing), get(missing)}},
		"throttled":               {steps: []step{post(reply(429, "")), post(ours), get(ours)}},
		"lost request":            {steps: []step{post(dropped), get(missing), post(ours), get(ours)}},
		"lost reply":              {steps: []step{post(dropped), get(ours), get(ours)}},
		"lost reply and lag":      {steps: []step{post(dropped), get(missing), post(nameTaken), get(missing), get(ours)}},
		"lost reply, stale other": {steps: []step{post(dropped), get(theirs), post(nameTaken), get(theirs), get(ours)}},
		"garbled reply":           {steps: []step{post(reply(201, "{")), get(ours)}},
		"500 that created":        {steps: []step{post(status(500, "crash")), get(missing), get(ours)}},
		"namesake leaving":        {steps: []step{post(nameLeaving), get(leaving), get(missing), post(ours), get(ours)}},
		"namesake just left":      {steps: []step{post(nameTaken), get(missing), get(missing), post(ours), get(ours)}},
		"someone else's":          {steps: []step{post(nameTaken), get(theirs)}, want: fails("Redis ns/cache already exists", api.ErrExists)},
		"403":                     {steps: []step{post(forbidden)}, want: fails("viewer", api.ErrForbidden)},
		"permanent 500": {
			steps: []step{post(status(500, "invalid label")), get(missing), get(missing)},
			want:  fails("invalid label"),
		},
		"lost reply, someone else's": {
			steps: []step{post(dropped), get(theirs), post(nameTaken), get(theirs), get(theirs)},
			want:  fails("already exists", api.ErrExists),
		},
		"another kind's release": {
			steps: []step{post(nameTaken), get(missing), get(missing), post(nameTaken), get(missing), get(missing)},
			want:  fails("is taken by something"),
		},
		"no namespace": {
			steps: []step{post(reply(404, `{"details":{"name":"ns","kind":"namespaces"}}`))},
			want:  fails(`namespace "ns" does not exist`),
		},
		"outage": {
			steps:  []step{post(dropped), get(dropped), get(dropped), post(dropped), get(dropped), get(dropped)},
			policy: impatient, want: fails("may have been created", api.ErrUncertain, api.ErrTransient),
		},
	}, func(t *testing.T, c *Client) error {
		app, err := c.Create(t.Context(), cache, mine, plain)
		if err == nil && app.UID != "u1" {
			t.Errorf("got uid %s", app.UID)
		}
		return err
	})
}

func TestCreateWithoutIDClaimsNothing(t *testing.T) {
	_, err := scripted(t, quick, post(nameTaken), get(theirs)).Create(t.Context(), cache, api.Content{}, plain)
	fails("already exists", api.ErrExists).check(t, err)
}

func TestInterruptedCreateIsUncertain(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	c := scripted(t, quick, post(func(w http.ResponseWriter, r *http.Request) {
		cancel()
		hung(w, r)
	}))
	_, err := c.Create(ctx, cache, mine, plain)
	fails("canceled", api.ErrUncertain).check(t, err)
}

func TestWaitsEndWithTheContext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := simulated(t, func(w http.ResponseWriter, r *http.Request) {
			map[string]http.HandlerFunc{"GET": object("u1", 5, deleting), "POST": nameLeaving}[r.Method](w, r)
		})
		ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
		defer cancel()
		_, err := c.Create(ctx, cache, mine, plain)
		fails("deadline exceeded", api.ErrDeleting).check(t, err)

		ctx, cancel = context.WithTimeout(t.Context(), time.Hour)
		defer cancel()
		fails("deadline exceeded").check(t, remove(ctx, c, cache, "u1"))
	})
}

func TestUpdate(t *testing.T) {
	const sent = `{"apiVersion":"apps.cozystack.io/v1alpha1","kind":"Redis","spec":{"big":9007199254740993},"metadata":{"name":"cache",
		"namespace":"ns","uid":"u1","labels":{"app.kubernetes.io/managed-by":"terraform"}` + marked + `}}`
	updated := object("u1", 11, marked)
	conflict := status(500, "failed to update HelmRelease: the object has been modified; please apply your changes")
	converse(t, map[string]conversation{
		"plain":          {steps: []step{get(ours), put(expecting(t, sent, updated)), get(updated)}},
		"stale before":   {steps: []step{get(object("u1", 9, "")), get(ours), put(updated), get(updated)}},
		"stale after":    {steps: []step{get(ours), put(updated), get(ours), get(updated)}},
		"lost request":   {steps: []step{get(ours), put(dropped), get(ours), get(ours), put(updated), get(updated)}},
		"lost reply":     {steps: []step{get(ours), put(dropped), get(updated)}},
		"lost and stale": {steps: []step{get(ours), put(dropped), get(ours), get(updated)}},
		"conflict":       {steps: []step{get(ours), put(conflict), get(ours), get(ours), put(updated), get(updated)}},
		"permanent 500":  {steps: []step{get(ours), put(status(500, "Precondition failed"))}, want: fails("Precondition")},
		"deleting":       {steps: []step{get(object("u1", 10, deleting))}, want: fails("being deleted", api.ErrDeleting)},
		"gone":           {steps: []step{get(missing), get(missing)}, want: fails("404", api.ErrNotFound)},
		"recreated":      {steps: []step{get(ours), put(unavailable), get(theirs)}, want: fails("created again")},
		"deleted meanwhile": {
			steps: []step{get(ours), put(unavailable), get(object("u1", 11, deleting))},
			want:  fails("being deleted", api.ErrDeleting),
		},
	}, func(t *testing.T, c *Client) error {
		before, after, err := update(t.Context(), c, cache, "10", plain, func(live *api.Object) (*api.Content, error) {
			if live.ResourceVersion == "11" {
				return nil, nil
			}
			return &api.Content{Annotations: live.Annotations, CreateID: live.CreateID, Spec: spec.Object{"big": json.Number("9007199254740993")}}, nil
		})
		if err == nil && (before.ResourceVersion != "10" || after.ResourceVersion != "11") {
			t.Errorf("went from version %s to %s", before.ResourceVersion, after.ResourceVersion)
		}
		return err
	})
}

func TestUpdateRepeatsOnlyAPutThatWasLost(t *testing.T) {
	stored := func(values string) http.HandlerFunc {
		return reply(http.StatusOK, `{"metadata":{"name":"cache","uid":"u1","resourceVersion":"11",
			"labels":{"app.kubernetes.io/managed-by":"terraform"}},"spec":`+values+`}`)
	}
	landed := stored(`{"replicas":3,"size":"5Gi"}`)
	converse(t, map[string]conversation{
		"landed":           {steps: []step{get(ours), put(dropped), get(landed)}},
		"a status write":   {steps: []step{get(ours), put(dropped), get(stored(`{"replicas":2,"size":"5Gi"}`)), put(landed), get(landed)}},
		"another's change": {steps: []step{get(ours), put(dropped), get(stored(`{"replicas":2,"size":"6Gi"}`)), put(landed), get(landed)}},
	}, func(t *testing.T, c *Client) error {
		_, _, err := update(t.Context(), c, cache, "", plain, func(live *api.Object) (*api.Content, error) {
			return &api.Content{Labels: managedBy, Spec: spec.Object{"replicas": json.Number("3"), "size": live.Spec["size"]}}, nil
		})
		return err
	})
}

func TestUpdateWritesOnlyWhatChangeReturns(t *testing.T) {
	c := scripted(t, quick, get(ours), get(ours))
	before, after, err := update(t.Context(), c, cache, "", plain, func(*api.Object) (*api.Content, error) { return nil, nil })
	if err != nil || before == nil || after != before {
		t.Errorf("got %v, %v, %v", before, after, err)
	}
	refused := errors.New("plan again")
	if _, _, err = update(t.Context(), c, cache, "", plain, func(*api.Object) (*api.Content, error) { return nil, refused }); !errors.Is(err, refused) {
		t.Errorf("got %v", err)
	}
}

func TestDelete(t *testing.T) {
	leaving, foreign := object("u1", 11, deleting), object("u1", 10, "")
	converse(t, map[string]conversation{
		"plain":           {steps: []step{get(ours), del(succeeded), get(ours), get(leaving), get(missing), get(missing)}},
		"gone":            {steps: []step{get(missing), get(missing)}},
		"stale absence":   {steps: []step{get(missing), get(ours), del(succeeded), get(missing), get(missing)}},
		"one stray 404":   {steps: []step{get(ours), del(succeeded), get(missing), get(leaving), get(missing), get(missing)}},
		"already leaving": {steps: []step{get(leaving), get(missing), get(missing)}},
		"namesake":        {steps: []step{get(theirs), get(theirs)}},
		"recreated":       {steps: []step{get(ours), del(succeeded), get(theirs), get(theirs)}},
		"lost reply":      {steps: []step{get(ours), del(dropped), get(theirs), get(theirs), get(theirs), get(theirs)}},
		"false 404":       {steps: []step{get(ours), del(missing), get(ours), del(succeeded), get(missing), get(missing)}},
		"stale presence":  {steps: []step{get(ours), del(status(500, `helmreleases "redis-cache" not found`)), get(missing), get(missing)}},
		"403":             {steps: []step{get(ours), del(forbidden)}, want: fails("viewer", api.ErrForbidden)},
		"bad replies":     {steps: []step{get(ours), del(succeeded), get(forbidden), get(status(500, "broken")), get(missing), get(missing)}},
		"the platform's own": {
			steps: []step{get(foreign), del(missing), get(foreign), del(missing)},
			want:  fails("will not delete it"),
		},
	}, func(t *testing.T, c *Client) error { return remove(t.Context(), c, cache, "u1") })
}

// update runs the loop of an update as its callers do.
func update(ctx context.Context, c *Client, ref api.Ref, notBefore string, manifest Manifest, change func(*api.Object) (*api.Content, error)) (before, after *api.Object, err error) {
	for u := c.Update(ref, notBefore, manifest); ; {
		live, err := u.Read(ctx)
		if err != nil {
			return u.First, nil, err
		}
		content, err := change(live)
		if err == nil {
			after, err = u.Write(ctx, content)
		}
		if !errors.Is(err, api.ErrReadAgain) {
			return u.First, after, err
		}
	}
}
