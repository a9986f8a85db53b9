package provider_test

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/generated"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/codec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/provider"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
)

// storyLimit is the wait_timeout of a story. It is below Flux's own limit for an action.
const storyLimit = 8 * time.Minute

// story is one user's work on a sandbox, on the clock of testing/synctest and with the timings that the provider ships with.
type story struct {
	*sandbox.Server
	t    *testing.T
	user string
	// refused are the plurals that the user may not read.
	refused []string
}

func tell(t *testing.T, name, release, user string, run func(s *story)) {
	t.Run(name, func(t *testing.T) {
		synctest.Test(t, func(t *testing.T) {
			server, err := sandbox.Start(sandbox.Options{Release: release, NoListener: true, Delays: sandbox.Delays{
				Pickup: 200 * time.Millisecond, Notice: time.Second, Install: 3 * time.Second, Outputs: time.Second, Workloads: time.Second, Uninstall: time.Second,
			}})
			if err != nil {
				t.Fatal(err)
			}
			defer time.Sleep(time.Hour) // What the provider left to run in the background ends.
			defer server.Close()
			run(&story{Server: server, t: t, user: user})
		})
	})
}

func (s *story) RoundTrip(request *http.Request) (*http.Response, error) {
	reply := httptest.NewRecorder()
	if request = request.Clone(request.Context()); request.Body == nil {
		request.Body = http.NoBody
	}
	if slices.ContainsFunc(s.refused, func(plural string) bool { return strings.HasSuffix(request.URL.Path, "/"+plural) }) {
		reply.WriteHeader(http.StatusForbidden)
	} else {
		s.Handler().ServeHTTP(reply, request)
	}
	return reply.Result(), nil
}

// storyKinds are the kinds of the stories, and the one by which v1.6.5 is recognised.
var storyKinds = sync.OnceValue(func() []*codec.Kind {
	return slices.DeleteFunc(generated.Kinds(), func(k *codec.Kind) bool {
		return !slices.Contains([]string{"Redis", "Tenant", "OpenBAO", "Monitoring"}, k.Name)
	})
})

// block is one resource of a story.
type block struct {
	*managed
	story *story
}

func (s *story) block(kind, name string) block {
	kinds := storyKinds()
	return block{s.connect().resource(s.t, kinds[slices.IndexFunc(kinds, func(k *codec.Kind) bool { return k.Name == kind })], name), s}
}

func (s *story) connect() *plugin {
	return configure(s.t, provider.Options{Kinds: storyKinds(), Objects: generated.Objects(), Transport: s}, map[string]tftypes.Value{
		"host": text("https://sandbox.invalid"), "token": text(s.Token(s.user)), "namespace": text(sandbox.RootNamespace),
	})
}

// ending is how a plan and its apply went.
type ending struct {
	t               *testing.T
	failure, warned string
	took            time.Duration
}

// apply plans and applies a spec given as JSON, with the named attributes set to true.
func (b block) apply(values string, switches ...string) ending {
	exact, err := spec.Decode([]byte(values))
	if err != nil {
		b.story.t.Fatal(err)
	}
	config := b.kind.Flatten(exact.(spec.Object), b.objectType())
	config["name"], config["wait_timeout"] = text(b.name), text(storyLimit.String())
	for _, name := range switches {
		config[name] = tftypes.NewValue(tftypes.Bool, true)
	}
	return b.run(config)
}

func (b block) destroy() ending { return b.run(nil) }

func (b block) run(config map[string]tftypes.Value) ending {
	b.plugin = b.story.connect()
	e, start := ending{t: b.story.t}, time.Now()
	change, diagnostics := b.propose(config)
	if change != nil && b.changes(change) {
		diagnostics = append(diagnostics, b.carryOut(change)...)
	}
	for _, d := range diagnostics {
		if said := d.Summary + ": " + d.Detail + "\n"; d == firstError(diagnostics) {
			e.failure = said
		} else {
			e.warned += said
		}
	}
	e.took = time.Since(start)
	return e
}

