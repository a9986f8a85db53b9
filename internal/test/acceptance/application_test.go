package acceptance_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

// serveCatalogKind adds a kind that the provider has never heard of.
func serveCatalogKind(t *testing.T, w *harness.Workspace) {
	t.Helper()
	if err := w.Sandbox.UseCharts(append(w.Sandbox.Charts(), chart.Chart{
		Kind: "Minecraft", Singular: "minecraft", Plural: "minecrafts", Prefix: "mc-", Schema: []byte(`{"type": "object", "properties": {
			"players": {"type": "integer", "default": 20, "maximum": 100}, "motd": {"type": "string", "default": "hi"},
			"console": {"type": "object", "default": {}, "properties": {"password": {"type": "string"}, "port": {"type": "integer", "default": 25575}}}}}`),
	})); err != nil {
		t.Fatal(err)
	}
}

func TestAnyKindIsManagedAsJSON(t *testing.T) {
	t.Parallel()
	w := newAudited(t)
	serveCatalogKind(t, w)
	const address = "cozystack_application.game"
	game := func(kind, values, secret string, version int) string {
		return fmt.Sprintf(`resource "cozystack_application" "game" {
			kind            = %q
			name            = "game"
			spec            = jsonencode({ %s })
			spec_wo         = jsonencode({ console = { password = %q } })
			spec_wo_version = %d
		}
		`, kind, values, secret, version)
	}
	w.Configure(game("Minecraft", "players = 500", "canary-1", 1)+strings.Replace(game("minecraft", "", "canary-1", 1), `"game"`, `"typo"`, 1)).Plan().
		Fails("refuses players", "100").Fails(`It is spelt "Minecraft"`)

	w.Converge(game("Minecraft", "players = 5", "canary-1", 1)).Quiet()
	w.WantStored("Minecraft", "game", `{"players": 5, "console": {"password": "canary-1"}}`)
	w.WantState(address, "ready", `true`)

	storeOutside(t, w, "Minecraft", "game", "motd", `"theirs"`)
	storeOutside(t, w, "Minecraft", "game", "players", `6`)
	w.Configure(game("Minecraft", "players = 5", "canary-2", 1)).Apply().Plans(address, "update").Warns("Someone else stored", "motd")
	w.WantStored("Minecraft", "game", `{"players": 5, "motd": "theirs", "console": {"password": "canary-1"}}`)

	w.Converge(game("Minecraft", "", "canary-2", 2)+`data "cozystack_application" "game" {
		kind       = "Minecraft"
		name       = "game"
		depends_on = [cozystack_application.game]
	}`).Warns("players", "to 20")
	w.WantStored("Minecraft", "game", `{"motd": "theirs", "console": {"password": "canary-2"}}`)
	w.WantState("data."+address, "spec", `"{\"console\":{\"port\":25575},\"motd\":\"theirs\",\"players\":20}"`)

	w.Run("state", "rm", address).OK()
	withoutWrites(t, w, func() {
		w.Converge(`
			import {
				to = cozystack_application.game
				id = "Minecraft/tenant-root/game"
			}
			resource "cozystack_application" "game" {
				kind = "Minecraft"
				name = "game"
				spec = jsonencode({ motd = "theirs" })
			}`).Plans(address, "import")
	})
	if strings.Contains(w.ReadFile("terraform.tfstate")+w.ReadFile("terraform.tfstate.backup"), "canary") {
		t.Error("state holds a secret")
	}
	w.Destroy().OK()
	if left := w.Sandbox.Names("Minecraft", sandbox.RootNamespace); len(left) > 0 {
		t.Errorf("%v is left", left)
	}
	wantNoHarm(t, w.Sandbox)
}

func TestAKnownKindMovesToItsTypedResource(t *testing.T) {
	t.Parallel()
	w := newAudited(t)
	w.Configure(`resource "cozystack_application" "db" {
		kind                = "Postgres"
		name                = "db"
		spec                = jsonencode({ replicas = 3, storageClass = "local", users = { shop = {} } })
		deletion_protection = true
	}`).Apply().OK().Warns("cozystack_postgres", "moved")
	uid := w.Attribute("cozystack_application.db", "uid")
	withoutWrites(t, w, func() {
		w.Converge(`
			moved {
				from = cozystack_application.db
				to   = cozystack_postgres.db
			}
			resource "cozystack_postgres" "db" {
				name                = "db"
				replicas            = 3
				storage_class       = "local"
				users               = { shop = {} }
				deletion_protection = true
			}`).Plans("cozystack_postgres.db", "move").Quiet()
	})
	if w.Attribute("cozystack_postgres.db", "uid") != uid || w.Attribute("cozystack_postgres.db", "credentials") == nil {
		t.Errorf("got %v", w.State())
	}
}

