package acceptance_test

import (
	"encoding/pem"
	"fmt"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

func TestAPlanNamesTheReleasesThatHaveWhatTheClusterLacks(t *testing.T) {
	t.Parallel()
	w := harness.New(t, sandbox.Options{Release: "v1.6.2"})
	authority := spec.Encode(string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: []byte("an authority")})))
	mirrored := fmt.Sprintf(`resource "cozystack_kubernetes" "mirrored" {
		name  = "mirrored"
		talos = { image_factory_ca = %s }
	}
	`, authority)
	const old = `resource "cozystack_kubernetes" "old" {
		name    = "old"
		version = "v1.30"
	}
	`
	const plane = `resource "cozystack_computeplane" "plane" { name = "computeplane" }`

	w.Configure(mirrored + old + plane).Validate().OK().Quiet()
	w.Plan().
		Fails("cozystack_kubernetes.mirrored", "talos.image_factory_ca", "Releases that have it:", "pr-3797 (preview)").
		Fails("cozystack_kubernetes.old", "version", "v1.31", "Releases that have it:", "v1.5.4").
		Fails("cozystack_computeplane.plane", "Releases that serve ComputePlane:", "pr-3797 (preview)")

	upgradePlatform(t, w, "pr-3797")
	w.Converge(mirrored).Quiet()
	w.WantStored("Kubernetes", "mirrored", `{"talos": {"imageFactoryCA": `+authority+`}}`)

	w = harness.New(t, sandbox.Options{Release: "v1.5.4"})
	w.Converge(old).Quiet()
	w.WantStored("Kubernetes", "old", `{"version": "v1.30"}`)
}

func TestAValueThatAnUpgradeDroppedBlocksNothing(t *testing.T) {
	t.Parallel()
	w := harness.New(t, sandbox.Options{Release: "v1.5.4"})
	config := func(replicas int, schedule string) string {
		return fmt.Sprintf(`resource "cozystack_kubernetes" "old" {
			name           = "old"
			version        = "v1.30"
			control_plane  = { replicas = %[1]d }
			wait_for_ready = false # Helm refuses the version.
		}
		resource "cozystack_etcd" "etcd" {
			name     = "etcd"
			replicas = %[1]d
			backup   = { schedule = %[2]q }
		}`, replicas, schedule)
	}
	w.Configure(config(1, "0 3 * * *")).Apply().OK().Warns("Deprecated", "v1.5.4", "backups.cozystack.io")

	upgradePlatform(t, w, "v1.6.2")
	w.Plan().Empty().
		Warns("cozystack_kubernetes.old", "version", "v1.5.4", "already applied").
		Warns("cozystack_etcd.etcd", "has no backup", "v1.5.4", "already applied")

	w.Configure(config(3, "0 3 * * *")).Apply().Plans("cozystack_kubernetes.old", "update", "cozystack_etcd.etcd", "update")
	w.WantStored("Kubernetes", "old", `{"version": "v1.30", "controlPlane": {"replicas": 3}}`)
	w.WantStored("Etcd", "etcd", `{"replicas": 3, "backup": {"schedule": "0 3 * * *"}}`)

	// The chart would ignore the new schedule, so changing it is refused.
	w.Configure(config(3, "0 4 * * *")).Plan().Fails("cozystack_etcd.etcd", "has no backup", "v1.5.4")

	w.Configure(config(3, "0 3 * * *")).Destroy().Plans("cozystack_kubernetes.old", "delete", "cozystack_etcd.etcd", "delete")
	if left := w.Sandbox.Names("Kubernetes", sandbox.RootNamespace); len(left) > 0 {
		t.Errorf("destroy left %v", left)
	}
}

func TestANewDefaultIsNeitherADiffNorPinned(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	const config = `resource "cozystack_redis" "cache" {
		name     = "cache"
		replicas = %d
	}`
	w.Configure(fmt.Sprintf(config, 3)).Apply().OK()

	editServedSchema(t, w, "Redis", "properties.resourcesPreset.default", `"t1.small"`)
	w.Plan().Empty().Quiet()
	w.Converge(fmt.Sprintf(config, 4)).Quiet()
	w.WantStored("Redis", "cache", `{"replicas": 4}`)
	w.WantState("cozystack_redis.cache", "unmanaged_fields", `[]`)
}

func TestAnotherAPIVersionNeedsNoEdit(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	const config = `resource "cozystack_redis" "cache" {
		name     = "cache"
		replicas = %d
	}`
	w.Configure(fmt.Sprintf(config, 3)).Apply().OK()
	if strings.Contains(w.ReadFile("terraform.tfstate"), "v1alpha1") {
		t.Error("state holds the API version")
	}

	w.Sandbox.ServeVersion("v1")
	w.Plan().Empty().Quiet()
	w.Sandbox.ClearRequests()
	w.Configure(fmt.Sprintf(config, 4)).Apply().Plans("cozystack_redis.cache", "update").Quiet()
	w.WantStored("Redis", "cache", `{"replicas": 4}`)
	w.Destroy().OK()
	wantRedises(t, w)
	for _, r := range writeRequests(w) {
		if !strings.HasPrefix(r.Path, "/apis/apps.cozystack.io/v1/") {
			t.Errorf("%s %s does not use v1", r.Method, r.Path)
		}
	}
}

func TestWarningHeadersBecomeDiagnostics(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	const first, second = `Redis is "deprecated", use Valkey`, "maintenance at noon"
	w.Sandbox.SetWarnings(first, second)
	applied := w.Configure(`resource "cozystack_redis" "cache" { name = "cache" }`).Apply().OK()
	applied.Warns("cozystack_redis.cache", first).Warns("cozystack_redis.cache", second)
	if len(applied.Diagnostics) != 2 {
		t.Errorf("each warning should show once, however often apply polls:\n%s", applied)
	}
	w.WriteFile("data.tf", `data "cozystack_redis" "cache" { name = "cache" }`)
	w.Plan().Empty().Warns("cozystack_redis.cache", first).Warns("data.cozystack_redis.cache", second)
}
