package acceptance_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/faults"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

func TestASavedPlanStopsAtALabelThatChangedSince(t *testing.T) {
	t.Parallel()
	const config = `resource "cozystack_redis" "r" {
		name     = "r"
		replicas = %d
		metadata = { labels = { team = "a" } }
	}`
	w := harness.New(t)
	w.Converge(fmt.Sprintf(config, 3))
	w.Configure(fmt.Sprintf(config, 4)).Plan("-out=saved").OK()
	w.Sandbox.SetMetadata("Redis", sandbox.RootNamespace, "r", map[string]string{"team": "b"}, nil)
	w.Apply("saved").Fails("metadata.labels.team", "new plan")
	if labels, _, _ := w.Sandbox.Metadata("Redis", sandbox.RootNamespace, "r"); labels["team"] != "b" {
		t.Errorf("the label is %q, a change that the plan did not show", labels["team"])
	}
}

func TestAFailedDestroyLeavesTheValuesAsTheyWere(t *testing.T) {
	t.Parallel()
	const config = `resource "cozystack_postgres" "db" {
		name     = "db"
		version  = "v18"
		metadata = { labels = { team = %q } }
	}`
	w := harness.New(t)
	proxy := routeThroughFaults(t, w)
	w.Converge(fmt.Sprintf(config, "a"))
	w.Converge(fmt.Sprintf(config, "b"))
	proxy.Inject(faults.Rule{Match: faults.Method(http.MethodDelete), Fault: faults.Forbidden()})
	w.Destroy().Fails("Cannot delete")
	w.Apply().OK()
	w.WantStored("Postgres", "db", `{"version": "v18"}`)
}

func TestAStaleReplicaDoesNotEndAWait(t *testing.T) {
	t.Parallel()
	const config = `resource "cozystack_redis" "r" {
		name     = "r"
		replicas = %d
	}`
	w := harness.New(t)
	proxy := routeThroughFaults(t, w)
	w.Converge(fmt.Sprintf(config, 3))
	w.Sandbox.PauseFlux()

	// Flux starts the upgrade. One read then meets a replica that has not seen the write. Then the upgrade fails.
	var old atomic.Pointer[httptest.ResponseRecorder]
	var written atomic.Bool
	var reads atomic.Int32
	set := func(status, message string) {
		w.Sandbox.SetConditions("Redis", sandbox.RootNamespace, "r", sandbox.Condition{Type: "Ready", Status: status, Reason: "Upgrade", Message: message})
	}
	proxy.Inject(faults.Rule{Match: faults.Method("", "/redises/r"), Times: faults.Always, Fault: func(rw http.ResponseWriter, r *http.Request, forward http.Handler) {
		switch {
		case r.Method == http.MethodPut:
			forward.ServeHTTP(rw, r)
			written.Store(true)
			set("Unknown", "upgrading")
			return
		case !written.Load():
			reply := httptest.NewRecorder()
			forward.ServeHTTP(reply, r)
			old.Store(reply)
			faults.Reply(reply.Code, reply.Body.String())(rw, r, forward)
		case reads.Add(1) == 4:
			set("False", "execution error at (redis/templates/x.yaml:1:1)")
			faults.Reply(http.StatusOK, old.Load().Body.String())(rw, r, forward)
		default:
			forward.ServeHTTP(rw, r)
		}
	}})
	w.Configure(fmt.Sprintf(config, 4)).Apply().Fails("is not ready", "execution error")
}
