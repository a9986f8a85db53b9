package kube

import (
	"errors"
	"fmt"
	"net/http"
	"path"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
)

// namespace serves objects o0, o1 and so on of every kind, and counts the reads.
type namespace struct {
	size int
	// onList and onGet replace the usual answers.
	onList, onGet http.HandlerFunc

	mutex                sync.Mutex
	version, lists, gets int
}

func (n *namespace) serve(w http.ResponseWriter, r *http.Request) {
	time.Sleep(50 * time.Millisecond)
	n.mutex.Lock()
	defer n.mutex.Unlock()
	item := func(index int) string {
		return fmt.Sprintf(`{"metadata":{"name":"o%d","resourceVersion":"%d"}}`, index, n.version)
	}
	var index int
	_, err := fmt.Sscanf(path.Base(r.URL.Path), "o%d", &index)
	answer, replacement := reply(200, item(index)), n.onGet
	switch {
	case r.Method != http.MethodGet:
		n.version++
		answer, replacement = reply(200, item(index)), nil
	case err != nil:
		n.lists++
		items := make([]string, n.size)
		for index := range items {
			items[index] = item(index)
		}
		answer, replacement = reply(200, `{"items":[`+strings.Join(items, ",")+`]}`), n.onList
	default:
		n.gets++
		if index >= n.size {
			answer = reply(404, fmt.Sprintf(`{"details":{"name":"o%d","kind":%q}}`, index, path.Base(path.Dir(r.URL.Path))))
		}
	}
	if replacement != nil {
		answer = replacement
	}
	answer(w, r)
}

func (n *namespace) expect(t *testing.T, lists, gets int) {
	t.Helper()
	if n.lists != lists || n.gets != gets {
		t.Errorf("got %d LISTs and %d GETs, want %d and %d", n.lists, n.gets, lists, gets)
	}
	n.lists, n.gets = 0, 0
}

func numbered(index int) api.Ref {
	return api.Ref{Resource: redis, Namespace: "ns", Name: fmt.Sprint("o", index)}
}

// plan reads objects ten at a time, as Terraform does.
func plan(t *testing.T, objects int, read func(api.Ref) error) {
	t.Helper()
	var group errgroup.Group
	group.SetLimit(10)
	for index := range objects {
		group.Go(func() error { return read(numbered(index)) })
	}
	if err := group.Wait(); err != nil {
		t.Fatal(err)
	}
}

// refreshing returns a read that insists on a resource version.
func refreshing(t *testing.T, c *Client, version string) func(api.Ref) error {
	return func(ref api.Ref) error {
		app, err := c.Refresh(t.Context(), ref, "")
		if err == nil && (app.Name != ref.Name || app.ResourceVersion != version) {
			return fmt.Errorf("%s: got %s at version %s, want %s", ref, app.Name, app.ResourceVersion, version)
		}
		return err
	}
}

// failing returns a read of a Service that insists on an error.
func failing(t *testing.T, c *Client, freshness Freshness, want error) func(api.Ref) error {
	return func(ref api.Ref) error {
		if _, err := c.Object(t.Context(), "v1", "services", "ns", ref.Name, freshness); !errors.Is(err, want) {
			return fmt.Errorf("%s: got %w, want %w", ref.Name, err, want)
		}
		return nil
	}
}

func inNamespace(t *testing.T, name string, n *namespace, test func(*testing.T, *Client, *namespace)) {
	t.Run(name, func(t *testing.T) {
		synctest.Test(t, func(t *testing.T) { test(t, simulated(t, n.serve), n) })
	})
}

func TestRequestsDoNotGrowWithThePlan(t *testing.T) {
	for _, size := range []int{200, 2000} {
		inNamespace(t, fmt.Sprint(size), &namespace{size: size}, func(t *testing.T, c *Client, n *namespace) {
			plan(t, size, func(ref api.Ref) error {
				time.Sleep(300 * time.Millisecond)
				_, secretErr := c.Secret(t.Context(), "ns", ref.Name, Shared)
				_, serviceErr := c.Object(t.Context(), "v1", "services", "ns", ref.Name, Shared)
				return errors.Join(refreshing(t, c, "0")(ref), secretErr, serviceErr)
			})
			n.expect(t, 3, 15)
		})
	}
}

