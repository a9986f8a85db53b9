package provider_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/faults"
)

const (
	worldNamespace = "tenant-team"
	worldApp       = "app"
	// refusedReplicas is a value that the world's chart refuses.
	refusedReplicas = "4"
)

// world is a sandbox with the platform's own times, and all that can befall one application there.
// It runs on the clock of testing/synctest, where an hour takes no time.
type world struct {
	*sandbox.Server
	t     *testing.T
	kind  chart.Chart
	start time.Time
	lag   sandbox.Lag
	// maySuspend is off while a tenant, who cannot see a suspension, has a write outstanding.
	maySuspend atomic.Bool

	// mutex guards what follows.
	mutex sync.Mutex
	dice  *rand.Rand
	// calm ends all mischief.
	calm bool
	// Reads meet badReply until badUntil.
	badReply faults.Fault
	badUntil time.Time
	events   []string
}

func newWorld(t *testing.T, seed uint64, charts []chart.Chart, kind string) *world {
	w := &world{t: t, start: time.Now(), dice: rand.New(rand.NewPCG(seed, 0))}
	w.kind = charts[slices.IndexFunc(charts, func(c chart.Chart) bool { return c.Kind == kind })]
	var err error
	if w.Server, err = sandbox.Start(sandbox.Options{Release: "v1.6.2", Charts: charts, NoListener: true, NoRequestLog: true, Delays: sandbox.EvenDelays(sandbox.AtOnce)}); err != nil {
		t.Fatal(err)
	}
	w.Store("Tenant", sandbox.RootNamespace, "team", spec.Object{})
	// From one result to the next action there are three pickups and a notice: at most the 8 seconds seen on the platform.
	w.SetDelays(sandbox.Delays{
		Pickup: w.between(100*time.Millisecond, time.Second), Notice: w.between(time.Second, 5*time.Second),
		Install: 2 * time.Second, Outputs: time.Second, Workloads: time.Second, Uninstall: 3 * time.Second,
	})
	w.lag.Time = w.between(0, 70*time.Millisecond)
	w.SetLag(w.lag)
	w.OnAction(w.outcome)
	return w
}

func (w *world) roll(sides int) int {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.dice.IntN(sides)
}

func (w *world) between(least, most time.Duration) time.Duration {
	return least + time.Duration(w.roll(int((most-least)/time.Millisecond)))*time.Millisecond
}

func (w *world) isCalm() bool {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.calm
}

func (w *world) calmDown() {
	w.note("all is calm")
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.calm, w.badUntil = true, time.Time{}
}

func (w *world) note(format string, args ...any) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.events = append(w.events, fmt.Sprintf("%9.2fs ", time.Since(w.start).Seconds())+fmt.Sprintf(format, args...))
}

// fail shows the last events, which are what led to it.
func (w *world) fail(format string, args ...any) {
	w.t.Helper()
	w.note(format, args...)
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.t.Errorf("\n%s", strings.Join(w.events[max(0, len(w.events)-30):], "\n"))
}

func (w *world) outcome(action sandbox.Action) (outcome sandbox.Outcome) {
	if action.Kind != w.kind.Kind {
		return outcome
	}
	outcome.Lasts = w.between(200*time.Millisecond, 6*time.Second)
	switch luck := w.roll(20); {
	case action.Verb != sandbox.Uninstall && spec.Encode(action.Values["replicas"]) == refusedReplicas:
		outcome.Lasts, outcome.Refusal = 200*time.Millisecond, "execution error at (chart/templates/main.yaml:3:5): too many"
	case w.isCalm():
	case luck < 1:
		outcome.Hangs = true
	case luck < 3:
		outcome.Failure = "a webhook is not up"
	case luck < 4:
		outcome.Refusal = "a lookup failed"
	case luck < 8:
		outcome.Lasts = w.between(10*time.Second, 4*time.Minute)
	}
	w.note("Flux starts to %s %s: %+v", action.Verb, spec.Encode(action.Values), outcome)
	return outcome
}

