package acceptance_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/faults"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

func inRoot(group, kind, name string) sandbox.Address {
	return sandbox.Address{Group: group, Kind: kind, Namespace: sandbox.RootNamespace, Name: name}
}

func clusterWide(group, kind, name string) sandbox.Address {
	return sandbox.Address{Group: group, Kind: kind, Name: name}
}

// wantObject asserts exactly what the server keeps at a path of an ordinary object. The path is written with dots.
func wantObject(t *testing.T, w *harness.Workspace, address sandbox.Address, path, valueJSON string) {
	t.Helper()
	value, _ := spec.Path(strings.Split(path, ".")).Get(w.Sandbox.Object(address))
	harness.WantJSON(t, address.Kind+" "+address.Name+": "+path, value, valueJSON)
}

// editObject is someone else's write of one value. Its parent must exist.
func editObject(t *testing.T, w *harness.Workspace, address sandbox.Address, path, valueJSON string) {
	t.Helper()
	steps, value := strings.Split(path, "."), harness.Decode(t, valueJSON)
	w.Sandbox.EditObject(address, func(object spec.Object) {
		spec.Member[spec.Object](object, steps[:len(steps)-1]...)[steps[len(steps)-1]] = value
	})
}

func createObject(t *testing.T, w *harness.Workspace, address sandbox.Address, contentJSON string) {
	t.Helper()
	w.Sandbox.CreateObject(address, harness.Decode(t, contentJSON).(spec.Object))
}

// storingRequests are those to a collection that are no reads and no dry runs that work.
func storingRequests(w *harness.Workspace, plural string) []sandbox.Request {
	return slices.DeleteFunc(w.Sandbox.Requests(), func(r sandbox.Request) bool {
		return r.Method == http.MethodGet || !strings.Contains(r.Path, "/"+plural) || strings.Contains(r.Query, "dryRun")
	})
}

func nightlyPlan(cron, more string) string {
	return `resource "cozystack_backup_plan" "p" {
		name              = "nightly"
		application_ref   = { kind = "Postgres", name = "db" }
		backup_class_name = "cozy-default"
		schedule          = { cron = "` + cron + `" }
		` + more + "\n}\n"
}

func TestAnUpdateOfAnObjectKeepsWhatOthersStoredAndRetriesAConflict(t *testing.T) {
	t.Parallel()
	w, proxy := behindFaults(t)
	plan := inRoot(sandbox.BackupsGroup, "Plan", "nightly")
	w.Configure(nightlyPlan("0 2 * * *", "")).Apply().OK().Warns("application_ref does not exist")
	wantObject(t, w, plan, "spec", `{"applicationRef":{"kind":"Postgres","name":"db"},"backupClassName":"cozy-default","schedule":{"cron":"0 2 * * *"}}`)

	const owners = `[{"apiVersion":"v1","kind":"ConfigMap","name":"o","uid":"u"}]`
	editObject(t, w, plan, "metadata.ownerReferences", owners)
	editObject(t, w, plan, "spec.schedule.type", `"cron"`)
	conflicts := proxy.Inject(faults.Rule{
		Match: func(r *http.Request) bool { return r.Method == http.MethodPut && !r.URL.Query().Has("dryRun") }, Times: 1,
		Fault: faults.Before(func() { editObject(t, w, plan, "metadata.finalizers", `["example.org/hold"]`) }),
	})
	w.Converge(nightlyPlan("@daily", `metadata = { labels = { "example.org/team" = "a" } }`))
	wantObject(t, w, plan, "spec.schedule", `{"cron":"@daily","type":"cron"}`)
	wantObject(t, w, plan, "metadata.ownerReferences", owners)
	wantObject(t, w, plan, "metadata.finalizers", `["example.org/hold"]`)
	wantObject(t, w, plan, "metadata.labels", `{"example.org/team":"a"}`)
	w.WantState("cozystack_backup_plan.p", "unmanaged_fields", `["schedule.type"]`)
	if conflicts() != 1 {
		t.Error("no write met a conflict")
	}

	w.Configure(nightlyPlan("@weekly", `timeouts = { delete = "1s" }`)).Plan("-out=saved").OK()
	editObject(t, w, plan, "spec.schedule.cron", `"@hourly"`)
	w.Apply("saved").Fails("Someone changed schedule.cron")
	w.Apply().OK()
	// On a busy machine, the time may run out before the DELETE is sent.
	for deadline := time.Now().Add(harness.Patience); len(requestsAbout(w.Sandbox, http.MethodDelete, "nightly")) == 0 && time.Now().Before(deadline); {
		w.Destroy().Fails("timed out")
	}
	editObject(t, w, plan, "metadata.finalizers", `[]`)
	w.Plan().Plans("cozystack_backup_plan.p", "create")
}

