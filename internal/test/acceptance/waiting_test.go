package acceptance_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

const (
	templateFailure = `execution error at (chart/templates/main.yaml:3:5): this size is not on offer`
	passingFailure  = `admission webhook is not up yet: connection refused`
)

// startUntil starts a command, and returns once the server has had a write whose path ends so.
func startUntil(t *testing.T, w *harness.Workspace, method, pathEnd string, args ...string) *harness.Command {
	t.Helper()
	mark := len(w.Sandbox.Requests())
	command := w.Start(append([]string{"apply", "-json", "-auto-approve"}, args...)...)
	awaitRequests(t, w, mark, 1, method, pathEnd)
	return command
}

// keepsPolling asserts that the provider looks at an object once Flux has caught up, and goes on waiting.
// That many looks take longer than the harness's grace for a lasting failure.
func keepsPolling(t *testing.T, w *harness.Workspace, pathEnd string) {
	t.Helper()
	w.Sandbox.CatchUp()
	awaitRequests(t, w, len(w.Sandbox.Requests()), 15, http.MethodGet, pathEnd)
}

func TestAnUpdateWaitsPastTheOldReady(t *testing.T) {
	t.Parallel()
	w := newAudited(t)
	const config = `resource "cozystack_postgres" "db" {
		name     = "db"
		replicas = %d
	}`
	w.Configure(fmt.Sprintf(config, 1)).Apply().OK()
	w.Sandbox.PauseFlux()
	update := func(replicas int, outcome sandbox.Condition) *harness.Result {
		t.Helper()
		command := startUntil(t, w.Configure(fmt.Sprintf(config, replicas)), http.MethodPut, "/postgreses/db")
		keepsPolling(t, w, "/postgreses/db")
		w.Sandbox.SetConditions("Postgres", sandbox.RootNamespace, "db", sandbox.Condition{Type: "Ready", Status: "Unknown", Reason: "Progressing"})
		keepsPolling(t, w, "/postgreses/db")
		w.Sandbox.EditRelease("Postgres", sandbox.RootNamespace, "db", sandbox.ReleaseEdit{Version: fmt.Sprintf("9.0.%d", replicas)})
		w.Sandbox.SetConditions("Postgres", sandbox.RootNamespace, "db", outcome)
		return command.Wait()
	}

	update(3, sandbox.Condition{Type: "Ready", Status: "True", Reason: "UpgradeSucceeded"}).OK().Quiet()
	w.WantState("cozystack_postgres.db", "chart_version", `"9.0.3"`)

	update(4, sandbox.Condition{Type: "Ready", Status: "False", Reason: "UpgradeFailed", Message: templateFailure}).
		Fails("Postgres tenant-root/db", templateFailure)
	w.WantState("cozystack_postgres.db", "ready", `false`)
	w.WantState("cozystack_postgres.db", "replicas", `4`)
	if w.State()["cozystack_postgres.db"].Tainted {
		t.Error("a failed update must not lead to a replacement")
	}
}

func TestOnlyATemplateErrorEndsAWaitEarly(t *testing.T) {
	t.Parallel()
	w := newAudited(t)
	w.Sandbox.FailRelease("VMDisk", sandbox.RootNamespace, "refused", templateFailure)
	w.Sandbox.FailRelease("VMDisk", sandbox.RootNamespace, "retried", passingFailure)
	command := startUntil(t, w.Configure(`
		resource "cozystack_vmdisk" "refused" { name = "refused" }
		resource "cozystack_vmdisk" "retried" { name = "retried" }`), http.MethodPost, "/vmdisks")
	keepsPolling(t, w, "/vmdisks/retried")
	keepsPolling(t, w, "/vmdisks/retried")
	w.Sandbox.FailRelease("VMDisk", sandbox.RootNamespace, "retried", "")

	command.Wait().Fails("VMDisk tenant-root/refused", templateFailure)
	w.WantState("cozystack_vmdisk.retried", "ready", `true`)
	w.Plan().Plans("cozystack_vmdisk.refused", "replace")
}

func TestWaitSettingsAndTheWaitForADelete(t *testing.T) {
	t.Parallel()
	w := newAudited(t)
	w.Store("Kubernetes", "k", `{}`)
	w.Sandbox.PauseFlux()
	command := startUntil(t, w.Configure(`
		resource "cozystack_vmdisk" "hasty" {
			name           = "hasty"
			wait_for_ready = false
		}
		resource "cozystack_kubernetes_nodes" "patient" {
			name               = "k-patient"
			cluster            = "k"
			wait_for_workloads = true
		}`), http.MethodPost, "/kubernetesnodeses")
	keepsPolling(t, w, "/k-patient")
	w.Sandbox.SetConditions("KubernetesNodes", sandbox.RootNamespace, "k-patient", sandbox.Condition{Type: "Ready", Status: "True"})
	keepsPolling(t, w, "/k-patient")
	w.Sandbox.SetWorkloads("KubernetesNodes", sandbox.RootNamespace, "k-patient", "False")
	keepsPolling(t, w, "/k-patient")
	w.Sandbox.SetWorkloads("KubernetesNodes", sandbox.RootNamespace, "k-patient", "True")
	command.Wait().OK().Quiet()
	w.WantState("cozystack_vmdisk.hasty", "ready", `false`)
	w.WantState("cozystack_kubernetes_nodes.patient", "ready", `true`)

	w.Sandbox.EditRelease("KubernetesNodes", sandbox.RootNamespace, "k-patient", sandbox.ReleaseEdit{Finalizers: &[]string{"finalizers.fluxcd.io"}})
	command = startUntil(t, w, http.MethodDelete, "/k-patient", "-destroy")
	keepsPolling(t, w, "/k-patient")
	w.Sandbox.ResumeFlux()
	command.Wait().OK()
	if left := slices.Concat(w.Sandbox.Names("KubernetesNodes", sandbox.RootNamespace), w.Sandbox.Names("VMDisk", sandbox.RootNamespace)); len(left) > 0 {
		t.Errorf("destroy returned before %v went", left)
	}
}

func TestAWaitLogsItsProgressAndStopsOnAnInterrupt(t *testing.T) {
	t.Parallel()
	w := newAudited(t)
	w.Binary, w.Env = true, []string{"TF_LOG_PROVIDER=INFO", "TF_LOG_PATH=" + w.Path("log")}
	w.Sandbox.FailRelease("VMDisk", sandbox.RootNamespace, "disk", passingFailure)
	command := startUntil(t, w.Configure(`resource "cozystack_vmdisk" "disk" { name = "disk" }`), http.MethodPost, "/vmdisks")
	keepsPolling(t, w, "/vmdisks/disk")

	// Nothing else ends this wait before its limit of 45 minutes.
	command.Interrupt()
	command.Wait().Fails("VMDisk tenant-root/disk", "interrupted", passingFailure)
	if _, ok := w.State()["cozystack_vmdisk.disk"]; !ok {
		t.Error("the object that was created is not in state")
	}
	if log := w.ReadFile("log"); !strings.Contains(log, "Waiting for VMDisk tenant-root/disk") || !strings.Contains(log, passingFailure) {
		t.Errorf("the log shows no progress:\n%s", log)
	}
}
