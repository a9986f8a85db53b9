package provider_test

import (
	"testing"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
)

func TestASlowWaitThatGoesWellIsSeldomDiagnosed(t *testing.T) {
	for _, user := range []string{sandbox.Admin, sandbox.TenantAdmin} {
		for length, most := range map[time.Duration]int{100 * time.Second: 0, 7 * time.Minute: 6} {
			tell(t, user+"/"+length.String(), "v1.6.2", user, func(s *story) {
				s.actionsLast(length)
				redis := s.block("Redis", "a").limit("1h", "1h", "1h")
				check := func(operation string, end ending, actions int) {
					if end.passes(); s.count("GET", "pods") > actions*most {
						s.t.Errorf("the %s took %s, and read the pods %d times", operation, end.took, s.count("GET", "pods"))
					}
					s.ClearRequests()
				}
				check("create", redis.apply(`{}`, "wait_for_workloads"), 1)
				check("update", redis.apply(`{"replicas": 3}`), 1)
				check("destroy", redis.destroy(), 2) // A tenant's destroy takes an upgrade and an uninstall.
			})
		}
	}
}

func TestALateCauseEndsAWaitAfterItsOwnTwoMinutes(t *testing.T) {
	for _, cause := range []sandbox.Cause{sandbox.Unschedulable, sandbox.MissingImage, sandbox.OverQuota, sandbox.FailedInnerRelease} {
		for _, start := range []time.Duration{time.Second, 110 * time.Second, 3 * time.Minute} {
			tell(t, string(cause)+"/"+start.String(), "v1.6.2", sandbox.TenantAdmin, func(s *story) {
				s.HoldActions("Redis", sandbox.RootNamespace, "a", true)
				time.AfterFunc(start, func() { s.stage("a", sandbox.Trouble{Cause: cause}) })
				end := s.block("Redis", "a").apply(`{}`).fails("ended early")
				if stood := end.took - start; stood < 2*time.Minute || stood > 160*time.Second {
					s.t.Errorf("the cause stood for %s", stood)
				}
			})
		}
	}
}

func TestAFailureOfThePreviousValuesDoesNotEndTheWaitForTheirCure(t *testing.T) {
	tell(t, "tenant", "v1.6.2", sandbox.TenantAdmin, func(s *story) {
		redis := s.block("Redis", "a").limit("", "20m", "")
		redis.apply(`{"replicas": 1}`).passes()
		s.actionsLast(5 * time.Minute)
		s.Store("Redis", sandbox.RootNamespace, "a", spec.Object{"replicas": 1, "size": "1Mi"})
		time.Sleep(time.Minute)
		// The inner release is retried with the previous values until their action ends, well after the next write.
		time.AfterFunc(3*time.Minute, func() {
			s.PutObject(spec.Object{
				"apiVersion": "v1", "kind": "Event", "metadata": spec.Object{"name": "e", "namespace": sandbox.RootNamespace}, "type": "Warning",
				"involvedObject": spec.Object{"kind": "HelmRelease", "name": "redis-a-system"}, "reason": "UpgradeFailed", "message": `StatefulSet "a" is invalid: spec`,
			})
		})
		redis.apply(`{"replicas": 3}`).passes()
		s.wantInstalled("Redis", "a", `{"replicas":3,"size":"1Mi"}`)
	})
}

func TestADestroySparesAnApplicationThatWasRecreatedDuringItsWait(t *testing.T) {
	tell(t, "tenant", "v1.6.2", sandbox.TenantAdmin, func(s *story) {
		redis := s.block("Redis", "a")
		redis.apply(`{}`).passes()
		s.actionsLast(time.Minute)
		time.AfterFunc(30*time.Second, func() {
			s.Remove("Redis", sandbox.RootNamespace, "a")
			s.Store("Redis", sandbox.RootNamespace, "a", spec.Object{"replicas": 5})
		})
		redis.destroy().passes()
		time.Sleep(5 * time.Minute)
		s.wantStored("Redis", "a", `{"replicas":5}`)
	})
}