func TestThePlanRefusesObjectsThatCannotWork(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	w.Configure(nightlyPlan("0 0 * * 7", "")+`
		resource "cozystack_application_definition" "d" {
			name        = "wiki"
			application = { kind = "Wiki", singular = "wiki", plural = "wikis", open_api_schema = "type: object" }
			release     = { prefix = "wiki-", chart_ref = { kind = "ExternalArtifact", name = "wiki" } }
		}
		resource "cozystack_backup_strategy" "misspelt" {
			kind = "CNPG"
			name = "s"
			spec = jsonencode({ templte = {} })
		}
		resource "cozystack_tenant_gateway" "incomplete" {
			name = "g"
			spec = jsonencode({ certMode = "http01" })
		}`).Plan().
		Fails("cozystack_backup_plan.p", "never take a backup").
		Fails("cozystack_application_definition.d", "not a JSON object").
		Fails("cozystack_backup_strategy.misspelt", `unknown field "spec.templte"`).
		Fails("cozystack_tenant_gateway.incomplete", "spec.apex")
	if stored := storingRequests(w, "v1alpha1"); len(stored) > 0 {
		t.Errorf("the plan wrote: %s %s", stored[0].Method, stored[0].Path)
	}

	w.Configure(`
		resource "cozystack_scheduling_class" "both" {
			name          = "c"
			node_selector = { a = "b" }
			spec          = jsonencode({})
		}
		resource "cozystack_backup_strategy" "odd" {
			kind = "Tape"
			name = "s"
			spec = "{}"
		}`).Validate().Fails("spec", "node_selector").Fails("Tape", "Velero")

	w.UseKubeconfig(w.Sandbox.Kubeconfig(sandbox.TenantAdmin))
	w.Configure(`resource "cozystack_scheduling_class" "c" { name = "c" }`).Apply().Fails("Only a cluster admin")
}

func TestASecurityGroupKeepsItsSpellingAndGetsNoDryRun(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	w.UseKubeconfig(w.Sandbox.Kubeconfig(sandbox.TenantAdmin))
	w.Store("Redis", "cache", `{}`)
	group := inRoot(sandbox.SDNGroup, "SecurityGroup", "web")
	config := func(port string) string {
		return `resource "cozystack_security_group" "g" {
			name        = "web"
			attachments = [{ kind = "Redis", name = "cache" }, { api_group = "", kind = "Redis", name = "cache" }]
			ingress     = [{ from_sg = [], to_ports = [{ ports = [{ port = "` + port + `", protocol = "tcp" }] }] }]
			egress      = []
		}`
	}
	w.Configure(config("80")).Plan().OK().Quiet()
	if w.Sandbox.Object(group) != nil {
		t.Fatal("the plan made the group")
	}
	w.Converge(config("80")).Quiet()
	w.Converge(config("443")).Quiet()
	wantObject(t, w, group, "spec.ingress", `[{"toPorts":[{"ports":[{"port":"443","protocol":"TCP"}]}]}]`)
	wantObject(t, w, group, "metadata.finalizers", `["sdn.cozystack.io/securitygroup-membership"]`)
	w.WantState("cozystack_security_group.g", "unmanaged_fields", `[]`)
	if slices.ContainsFunc(w.Sandbox.Requests(), func(r sandbox.Request) bool { return strings.Contains(r.Query, "dryRun") }) {
		t.Error("a dry run was sent")
	}

	editObject(t, w, group, "spec.egress", `[{"toCIDR":["0.0.0.0/0"]}]`)
	w.Apply().Plans("cozystack_security_group.g", "update")
	wantObject(t, w, group, "spec.egress", `null`)
	if w.Destroy().OK(); w.Sandbox.Object(group) != nil {
		t.Error("destroy did not outlast the finalizer")
	}
}

