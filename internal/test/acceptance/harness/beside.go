package harness

import (
	"strings"

	fwprovider "github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/provider"
)

// Registry is the host that the CLI under test puts before a provider's source.
func Registry() string {
	if strings.HasPrefix(CLIName(), "terraform") {
		return "registry.terraform.io"
	}
	return "registry.opentofu.org"
}

// Beside serves another provider with ours until the test ends. From then on,
// all commands share one instance of ours, which keeps the cluster's schemas.
func (w *Workspace) Beside(source string, other fwprovider.Provider) {
	w.tb.Helper()
	entries := map[string]reattach{}
	servers := map[string]tfprotov6.ProviderServer{Source: provider.NewServer(w.Provider), source: providerserver.NewProtocol6(other)()}
	for source, server := range servers {
		entry, stop := serve(w.tb, source, server)
		w.tb.Cleanup(stop)
		entries[source] = entry
	}
	w.Env = append(w.Env, reattachVariable(w.tb, entries))
}
