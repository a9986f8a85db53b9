package acceptance_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

// objectsCluster takes ordinary objects through the CLI on a test's cluster.
type objectsCluster struct {
	cluster *testCluster
	client  *kube.Client
	w       *harness.Workspace
	// checked are the objects that a check has named. None may outlive the test.
	checked []api.Ref
}

func newObjectsCluster(t *testing.T) *objectsCluster {
	t.Helper()
	c := newTestCluster(t)
	client, err := kube.New(kube.Config{ConfigPath: c.kubeconfig})
	if err != nil {
		t.Fatal(err)
	}
	return &objectsCluster{cluster: c, client: client, w: c.workspace()}
}

// configure takes NAME and WAIT as [testCluster.run] does.
func (o *objectsCluster) configure(hcl string) *harness.Workspace {
	return o.w.Configure(strings.NewReplacer("NAME", o.cluster.name, "WAIT", o.cluster.waitLine()).Replace(hcl))
}

func (o *objectsCluster) converge(hcl string) {
	o.cluster.t.Helper()
	o.configure(hcl).Apply().OK()
	o.w.Plan().Empty()
}

func (o *objectsCluster) ref(group, plural string, namespaced bool) api.Ref {
	ref := api.Ref{Resource: api.Resource{Group: group, Plural: plural, ClusterScoped: !namespaced}, Name: o.cluster.name}
	if namespaced {
		ref.Namespace = o.cluster.namespace
	}
	return ref
}

// stores checks exactly what an object holds under a key.
func (o *objectsCluster) stores(ref api.Ref, key, valueJSON string) {
	t := o.cluster.t
	t.Helper()
	o.checked = append(o.checked, ref)
	live, err := o.client.Get(t.Context(), ref)
	if err != nil {
		t.Fatal(err)
	}
	harness.WantJSON(t, ref.Plural, harness.Decode(t, string(live.JSON)).(spec.Object)[key], strings.ReplaceAll(valueJSON, "NAME", o.cluster.name))
}

// reimport forgets resources, given as address and id in turn, and imports them again. That must write nothing.
func (o *objectsCluster) reimport(addressesAndIDs ...string) {
	o.cluster.t.Helper()
	forget, blocks := []string{"state", "rm"}, ""
	for i := 0; i < len(addressesAndIDs); i += 2 {
		forget = append(forget, addressesAndIDs[i])
		blocks += fmt.Sprintf("import {\nto = %s\nid = %q\n}\n", addressesAndIDs[i], addressesAndIDs[i+1])
	}
	o.w.Run(forget...).OK()
	o.w.WriteFile("imports.tf", blocks)
	o.w.Apply().OK()
	o.w.Plan().Empty()
	o.w.WriteFile("imports.tf", "")
}

// destroy is deferred, so that a test that fails leaves nothing on a real cluster.
func (o *objectsCluster) destroy() {
	t := o.cluster.t
	o.w.Destroy().OK()
	for _, ref := range o.checked {
		if _, err := o.client.Get(t.Context(), ref); !errors.Is(err, api.ErrNotFound) {
			t.Errorf("%s %s is not known to be gone: %v", ref.Plural, ref.Name, err)
		}
	}
}

func TestAccPlansAndSecurityGroups(t *testing.T) {
	t.Parallel()
	o := newObjectsCluster(t)
	defer o.destroy()
	config := func(cron, port string) string {
		return `resource "cozystack_backup_plan" "p" {
			name              = "NAME"
			application_ref   = { kind = "Postgres", name = "NAME" }
			backup_class_name = "cozy-default"
			schedule          = { cron = "` + cron + `" }
		}
		resource "cozystack_security_group" "g" {
			name        = "NAME"
			attachments = [{ kind = "Postgres", name = "NAME" }]
			ingress     = [{ from_cidr = ["192.0.2.0/24"], from_sg = [], to_ports = [{ ports = [{ port = "` + port + `", protocol = "tcp" }] }] }]
		}
		data "cozystack_options" "plans" {
			name       = "plan"
			depends_on = [cozystack_backup_plan.p]
		}
		data "cozystack_tenant_namespace" "n" { name = cozystack_backup_plan.p.namespace }`
	}
	o.converge(config("0 2 1 1 *", "80"))
	o.converge(config("0 3 1 1 *", "443"))
	o.reimport("cozystack_backup_plan.p", o.cluster.name, "cozystack_security_group.g", o.cluster.namespace+"/"+o.cluster.name)
	o.stores(o.ref(sandbox.BackupsGroup, "plans", true), "spec",
		`{"applicationRef":{"kind":"Postgres","name":"NAME"},"backupClassName":"cozy-default","schedule":{"cron":"0 3 1 1 *"}}`)
	o.stores(o.ref(sandbox.SDNGroup, "securitygroups", true), "spec", `{"attachments":[{"apiGroup":"apps.cozystack.io","kind":"Postgres","name":"NAME"}],
		"ingress":[{"fromCIDR":["192.0.2.0/24"],"toPorts":[{"ports":[{"port":"443","protocol":"TCP"}]}]}]}`)
	if listed := spec.Encode(o.w.Attribute("data.cozystack_options.plans", "values")); !strings.Contains(listed, o.cluster.name) {
		t.Errorf("the options lack the plan: %s", listed)
	}
}