func TestSharedLists(t *testing.T) {
	inNamespace(t, "few objects are never listed", &namespace{size: 200}, func(t *testing.T, c *Client, n *namespace) {
		for range 10 {
			plan(t, 2, refreshing(t, c, "0"))
		}
		n.expect(t, 0, 20)
	})
	inNamespace(t, "a forbidden list falls back", &namespace{size: 50, onList: forbidden}, func(t *testing.T, c *Client, n *namespace) {
		plan(t, 50, refreshing(t, c, "0"))
		n.expect(t, 1, 50)
	})
	inNamespace(t, "a broken list falls back", &namespace{size: 50, onList: reply(200, "{")}, func(t *testing.T, c *Client, n *namespace) {
		plan(t, 50, refreshing(t, c, "0"))
		n.expect(t, 1, 50)
	})
	inNamespace(t, "an absence is confirmed", &namespace{size: 50, onList: reply(200, "{}")}, func(t *testing.T, c *Client, n *namespace) {
		plan(t, 50, refreshing(t, c, "0"))
		plan(t, 50, failing(t, c, Shared, nil))
		n.expect(t, 2, 100)
	})
	inNamespace(t, "a list older than the state is passed over", &namespace{size: 50}, func(t *testing.T, c *Client, n *namespace) {
		plan(t, 50, refreshing(t, c, "0"))
		n.version = 7
		if app, err := c.Refresh(t.Context(), numbered(9), "7"); err != nil || app.ResourceVersion != "7" {
			t.Errorf("got %v, %v", app, err)
		}
	})
	inNamespace(t, "an idle list expires", &namespace{size: 50}, func(t *testing.T, c *Client, n *namespace) {
		plan(t, 50, refreshing(t, c, "0"))
		n.version++
		time.Sleep(listIdleLifetime + time.Second)
		plan(t, 50, refreshing(t, c, "1"))
		n.expect(t, 2, 10)
	})
	inNamespace(t, "a busy list expires", &namespace{size: 50}, func(t *testing.T, c *Client, n *namespace) {
		for start := time.Now(); time.Since(start) < listLifetime-time.Second; time.Sleep(time.Second) {
			plan(t, 50, refreshing(t, c, "0"))
		}
		n.version++
		time.Sleep(2 * time.Second)
		plan(t, 50, refreshing(t, c, "1"))
		n.expect(t, 2, 10)
	})
	inNamespace(t, "a write ends every list", &namespace{size: 50}, func(t *testing.T, c *Client, n *namespace) {
		plan(t, 50, refreshing(t, c, "0"))
		plan(t, 50, failing(t, c, Shared, nil))
		_, _, err := update(t.Context(), c, numbered(0), "", plain, func(live *api.Object) (*api.Content, error) { return &live.Content, nil })
		outcome{}.check(t, err)
		n.expect(t, 2, 12)
		plan(t, 10, refreshing(t, c, "1"))
		plan(t, 10, failing(t, c, Shared, nil))
		n.expect(t, 0, 20)
	})
	inNamespace(t, "fresh reads ignore lists", &namespace{size: 50}, func(t *testing.T, c *Client, n *namespace) {
		plan(t, 50, failing(t, c, Shared, nil))
		plan(t, 50, failing(t, c, Fresh, nil))
		n.expect(t, 1, 55)
	})
}

func TestOptionalObjects(t *testing.T) {
	inNamespace(t, "absent", &namespace{}, func(t *testing.T, c *Client, n *namespace) {
		plan(t, 200, failing(t, c, Listed, api.ErrNotFound))
		n.expect(t, 1, 5)
	})
	for want, answer := range map[error]http.HandlerFunc{api.ErrForbidden: forbidden, api.ErrNotServed: noVersion} {
		inNamespace(t, want.Error(), &namespace{onList: answer, onGet: answer}, func(t *testing.T, c *Client, n *namespace) {
			plan(t, 200, failing(t, c, Listed, want))
			if n.lists != 1 || n.gets > 10 {
				t.Errorf("got %d LISTs and %d GETs", n.lists, n.gets)
			}
		})
	}
	inNamespace(t, "readable but not listable", &namespace{size: 50, onList: forbidden}, func(t *testing.T, c *Client, n *namespace) {
		plan(t, 50, failing(t, c, Listed, nil))
		n.expect(t, 1, 50)
	})
}
