package acceptance_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/faults"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

// transientFault is a fault that may pass, with what a diagnostic says of it.
type transientFault struct {
	name, symptom string
	fault         faults.Fault
}

var transientFaults = []transientFault{
	{"throttled", "429", faults.TooManyRequests(1)},
	{"gateway", "502", faults.BadGateway()},
	{"unavailable", "503", faults.Unavailable()},
	{"dropped", unanswered, faults.Drop()},
	{"hung", unanswered, faults.Hang()},
	{"lost", unanswered, faults.LoseReply()},
}

const (
	// hangLimit is the request time-out where requests hang.
	hangLimit = 2 * time.Second

	// unanswered is how a diagnostic names a request. A drop may read as a time-out on a crowded machine.
	unanswered = "/namespaces/tenant-root/"

	allAtOnce = "-parallelism=256"

	linesBeforeFault, specBeforeFault = "replicas = 1", `{"replicas": 1}`
	linesAfterFault, specAfterFault   = "replicas = 3\nexternal = true\n", `{"replicas": 3, "external": true}`
)

// faultSite is a Redis whose create, update or delete meets a fault at one of its requests.
type faultSite struct {
	transientFault
	operation string
	position  int
	request   sandbox.Request
	// certain is unset for the later polls of a wait, which a quicker run does not make.
	certain bool
	fired   func() int
}

func (s *faultSite) object() string {
	return fmt.Sprintf("%s-%s-%02d", s.operation, s.name, s.position)
}
func (s *faultSite) address() string { return "cozystack_redis." + s.object() }

type faultSites []*faultSite

// objects returns the names of the sites of some operations.
func (sites faultSites) objects(operations ...string) []string {
	var names []string
	for _, s := range sites {
		if slices.Contains(operations, s.operation) {
			names = append(names, s.object())
		}
	}
	return names
}

// prepare applies what the updates and deletes start from, and saves the plan of all operations.
func (sites faultSites) prepare(w *harness.Workspace, moreLines string) {
	w.Configure(redisBlocks(linesBeforeFault+"\n"+moreLines, sites.objects("update", "delete")...)).Apply().OK()
	w.Configure(redisBlocks(linesAfterFault+moreLines, sites.objects("create", "update")...)).Plan("-out=saved").OK()
	w.Sandbox.ClearRequests()
}

func (sites faultSites) inject(proxy *faults.Proxy, times int) {
	for _, s := range sites {
		s.fired = proxy.Inject(faults.Rule{Match: faults.Mentions(s.object()), Nth: s.position, Times: times, Fault: s.fault})
	}
}

// wantConverged asserts that server and state are as configured, and that a destroy leaves nothing.
func (sites faultSites) wantConverged(t *testing.T, w *harness.Workspace) {
	t.Helper()
	w.Plan().Empty().Quiet()
	names, state := sites.objects("create", "update"), w.State()
	wantRedises(t, w, names...)
	for _, name := range names {
		w.WantStored("Redis", name, specAfterFault)
		for _, attribute := range []string{"uid", "credentials", "endpoints", "external_address"} {
			if state["cozystack_redis."+name].Attributes[attribute] == nil {
				t.Errorf("%s has no %s in state", name, attribute)
			}
		}
	}
	for _, name := range sites.objects("update") {
		wantRequestCount(t, w.Sandbox, http.MethodPost, name, 0)
		// A second PUT of the same values would leave the release without its finalizer.
		if n := len(requestsAbout(w.Sandbox, http.MethodPut, name)); n != 1 {
			t.Errorf("%s was written %d times, want once", name, n)
		}
	}
	w.Destroy("-refresh=false").OK()
	wantRedises(t, w)
	wantNoHarm(t, w.Sandbox)
}

// everyFaultSite pairs each fault with each request of an undisturbed create, update and delete.
func everyFaultSite(t *testing.T) faultSites {
	t.Helper()
	w, _ := behindFaults(t)
	clean := faultSites{{operation: "create"}, {operation: "update"}, {operation: "delete"}}
	for _, c := range clean {
		c.name = "clean"
	}
	clean.prepare(w, "")
	w.Apply("saved").OK()
	var sites faultSites
	for _, c := range clean {
		requests := requestsAbout(w.Sandbox, "", c.object())
		if len(requests) < 3 {
			t.Fatalf("a clean %s made only the requests %v", c.operation, requests)
		}
		write := slices.IndexFunc(requests, func(r sandbox.Request) bool { return r.Method != http.MethodGet })
		for index, request := range requests {
			for _, fault := range transientFaults {
				sites = append(sites, &faultSite{
					transientFault: fault, operation: c.operation, position: index + 1, request: request, certain: index <= write+1,
				})
			}
		}
	}
	return sites
}