func (e ending) passes() ending {
	e.t.Helper()
	if e.failure != "" {
		e.t.Fatalf("after %s: %s", e.took, e.failure)
	}
	return e
}

func (e ending) says(what, said string, fragments []string) ending {
	e.t.Helper()
	for rest := said; len(fragments) > 0; fragments = fragments[1:] {
		var found bool
		if _, rest, found = strings.Cut(rest, fragments[0]); !found {
			e.t.Fatalf("after %s, the %s lacks %q at its place:\n%s", e.took, what, fragments[0], said)
		}
	}
	return e
}

// fails expects the fragments in the given order.
func (e ending) fails(fragments ...string) ending {
	e.t.Helper()
	return e.says("error", e.failure, fragments)
}

func (e ending) warns(fragments ...string) ending {
	e.t.Helper()
	return e.says("warning", e.warned, fragments)
}

// endsEarly expects an end after the two minutes that a permanent cause must stand, or else at the limit.
func (e ending) endsEarly(early bool) ending {
	e.t.Helper()
	if early && (e.took < 2*time.Minute || e.took > 200*time.Second) || !early && e.took < storyLimit {
		e.t.Fatalf("want an early end: %t, and it took %s: %s", early, e.took, e.failure)
	}
	return e
}

func (s *story) count(method, plural string) (count int) {
	for _, request := range s.Requests() {
		if request.Method == method && strings.Contains(request.Path, "/"+plural) {
			count++
		}
	}
	return count
}

func (s *story) wantStored(kind, name, want string) {
	s.t.Helper()
	if values, found := s.Stored(kind, sandbox.RootNamespace, name); !found || spec.Encode(values) != want {
		s.t.Errorf("%s %s: found %t with %s, want %s", kind, name, found, spec.Encode(values), want)
	}
}

func (s *story) wantUninstalled(kind, name string) {
	s.t.Helper()
	if _, found := s.Stored(kind, sandbox.RootNamespace, name); found || s.Running(kind, sandbox.RootNamespace, name) {
		s.t.Errorf("%s %s is still there", kind, name)
	}
}

func (s *story) stage(name string, trouble sandbox.Trouble) {
	s.StageTrouble("Redis", sandbox.RootNamespace, name, trouble)
}

func TestAFailedWaitNamesItsCause(t *testing.T) {
	const leaked = "generated-by-the-chart"
	for cause, want := range map[sandbox.Cause]struct {
		early bool
		lines []string
	}{
		sandbox.Unschedulable:      {true, []string{"Pod redis-a-0: Unschedulable", "Insufficient memory"}},
		sandbox.MissingImage:       {true, []string{"Pod redis-a-0", "ImagePullBackOff", "not found"}},
		sandbox.OverQuota:          {true, []string{"StatefulSet redis-a: exceeded quota: tenant-quota-allocated", "limited: limits.memory=1Gi"}},
		sandbox.FailedInnerRelease: {true, []string{"HelmRelease redis-a-system: UpgradeFailed", "is invalid"}},
		sandbox.SlowPull:           {false, []string{"Pod redis-a-0: Pulling"}},
		sandbox.CrashLoop:          {false, []string{"Pod redis-a-0", "CrashLoopBackOff", "exit code 137 (OOMKilled)"}},
		sandbox.UnboundVolume:      {false, []string{"PersistentVolumeClaim data-redis-a-0: ProvisioningFailed", "Pod redis-a-0"}},
		sandbox.FailedHook:         {false, []string{"Job redis-a-hook: BackoffLimitExceeded", "Job redis-a-hook failed", "exit code 1"}},
		sandbox.NoAddress:          {false, []string{"Service redis-a-public: the load balancer has no address"}},
	} {
		for _, operation := range []string{"create", "update"} {
			tell(t, string(cause)+"/"+operation, "v1.6.2", sandbox.TenantAdmin, func(s *story) {
				redis := s.block("Redis", "a")
				if operation == "update" {
					redis.apply(`{"replicas": 1}`).passes()
				}
				s.stage("a", sandbox.Trouble{Cause: cause, Output: leaked})
				end := redis.apply(`{"replicas": 2}`).fails(append([]string{"What holds it up"}, want.lines...)...).endsEarly(want.early)
				if strings.Contains(end.failure, leaked) {
					s.t.Errorf("the error repeats a container's output: %s", end.failure)
				}
			})
		}
	}
}

