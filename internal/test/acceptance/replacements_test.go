package acceptance_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

func TestAForcedReplacementIsRefusedOnlyForWhatItWouldDelete(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	w.Configure(`
		resource "cozystack_tenant" "team" {
			name      = "team"
			seaweedfs = true
		}
		resource "cozystack_seaweedfs" "store" {
			name       = "seaweedfs"
			namespace  = "tenant-team"
			depends_on = [cozystack_tenant.team]
		}
		resource "cozystack_bucket" "files" {
			name                = "files"
			namespace           = "tenant-team"
			deletion_protection = true
			depends_on          = [cozystack_seaweedfs.store]
		}`).Apply().OK()
	w.Plan("-replace=cozystack_tenant.team").Fails("holds protected objects", "Bucket tenant-team/files")

	// The module was adopted, so its replacement deletes nothing.
	w.Run("taint", "cozystack_seaweedfs.store").OK()
	w.Apply().Plans("cozystack_seaweedfs.store", "replace")
	if !w.Sandbox.Running("SeaweedFS", "tenant-team", "seaweedfs") {
		t.Error("the module is gone")
	}
}

func TestASuccessorIsJudgedAsItsOwnKindAndName(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	const config = `resource "cozystack_application" "app" {
		kind = %q
		name = %q
		spec = jsonencode(%s)
	}`
	w.Configure(fmt.Sprintf(config, "Redis", "old", "{}")).Apply().OK()
	result := w.Configure(fmt.Sprintf(config, "Postgres", "new", "{ users = { orders = {} }, typo = 1 }")).Plan().OK().Warns("Postgres tenant-root/new (typo)")
	if strings.Contains(result.String(), "has no users") {
		t.Errorf("the new spec was checked against the old kind:\n%s", result)
	}
}