// The Backup stays behind, since a tenant may not delete it, and so does the restore job.
func TestAccBackupAndRestore(t *testing.T) {
	t.Parallel()
	o := newObjectsCluster(t)
	defer o.destroy()
	o.configure(`resource "cozystack_postgres" "db" {
			name     = "NAME"
			replicas = 1
			WAIT
		}
		resource "cozystack_backup_job" "b" {
			name              = "NAME"
			application_ref   = { kind = "Postgres", name = cozystack_postgres.db.name }
			backup_class_name = "cozy-default"
			WAIT
		}
		resource "cozystack_restore_job" "r" {
			name        = "NAME"
			backup_name = cozystack_backup_job.b.backup_name
			WAIT
		}
		data "cozystack_backups" "taken" { application_name = cozystack_backup_job.b.backup_name }`).Apply().OK()
	o.w.Plan().Empty()
	o.w.WantState(restoreAddress, "phase", `"Succeeded"`)
	o.w.WantState("data.cozystack_backups.taken", "backups.0.name", `"`+o.cluster.name+`"`)
	o.stores(o.ref(sandbox.BackupsGroup, "backupjobs", true), "spec", `{"applicationRef":{"apiGroup":"apps.cozystack.io","kind":"Postgres","name":"NAME"},"backupClassName":"cozy-default"}`)
	o.stores(o.ref(sandbox.BackupsGroup, "restorejobs", true), "spec", `{"backupRef":{"name":"NAME"}}`)
	o.checked = o.checked[:len(o.checked)-1] // A destroy leaves the restore job, as the record that it ran.
	o.w.Plan("-replace=cozystack_backup_job.b").Fails("A backup of this name exists")
}

func TestAccObjectsOfAdmins(t *testing.T) {
	t.Parallel()
	o := newObjectsCluster(t)
	classes := o.ref(sandbox.BackupsGroup, "backupclasses", false)
	if o.client.Refuses(t.Context(), "create", classes) {
		t.Skip("these kinds need a cluster admin")
	}
	defer o.destroy()
	config := func(value string) string {
		return strings.ReplaceAll(`resource "cozystack_backup_strategy" "s" {
			kind = "Job"
			name = "NAME"
			spec = jsonencode({ template = { spec = { containers = [{ name = "VALUE", workingDir = null, ports = [{ containerPort = 80 }] }] } } })
		}
		resource "cozystack_backup_class" "c" {
			name = "NAME"
			strategies = [{
				application  = { kind = "Redis" }
				strategy_ref = { api_group = "strategy.backups.cozystack.io", kind = "Job", name = cozystack_backup_strategy.s.name }
				parameters   = { a = "VALUE" }
			}]
		}
		resource "cozystack_backup" "b" {
			name = "NAME"
			spec = jsonencode({
				applicationRef = { kind = "Redis", name = "VALUE" }, strategyRef = { kind = "Job", name = "NAME" }, takenAt = "2026-01-01T00:00:00Z"
			})
		}
		resource "cozystack_package_source" "s" {
			name     = "NAME"
			variants = [{ name = "default" }, { name = "VALUE" }]
		}
		resource "cozystack_package" "p" {
			name       = cozystack_package_source.s.name
			components = jsonencode({ core = { values = { a = "VALUE", b = null } } })
			WAIT
		}
		resource "cozystack_scheduling_class" "c" {
			name          = "NAME"
			node_selector = { a = "VALUE" }
		}
		resource "cozystack_tenant_gateway" "g" {
			name           = "NAME"
			apex           = "VALUE.NAME.invalid"
			wait_for_ready = false
		}
		resource "cozystack_tenant_secret" "s" {
			name = "NAME"
			data = { VALUE = "x" }
		}
		`, "VALUE", value)
	}
	o.converge(config("one"))
	o.converge(config("two"))
	name := o.cluster.name
	o.reimport("cozystack_backup_class.c", name, "cozystack_backup.b", name, "cozystack_package_source.s", name, "cozystack_package.p", name,
		"cozystack_scheduling_class.c", name, "cozystack_tenant_gateway.g", name, "cozystack_tenant_secret.s", name, "cozystack_backup_strategy.s", "Job/"+name)
	o.stores(o.ref(sandbox.StrategyGroup, "jobs", false), "kind", `"Job"`)
	o.stores(classes, "spec", `{"strategies":[{"application":{"kind":"Redis"},"parameters":{"a":"two"},
		"strategyRef":{"apiGroup":"strategy.backups.cozystack.io","kind":"Job","name":"NAME"}}]}`)
	o.stores(o.ref(sandbox.BackupsGroup, "backups", true), "spec",
		`{"applicationRef":{"kind":"Redis","name":"two"},"strategyRef":{"kind":"Job","name":"NAME"},"takenAt":"2026-01-01T00:00:00Z"}`)
	o.stores(o.ref(sandbox.PlatformGroup, "packagesources", false), "spec", `{"variants":[{"name":"default"},{"name":"two"}]}`)
	o.stores(o.ref(sandbox.PlatformGroup, "packages", false), "spec", `{"components":{"core":{"values":{"a":"two","b":null}}}}`)
	o.stores(o.ref(sandbox.PlatformGroup, "schedulingclasses", false), "spec", `{"nodeSelector":{"a":"two"}}`)
	o.stores(o.ref(sandbox.GatewayGroup, "tenantgateways", true), "spec",
		`{"apex":"two.NAME.invalid","certMode":"http01","gatewayClassName":"cilium","issuerName":"letsencrypt-prod"}`)
	o.stores(o.ref(sandbox.CoreGroup, "tenantsecrets", true), "data", `{"two":"eA=="}`)
	o.w.WantState("cozystack_tenant_gateway.g", "unmanaged_fields", `[]`)

	// A definition is only planned, which is a dry run: storing one restarts the platform's API server.
	o.configure(config("two")+`resource "cozystack_application_definition" "d" {
		name        = "NAME"
		application = { kind = "Wiki", singular = "wiki", plural = "wikis", open_api_schema = "{}" }
		release     = { prefix = "wiki-", chart_ref = { kind = "ExternalArtifact", name = "wiki" } }
	}`).Plan().Plans("cozystack_application_definition.d", "create")
}