func TestAPackageOwnsOnlyThePathsThatItNames(t *testing.T) {
	t.Parallel()
	const password = "registry-password-canary"
	w := harness.New(t)
	platform := clusterWide(sandbox.PlatformGroup, "Package", "platform")
	createObject(t, w, clusterWide(sandbox.PlatformGroup, "PackageSource", "platform"),
		`{"spec":{"variants":[{"name":"full","components":[{"name":"core","path":"c","install":{}},{"name":"extra","path":"e","install":{}}]}]}}`)
	createObject(t, w, platform, `{"spec":{"variant":"full","components":{
		"core":{"values":{"host":"old.example.org","registry":{"password":"`+password+`"},"unset":null}},"extra":{"enabled":true}}}}`)
	config := func(variant, values string) string {
		return `import {
			to = cozystack_package.p
			id = "platform"
		}
		resource "cozystack_package" "p" {
			name       = "platform"
			variant    = "` + variant + `"
			components = jsonencode({ core = { values = ` + values + ` } })
		}`
	}
	theirs := `"registry":{"password":"` + password + `"},"unset":null}},"extra":{"enabled":true}}`

	applied := w.Converge(config("full", `{ host = "new.example.org", ha = true }`)).Warns("components.core.values.host", "overwrites")
	wantObject(t, w, platform, "spec.components", `{"core":{"values":{"ha":true,"host":"new.example.org",`+theirs)
	w.WantState("cozystack_package.p", "unmanaged_fields", `["components.core.values.registry","components.extra"]`)
	w.Converge(config("full", `{ host = "new.example.org" }`))
	wantObject(t, w, platform, "spec.components", `{"core":{"values":{"host":"new.example.org",`+theirs)
	destroy := w.Plan("-destroy").OK().Warns("uninstalls all its Helm releases", "core, extra")
	if strings.Contains(applied.Output+destroy.Output+w.ReadFile("terraform.tfstate"), password) {
		t.Error("someone else's password is in the output or in state")
	}

	// The old Ready=True stays for a moment, and names no generation.
	w.Configure(config("none", `{ host = "new.example.org" }`)).Apply().Fails("is not ready", "no variant")
}

func TestATenantSecretIsWrittenAsItsServerNeeds(t *testing.T) {
	t.Parallel()
	const address, canary = "cozystack_tenant_secret.s", "write-only-canary"
	w := harness.New(t)
	config := func(lines string) string {
		return "resource \"cozystack_tenant_secret\" \"s\" {\nname = \"keys\"\n" + lines + "\n}\n"
	}
	wantData := func(dataJSON string) {
		t.Helper()
		data, _ := w.Sandbox.Secret(sandbox.RootNamespace, "keys")
		harness.WantJSON(t, "the secret", harness.Decode(t, spec.Encode(data)), dataJSON)
	}
	w.Converge(config(`data = { a = "1", b = "zwölf" }` + "\nmetadata = { labels = { team = \"x\" } }\ndeletion_protection = true")).Quiet()
	w.Converge(config(`data = { b = "2" }`)).Warns("cannot remove them", "team")
	wantData(`{"b":"2"}`)
	w.Configure(config(`data = {}`)).Apply().Plans(address, "replace")
	wantData(`{}`)
	w.Configure(config(`type = "Opaque"`)).Plan().Plans(address, "update").Quiet()
	w.Configure(config(`type = "example.org/other"`)).Plan().Plans(address, "replace")

	writeOnly := func(value, version, more string) string {
		return config(`data_wo = { k = "` + value + `" }` + "\ndata_wo_version = \"" + version + "\"\n" + more)
	}
	output := w.Converge(writeOnly(canary, "1", "")).Output
	output += w.Converge(writeOnly("not sent", "1", `metadata = { labels = { team = "y" } }`)).Output
	wantData(`{"k":"` + canary + `"}`)
	if strings.Contains(output+w.ReadFile("terraform.tfstate"), canary) {
		t.Error("the write-only value is in the output or in state")
	}
	w.Converge(writeOnly("sent", "2", ""))
	wantData(`{"k":"sent"}`)
}

