package provider

import (
	"errors"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/expr"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

func TestRulesSeeThePlanAndTheLastCheckSeesTheCluster(t *testing.T) {
	c, transport := clusterOn(t, sandbox.Options{Release: testenv.Baseline})
	server, redis := transport.server, c.kinds["Redis"]
	for _, name := range []string{"changed", "destroyed", "kept"} {
		server.Store("Redis", sandbox.RootNamespace, name, spec.Object{"size": "3Gi"})
	}
	server.SetMetadata("Redis", sandbox.RootNamespace, "changed", nil, map[string]string{kind.ProtectedAnnotation: "true"})
	c.planned.Store(redis.ref(sandbox.RootNamespace, "changed"), spec.Object{"size": "5Gi"})
	c.planned.Store(redis.ref(sandbox.RootNamespace, "destroyed"), spec.Object(nil))
	c.planned.Store(redis.ref(sandbox.RootNamespace, "added"), spec.Object{})
	c.planned.Store(redis.ref("tenant-other", "elsewhere"), spec.Object{})
	c.planned.Store(c.kinds["Kafka"].ref(sandbox.RootNamespace, "other-kind"), spec.Object{})

	self := redis.ref(sandbox.RootNamespace, "self")
	expect := func(in expr.Input, source, want string, wantErr error) {
		t.Helper()
		value, err := expr.NewOutput(kind.Output{Value: source}).Eval(in)
		if got, _ := value.(string); got != want || !errors.Is(err, wantErr) {
			t.Errorf("%s: got %v, %v, want %s, %v", source, value, err, want, wantErr)
		}
	}
	const all = "cluster.apps('Redis').map(a, a.metadata.name + '=' + a.spec.size + (isProtected(a) ? '!' : '')).join(' ')"
	planning, writing := redis.Input(t.Context(), self, false), redis.Input(t.Context(), self, true)
	server.ClearRequests()
	for range 3 {
		expect(planning, all, "added=1Gi changed=5Gi! kept=3Gi", nil)
	}
	lists := slices.DeleteFunc(server.Requests(), func(r sandbox.Request) bool { return !strings.HasSuffix(r.Path, "/redises") })
	if len(lists) != 1 {
		t.Errorf("three evaluations took %d LISTs, want one", len(lists))
	}
	expect(planning, "cluster.app('Redis', 'changed').size", "5Gi", nil)
	expect(planning, "cluster.app('Redis', 'destroyed').size", "", api.ErrNotFound)

	server.Store("Redis", sandbox.RootNamespace, "late", spec.Object{})
	expect(writing, all, "changed=3Gi! destroyed=3Gi kept=3Gi late=1Gi", nil)
	expect(writing, "cluster.app('Redis', 'changed').size", "3Gi", nil)

	expect(planning, "string(size(cluster.list('example.org/v1', 'unserved')))", "0", nil)
	expect(planning, "cluster.list('backups.cozystack.io/v1alpha1', 'backupclasses')[0].metadata.name", "cozy-default", nil)
	transport.answer = answerWith("/redises", http.StatusForbidden, nil)
	expect(writing, all, "", api.ErrForbidden)
}