func TestAWaitThatGoesWellReadsNothingElse(t *testing.T) {
	tell(t, "tenant", "v1.6.2", sandbox.TenantAdmin, func(s *story) {
		redis := s.block("Redis", "a")
		redis.apply(`{}`, "wait_for_workloads").passes()
		redis.apply(`{"replicas": 2}`).passes() // It pins a default, which a tenant confirms for longest.
		redis.apply(`{"replicas": 3}`).passes()
		redis.destroy().passes()
		if reads := s.count("GET", "pods") + s.count("GET", "events"); reads > 0 {
			s.t.Errorf("%d reads of pods and events", reads)
		}
	})
}

func TestOnlyACauseInTheWayEndsAWait(t *testing.T) {
	overQuota := sandbox.Trouble{Cause: sandbox.OverQuota}
	tell(t, "behind Helm", "v1.6.2", sandbox.TenantAdmin, func(s *story) {
		s.stage("a", sandbox.Trouble{Cause: sandbox.OverQuota, BehindHelm: true})
		s.block("Redis", "a").apply(`{}`, "wait_for_workloads").fails("exceeded quota").endsEarly(true)
	})
	tell(t, "the quota is raised, and its event stays", "v1.6.2", sandbox.TenantAdmin, func(s *story) {
		s.stage("a", overQuota)
		s.HoldActions("Redis", sandbox.RootNamespace, "a", true)
		time.AfterFunc(time.Minute, func() { s.stage("a", sandbox.Trouble{}) })
		time.AfterFunc(5*time.Minute, func() { s.HoldActions("Redis", sandbox.RootNamespace, "a", false) })
		s.block("Redis", "a").apply(`{}`).passes()
	})
	tell(t, "the cure waits behind the action that hangs", "v1.6.2", sandbox.TenantAdmin, func(s *story) {
		redis := s.block("Redis", "a")
		redis.apply(`{"replicas": 1}`).passes()
		s.stage("a", sandbox.Trouble{Cause: sandbox.Unschedulable})
		redis.apply(`{"replicas": 9}`).endsEarly(true)
		time.AfterFunc(5*time.Minute, func() { s.stage("a", sandbox.Trouble{}) })
		redis.apply(`{"replicas": 1}`).passes()
	})
	tell(t, "another application has a longer name", "v1.6.2", sandbox.TenantAdmin, func(s *story) {
		s.stage("a-b", overQuota)
		s.Store("Redis", sandbox.RootNamespace, "a-b", spec.Object{})
		s.stage("a", sandbox.Trouble{Cause: sandbox.SlowPull})
		if end := s.block("Redis", "a").apply(`{}`).fails("Pulling").endsEarly(false); strings.Contains(end.failure, "quota") {
			s.t.Error(end.failure)
		}
	})
	tell(t, "events are forbidden", "v1.6.2", sandbox.TenantAdmin, func(s *story) {
		s.refused = []string{"events", "resourcequotas"}
		s.stage("a", sandbox.Trouble{Cause: sandbox.UnboundVolume})
		s.block("Redis", "a").apply(`{}`).fails("first:\n\n  Pod redis-a-0: Unschedulable").endsEarly(false)
	})
}

