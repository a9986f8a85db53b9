package provider_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/generated"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/faults"
)

// teamWithChild applies tenant team, in which someone else then makes tenant inner.
func (s *story) teamWithChild() block {
	s.objectKinds = generated.Objects()
	team := s.block("Tenant", "team")
	team.apply(`{}`).passes()
	s.Store("Tenant", "tenant-team", "inner", spec.Object{})
	time.Sleep(time.Minute)
	return team
}

func (s *story) putTenantSecret(namespace string, protected bool) {
	s.PutObject(spec.Object{"apiVersion": "v1", "kind": "Secret", "metadata": spec.Object{
		"name": "keys", "namespace": namespace, "labels": spec.Object{"internal.cozystack.io/tenantresource": "true"},
		"annotations": spec.Object{kind.ProtectedAnnotation: fmt.Sprint(protected)},
	}})
}

func (s *story) wantSecret(namespace string) {
	s.t.Helper()
	if _, found := s.Secret(namespace, "keys"); !found {
		s.t.Errorf("the Secret in %s is gone", namespace)
	}
}

func TestATenantsDestroySeesProtectedOrdinaryObjects(t *testing.T) {
	const inner = "tenant-team-inner"
	for release, user := range map[string]string{"v1.6.2": sandbox.TenantSA, "v1.7": sandbox.TenantSuperAdmin} {
		tell(t, release, release, user, func(s *story) {
			team := s.teamWithChild()
			protect := func() { s.putTenantSecret(inner, true) }
			team.run(nil, protect).fails("deletion_protection", "TenantSecret "+inner+"/keys")
			if end := team.destroy().fails("holds protected objects", "TenantSecret "+inner+"/keys"); end.applied {
				s.t.Error("the plan passed")
			}
			s.putTenantSecret(inner, false)
			team.run(nil, func() { time.AfterFunc(2*time.Second, protect) }).fails("deletion_protection") // It comes while Flux is nudged.
			s.wantStored("Tenant", "team", `{}`)

			for symptom, fault := range map[string]faults.Fault{"may not list tenantsecrets in " + inner: faults.Forbidden(), "etcd is full": faults.InternalError("etcd is full")} {
				s.intercept(func(r *http.Request) bool { return strings.HasSuffix(r.URL.Path, inner+"/tenantsecrets") }, fault)
				team.destroy().warns("may delete more than this plan shows").fails("nothing was deleted", symptom)
			}
			s.wantSecret(inner)

			s.intercept(nil, nil)
			s.putTenantSecret(inner, false)
			team.destroy().passes()
			s.wantUninstalled("Tenant", "team")
		})
	}
}

func TestATenantThatNeverGotItsNamespaceCanBeDestroyed(t *testing.T) {
	tell(t, "tenant", "v1.6.2", sandbox.TenantSA, func(s *story) {
		s.objectKinds = generated.Objects()
		s.FailRelease("Tenant", sandbox.RootNamespace, "team", "execution error at (tenant.yaml:1:1): no")
		team := s.block("Tenant", "team")
		team.apply(`{}`).fails("execution error")
		team.destroy().passes()
		s.wantUninstalled("Tenant", "team")
	})
}

func (b block) imported() block {
	response, err := b.server.ImportResourceState(b.story.t.Context(), &tfprotov6.ImportResourceStateRequest{TypeName: b.typeName, ID: sandbox.RootNamespace + "/" + b.name})
	succeed(b.t, err, response.Diagnostics)
	b.state, b.private = response.ImportedResources[0].State, response.ImportedResources[0].Private
	return b
}

func TestTheRootTenantKeepsItsGuardOrThePlanSaysSo(t *testing.T) {
	for release, kept := range map[string]bool{"v1.6.2": false, "v1.6.5": true} {
		for _, user := range []string{sandbox.Admin, sandbox.TenantSA} {
			tell(t, release+"/"+user, release, user, func(s *story) {
				root := s.block("Tenant", "root").imported()
				if end := root.destroy().fails("cannot be destroyed", "removed block"); end.applied {
					s.t.Error("the plan passed")
				}
				warned := strings.Contains(root.apply(`{"schedulingClass": "a"}`).passes().warned, "kubectl label helmrelease tenant-root -n tenant-root")
				if guarded := s.ReleaseLabels("Tenant", sandbox.RootNamespace, "root")["platform.cozystack.io/no-delete"] == "true"; guarded != kept || warned == kept {
					s.t.Errorf("the guard stays: %t, and the plan warned: %t", guarded, warned)
				}
			})
		}
	}
}

func TestAnIntegerThatTheServerCannotShowIsNeverRounded(t *testing.T) {
	const stored = `{"replicas":%d,"serial":9007199254740993}`
	for _, user := range []string{sandbox.Admin, sandbox.TenantAdmin} {
		tell(t, user, "v1.6.2", user, func(s *story) {
			redis := s.block("Redis", "a")
			redis.apply(`{"replicas": 1}`).passes()
			end := redis.run(redis.config(`{"replicas": 3}`), func() {
				s.Store("Redis", sandbox.RootNamespace, "a", spec.Object{"replicas": 1, "serial": json.Number("9007199254740993")})
			})
			if user == sandbox.TenantAdmin {
				end.fails("would round", "serial")
				if redis.apply(`{"replicas": 3}`).fails("would round", "Configure", "serial").applied {
					s.t.Error("the plan passed")
				}
				s.wantStored("Redis", "a", fmt.Sprintf(stored, 1))
				redis.attributes["extra_spec"] = text(`{"serial": 9007199254740993}`)
				end = redis.apply(`{"replicas": 3}`)
			}
			end.passes()
			s.wantStored("Redis", "a", fmt.Sprintf(stored, 3))
			if user == sandbox.TenantAdmin {
				redis.apply(`{"replicas": 5}`).passes()
				s.wantStored("Redis", "a", fmt.Sprintf(stored, 5))
			}
		})
	}
}

func TestATenantOverItsParentsQuotaCanBeDestroyed(t *testing.T) {
	overQuota := func(s *story) block {
		child := s.block("Tenant", "child")
		child.apply(`{"resourceQuotas": {"cpu": "8"}}`).passes()
		s.Store("Tenant", sandbox.RootNamespace, "root", spec.Object{"resourceQuotas": spec.Object{"cpu": "2"}})
		return child
	}
	tell(t, "it goes", "v1.6.2", sandbox.TenantSA, func(s *story) {
		overQuota(s).destroy().passes()
		s.wantUninstalled("Tenant", "child")
	})
	tell(t, "a destroy that fails says that the quota is gone", "v1.6.2", sandbox.TenantSA, func(s *story) {
		child := overQuota(s)
		s.intercept(func(r *http.Request) bool { return r.Method == http.MethodDelete }, faults.InternalError("not today"))
		child.destroy().fails("not today", "had resourceQuotas", "could not put it back")
	})
	tell(t, "a quota that fits is never left out", "v1.6.2", sandbox.TenantSA, func(s *story) {
		child := s.block("Tenant", "child")
		child.apply(`{"resourceQuotas": {"cpu": "8"}}`).passes()
		s.OnAction(func(action sandbox.Action) sandbox.Outcome {
			if action.Name == "child" && action.Values["resourceQuotas"] == nil {
				s.t.Errorf("the %s ran with no quota", action.Verb)
			}
			return sandbox.Outcome{}
		})
		child.destroy().passes()
	})
}