func TestAPassingFaultAtAnyRequestGoesUnnoticed(t *testing.T) {
	t.Parallel()
	sites := everyFaultSite(t)
	w, proxy := behindFaults(t)
	w.Provider.Retry.Lag = time.Second
	sites.prepare(w, "")
	sites.inject(proxy, 1)
	// All objects share one request for the schema, so that meets the faults in turn.
	var schemaFault func() int
	for _, f := range transientFaults {
		schemaFault = proxy.Inject(faults.Rule{Match: faults.Method(http.MethodGet, "/openapi/"), Fault: f.fault})
	}
	patient := w.Provider.Retry
	w.Provider.Retry.RequestTimeout, w.Provider.Retry.Budget = hangLimit, time.Minute

	w.Apply(allAtOnce, "saved").OK().Quiet()
	if schemaFault() != 1 {
		t.Error("the request for the schema did not meet every fault")
	}
	for _, s := range sites {
		if s.certain && s.fired() != 1 {
			t.Errorf("%s never met its fault", s.object())
		}
	}
	wantRequestCount(t, w.Sandbox, http.MethodDelete, "create-", 0)
	w.Provider.Retry = patient
	sites.wantConverged(t, w)
}

func TestALastingFaultAtAnyRequestFailsAndLosesNothing(t *testing.T) {
	t.Parallel()
	sites := everyFaultSite(t)
	w, proxy := behindFaults(t)
	// A wait outlasts an outage, so only its own limit ends it.
	sites.prepare(w, `timeouts = { create = "10s", update = "10s", delete = "10s" }`)
	sites.inject(proxy, faults.Always)
	patient := w.Provider.Retry
	w.Provider.Retry.RequestTimeout, w.Provider.Retry.Budget = hangLimit, 200*time.Millisecond

	failed := w.Apply(allAtOnce, "saved")
	// A wait that could not read the object must say so, and not blame the platform.
	failed.Fails("is not ready", "timed out after", "503")
	state := w.State()
	for _, s := range sites {
		if !s.certain && s.fired() == 0 {
			continue
		}
		severity := "error"
		if s.operation != "delete" && !strings.Contains(s.request.Path, "/redises") && !failed.Has("error", s.address()) {
			severity = "warning" // The application is ready, and an error would taint it for an output.
		}
		// On a crowded machine, the limit can come before the fault has shown.
		if !failed.Has(severity, s.object(), s.symptom) && !failed.Has(severity, s.object(), "timed out after") {
			t.Errorf("%s, at %s %s, has no %s with %q: %v", s.object(), s.request.Method, s.request.Path, severity, s.symptom,
				slices.DeleteFunc(slices.Clone(failed.Diagnostics), func(d harness.Diagnostic) bool { return !strings.Contains(d.Summary+d.Detail, s.object()) }))
		}
		_, exists := w.Sandbox.Stored("Redis", sandbox.RootNamespace, s.object())
		if _, tracked := state[s.address()]; !tracked && (exists || s.operation != "create") {
			t.Errorf("%s is not in state", s.object())
		}
	}

	proxy.Reset()
	w.Provider.Retry = patient
	w.Configure(redisBlocks(linesAfterFault, sites.objects("create", "update")...)).Apply(allAtOnce).OK()
	sites.wantConverged(t, w)
}

func TestWithoutTheSchemaACreateGoesOnAndAnUpdateStops(t *testing.T) {
	t.Parallel()
	w, proxy := behindFaults(t)
	w.Provider.Retry.Budget = 100 * time.Millisecond
	w.Configure(redisBlocks(linesBeforeFault, "changed", "removed")).Apply().OK()
	proxy.Inject(faults.Rule{Match: faults.Method(http.MethodGet, "/openapi/"), Times: faults.Always, Fault: faults.Unavailable()})

	w.Configure(redisBlocks(linesAfterFault, "changed", "added")).Apply().
		Warns("not checked against the cluster").Fails("Cannot update Redis tenant-root/changed", "503", "pin")
	wantRedises(t, w, "changed", "added")
	w.WantStored("Redis", "changed", specBeforeFault)
	w.WantStored("Redis", "added", specAfterFault)

	proxy.Reset()
	w.Apply().Plans("cozystack_redis.changed", "update")
	w.WantStored("Redis", "changed", specAfterFault)
}
