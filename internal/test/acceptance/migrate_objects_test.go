package acceptance_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

// The fixture has each ordinary kind that cozystack/cozystack v1.6 can create, with the empty
// strings that it stores. It follows that provider's schemas; the provider did not write it.
const formerObjectsFixture = "cozystack-provider-objects"

var formerSecrets = map[string]string{"plain": "one", "hidden": "two"}

type formerObject struct {
	sandbox.Address
	Content json.RawMessage
}

// withFormerObjects returns a workspace just after replace-provider, and the objects of its state.
func withFormerObjects(t *testing.T) (*harness.Workspace, []formerObject) {
	t.Helper()
	w := harness.New(t, sandbox.Options{Release: "v1.6.2"})
	w.Store("Postgres", "db", `{}`)
	createObject(t, w, clusterWide(sandbox.StrategyGroup, "CNPG", "cozy-default-cnpg"), `{"spec": {}}`)
	var objects []formerObject
	if err := json.Unmarshal([]byte(readFixture(t, formerObjectsFixture, "stored.json")), &objects); err != nil {
		t.Fatal(err)
	}
	state := strings.ReplaceAll(readFixture(t, formerObjectsFixture, "state.json"), "registry.opentofu.org", harness.Registry())
	for _, o := range objects {
		createObject(t, w, o.Address, string(o.Content))
		state = strings.ReplaceAll(state, "<uid of "+o.Kind+"/"+o.Name+">", spec.Member[string](w.Sandbox.Object(o.Address), "metadata", "uid"))
	}
	for name, value := range formerSecrets {
		w.Sandbox.PutObject(spec.Object{"apiVersion": "v1", "kind": "Secret", "metadata": spec.Object{
			"namespace": sandbox.RootNamespace, "name": name, "uid": "<uid of TenantSecret/" + name + ">",
		}})
		w.Sandbox.PutSecret(sandbox.RootNamespace, name, map[string]string{"key": value}, true)
	}
	w.Configure(readFixture(t, formerObjectsFixture, "main.tf")).WriteFile("terraform.tfstate", state)
	replaceProvider(w)
	return w, objects
}

func TestTheFormerProvidersOrdinaryObjectsMoveInAsTheyAre(t *testing.T) {
	t.Parallel()
	w, objects := withFormerObjects(t)

	planned := w.Plan("-out=plan").OK().Quiet()
	for address, action := range planned.Actions {
		if action != "update" && action != "read" {
			t.Errorf("the first plan would %s %s", action, address)
		}
	}
	w.Apply("plan").OK().Quiet()
	w.Plan().Empty().Quiet()
	harness.WantJSON(t, "output", harness.Decode(t, w.Run("output", "-json", "read").OK().Output), `["0 2 * * *", "nvme", true, true, "tenant-root/nightly"]`)

	for _, r := range writeRequests(w) {
		if r.Method != http.MethodPut {
			t.Errorf("unexpected %s %s", r.Method, r.Path)
		}
	}
	for _, o := range objects {
		before, after := harness.Decode(t, string(o.Content)).(spec.Object), w.Sandbox.Object(o.Address)
		if o.Kind == "Package" {
			// It restated the variant that the platform assumes anyway.
			before, after = spec.Path{"spec", "variant"}.Set(before, ""), spec.Path{"spec", "variant"}.Set(after, "")
		}
		harness.WantJSON(t, o.Kind+" "+o.Name, withoutZeros(after["spec"]), spec.Encode(withoutZeros(before["spec"])))
	}
	for name, want := range formerSecrets {
		if data, _ := w.Sandbox.Secret(sandbox.RootNamespace, name); len(data) != 1 || data["key"] != want {
			t.Errorf("the secret %s holds %v", name, data)
		}
	}
	for address := range w.State() {
		if strings.HasPrefix(address, "data.") {
			continue
		}
		if fields, _ := w.Attribute(address, "unmanaged_fields").(spec.List); len(fields) > 0 {
			t.Errorf("%s lists %v as stored by others", address, fields)
		}
	}
}

func TestAJSONSpecBecomesAttributesWithoutAWrite(t *testing.T) {
	t.Parallel()
	w, _ := withFormerObjects(t)
	w.WriteFile("typed_override.tf", `resource "cozystack_backup_job" "once" {
		spec              = null
		application_ref   = { kind = "Postgres", name = "db" }
		backup_class_name = "cozy-default"
	}
	resource "cozystack_scheduling_class" "fast" {
		spec          = null
		node_selector = { disk = "nvme" }
	}`)
	withoutWrites(t, w, func() {
		targets := []string{"-target=cozystack_backup_job.once", "-target=cozystack_scheduling_class.fast"}
		w.Apply(targets...).Plans("cozystack_backup_job.once", "update", "cozystack_scheduling_class.fast", "update")
		w.Plan(targets...).Empty()
	})
}

func TestTheFormerProvidersReadOnlyResourcesBecomeDataSources(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	w.WriteFile("terraform.tfstate", fmt.Sprintf(`{"version": 4, "serial": 1, "lineage": "former", "resources": [
		{"mode": "managed", "type": "cozystack_tenant_namespace", "name": "root", "provider": %[1]q, "instances": [
			{"schema_version": 0, "attributes": {"id": "tenant-root", "name": "tenant-root"}}]},
		{"mode": "managed", "type": "cozystack_tenant_module", "name": "etcd", "provider": %[1]q, "instances": [
			{"schema_version": 0, "attributes": {"id": "tenant-root/etcd", "name": "etcd", "namespace": "tenant-root"}}]}
	]}`, formerAddress()))
	const config = `%[1]s "cozystack_tenant_namespace" "root" { name = "tenant-root" }
	%[1]s "cozystack_tenant_module" "etcd" {
		name      = "etcd"
		namespace = "tenant-root"
	}`
	w.Configure(fmt.Sprintf(config, "resource"))
	replaceProvider(w)
	w.Validate().Fails("cozystack_tenant_namespace", "data")

	w.Configure(fmt.Sprintf(config, "data"))
	w.Run("state", "rm", "cozystack_tenant_namespace.root", "cozystack_tenant_module.etcd").OK()
	w.Store("Etcd", "etcd", `{}`)
	withoutWrites(t, w, func() { w.Apply().OK().Quiet() })
	w.WantState("data.cozystack_tenant_namespace.root", "id", `"tenant-root"`)
	w.WantState("data.cozystack_tenant_module.etcd", "id", `"tenant-root/etcd"`)
}
