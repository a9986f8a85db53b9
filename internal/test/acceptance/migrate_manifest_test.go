package acceptance_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

// withManifests opens a state that hashicorp/kubernetes 3.1.0 wrote against the v1.6.2 API server.
func withManifests(t *testing.T) *harness.Workspace {
	t.Helper()
	w := harness.New(t, sandbox.Options{Release: "v1.6.2"})
	w.Beside("hashicorp/kubernetes", standIn{"kubernetes_manifest", schema.Schema{Version: 1, Attributes: map[string]schema.Attribute{
		"manifest": schema.DynamicAttribute{Optional: true},
		"object":   schema.DynamicAttribute{Optional: true},
	}}})
	openFixture(t, w, "kubernetes-manifest")
	w.Sandbox.SetMetadata("Redis", sandbox.RootNamespace, "cache", map[string]string{"team": "web"}, nil)
	w.Sandbox.SetMetadata("Postgres", sandbox.RootNamespace, "db", nil, map[string]string{"owner": "data"})
	return w
}

func TestAManifestMovesToItsResourceWithoutAWrite(t *testing.T) {
	t.Parallel()
	w := withManifests(t)
	withoutWrites(t, w, func() {
		w.Apply().Plans("cozystack_redis.cache", "move", "cozystack_postgres.db", "move").BesideAccountWarnings().Quiet()
		w.Plan().Empty().BesideAccountWarnings().Quiet()
	})
	if state := w.State(); len(state) != 2 {
		t.Errorf("state has %d resources, want the two typed ones", len(state))
	}
	w.WantState("cozystack_redis.cache", "uid", `"`+liveApp(t, w, "Redis", "cache").UID+`"`)

	// What the manifest named is the resource's now, and its storage class is the one that it was made with.
	config := strings.Replace(w.ReadFile("main.tf"), "replicas      = 3", "", 1)
	w.Configure(config).Apply().Plans("cozystack_redis.cache", "update")
	w.WantStored("Redis", "cache", `{"resources": {"cpu": "2", "memory": "1Gi"}, "size": "1Gi", "storageClass": "replicated"}`)
	w.Configure(strings.Replace(config, "replicated", "local", 1)).Plan().Plans("cozystack_redis.cache", "replace")
}

func TestOnlyAnAppliedManifestOfTheSameKindMoves(t *testing.T) {
	t.Parallel()
	w := withManifests(t)
	state := w.ReadFile("terraform.tfstate")
	w.Configure(`moved {
		from = kubernetes_manifest.cache
		to   = cozystack_postgres.cache
	}
	resource "cozystack_postgres" "cache" { name = "cache" }`)
	withoutWrites(t, w, func() {
		w.Apply("-target=cozystack_postgres.cache", "-target=kubernetes_manifest.cache").Fails("cozystack_postgres", "kind Redis", "Move it to cozystack_redis")
	})
	if w.ReadFile("terraform.tfstate") != state {
		t.Error("the state changed")
	}

	// A kind of the same name in another group is another kind.
	w.WriteFile("terraform.tfstate", strings.ReplaceAll(state, "apps.cozystack.io/v1alpha1", "operators.example/v1"))
	w.Configure(readFixture(t, "kubernetes-manifest", "main.tf")).Plan().Fails("operators.example/v1", "apps.cozystack.io")

	imported := regexp.MustCompile(`"manifest": .*?, "object":`).ReplaceAllString(state, `"manifest": {"value": null, "type": ["object", {}]}, "object":`)
	w.WriteFile("terraform.tfstate", imported)
	w.Plan().Fails("holds no manifest", "Apply it once")
}
