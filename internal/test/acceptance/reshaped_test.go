package acceptance_test

import (
	"path/filepath"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	golden "github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/golden/generated"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

func goldenCharts(t *testing.T, release string) []chart.Chart {
	t.Helper()
	charts, err := chart.Read(filepath.Join(testenv.Root(t), "generator", "golden", "testdata", release))
	if err != nil {
		t.Fatal(err)
	}
	return charts
}

// newGoldenWorkspace has the provider of the generator's golden kinds, and a cluster on one of their releases.
func newGoldenWorkspace(t *testing.T, release string) *harness.Workspace {
	t.Helper()
	w := harness.New(t, sandbox.Options{Charts: goldenCharts(t, release)})
	w.Sandbox.AddNamespace(sandbox.RootNamespace)
	w.Provider.Kinds = golden.Kinds()
	return w
}

func crowdWith(lines string) string {
	return "resource \"cozystack_crowded\" \"c\" {\nname = \"c\"\n" + lines + "\n}\n"
}

func TestARetypedFieldMovesToItsSecondAttribute(t *testing.T) {
	t.Parallel()
	w := newGoldenWorkspace(t, "v1.0.0")
	const address = "cozystack_crowded.c"
	const asMap, asList = `subnets = { a = { cidr = "10.0.0.0/24" } }`, `subnets_list = [{ name = "a", cidr = "10.0.0.0/24" }]`
	const legacy = "\nlegacy = { enabled = true }"

	w.Configure(crowdWith(asMap+"\n"+asList)).Plan().Fails("subnets", "subnets_list")
	w.Configure(crowdWith(asList)).Plan().Fails("subnets_list", "Releases that have it: v2.0.0")
	w.Configure(crowdWith(asMap+legacy)).Apply().OK().Warns("Deprecated", "subnets_list").Warns("Deprecated", "Use backup")
	w.WantStored("Crowd", "c", `{"subnets": {"a": {"cidr": "10.0.0.0/24"}}, "legacy": {"enabled": true}}`)

	// The server now answers an empty list for the stored map, so the old line is a change that it cannot take.
	if err := w.Sandbox.UseCharts(goldenCharts(t, "v2.0.0")); err != nil {
		t.Fatal(err)
	}
	w.Plan().Fails("subnets", "Releases that have it: v1.0.0").Warns("has no legacy", "Use backup", "already applied")

	w.Converge(crowdWith(asList)).Plans(address, "update")
	w.WantStored("Crowd", "c", `{"subnets": [{"name": "a", "cidr": "10.0.0.0/24"}]}`)
	w.WantState(address, "subnets", `null`)
}

func TestARemovedKindIsDeprecatedAndNamesItsReleases(t *testing.T) {
	t.Parallel()
	const config = `resource "cozystack_switch" "s" { name = "s" }`
	w := newGoldenWorkspace(t, "v1.0.0")
	w.Configure(config).Apply().OK().Warns("Deprecated", "Use a crowd")
	w.WantStored("Switch", "s", `{}`)
	newGoldenWorkspace(t, "v2.0.0").Configure(config).Plan().Fails("Releases that serve Switch: v1.0.0")
}

func TestOverridesShapeWhatIsStored(t *testing.T) {
	t.Parallel()
	w := newGoldenWorkspace(t, "v2.0.0")
	const address = "cozystack_crowded.c"
	w.Configure(crowdWith("internal = { revision = 1 }")).Validate().Fails("Unsupported argument", "internal")

	w.Configure(crowdWith("zone = \"a\"\ndns_provider = \"aws\"")).Apply().OK()
	w.WantStored("Crowd", "c", `{"zone": "a", "provider": "aws"}`)

	storeOutside(t, w, "Crowd", "c", "internal.revision", `7`)
	w.Configure(crowdWith("zone = \"a\"\ngateway = false")).Apply().Plans(address, "update")
	w.WantStored("Crowd", "c", `{"zone": "a", "gateway": false, "internal": {"revision": 7}}`)

	w.Converge(crowdWith("")).Plans(address, "update")
	w.WantStored("Crowd", "c", `{"zone": "a", "internal": {"revision": 7}}`)

	w.Configure(crowdWith("zone = \"b\"\ngateway = true")).Apply().Plans(address, "replace")
	w.WantStored("Crowd", "c", `{"zone": "b", "gateway": true}`)
}
