package acceptance_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

func TestRulesWaitForUnknownValues(t *testing.T) {
	t.Parallel()
	w := harness.NewOnBaseline(t) // v1.7 has no node groups.
	// Each value would break a rule if unknown were taken for unset.
	w.Configure(`
	resource "terraform_data" "later" { input = { memory = "4Gi", cluster = "main", limit = "many" } }
	locals { later = terraform_data.later.output }
	resource "cozystack_kubernetes" "good" {
		name        = local.later.cluster
		node_groups = { w = { resources = { cpu = 2, memory = local.later.memory } } }
	}
	resource "cozystack_kubernetes_nodes" "good" {
		name    = "main-gpu"
		cluster = local.later.cluster
	}
	resource "cozystack_kubernetes" "bad" {
		name              = "bad"
		node_health_check = { max_unhealthy = local.later.limit }
	}`).Plan("-out=plan").OK().Quiet()

	w.Apply("plan").Fails("cozystack_kubernetes.bad", "max_unhealthy")
	if names := w.Sandbox.Names("Kubernetes", sandbox.RootNamespace); len(names) != 1 || names[0] != "main" {
		t.Errorf("the clusters are %v, want main alone", names)
	}
	w.WantStored("KubernetesNodes", "main-gpu", `{"cluster": "main"}`)
}

func TestARuleOnlyWarnsOfAValueThatIsApplied(t *testing.T) {
	t.Parallel()
	w := harness.NewOnBaseline(t) // v1.7 has no node groups.
	cluster := func(limit, more string) string {
		return fmt.Sprintf(`resource "cozystack_kubernetes" "main" {
			name              = "main"
			node_health_check = { max_unhealthy = %q }
			%s
		}`, limit, more)
	}
	w.Configure(cluster("1.5", "")).Apply().Fails("cozystack_kubernetes.main", "max_unhealthy", `chart_rules = "warn"`)

	strict := w.Settings
	w.Settings += "\nchart_rules = \"warn\""
	w.Apply().OK().Warns("max_unhealthy")
	w.Settings = strict

	w.Configure(cluster("1.5", `control_plane = { replicas = 1 }`)).Apply().
		Plans("cozystack_kubernetes.main", "update").Warns("max_unhealthy", "already applied")
	w.WantStored("Kubernetes", "main", `{"nodeHealthCheck": {"maxUnhealthy": "1.5"}, "controlPlane": {"replicas": 1}}`)

	// Neither another bad value nor a new mistake beside it is excused.
	w.Configure(cluster("2.5", `addons = { hami = { enabled = true } }`)).Plan().Fails("max_unhealthy").Fails("gpu_operator")

	w.Configure(cluster("1.5", `control_plane = { replicas = 1 }`)).Destroy().Plans("cozystack_kubernetes.main", "delete")
}

func TestARuleNeverBlocksAnImportOrADestroy(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	w.Store("Kubernetes", "main", `{"nodeHealthCheck": {"maxUnhealthy": "1.5"}}`)
	const cluster = `resource "cozystack_kubernetes" "main" {
		name              = "main"
		node_health_check = { max_unhealthy = %q }
	}
	`
	w.Configure(fmt.Sprintf(cluster, "1.5")+"import {\n to = cozystack_kubernetes.main\n id = \"main\"\n}").
		Apply().Plans("cozystack_kubernetes.main", "import").Warns("max_unhealthy", "already applied")

	w.Configure(fmt.Sprintf(cluster, "1.5")).Destroy().Plans("cozystack_kubernetes.main", "delete")
}

func TestWhatRendersButIsProbablyWrongWarns(t *testing.T) {
	t.Parallel()
	w := harness.NewOnBaseline(t) // From v1.7.2 a schedule of five fields is right.
	w.Store("Kubernetes", "main", `{"version": "v1.33"}`)
	var config strings.Builder
	for name, version := range map[string]string{"ahead": `"v1.34"`, "unset": "null", "level": `"v1.33"`, "behind": `"v1.32"`} {
		fmt.Fprintf(&config, `resource "cozystack_kubernetes_nodes" %[1]q {
			name    = "main-%[1]s"
			cluster = "main"
			version = %[2]s
		}
		`, name, version)
	}
	const keys = `s3_credentials_secret = { name = "keys" }`
	for name, backup := range map[string]string{
		"off":    `schedule = "0 0 2 * * *"`,
		"system": `schedule = "0 0 2 * * *", enabled = true, use_system_bucket = true`,
		"five":   `schedule = "0 2 * * *", enabled = true, ` + keys,
		"six":    `schedule = "0 0 2 * * *", enabled = true, ` + keys,
	} {
		fmt.Fprintf(&config, "resource \"cozystack_postgres\" %[1]q {\n name = %[1]q\n backup = { %[2]s }\n}\n", name, backup)
	}
	plan := w.Configure(config.String()).Plan().OK().BesideDeprecations().
		Warns("nodes.ahead", "ahead of the cluster", "v1.33").
		Warns("nodes.unset", "ahead of the cluster", "v1.33").
		Warns("postgres.off", "backup.schedule", "backup.enabled").
		Warns("postgres.system", "backup.schedule", "use_system_bucket").
		Warns("postgres.five", "backup.schedule", `"0 0 2 * * *"`)
	for _, fine := range []string{"nodes.level", "nodes.behind", "postgres.six"} {
		if plan.Has("warning", fine) {
			t.Errorf("%s is fine, and has a warning:\n%s", fine, plan)
		}
	}
}

func TestTheImageFactoryCAErrorNeverPrintsTheValue(t *testing.T) {
	t.Parallel()
	w := harness.New(t, sandbox.Options{Release: "pr-3797"})
	const canary = "Q2FuYXJ5S2V5TWF0ZXJpYWw"
	w.WriteFile("key.pem", "-----BEGIN PRIVATE KEY-----\n"+canary+"\n-----END PRIVATE KEY-----\n")
	w.Env = []string{"TF_VAR_text=" + canary + " is no certificate"}
	w.Configure(`
	variable "text" { type = string }
	resource "cozystack_kubernetes" "key" {
		name  = "key"
		talos = { image_factory_ca = file("key.pem") }
	}
	resource "cozystack_kubernetes" "text" {
		name  = "text"
		talos = { image_factory_ca = var.text }
	}
	resource "cozystack_kubernetes" "inline" {
		name  = "inline"
		talos = { image_factory_ca = "` + canary + `" }
	}
	resource "cozystack_kubernetes" "literal" {
		name  = "literal"
		talos = {
			image_factory_ca = <<-PEM
				-----BEGIN PRIVATE KEY-----
				` + canary + `
				-----END PRIVATE KEY-----
			PEM
		}
	}`)
	data := w.Plan().Fails("kubernetes.key", "image_factory_ca", "private key").Fails("kubernetes.text", "image_factory_ca").
		Fails("kubernetes.inline").Fails("kubernetes.literal")
	for _, result := range []*harness.Result{data, w.Run("plan", "-no-color")} {
		if strings.Contains(result.Output, canary) {
			t.Errorf("the value is in the output:\n%s", result.Output)
		}
	}
}