func TestObjectsAreReadListedAndImported(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	for name, rest := range map[string]string{
		"old":   `"name":"db"},"takenAt":"2026-01-01T03:00:00+02:00","planRef":{"name":"nightly"}`,
		"new":   `"name":"db"},"takenAt":"2026-01-01T02:00:00Z"`,
		"other": `"name":"shop"},"takenAt":"2026-02-01T00:00:00Z","driverMetadata":{"velero.io/backup-name":"v"}`,
	} {
		createObject(t, w, inRoot(sandbox.BackupsGroup, "Backup", name),
			`{"status":{"phase":"Ready"},"spec":{"strategyRef":{"kind":"CNPG","name":"s"},"applicationRef":{"kind":"Postgres",`+rest+`}}`)
	}
	createObject(t, w, clusterWide(sandbox.StrategyGroup, "Etcd", "s"), `{"spec":{"template":{}}}`)
	w.Converge(`
		data "cozystack_backups" "db" { application_name = "db" }
		data "cozystack_backups" "nightly" { plan_name = "nightly" }
		data "cozystack_backups" "none" { application_kind = "Redis" }
		data "cozystack_options" "o" { name = "storageclass" }
		data "cozystack_tenant_namespace" "n" { name = "tenant-root" }
		data "cozystack_tenant_module" "m" { name = "info" }
		data "cozystack_backup_class" "c" { name = "cozy-default" }
		data "cozystack_backup_strategy" "s" {
			kind = "Etcd"
			name = "s"
		}`).Quiet()
	for _, want := range [][3]string{
		{"backups.db", "backups.0.name", `"new"`}, {"backups.db", "backups.1.id", `"tenant-root/old"`}, {"backups.db", "backups.1.phase", `"Ready"`},
		{"backups.nightly", "backups.0.plan_ref", `{"name":"nightly"}`}, {"backups.none", "backups", `[]`},
		{"options.o", "values", `["local","replicated"]`}, {"options.o", "default", `"replicated"`},
		{"tenant_namespace.n", "id", `"tenant-root"`}, {"tenant_module.m", "ready", `true`},
		{"backup_class.c", "strategies.0.application.kind", `"Postgres"`}, {"backup_strategy.s", "spec", `"{\"template\":{}}"`},
	} {
		w.WantState("data.cozystack_"+want[0], want[1], want[2])
	}

	w.Sandbox.ClearRequests()
	w.Converge(`
		import {
			to = cozystack_backup_strategy.s
			id = "Etcd/s"
		}
		resource "cozystack_backup_strategy" "s" {
			kind = "Etcd"
			name = "s"
			spec = jsonencode({ template = {} })
		}
		import {
			to = cozystack_backup.b
			id = "tenant-root/other"
		}
		resource "cozystack_backup" "b" {
			name            = "other"
			application_ref = { kind = "Postgres", name = "shop" }
			strategy_ref    = { kind = "CNPG", name = "s" }
			taken_at        = "2026-02-01T00:00:00Z"
			driver_metadata = { "velero.io/backup-name" = "v" }
		}`).Plans("cozystack_backup_strategy.s", "import", "cozystack_backup.b", "import")
	if stored := storingRequests(w, "v1alpha1"); len(stored) > 0 {
		t.Errorf("the import wrote: %s %s", stored[0].Method, stored[0].Path)
	}
	w.Plan("-destroy").OK().Warns("erases its data")
}

func TestObjectsTakeValuesThatAreNotKnownYet(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	config := func(value string) string {
		return `resource "terraform_data" "u" { input = { value = "` + value + `" } }
		resource "cozystack_tenant" "t" { name = "shop" }
		resource "cozystack_backup_strategy" "s" {
			kind = "CNPG"
			name = "s"
			spec = jsonencode({ template = { barmanObjectStore = { destinationPath = terraform_data.u.output.value } } })
		}
		resource "cozystack_tenant_gateway" "g" {
			namespace = cozystack_tenant.t.status_namespace
			name      = "g"
			apex      = terraform_data.u.output.value
			cert_mode = "http01"
		}
		resource "cozystack_package_source" "s" {
			name = "p"
			spec = jsonencode({ variants = [{ name = "default", dependsOn = null }] })
		}
		resource "cozystack_package" "p" {
			name       = cozystack_package_source.s.id
			components = jsonencode({ core = { values = { a = terraform_data.u.output.value } } })
		}`
	}
	w.Converge(config("one"))
	editObject(t, w, clusterWide(sandbox.PlatformGroup, "Package", "p"), "spec.components.core.values.b", `"theirs"`)
	w.Converge(config("two"))
	wantObject(t, w, clusterWide(sandbox.PlatformGroup, "Package", "p"), "spec", `{"components":{"core":{"values":{"a":"two","b":"theirs"}}}}`)
	wantObject(t, w, clusterWide(sandbox.StrategyGroup, "CNPG", "s"), "spec.template.barmanObjectStore.destinationPath", `"two"`)
	wantObject(t, w, sandbox.Address{Group: sandbox.GatewayGroup, Kind: "TenantGateway", Namespace: "tenant-shop", Name: "g"}, "spec.apex", `"two"`)
	w.WantState("cozystack_tenant_gateway.g", "ready", `true`)
}
