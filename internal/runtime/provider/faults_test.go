package provider_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/faults"
)

// transientFaults may pass. The symptom is what a diagnostic says of one that does not.
var transientFaults = map[string]struct {
	symptom string
	fault   faults.Fault
}{
	"throttled":   {"429", faults.TooManyRequests(1)},
	"gateway":     {"502", faults.BadGateway()},
	"unavailable": {"503", faults.Unavailable()},
	"dropped":     {"EOF", faults.Drop()},
	"hung":        {"no reply within", faults.Hang()},
	"lost":        {"EOF", faults.LoseReply()},
}

const specBeforeFault, specAfterFault = `{"replicas":1}`, `{"external":true,"replicas":3}`

// faultSite is a Redis whose create, update or delete meets a fault at one of its requests.
type faultSite struct {
	block
	operation string
	// request is the first that met the fault.
	request string
	end     ending
}

// atEveryRequest puts each fault at each request of an apply in turn, until the apply has no more.
// check is called with the fault lifted, and must leave the operation done.
func atEveryRequest(t *testing.T, lasting bool, check func(site faultSite, symptom string)) {
	for name, f := range transientFaults {
		tell(t, name, "v1.6.2", sandbox.Admin, func(s *story) {
			s.SetDelays(sandbox.EvenDelays(sandbox.AtOnce)) // A wait then makes few polls.
			for _, operation := range []string{"create", "update", "delete"} {
				position := 1
				for ; ; position++ {
					site := faultSite{block: s.block("Redis", fmt.Sprint(operation, position)), operation: operation}
					if site.meet(f.fault, position, lasting); site.request == "" {
						break
					}
					s.t.Logf("%s meets the fault at %s", site.name, site.request)
					check(site, f.symptom)
					site.wantConverged()
				}
				if position < 4 {
					s.t.Errorf("a %s made only %d requests", operation, position-1)
				}
			}
		})
	}
}

func (site *faultSite) meet(fault faults.Fault, position int, lasting bool) {
	s := site.story
	if site.operation != "create" {
		site.apply(specBeforeFault).passes()
	}
	seen := 0
	matches := func(r *http.Request) bool {
		if seen++; seen == position {
			site.request = r.Method + " " + r.URL.Path
		}
		return seen == position || lasting && seen > position
	}
	s.ClearRequests()
	site.end = site.run(site.goal(), func() { s.intercept(matches, fault) })
	s.intercept(nil, nil)
}

func (site faultSite) goal() map[string]tftypes.Value {
	if site.operation == "delete" {
		return nil
	}
	return site.config(specAfterFault)
}

// wantConverged asserts that server and state are as configured, and that a destroy leaves nothing.
func (site faultSite) wantConverged() {
	s := site.story
	if site.operation != "delete" {
		if again := site.apply(specAfterFault).passes(); again.applied || again.warned != "" {
			s.t.Errorf("%s: the next plan is not empty and quiet: %+v", site.name, again)
		}
		s.wantStored("Redis", site.name, specAfterFault)
		for _, name := range []string{"uid", "credentials", "endpoints", "external_address"} {
			if site.attribute(name).IsNull() {
				s.t.Errorf("%s has no %s in state", site.name, name)
			}
		}
		// A second PUT of the same values would leave the release without its finalizer.
		if puts := s.count("PUT", "redises"); site.operation == "update" && puts != 1 {
			s.t.Errorf("%s was written %d times, want once", site.name, puts)
		}
		site.destroy().passes()
	}
	s.wantUninstalled("Redis", site.name)
}

func TestAPassingFaultAtAnyRequestGoesUnnoticed(t *testing.T) {
	atEveryRequest(t, false, func(site faultSite, _ string) {
		if site.end.passes().warned != "" {
			site.story.t.Errorf("%s: %s", site.name, site.end.warned)
		}
	})
}

func TestALastingFaultAtAnyRequestFailsAndLosesNothing(t *testing.T) {
	atEveryRequest(t, true, func(site faultSite, symptom string) {
		s := site.story
		// Once the application is ready, an error would taint it for the sake of an output.
		readsOutput := site.operation != "delete" && !strings.Contains(site.request, "/redises") && !strings.Contains(site.request, "/helmreleases")
		if readsOutput && site.end.failure == "" {
			site.end.warns(site.name, symptom)
		} else {
			site.end.fails(site.name, symptom)
		}
		if _, exists := s.Stored("Redis", sandbox.RootNamespace, site.name); !site.inState() && (exists || site.operation != "create") {
			s.t.Errorf("%s is not in state", site.name)
		}
		if site.operation == "create" && site.end.failure != "" {
			site.destroy().passes() // Terraform replaces what a failed create leaves.
		}
		site.run(site.goal(), func() {}).passes()
	})
}

func TestTheRequestForTheSchemaOutlastsEachFault(t *testing.T) {
	for name, f := range transientFaults {
		tell(t, name, "v1.6.2", sandbox.Admin, func(s *story) {
			met := false
			s.intercept(func(r *http.Request) bool {
				first := !met && strings.HasPrefix(r.URL.Path, "/openapi/")
				met = met || first
				return first
			}, f.fault)
			if end := s.block("Redis", "a").apply(specAfterFault).passes(); !met || end.warned != "" {
				s.t.Errorf("met the fault: %t, and warned %q", met, end.warned)
			}
		})
	}
}

