package harness

import (
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"
	testinginterface "github.com/mitchellh/go-testing-interface"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/provider"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

// reattach is an entry of TF_REATTACH_PROVIDERS.
type reattach struct {
	Protocol        plugin.Protocol
	ProtocolVersion int
	Pid             int
	Test            bool
	Addr            struct{ Network, String string }
}

// servePlugin returns the variables that lead the CLI to the provider, with no init.
func (w *Workspace) servePlugin() (env []string, stop func()) {
	w.tb.Helper()
	if w.Binary {
		w.WriteFile("cli.tfrc", fmt.Sprintf("provider_installation {\n  dev_overrides {\n    %q = %q\n  }\n}\n", Source, w.buildPlugin()))
		return []string{"TF_CLI_CONFIG_FILE=" + w.Path("cli.tfrc")}, func() {}
	}
	entry, stop := serve(w.tb, Source, provider.NewServer(w.Provider))
	return []string{reattachVariable(w.tb, map[string]reattach{Source: entry})}, stop
}

// serve runs a provider in this process.
func serve(tb testing.TB, source string, server tfprotov6.ProviderServer) (entry reattach, stop func()) {
	tb.Helper()
	ctx, cancel := context.WithCancel(context.Background())
	ready, closed, failed := make(chan *plugin.ReattachConfig, 1), make(chan struct{}), make(chan error, 1)
	go func() {
		failed <- tf6server.Serve(source, func() tfprotov6.ProviderServer { return server },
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

var build struct {
	sync.Once
	output []byte
	err    error
}

// buildPlugin returns the folder of the plugin program, which it builds once a process.
func (w *Workspace) buildPlugin() string {
	w.tb.Helper()
	root := testenv.Root(w.tb)
	dir := filepath.Join(root, ".tools", "plugin")
	build.Do(func() {
		cmd := exec.CommandContext(context.Background(), "go", "build", "-o", dir+string(filepath.Separator), "./cmd/terraform-provider-cozystack")
		cmd.Dir = root
		build.output, build.err = cmd.CombinedOutput()
	})
	if build.err != nil {
		w.tb.Fatalf("building the provider: %v\n%s", build.err, build.output)
	}
	return dir
}