// meddle plays everyone else, until the world is calm. Nobody touches the value that we configure.
func (w *world) meddle() {
	for count := 0; ; count++ {
		time.Sleep(w.between(time.Second, []time.Duration{10 * time.Second, time.Minute, 5 * time.Minute}[w.roll(3)]) + time.Nanosecond)
		if w.isCalm() {
			return
		}
		// Two writes in the same instant are a race that nobody can win, so no cache hides one from the other.
		w.SetLag(w.lag)
		values, exists := w.Stored(w.kind.Kind, worldNamespace, worldApp)
		switch luck := w.roll(20); {
		case luck < 4:
			w.note("someone switches a module")
			w.Store("Tenant", sandbox.RootNamespace, "team", spec.Object{"etcd": w.roll(2) == 0})
		case luck < 8:
			w.spoilReads()
		case !exists || w.deleting():
			// A write during a deletion can end it with no uninstall, and no client can prevent that.
		case luck < 11:
			w.note("a controller stores a value")
			values["theirs"] = count
			w.Store(w.kind.Kind, worldNamespace, worldApp, values)
		case luck < 15:
			values["theirs"] = count
			w.put("a value", values, count)
		case luck < 19:
			w.put("a label", values, count)
		case w.maySuspend.Load():
			w.note("someone suspends the release")
			w.EditRelease(w.kind.Kind, worldNamespace, worldApp, sandbox.ReleaseEdit{Suspend: new(true)})
		}
		w.SetLag(w.lag)
	}
}

// put is another client's write through the API, which drops the finalizer.
func (w *world) put(what string, values spec.Object, count int) {
	labels, annotations, _ := w.Metadata(w.kind.Kind, worldNamespace, worldApp)
	labels["theirs"] = fmt.Sprint(count)
	body := spec.Object{"metadata": spec.Object{"name": worldApp, "labels": labels, "annotations": annotations}, "spec": values}
	w.note("someone PUTs %s", what)
	w.send(http.MethodPut, spec.Encode(body))
}

func (w *world) deleting() bool {
	return strings.Contains(w.send(http.MethodGet, ""), "deletionTimestamp")
}

// send makes an admin's request about the application.
func (w *world) send(method, body string) string {
	path := "/apis/apps.cozystack.io/v1alpha1/namespaces/" + worldNamespace + "/" + w.kind.Plural + "/" + worldApp
	request, reply := httptest.NewRequestWithContext(w.t.Context(), method, path, strings.NewReader(body)), httptest.NewRecorder()
	request.Header.Set("Authorization", "Bearer "+w.Token(sandbox.Admin))
	w.Handler().ServeHTTP(reply, request)
	return reply.Body.String()
}

func (w *world) spoilReads() {
	replies := []faults.Fault{faults.Forbidden(), faults.InternalError("starting"), faults.Unavailable(), faults.Reply(http.StatusOK, "<html>")}
	choice, length := w.roll(len(replies)), w.between(time.Second, 40*time.Second)
	w.note("reads fail in way %d for %s", choice, length)
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.badReply, w.badUntil = replies[choice], time.Now().Add(length)
}

// RoundTrip is the provider's way to the sandbox.
func (w *world) RoundTrip(request *http.Request) (*http.Response, error) {
	w.mutex.Lock()
	fault, spoilt := w.badReply, time.Now().Before(w.badUntil)
	w.mutex.Unlock()
	if request = request.Clone(request.Context()); request.Body == nil {
		request.Body = http.NoBody
	}
	reply := httptest.NewRecorder()
	if request.Method == http.MethodGet && spoilt {
		fault(reply, request, w.Handler())
	} else {
		w.Handler().ServeHTTP(reply, request)
	}
	if request.Method != http.MethodGet && strings.Contains(request.URL.Path, w.kind.Plural) {
		w.note("we %s: %d", request.Method, reply.Code)
	}
	return reply.Result(), nil
}
