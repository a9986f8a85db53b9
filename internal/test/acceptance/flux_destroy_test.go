package acceptance_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

func TestADestroyUninstallsWhoeverWroteLast(t *testing.T) {
	asAdminAndTenant(t, func(_ *testing.T, c fluxCase) {
		names := []string{"relabelled", "suspended", "refused", "busy"}
		c.Configure(`resource "cozystack_vmdisk" "d" {
			for_each = toset(["` + strings.Join(names, `", "`) + `"])
			name     = each.key
		}`).Apply().OK()
		c.Sandbox.OnAction(func(action sandbox.Action) sandbox.Outcome {
			if action.Name == "busy" && action.Verb == sandbox.Upgrade {
				return sandbox.Outcome{Lasts: 1500 * time.Millisecond}
			}
			return sandbox.Outcome{}
		})
		c.Sandbox.EditRelease("VMDisk", sandbox.RootNamespace, "relabelled", sandbox.ReleaseEdit{Finalizers: &[]string{}})
		c.Sandbox.EditRelease("VMDisk", sandbox.RootNamespace, "suspended", sandbox.ReleaseEdit{Suspend: new(true)})
		c.Sandbox.FailRelease("VMDisk", sandbox.RootNamespace, "refused", templateFailure)
		c.Store("VMDisk", "refused", `{"storage": "6Gi"}`)
		c.Store("VMDisk", "busy", `{"storage": "6Gi"}`)

		c.Destroy().OK()
		for _, name := range names {
			c.wantUninstalled("VMDisk", name)
		}
	})
}

func TestParallelInnerReleasesLeaveFluxAWorker(t *testing.T) {
	asAdminAndTenant(t, func(t *testing.T, c fluxCase) {
		const config = `resource "cozystack_bucket" "b" {
			count = 7
			name  = "b${count.index}"
			users = { %s = {} }
		}`
		// A slow Flux lets every write that Terraform has in flight reach a worker first.
		delays := unlimitedDelays()
		delays.Install, delays.Uninstall, delays.Limit = 200*time.Millisecond, 200*time.Millisecond, 5*time.Second
		delays.Notice = 300 * time.Millisecond
		c.Sandbox.SetDelays(delays)
		wantNoStall := func(what string) {
			t.Helper()
			if n := c.Sandbox.Stalls(); n > 0 {
				t.Fatalf("%s stalled Flux %d times", what, n)
			}
		}
		c.Configure(fmt.Sprintf(config, "first")).Apply().OK()
		wantNoStall("the create")
		c.Configure(fmt.Sprintf(config, "second")).Apply().OK()
		wantNoStall("the update")
		c.Destroy().OK()
		wantNoStall("the destroy")
		wantNoHarm(t, c.Sandbox)
	})
}

func TestTheExamplesOfChartsWithTrapsInstallUpdateAndUninstall(t *testing.T) {
	t.Parallel()
	c := fluxCase{newAudited(t), t, sandbox.Admin}
	c.Store("SeaweedFS", "seaweedfs", `{}`)
	var config string
	for _, name := range []string{"cozystack_httpcache", "cozystack_harbor"} {
		example, err := os.ReadFile(filepath.Join(testenv.Root(t), "examples", "resources", name, "resource.tf"))
		if err != nil {
			t.Fatal(err)
		}
		config += strings.Replace(string(example), "{\n", "{\nwait_timeout = \"20s\"\n", 1)
	}
	c.Converge(config).Quiet()
	c.Configure(strings.NewReplacer("registry.example.com", "images.example.com", "20Gi", "30Gi").Replace(config)).Apply().
		Plans("cozystack_httpcache.edge", "update", "cozystack_harbor.registry", "update").Quiet()
	c.Destroy().OK()
	c.wantUninstalled("HTTPCache", "edge")
	c.wantUninstalled("Harbor", "registry")

	c.Configure(`resource "cozystack_harbor" "trapped" { name = "trapped" }`).Plan().OK().Warns("storage_class", "first update fails")
}
