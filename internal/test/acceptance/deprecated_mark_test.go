package acceptance_test

import (
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

// Etcd's backup is deprecated, since Cozystack v1.6 has none, but it still works on v1.5.
func TestGeneratedConfigurationKeepsADeprecatedAttribute(t *testing.T) {
	t.Parallel()
	for _, name := range append([]string{harness.CLIName()}, olderCLIs[harness.CLIName()]...) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := harness.New(t, sandbox.Options{Release: "v1.5.4"})
			w.CLI = testenv.Program(t, name)
			w.Store("Etcd", "etcd", `{"backup": {"schedule": "0 3 * * *"}}`)
			plan := w.Configure("import {\n to = cozystack_etcd.etcd\n id = \"etcd\"\n}").Plan("-generate-config-out=generated.tf")
			plan.Plans("cozystack_etcd.etcd", "import")
			w.Validate().Warns("Deprecated", "Only in v1.5.4")
		})
	}
}
