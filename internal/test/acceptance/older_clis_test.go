package acceptance_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/generated"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

// olderCLIs are by the CLI under test, so that CI runs each once.
var olderCLIs = map[string][]string{
	"tofu":      {"tofu-1.9.1"},
	"terraform": {"terraform-1.5.7", "terraform-1.9.8"},
}

func onOlderCLIs(t *testing.T, options sandbox.Options, test func(*testing.T, *harness.Workspace)) {
	t.Parallel()
	for _, name := range olderCLIs[harness.CLIName()] {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := harness.New(t, options)
			w.CLI = testenv.Program(t, name)
			test(t, w)
		})
	}
}

func TestOlderCLIsRunALifecycle(t *testing.T) {
	const configuration = `
	resource "cozystack_tenant" "shop" { name = "shop" }
	resource "cozystack_postgres" "db" {
		name      = "db"
		namespace = cozystack_tenant.shop.status_namespace
		users     = { orders = { password = "canary" } }
	}
	resource "cozystack_redis" "cache" {
		name = "cache"
		%s
	}
	data "cozystack_redis" "cache" {
		name       = "cache"
		depends_on = [cozystack_redis.cache]
	}
	output "port" { value = cozystack_redis.cache.endpoints.port }`
	onOlderCLIs(t, onBaseline, func(t *testing.T, w *harness.Workspace) {
		w.Binary = true
		w.Converge(fmt.Sprintf(configuration, "replicas = 3\nstorage_class = \"replicated\"")).Quiet()
		w.WantStored("Redis", "cache", `{"replicas": 3, "storageClass": "replicated"}`)
		w.WantState("data.cozystack_redis.cache", "endpoints.port", `6379`)

		w.Configure(fmt.Sprintf(configuration, `resources = { cpu = "1" }`)).Apply().
			Plans("cozystack_redis.cache", "update", "data.cozystack_redis.cache", "read")
		w.WantStored("Redis", "cache", `{"resources": {"cpu": "1"}, "storageClass": "replicated"}`)
		w.Configure(fmt.Sprintf(configuration, `storage_class = "local"`)).Apply().
			Plans("cozystack_redis.cache", "replace", "data.cozystack_redis.cache", "read")
		w.WantStored("Redis", "cache", `{"storageClass": "local"}`)

		// None of these CLIs has write-only attributes.
		w.WriteFile("newer.tf", `resource "cozystack_postgres" "other" {
			name  = "other"
			users = { orders = { password_wo = "canary", password_wo_version = "1" } }
		}`)
		w.Plan().Fails("password_wo", "1.11")
		w.WriteFile("newer.tf", "")

		w.Destroy().OK()
		if _, found := w.Sandbox.Stored("Redis", sandbox.RootNamespace, "cache"); found || len(w.State()) > 0 {
			t.Errorf("after the destroy, state holds %v", w.State())
		}
	})
}

var emptyInstanceType = regexp.MustCompile(`(?s)("cozystack_vminstance" "sized".*?instance_type += )(null|"")`)

func TestOlderCLIsGenerateConfigurationForEveryKind(t *testing.T) {
	onOlderCLIs(t, everyKindOptions(t), func(t *testing.T, w *harness.Workspace) {
		storeAwkwardApps(w)
		var config strings.Builder
		const block = "import {\n to = cozystack_%s.%s\n id = %q\n}\n"
		for _, app := range awkwardApps {
			fmt.Fprintf(&config, block, app.typeName, app.name, app.name)
		}
		for _, k := range generated.Kinds() {
			w.Store(k.Name, demoName(k), `{}`)
			fmt.Fprintf(&config, block, k.TypeName, "plain", demoName(k))
		}
		plan := w.Configure(config.String()).Plan("-generate-config-out=generated.tf")
		if strings.Contains(plan.Output, "CRASH") {
			t.Fatal(plan.Output)
		}
		// What the manual tells users to mend: a key with no quotes, and null for "".
		mended := strings.Replace(w.ReadFile("generated.tf"), " app.rw = {", ` "app.rw" = {`, 1)
		w.WriteFile("generated.tf", emptyInstanceType.ReplaceAllString(mended, `$1""`))

		w.Sandbox.ClearRequests()
		if actions := w.Apply().OK().Actions; len(actions) != len(awkwardApps)+len(generated.Kinds()) {
			t.Errorf("got %v", actions)
		}
		w.Plan().Empty()
		wantNoWrites(t, w)
	})
}
