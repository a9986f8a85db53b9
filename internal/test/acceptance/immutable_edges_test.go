package acceptance_test

import (
	"fmt"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

func TestAnImmutableValueMovesToExtraSpec(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	w.Converge(`resource "cozystack_redis" "r" {
		name          = "r"
		storage_class = "local"
	}`)
	w.Configure(`resource "cozystack_redis" "r" {
		name       = "r"
		extra_spec = jsonencode({ storageClass = "local" })
	}`).Apply().OK()
	w.Plan().Empty()
	w.Destroy().OK()
}

func TestUnknownKeysInsideAnImmutableBlockSurvive(t *testing.T) {
	t.Parallel()
	const config = `resource "cozystack_vmdisk" "d" {
		name    = "d"
		source  = { http = { url = "https://example.org/a.img" } }
		storage = %q
	}`
	w := harness.New(t)
	w.Converge(fmt.Sprintf(config, "6Gi"))
	w.Store("VMDisk", "d", `{"storage": "6Gi", "source": {"http": {"url": "https://example.org/a.img", "secretRef": "s"}}}`)
	w.Converge(fmt.Sprintf(config, "7Gi"))
	w.WantStored("VMDisk", "d", `{"storage": "7Gi", "source": {"http": {"url": "https://example.org/a.img", "secretRef": "s"}}}`)
}

func TestReplacingATaintedTenantSaysWhatGoes(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	w.Converge(`resource "cozystack_tenant" "t" { name = "team" }`)
	w.Run("taint", "cozystack_tenant.t").OK()
	w.Plan().Plans("cozystack_tenant.t", "replace").Warns("deletes every application")
}

func TestAnOutsideEditNeverReplaces(t *testing.T) {
	t.Parallel()
	const config = `resource "cozystack_redis" "r" {
		name          = "r"
		storage_class = %q
	}`
	w := harness.New(t)
	w.Converge(fmt.Sprintf(config, "local"))
	w.Store("Redis", "r", `{"storageClass": "fast"}`)
	w.Converge(fmt.Sprintf(config, "fast")).Empty()
	w.Store("Redis", "r", `{}`)
	w.Plan().Plans("cozystack_redis.r", "update")
}

func TestANullInExtraSpecLeavesAnImmutableValue(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	w.Converge(`resource "cozystack_redis" "r" {
		name          = "r"
		storage_class = "local"
	}`)
	w.Configure(`resource "cozystack_redis" "r" {
		name       = "r"
		extra_spec = jsonencode({ storageClass = null })
	}`).Apply().Fails("storage_class", "null")
	w.WantStored("Redis", "r", `{"storageClass": "local"}`)
}

func TestAnEmptyNamespaceFailsThePlan(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	w.Converge(`resource "cozystack_redis" "r" { name = "r" }`)
	w.Configure(`resource "cozystack_redis" "r" {
		name      = "r"
		namespace = ""
	}`).Plan().Fails("namespace")
}