func TestAFailedDestroyNamesItsCause(t *testing.T) {
	for user, cause := range map[string]sandbox.Cause{sandbox.Admin: sandbox.FailedHook, sandbox.TenantAdmin: sandbox.OverQuota} {
		tell(t, user, "v1.6.2", user, func(s *story) {
			redis := s.block("Redis", "a")
			redis.apply(`{}`).passes()
			s.stage("a", sandbox.Trouble{Cause: cause})
			named := map[sandbox.Cause]string{sandbox.FailedHook: "Job redis-a-hook", sandbox.OverQuota: "exceeded quota"}
			redis.destroy().fails("stays in state", "What holds it up", named[cause]).endsEarly(false)
			s.stage("a", sandbox.Trouble{})
			redis.destroy().passes()
			s.wantUninstalled("Redis", "a")
		})
	}
}

func TestAWebhooksRefusalEndsAWaitAndItsAbsenceDoesNot(t *testing.T) {
	for message, final := range map[string]bool{
		`admission webhook "size.example" denied the request: the volume cannot shrink`:             true,
		`Internal error occurred: failed calling webhook "size.example": its reply is invalid: EOF`: false,
	} {
		tell(t, message[:9], "v1.6.2", sandbox.TenantAdmin, func(s *story) {
			s.FailRelease("Redis", sandbox.RootNamespace, "a", message)
			if end := s.block("Redis", "a").apply(`{}`).fails(message); end.took < 2*time.Minute != final {
				s.t.Errorf("it took %s", end.took)
			}
		})
	}
}

func TestASuspendedRelease(t *testing.T) {
	suspend := func(s *story, suspended bool) {
		s.EditRelease("Redis", sandbox.RootNamespace, "a", sandbox.ReleaseEdit{Suspend: &suspended})
		time.Sleep(time.Minute)
	}
	for _, user := range []string{sandbox.Admin, sandbox.TenantAdmin} {
		tell(t, "is resumed by a write up to v1.6.4/"+user, "v1.6.4", user, func(s *story) {
			redis := s.block("Redis", "a")
			redis.apply(`{"replicas": 1}`).passes()
			suspend(s, true)
			if end := redis.apply(`{"replicas": 3}`).passes(); user == sandbox.Admin {
				end.warns("This change resumes")
			}
			suspend(s, true)
			redis.destroy().passes()
			s.wantUninstalled("Redis", "a")
		})
		for _, release := range []string{"v1.6.5", "v1.7"} {
			tell(t, "stays suspended on "+release+"/"+user, release, user, func(s *story) {
				redis := s.block("Redis", "a")
				redis.apply(`{"replicas": 1}`).passes()
				suspend(s, true)
				updated := redis.apply(`{"replicas": 3}`).fails("HelmRelease redis-a", "suspended").endsEarly(true)
				s.ClearRequests()
				destroyed := redis.destroy().fails("Nothing was deleted", "HelmRelease redis-a", "suspended").endsEarly(true)
				if user == sandbox.Admin {
					updated.warns("is not installed while")
					destroyed.warns("cannot be destroyed while")
				}
				if puts, deletes := s.count("PUT", "redises"), s.count("DELETE", "redises"); puts > 2 || deletes > 0 {
					s.t.Errorf("the destroy sent %d PUTs and %d DELETEs", puts, deletes)
				}
				s.wantStored("Redis", "a", `{"replicas":3}`)
				suspend(s, false)
				redis.destroy().passes()
				s.wantUninstalled("Redis", "a")
			})
		}
	}
	tell(t, "stays suspended on a server that shows no sign", "v1.6.5", sandbox.Admin, func(s *story) {
		s.ServeKind("OpenBAO", false)
		s.ServeKind("Monitoring", false)
		redis := s.block("Redis", "a")
		redis.apply(`{}`).passes()
		suspend(s, true)
		redis.destroy().fails("Nothing was deleted", "is suspended").endsEarly(true)
		if puts := s.count("PUT", "redises"); puts != 2 {
			s.t.Errorf("%d PUTs, want the one that tries and the one that takes it back", puts)
		}
		s.wantStored("Redis", "a", `{}`)
	})
}
