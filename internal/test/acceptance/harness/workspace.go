package harness

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/dev/tools"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/generated"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/provider"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

// Source is the provider's address, without a registry.
const Source = tools.ProviderSource

// CLIName is the CLI under test: tofu or terraform.
func CLIName() string { return cmp.Or(os.Getenv("COZYSTACK_TEST_CLI"), "tofu") }

// Patience is the limit of a wait that only a broken test reaches, however busy the machine is.
const Patience = 5 * time.Minute

// ProviderOptions are the real kinds, with bounds short enough for tests. A request is always
// tried twice, so only a test with more faults in a row depends on the budget for retries.
func ProviderOptions() provider.Options {
	return provider.Options{
		Version:      "test",
		Kinds:        generated.Kinds(),
		Objects:      generated.Objects(),
		Retry:        kube.RetryPolicy{RequestTimeout: Patience, Budget: 3 * time.Second, FirstDelay: 10 * time.Millisecond, Lag: 200 * time.Millisecond},
		FailureGrace: 200 * time.Millisecond,
		QuietPeriod:  300 * time.Millisecond,
	}
}

// Workspace is one Terraform working directory. Change its fields between commands as needed.
type Workspace struct {
	tb testing.TB
	// Sandbox is nil for a workspace of [NewWithKubeconfig].
	Sandbox *sandbox.Server
	// Dir holds the configuration and the state. CLI is the program to run.
	Dir, CLI string
	// Connection and Settings are the lines of the provider block. Connection
	// starts as the kubeconfig's path, and Settings as the root namespace.
	Connection, Settings string
	// Env is added to the CLI's environment, which holds no KUBE variable.
	Env []string
	// Provider makes the provider of each command, in this process.
	Provider provider.Options
	// Binary runs the real plugin program instead, as users do.
	Binary bool
}

// NewOnBaseline is [New] for a test of what only [testenv.Baseline] has or does,
// whichever release the other tests run on.
func NewOnBaseline(tb testing.TB) *Workspace {
	tb.Helper()
	return New(tb, sandbox.Options{Release: testenv.Baseline})
}

// New starts a sandbox, and returns a workspace that is its admin.
func New(tb testing.TB, options ...sandbox.Options) *Workspace {
	tb.Helper()
	server := StartSandbox(tb, options...)
	w := NewWithKubeconfig(tb, server.Kubeconfig(sandbox.Admin))
	w.Sandbox = server
	return w
}

// StartSandbox starts a sandbox that ends with the test. It takes at most
// one set of options, and serves [testenv.Release] unless they name another.
func StartSandbox(tb testing.TB, options ...sandbox.Options) *sandbox.Server {
	tb.Helper()
	chosen := append(options, sandbox.Options{})[0]
	chosen.Release = testenv.Current(tb, cmp.Or(chosen.Release, testenv.Release(tb)))
	server, err := sandbox.Start(chosen)
	if err != nil {
		tb.Fatalf("starting the sandbox: %v", err)
	}
	tb.Cleanup(server.Close)
	return server
}

// NewWithKubeconfig returns a workspace for any server.
func NewWithKubeconfig(tb testing.TB, kubeconfig []byte) *Workspace {
	tb.Helper()
	w := &Workspace{
		tb: tb, Dir: tb.TempDir(), CLI: testenv.Program(tb, CLIName()),
		Settings: fmt.Sprintf("namespace = %q", sandbox.RootNamespace), Provider: ProviderOptions(),
	}
	w.Connection = fmt.Sprintf("config_path = %q", w.Path("kubeconfig"))
	w.UseKubeconfig(kubeconfig)
	w.WriteFile("versions.tf", fmt.Sprintf("terraform {\n  required_providers {\n    cozystack = { source = %q }\n  }\n}\n", Source))
	return w
}

// UseKubeconfig makes later commands connect with another kubeconfig.
func (w *Workspace) UseKubeconfig(kubeconfig []byte) {
	w.tb.Helper()
	w.WriteFile("kubeconfig", string(kubeconfig))
}

// Configure replaces main.tf.
func (w *Workspace) Configure(hcl string) *Workspace {
	w.tb.Helper()
	w.WriteFile("main.tf", hcl)
	return w
}

// Path returns the absolute path of a file of the workspace.
func (w *Workspace) Path(name string) string { return filepath.Join(w.Dir, name) }

// WriteFile writes a file of the workspace.
func (w *Workspace) WriteFile(name, text string) {
	w.tb.Helper()
	if err := os.WriteFile(w.Path(name), []byte(text), 0o600); err != nil {
		w.tb.Fatal(err)
	}
}

// ReadFile reads a file of the workspace.
func (w *Workspace) ReadFile(name string) string {
	w.tb.Helper()
	text, err := os.ReadFile(w.Path(name))
	if err != nil {
		w.tb.Fatal(err)
	}
	return string(text)
}

// Store is someone else's write of a whole spec, in the root namespace. Flux acts on it at once, unless it is paused.
func (w *Workspace) Store(kind, name, specJSON string) {
	w.tb.Helper()
	w.Sandbox.Store(kind, sandbox.RootNamespace, name, Decode(w.tb, specJSON).(spec.Object))
	w.Sandbox.CatchUp()
}

// WantStored asserts exactly what the server keeps for an application of the root namespace.
func (w *Workspace) WantStored(kind, name, specJSON string) {
	w.tb.Helper()
	stored, found := w.Sandbox.Stored(kind, sandbox.RootNamespace, name)
	if !found {
		w.tb.Fatalf("%s %s does not exist", kind, name)
	}
	WantJSON(w.tb, "stored spec of "+kind+" "+name, stored, specJSON)
}

// Decode parses JSON, and fails the test if it cannot.
func Decode(tb testing.TB, text string) spec.Value {
	tb.Helper()
	value, err := spec.Decode([]byte(text))
	if err != nil {
		tb.Fatalf("%v in %s", err, text)
	}
	return value
}

// WantJSON asserts that a value is the given JSON, digit for digit.
func WantJSON(tb testing.TB, what string, got spec.Value, want string) {
	tb.Helper()
	if got, want := spec.Encode(got), spec.Encode(Decode(tb, want)); got != want {
		tb.Errorf("%s:\n got %s\nwant %s", what, got, want)
	}
}
