package acceptance_test

import (
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/faults"
)

func TestAKindThatIsNoLongerServedStaysInState(t *testing.T) {
	t.Parallel()
	w, _ := behindFaults(t)
	w.Configure(redisBlocks("replicas = 1", "changed", "removed")).Apply().OK()
	w.Configure(redisBlocks("replicas = 3", "changed", "added")).Plan("-out=saved").OK()
	w.Sandbox.ServeKind("Redis", false)

	const why = "not served by this cluster"
	w.Apply("saved").Fails("Redis tenant-root/changed", why).Fails("Redis tenant-root/added", why).Fails("Redis tenant-root/removed", why)
	w.Apply().Fails("Cannot read Redis tenant-root/changed", why)

	w.Sandbox.ServeKind("Redis", true)
	w.Apply().Plans("cozystack_redis.added", "create", "cozystack_redis.changed", "update", "cozystack_redis.removed", "delete")
	wantRedises(t, w, "added", "changed")
	wantNoHarm(t, w.Sandbox)
}

func TestAHundredResourcesHeedTheServersThrottleAndMakeNoNeedlessRequest(t *testing.T) {
	t.Parallel()
	w, proxy := behindFaults(t)
	var mutex sync.Mutex
	var throttled []time.Time
	proxy.Inject(faults.Rule{Times: faults.Always, Fault: func(rw http.ResponseWriter, r *http.Request, forward http.Handler) {
		chosen := writeAbout(http.MethodPost, `"r42"`)(r)
		mutex.Lock()
		if chosen {
			throttled = append(throttled, time.Now())
		}
		first := chosen && len(throttled) == 1
		mutex.Unlock()
		if first {
			faults.TooManyRequests(1)(rw, r, forward)
			return
		}
		forward.ServeHTTP(rw, r)
	}})
	w.Configure(`resource "cozystack_redis" "many" {
		count = 100
		name  = "r${count.index}"
	}`).Apply(allAtOnce).OK().Quiet()
	wantRequestCount(t, w.Sandbox, http.MethodPost, "", 100)
	for _, r := range proxy.Requests() {
		if !strings.Contains(r.Path, "/namespaces/tenant-root/") && !isReview(r.Path) && r.Path != "/openapi/v3/apis/apps.cozystack.io/v1alpha1" {
			t.Errorf("a needless request: %s %s", r.Method, r.Path)
		}
	}

	proxy.Reset()
	w.Plan().Empty()
	if n := proxy.Count(); n >= 100 {
		t.Errorf("a refresh of 100 resources made %d requests", n)
	}

	mutex.Lock()
	defer mutex.Unlock()
	if len(throttled) != 2 || throttled[1].Sub(throttled[0]) < time.Second {
		t.Errorf("after Retry-After: 1, the POST came at %v", throttled)
	}
}
