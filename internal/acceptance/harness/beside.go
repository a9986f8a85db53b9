package harness

import (
	"context"
	"encoding/json"
	"testing"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	fwprovider "github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"
	testinginterface "github.com/mitchellh/go-testing-interface"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/provider"
)

// Registry is the host that the CLI under test puts before a provider's source.
func Registry() string {
	if CLIName() == "terraform" {
		return "registry.terraform.io"
	}
	return "registry.opentofu.org"
}

// Beside serves another provider with ours until the test ends. From then on,
// all commands share one instance of ours, which keeps the cluster's schemas.
func (w *Workspace) Beside(source string, other fwprovider.Provider) {
	w.tb.Helper()
	entries := map[string]reattach{}
	for source, p := range map[string]fwprovider.Provider{Source: provider.New(w.Provider), source: other} {
		entry, stop := serve(w.tb, source, p)
		w.tb.Cleanup(stop)
		entries[source] = entry
	}
	w.Env = append(w.Env, reattachVariable(w.tb, entries))
}

// serve runs a provider in this process.
func serve(tb testing.TB, source string, p fwprovider.Provider) (entry reattach, stop func()) {
	tb.Helper()
	ctx, cancel := context.WithCancel(context.Background())
	ready, closed, failed := make(chan *plugin.ReattachConfig, 1), make(chan struct{}), make(chan error, 1)
	go func() {
		failed <- tf6server.Serve(source, providerserver.NewProtocol6(p),
			tf6server.WithDebug(ctx, ready, closed), tf6server.WithGoPluginLogger(hclog.NewNullLogger()),
			tf6server.WithLoggingSink(&testinginterface.RuntimeT{}), tf6server.WithoutLogStderrOverride())
	}()
	select {
	case config := <-ready:
		entry = reattach{Protocol: config.Protocol, ProtocolVersion: config.ProtocolVersion, Pid: config.Pid, Test: true}
		entry.Addr.Network, entry.Addr.String = config.Addr.Network(), config.Addr.String()
	case err := <-failed:
		tb.Fatalf("serving %s: %v", source, err)
	}
	return entry, func() { cancel(); <-closed }
}

func reattachVariable(tb testing.TB, entries map[string]reattach) string {
	tb.Helper()
	text, err := json.Marshal(entries)
	if err != nil {
		tb.Fatal(err)
	}
	return "TF_REATTACH_PROVIDERS=" + string(text)
}