func TestTheApplicationsOfANamespaceAreListed(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	serveCatalogKind(t, w)
	w.UseKubeconfig(w.Sandbox.Kubeconfig(sandbox.TenantAdmin))
	w.Sandbox.PauseFlux()
	for name, kind := range map[string]string{"a": "Redis", "b": "Redis", "game": "Minecraft"} {
		w.Store(kind, name, `{}`)
	}
	w.Sandbox.SetMetadata("Redis", sandbox.RootNamespace, "b", map[string]string{"team": "shop"}, nil)
	w.Sandbox.SetConditions("Redis", sandbox.RootNamespace, "b", sandbox.Condition{Type: "Ready", Status: "True"})
	w.Configure(`
		data "cozystack_applications" "all" {}
		data "cozystack_applications" "games" { kind = "Minecraft" }
		data "cozystack_applications" "shop" { labels = { team = "shop" } }
		resource "terraform_data" "each" {
			for_each = { for item in data.cozystack_applications.all.items : item.id => item if item.name != "root" && item.name != "info" }
		}`).Apply().Plans(`terraform_data.each["Minecraft/tenant-root/game"]`, "create",
		`terraform_data.each["Redis/tenant-root/a"]`, "create", `terraform_data.each["Redis/tenant-root/b"]`, "create")
	w.WantState("data.cozystack_applications.games", "items",
		`[{"id": "Minecraft/tenant-root/game", "kind": "Minecraft", "name": "game", "ready": false, "labels": {}, "deletion_protection": false}]`)
	w.WantState("data.cozystack_applications.shop", "items",
		`[{"id": "Redis/tenant-root/b", "kind": "Redis", "name": "b", "ready": true, "labels": {"team": "shop"}, "deletion_protection": false}]`)
	w.Configure(`data "cozystack_applications" "other" { namespace = "tenant-other" }`).Plan().Fails("tenant-other", "your role")
}

func TestDeletionProtectionOutlastsItsBlock(t *testing.T) {
	t.Parallel()
	w := newAudited(t)
	db := func(class string, protected bool) string {
		return fmt.Sprintf(`resource "cozystack_postgres" "db" {
			name                = "db"
			storage_class       = %q
			deletion_protection = %t
		}`, class, protected)
	}
	w.Configure(db("local", true)).Apply().OK().Quiet()
	withoutWrites(t, w, func() {
		w.Configure("").Plan().Fails("Postgres tenant-root/db is protected", "deletion_protection = false")
		w.Configure(db("replicated", false)).Plan().Fails("is protected")
		w.Configure(db("local", true)).Plan("-replace=cozystack_postgres.db").Fails("is protected")
		w.Run("taint", "cozystack_postgres.db").OK()
		w.Apply().Fails("is protected", "untaint")
	})
	w.Run("untaint", "cozystack_postgres.db").OK()
	w.Configure(db("local", false)).Apply().Plans("cozystack_postgres.db", "update")
	w.Destroy().OK()
	wantNoHarm(t, w.Sandbox)
}

func TestDestroyingATenantNamesItsContentsAndStopsAtAProtectedOne(t *testing.T) {
	t.Parallel()
	w := newAudited(t)
	w.Configure(`resource "cozystack_tenant" "team" { name = "team" }`).Apply().OK()
	w.Sandbox.Store("Tenant", "tenant-team", "inner", nil)
	w.Sandbox.AddNamespace("tenant-team-inner")
	w.Sandbox.Store("Redis", "tenant-team-inner", "theirs", nil)
	w.Plan("-destroy", "-out=saved").OK().Warns("Destroying Tenant tenant-root/team deletes the applications", "Tenant tenant-team/inner", "Redis tenant-team-inner/theirs")

	// Another configuration protects it.
	w.Sandbox.SetMetadata("Redis", "tenant-team-inner", "theirs", nil, map[string]string{"terraform.cozystack.io/deletion-protection": "true"})
	withoutWrites(t, w, func() {
		w.Plan("-destroy").Fails("holds protected objects", "Redis tenant-team-inner/theirs")
		w.Apply("saved").Fails("deletion_protection", "Redis tenant-team-inner/theirs")
	})
}

func TestAPlanAsksWhatTheClusterOffersAndAllows(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	w.Sandbox.SetOptionSource("Redis", "storageclass", "storageClass")
	w.Sandbox.SetOptionSource("VMInstance", "instancetype", "instanceType")
	w.Sandbox.BreakOption("instancetype")
	w.UseKubeconfig(w.Sandbox.Kubeconfig(sandbox.TenantAdmin))
	const config = `
		resource "cozystack_redis" "cache" {
			name          = "cache"
			storage_class = "replicatd"
		}
		resource "cozystack_vminstance" "vm" {
			name          = "vm"
			instance_type = "u9.huge"
		}
		`
	planned := w.Configure(config+`resource "cozystack_tenant" "team" { name = "team" }`).Plan().OK().
		Warns("storage_class", "The nearest are: replicated").Warns("You may not create Tenant tenant-root/team", "super-admin")
	if planned.Has("warning", "instance_type") || planned.Has("warning", "may not create Redis") {
		t.Errorf("the plan says too much:\n%s", planned)
	}
	w.Configure(config).Apply().OK()
	if paths := pathsOfAnEmptyPlan(w); slices.ContainsFunc(paths, func(path string) bool { return isReview(path) || strings.Contains(path, "/options") }) {
		t.Errorf("a plan with no change asked for %v", paths)
	}
}

func TestTheExamplesOfAnyKindApply(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	serveCatalogKind(t, w)
	w.Env = []string{"TF_VAR_console_password=secret"}
	for index, example := range []string{
		"resources/cozystack_application/resource.tf", "data-sources/cozystack_application/data-source.tf", "data-sources/cozystack_applications/data-source.tf",
	} {
		text, err := os.ReadFile(filepath.Join(testenv.Root(t), "examples", example))
		if err != nil {
			t.Fatal(err)
		}
		w.WriteFile(fmt.Sprint(index, ".tf"), string(text))
		w.Apply().OK().Quiet()
	}
	w.WantStored("Minecraft", "game", `{"players": 40, "console": {"password": "secret"}}`)
}
