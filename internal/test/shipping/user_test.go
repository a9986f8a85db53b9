package shipping

import (
	"cmp"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/dev/playground"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/dev/tools"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/examples"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

// user is someone new: an empty home folder, and no network beyond loopback.
type user struct {
	*playground.Playground
	home string
	// release is what the user's cluster runs.
	release string
}

func newUser(t *testing.T, env ...string) user {
	t.Helper()
	// Go programs send all but loopback traffic to the proxy, which lets none through.
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		t.Errorf("a program tried to reach %s", r.Host)
		w.WriteHeader(http.StatusForbidden)
	}))
	t.Cleanup(proxy.Close)
	env = append(env, "HTTPS_PROXY="+proxy.URL, "HTTP_PROXY="+proxy.URL, "NO_PROXY=", "no_proxy=", "TF_CLI_ARGS=-no-color")

	home := t.TempDir()
	ground, err := playground.New(home, env...)
	must(t, err)
	return user{Playground: ground, home: home, release: testenv.Baseline}
}

// startSandbox points the user's kubeconfig at a new sandbox.
func (u user) startSandbox(t *testing.T, options sandbox.Options) *sandbox.Server {
	t.Helper()
	options.Release = cmp.Or(options.Release, u.release)
	server, err := sandbox.Start(options)
	must(t, err)
	t.Cleanup(server.Close)
	furnish(server)
	must(t, os.WriteFile(u.Kubeconfig, server.Kubeconfig(sandbox.Admin), 0o600))
	return server
}

// furnish gives a cluster what the examples say that they need.
func furnish(server *sandbox.Server) {
	server.Store("SeaweedFS", sandbox.RootNamespace, "seaweedfs", spec.Object{})
	server.CatchUp()
}

func (u user) install(t *testing.T, source, version, program string) {
	t.Helper()
	_, err := u.Mirror.Add(source, version, program)
	must(t, err)
}

// run returns the output of a program that must succeed.
func (u user) run(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	return output(t, u.Command(t.Context(), dir, program, args...))
}

// apply applies the configuration in dir, and requires that nothing warns.
func (u user) apply(t *testing.T, dir, cli string) string {
	t.Helper()
	printed := u.run(t, dir, cli, "apply", "-auto-approve", "-parallelism=32")
	wantNoWarning(t, printed)
	return printed
}

func (u user) plansNothing(t *testing.T, dir, cli string) {
	t.Helper()
	wantNoWarning(t, u.run(t, dir, cli, "plan", "-detailed-exitcode"))
}

// tryDemo takes examples/demo from init to destroy with the provider that the user has.
func (u user) tryDemo(t *testing.T, version string) {
	t.Helper()
	for _, name := range clis {
		cli, dir := testenv.Program(t, name), copyExample(t, "demo")
		wantText(t, u.run(t, dir, cli, "init"), tools.ProviderSource+" v"+version)
		u.apply(t, dir, cli)
		u.plansNothing(t, dir, cli)
		wantText(t, u.run(t, dir, cli, "destroy", "-auto-approve"), "3 destroyed")
	}
}

var clis = []string{"tofu", "terraform"}

func example(t *testing.T, rel string) string {
	t.Helper()
	return filepath.Join(testenv.Root(t), "examples", filepath.FromSlash(rel))
}

// copyExample copies an example's configuration, without the state that trying it may have left.
func copyExample(t *testing.T, name string) string {
	t.Helper()
	dir := t.TempDir()
	must(t, playground.CopyConfiguration(dir, example(t, name)))
	return dir
}

// copyExample leaves out the files that say that they are for other releases than the user's.
func (u user) copyExample(t *testing.T, name string) string {
	t.Helper()
	dir := copyExample(t, name)
	for _, e := range examples.Files(t, name+"/*.tf") {
		if !e.Allows(t, u.release) {
			must(t, os.Remove(filepath.Join(dir, filepath.Base(e.Path))))
		}
	}
	return dir
}

// progress are the lines of a CLI that would bury its error.
var progress = regexp.MustCompile(`(?m)^\S+: (\w+ing( state)?\.\.\.|\w+ complete after ).*\n`)

func output(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	text, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, progress.ReplaceAll(text, nil))
	}
	return string(text)
}

func wantText(t *testing.T, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("want %q in:\n%s", want, got)
	}
}

const restoreType = "cozystack_restore_job"

// wantNoWarning lets a restore say what it overwrites, but not that it misses what the same apply creates.
func wantNoWarning(t *testing.T, got string) {
	t.Helper()
	for _, text := range strings.Split(got, "Warning: ")[1:] {
		warning := harness.Diagnostic{Severity: "warning", Detail: strings.Join(strings.Fields(text), " ")}
		warning.Summary, _, _ = strings.Cut(text, "\n")
		ofRestore := strings.Contains(text, "  with "+restoreType+".") && !strings.Contains(warning.Detail, "does not exist")
		if !ofRestore && !warning.AnnouncesRemoval() {
			t.Errorf("Warning: %.1000s", text)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
