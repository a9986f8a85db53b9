package acceptance_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

func redisFleet(count int) string {
	return fmt.Sprintf(`resource "cozystack_redis" "fleet" {
		count    = %d
		name     = "cache-${count.index}"
		replicas = 3
	}`, count)
}

// pathsOfAnEmptyPlan returns what a plan with no change and no warning asks the server for.
func pathsOfAnEmptyPlan(w *harness.Workspace) (paths []string) {
	w.Sandbox.ClearRequests()
	w.Plan().Empty().Quiet()
	for _, request := range w.Sandbox.Requests() {
		paths = append(paths, request.Path)
	}
	return paths
}

// allowedSince is the limit on the requests of a plan that began then. A shared list may
// expire after 20 seconds, so a machine that takes longer may have to make them all again.
func allowedSince(start time.Time, limit int) int {
	return limit * (1 + int(time.Since(start)/(20*time.Second)))
}

func TestAPlanOf200ObjectsMakesAtMost30Requests(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	w.Configure(redisFleet(200)).Apply("-parallelism=50").OK().Quiet()
	w.Sandbox.PutSecret(sandbox.RootNamespace, "redis-cache-199-auth", map[string]string{"password": "rotated"}, true)

	start := time.Now()
	if paths := pathsOfAnEmptyPlan(w); len(paths) > allowedSince(start, 30) {
		t.Errorf("the plan made %d requests:\n%s", len(paths), strings.Join(paths, "\n"))
	}
	// So few requests must still refresh every object.
	w.Store("Redis", "cache-198", `{"replicas": 1}`)
	w.Apply().OK().Plans("cozystack_redis.fleet[198]", "update")
	w.WantState("cozystack_redis.fleet[199]", "credentials", `{"password": "rotated"}`)

	for index := range 200 {
		w.Sandbox.DeleteSecret(sandbox.RootNamespace, fmt.Sprintf("redis-cache-%d-auth", index))
	}
	w.Sandbox.ClearRequests()
	start = time.Now()
	w.Plan().Empty().Warns("cache-199", "credentials is not available")
	if n := len(w.Sandbox.Requests()); n > allowedSince(start, 30) {
		t.Errorf("with the Secrets gone, the plan made %d requests", n)
	}
}

func TestAPlanOfOneObjectListsNothingAndBuildsNoOtherKind(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	// Rules, outputs and the cluster's schema of a kind are all reached through its fields.
	var built sync.Map
	for index, original := range w.Provider.Kinds {
		watched := *original
		watched.Kind = new(*original.Kind)
		watched.Spec = func() *spec.Field {
			built.Store(original.Name, true)
			return original.Spec()
		}
		w.Provider.Kinds[index] = &watched
	}
	w.Configure(redisFleet(1)).Apply().OK()

	paths := pathsOfAnEmptyPlan(w)
	slices.Sort(paths)
	if want := []string{
		"/api/v1/namespaces/tenant-root/services/rfrm-redis-cache-0",
		"/apis/apps.cozystack.io/v1alpha1/namespaces/tenant-root/redises/cache-0",
		"/apis/core.cozystack.io/v1alpha1/namespaces/tenant-root/tenantsecrets/redis-cache-0-auth",
		"/openapi/v3/apis/apps.cozystack.io/v1alpha1",
	}; !slices.Equal(paths, want) {
		t.Errorf("the plan asked for\n%s\nwant\n%s", strings.Join(paths, "\n"), strings.Join(want, "\n"))
	}
	for _, k := range w.Provider.Kinds {
		if _, got := built.Load(k.Name); got != (k.Name == "Redis") {
			t.Errorf("the fields of %s were built: %t", k.Name, got)
		}
	}
}

func TestManyCreatesShareTheirListOfQuotas(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	w.Configure(redisFleet(20)).Apply().OK()
	lists := slices.DeleteFunc(w.Sandbox.Requests(), func(r sandbox.Request) bool { return !strings.HasSuffix(r.Path, "/resourcequotas") })
	if len(lists) == 0 || len(lists) > 5 {
		t.Errorf("20 creates listed the quotas %d times", len(lists))
	}
}
