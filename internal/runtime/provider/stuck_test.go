package provider_test

import (
	"bytes"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-log/tflogtest"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/faults"
)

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
		sandbox.UnboundVolume:      {false, []string{"PersistentVolumeClaim redis-data-redis-a-0: ProvisioningFailed", "Pod redis-a-0"}},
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

func TestCausesGoToTheLogAsTheyChangeAndNeverWithASecret(t *testing.T) {
	const password = "correct horse battery"
	tell(t, "tenant", "v1.6.2", sandbox.TenantAdmin, func(s *story) {
		stage := func(cause sandbox.Cause) {
			s.StageTrouble("NATS", sandbox.RootNamespace, "a", sandbox.Trouble{Cause: cause})
		}
		stage(sandbox.SlowPull)
		time.AfterFunc(3*time.Minute, func() { stage(sandbox.CrashLoop) })
		time.AfterFunc(5*time.Minute, func() {
			s.PutObject(spec.Object{
				"apiVersion": "v1", "kind": "Event", "metadata": spec.Object{"name": "e", "namespace": sandbox.RootNamespace}, "type": "Warning",
				"involvedObject": spec.Object{"kind": "HelmRelease", "name": "nats-a-system"}, "reason": "InstallFailed", "message": "cannot use " + password,
			})
		})
		nats := s.block("NATS", "a")
		change, diagnostics := nats.propose(nats.config(`{"jetstream": {"enabled": false}, "users": {"u": {"password": "` + password + `"}}}`))
		succeed(s.t, nil, diagnostics)
		var log bytes.Buffer
		applied, err := nats.server.ApplyResourceChange(tflogtest.RootLogger(s.t.Context(), &log), change)
		succeed(s.t, err, nil)
		end := ending{t: s.t, failure: firstError(applied.Diagnostics).Detail, warned: log.String()}
		end.fails("CrashLoopBackOff", "cannot use (sensitive value)").warns("Pulling", "CrashLoopBackOff", "cannot use (sensitive value)")
		if changes := strings.Count(end.warned, "Held up by"); changes != 3 || strings.Contains(end.warned+end.failure, password) {
			s.t.Errorf("want three changes and no password:\n%s", end.warned)
		}
	})
}

func TestATenantsWaitNamesWhatIsStuckInItsNamespace(t *testing.T) {
	tell(t, "tenant", "v1.6.2", sandbox.TenantSA, func(s *story) {
		s.StageTrouble("Info", "tenant-team", "info", sandbox.Trouble{Cause: sandbox.Unschedulable})
		s.block("Tenant", "team").apply(`{}`).fails("Pod info-0: Unschedulable").endsEarly(false)
	})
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
		s.intercept(func(r *http.Request) bool { return strings.HasSuffix(r.URL.Path, "/events") }, faults.Forbidden())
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

func TestADeleteHookThatAQuotaRefusesEndsADestroy(t *testing.T) {
	tell(t, "admin", "v1.6.2", sandbox.Admin, func(s *story) {
		redis := s.block("Redis", "a")
		redis.apply(`{}`).passes()
		s.HoldActions("Redis", sandbox.RootNamespace, "a", true)
		metadata := spec.Object{"name": "q", "namespace": sandbox.RootNamespace}
		s.PutObject(spec.Object{"apiVersion": "v1", "kind": "ResourceQuota", "metadata": metadata, "status": spec.Object{"hard": spec.Object{"pods": "0"}}})
		time.AfterFunc(10*time.Second, func() {
			s.PutObject(spec.Object{
				"apiVersion": "v1", "kind": "Event", "metadata": metadata, "involvedObject": spec.Object{"kind": "Job", "name": "redis-a-cleanup"},
				"type": "Warning", "reason": "FailedCreate", "message": "exceeded quota: q, requested: pods=1, used: pods=0, limited: pods=0",
			})
		})
		if redis.destroy().fails("Job redis-a-cleanup: exceeded quota").endsEarly(true); !redis.inState() {
			s.t.Error("it left the state")
		}
	})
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
