package main

import (
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/faults"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

func TestImportWorksOutsideACheckout(t *testing.T) {
	server, err := sandbox.Start(sandbox.Options{Release: testenv.Baseline})
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	server.Store("Redis", sandbox.RootNamespace, "cache", spec.Object{"authEnabled": false})
	proxy, err := faults.Start(server.Kubeconfig(sandbox.TenantSA))
	if err != nil {
		t.Fatal(err)
	}
	defer proxy.Close()
	t.Chdir(t.TempDir())
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "KUBE") {
			t.Setenv(name, "")
		}
	}
	kubeconfig := proxy.Kubeconfig()
	if err := os.WriteFile("kubeconfig", kubeconfig, 0o600); err != nil {
		t.Fatal(err)
	}
	want := func(status int, text string, args ...string) {
		t.Helper()
		var output strings.Builder
		if got := run(t.Context(), append([]string{"import", "--namespace", sandbox.RootNamespace}, args...), &output, &output); got != status ||
			!strings.Contains(output.String(), text) || strings.Contains(output.String(), server.Token(sandbox.TenantSA)) {
			t.Errorf("%.30q ended with %d, want %d and %q:\n%s", args, got, status, text, &output)
		}
	}
	want(1, "--out are required")
	want(1, "--kubeconfig names no file", "--out", "out", "--kubeconfig", string(kubeconfig))
	want(0, "  Redis: 1\n", "--out", "out", "--kubeconfig", "kubeconfig")
	if text, _ := os.ReadFile("out/tenant-root.tf"); !strings.Contains(string(text), "auth_enabled = false") {
		t.Errorf("wrote:\n%s", text)
	}
	want(1, "exists", "--out", "out", "--kubeconfig", "kubeconfig")

	proxy.Inject(faults.Rule{Match: faults.Method(http.MethodGet, "/redises"), Times: faults.Always, Fault: faults.InternalError("broken")})
	want(1, "Could not read Redis in namespace tenant-root", "--out", "rest", "--kubeconfig", "kubeconfig")
	if _, err := os.Stat("rest/tenant-root.tf"); err != nil {
		t.Error(err)
	}
}
