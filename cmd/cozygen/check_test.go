package main

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/tools/check"
)

func TestCheckWorksOutsideACheckoutAndExitsByWhatItFinds(t *testing.T) {
	server, err := sandbox.Start(sandbox.Options{Release: testenv.Baseline})
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	server.Store("RabbitMQ", sandbox.RootNamespace, "queue", spec.Object{})
	t.Chdir(t.TempDir())
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "KUBE") {
			t.Setenv(name, "")
		}
	}
	if err := os.WriteFile("kubeconfig", server.Kubeconfig(sandbox.TenantView), 0o600); err != nil {
		t.Fatal(err)
	}
	want := func(status int, text string, args ...string) string {
		t.Helper()
		var stdout, stderr strings.Builder
		got := run(t.Context(), append([]string{"check", "--kubeconfig", "kubeconfig"}, args...), &stdout, &stderr)
		if got != status || !strings.Contains(stdout.String()+stderr.String(), text) {
			t.Errorf("%q ended with %d, want %d and %q:\n%s%s", args, got, status, text, &stdout, &stderr)
		}
		return stdout.String()
	}
	want(0, "Usage: cozygen check", "--help")
	want(1, "--to is required")
	want(1, "not both", "--to", "v1.7", "--namespace", "a", "--all-namespaces")
	want(1, "names no namespace", "--to", "v1.7", "--namespace", "")
	want(1, "use text or json", "--to", "v1.7", "--format", "yaml")
	want(0, "0 need action", "--to", testenv.Baseline, "--namespace", sandbox.RootNamespace)

	var report check.Report
	err = json.Unmarshal([]byte(want(2, "Reading namespace tenant-root", "--to", "v1.7", "--all-namespaces", "--format", "json")), &report)
	if err != nil || report.From != testenv.Baseline || len(report.Applications) != 1 || report.Applications[0].Name != "queue" {
		t.Errorf("got %+v, %v", report, err)
	}
}
