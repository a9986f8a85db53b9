package acceptance_test

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

func TestADestroyUninstallsWhoeverWroteLast(t *testing.T) {
	asAdminAndTenant(t, func(t *testing.T, c fluxCase) {
		names := []string{"relabelled", "refused", "busy"}
		c.Configure(`resource "cozystack_vmdisk" "d" {
			for_each = toset(["` + strings.Join(names, `", "`) + `"])
			name     = each.key
		}`).Apply().OK()
		c.Sandbox.CatchUp()
		c.Sandbox.HoldActions("VMDisk", sandbox.RootNamespace, "busy", true)
		c.Sandbox.EditRelease("VMDisk", sandbox.RootNamespace, "relabelled", sandbox.ReleaseEdit{Finalizers: &[]string{}})
		c.Sandbox.FailRelease("VMDisk", sandbox.RootNamespace, "refused", templateFailure)
		c.Store("VMDisk", "refused", `{"storage": "6Gi"}`)
		c.Store("VMDisk", "busy", `{"storage": "6Gi"}`)

		// An admin sees that Flux holds its finalizer. A tenant has to make sure by a write.
		firstWrite := map[string]string{sandbox.Admin: http.MethodDelete, sandbox.TenantSA: http.MethodPut}[c.user]
		destroy := startUntil(t, c.Workspace, firstWrite, "/vmdisks/busy", "-destroy")
		keepsPolling(t, c.Workspace, "/vmdisks/busy")
		c.Sandbox.HoldActions("VMDisk", sandbox.RootNamespace, "busy", false)
		destroy.Wait().OK()
		for _, name := range names {
			c.wantUninstalled("VMDisk", name)
		}
	})
}

func TestTheExamplesOfChartsWithTrapsInstallUpdateAndUninstall(t *testing.T) {
	t.Parallel()
	c := fluxCase{newAudited(t, onBaseline), t, sandbox.Admin} // v1.7 has no HTTPCache.
	c.Store("SeaweedFS", "seaweedfs", `{}`)
	var config string
	for _, name := range []string{"cozystack_httpcache", "cozystack_harbor"} {
		example, err := os.ReadFile(filepath.Join(testenv.Root(t), "examples", "resources", name, "resource.tf"))
		if err != nil {
			t.Fatal(err)
		}
		config += strings.Replace(string(example), "{\n", "{\nwait_timeout = \"5m\"\n", 1)
	}
	c.Converge(config).Quiet()
	c.Configure(strings.NewReplacer("registry.example.com", "images.example.com", "20Gi", "30Gi").Replace(config)).Apply().
		Plans("cozystack_httpcache.edge", "update", "cozystack_harbor.registry", "update").Quiet()
	c.Destroy().OK()
	c.wantUninstalled("HTTPCache", "edge")
	c.wantUninstalled("Harbor", "registry")

	c.Configure(`resource "cozystack_harbor" "trapped" { name = "trapped" }`).Plan().OK().Warns("storage_class", "first update fails")
}