func TestAFailedRefreshKeepsEveryResource(t *testing.T) {
	notFound := func(details string) faults.Fault {
		return faults.Reply(http.StatusNotFound, `{"kind": "Status", "reason": "NotFound", "message": "something is missing", "details": `+details+`}`)
	}
	tell(t, "admin", "v1.6.2", sandbox.Admin, func(s *story) {
		var blocks []block
		for index := range 7 { // So many in a namespace are read with both GET and LIST.
			blocks = append(blocks, s.block("Redis", fmt.Sprint("r", index)))
			blocks[index].apply(`{}`).passes()
		}
		for _, f := range []struct {
			symptom string
			fault   faults.Fault
		}{
			{"403", faults.Forbidden()},
			{"credentials", faults.Reply(http.StatusUnauthorized, "Unauthorized")},
			{"etcd is full", faults.InternalError("etcd is full")},
			{"503", faults.Unavailable()},
			{"no reply within", faults.Hang()},
			{"404", faults.Reply(http.StatusNotFound, "404 page not found")},
			{"not the JSON", faults.Reply(http.StatusOK, "<html>Sign in</html>")},
			{"not the JSON", faults.Reply(http.StatusOK, "{}")},
			{"something is missing", notFound(`{"name": "another", "group": "apps.cozystack.io", "kind": "redises"}`)},
			{"something is missing", notFound(`{"name": "r0", "group": "apiregistration.k8s.io", "kind": "apiservices"}`)},
		} {
			s.intercept(func(r *http.Request) bool { return strings.Contains(r.URL.Path, "/namespaces/") }, f.fault)
			shared := s.connect()
			var refreshes sync.WaitGroup
			for _, b := range blocks {
				refreshes.Go(func() {
					read, err := shared.server.ReadResource(s.t.Context(), &tfprotov6.ReadResourceRequest{TypeName: b.typeName, CurrentState: b.state, Private: b.private})
					if failure := firstError(read.Diagnostics); err != nil || failure == nil || !strings.Contains(failure.Detail, f.symptom) {
						s.t.Errorf("%s, %s: got %v, %+v", b.name, f.symptom, err, failure)
					}
				})
			}
			refreshes.Wait()
		}
	})
}

func TestEveryWaitEndsAtItsLimit(t *testing.T) {
	const passingFailure = "the registry is not up"
	tell(t, "admin", "v1.6.2", sandbox.Admin, func(s *story) {
		endsAt := func(limit time.Duration, end ending, fragments ...string) {
			s.t.Helper()
			if end.fails(append([]string{"timed out after " + limit.String()}, fragments...)...); end.took < limit || end.took > limit+time.Second {
				s.t.Errorf("it took %s: %s", end.took, end.failure)
			}
		}
		updated, deleted := s.block("Redis", "updated").limit("", "1m", ""), s.block("Redis", "deleted").limit("1h", "", "2m")
		deleted.attributes["wait_timeout"] = text("1ns")
		updated.apply(`{}`).passes()
		deleted.apply(`{}`).passes()
		s.HoldActions("Redis", sandbox.RootNamespace, "deleted", true)
		for _, name := range []string{"updated", "general", "specific"} {
			s.FailRelease("Redis", sandbox.RootNamespace, name, passingFailure)
		}
		general, specific := s.block("Redis", "general"), s.block("Redis", "specific").limit("3m", "", "")
		endsAt(storyLimit, general.apply(`{}`), "wait_timeout", passingFailure)
		endsAt(3*time.Minute, specific.apply(`{}`), "timeouts.create", passingFailure)
		endsAt(time.Minute, updated.apply(`{"replicas": 3}`), "timeouts.update", passingFailure)
		endsAt(2*time.Minute, deleted.destroy(), "timeouts.delete")
		for _, b := range []block{general, specific, updated, deleted} {
			if !b.inState() {
				s.t.Errorf("%s left the state", b.name)
			}
		}
	})
}

func TestADestroyAfterARevertedHangUninstallsOrFails(t *testing.T) {
	for _, user := range []string{sandbox.Admin, sandbox.TenantSA} {
		tell(t, user, "v1.6.2", user, func(s *story) {
			s.OnAction(func(action sandbox.Action) sandbox.Outcome {
				return sandbox.Outcome{Hangs: fmt.Sprint(action.Values["replicas"]) == "9"}
			})
			redis := s.block("Redis", "a").limit("", "1m", "2m")
			redis.apply(`{"replicas": 1}`).passes()
			redis.apply(`{"replicas": 9}`).fails("timed out")
			redis.apply(`{"replicas": 1}`).fails("timed out")

			// The first update still runs, and the second has taken the finalizer.
			redis.destroy().fails("Nothing was deleted", "timeouts.delete", "kubectl delete redises.apps.cozystack.io a -n tenant-root")
			s.wantStored("Redis", "a", `{"replicas":1}`)
			if !redis.inState() || !s.ExpireAction("Redis", sandbox.RootNamespace, "a") {
				s.t.Fatal("it left the state, or the first update was not hanging")
			}
			redis.destroy().passes()
			s.wantUninstalled("Redis", "a")
		})
	}
}
