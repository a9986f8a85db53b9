package acceptance_test

// testdata/v0.1.0 holds what the first release wrote and read. Users and operators have files
// like these, so every later release must pass these tests with that folder and this file
// unchanged. A new format gets a folder of its own.

import (
	"encoding/base64"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/overrides"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/resolve"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

const firstRelease = "v0.1.0"

func withFirstReleaseState(t *testing.T) *harness.Workspace {
	t.Helper()
	w := harness.New(t, sandbox.Options{Release: "v1.6.2"})
	openFixture(t, w, firstRelease)
	w.Sandbox.SetMetadata("Redis", sandbox.RootNamespace, "cache", map[string]string{"team": "web"}, nil)
	return w
}

func TestTheFirstReleasesStateOpensWhole(t *testing.T) {
	t.Parallel()
	w := withFirstReleaseState(t)
	written := w.State()
	withoutWrites(t, w, func() { w.Apply().Empty().BesideAccountWarnings().Quiet() })
	for address, instance := range written {
		delete(instance.Attributes, "chart_version") // The sandbox makes it up.
		for name, value := range instance.Attributes {
			wantHeld(t, address+"."+name, w.Attribute(address, name), value)
		}
	}

	// Only private state knows the class that the Redis was made with, and that the password of report came through a twin.
	storeOutside(t, w, "Redis", "cache", "storageClass", `"edited"`)
	w.WriteFile("change_override.tf", `resource "cozystack_vmdisk" "boot" { storage = "30Gi" }
	resource "cozystack_postgres" "db" { replicas = 4 }`)
	w.Apply().Plans("cozystack_redis.cache", "update", "cozystack_vmdisk.boot", "update", "cozystack_postgres.db", "update")
	w.WantStored("Redis", "cache", `{"authEnabled": false, "storageClass": "local"}`)
	w.WantStored("VMDisk", "boot", `{"source": {"upload": {}}, "storage": "30Gi", "storageClass": "replicated"}`)
	w.WantStored("Postgres", "db", `{"replicas": 4, "users": {"app": {"password": "write-only-app"}, "report": {"password": "write-only-report"}}}`)
	if strings.Contains(w.ReadFile("terraform.tfstate"), "write-only-") {
		t.Error("state holds a write-only password")
	}
}

// wantHeld asserts that got has all that want has. A later release may add attributes.
func wantHeld(t *testing.T, what string, got, want spec.Value) {
	t.Helper()
	members, isObject := want.(spec.Object)
	if _, stillIs := got.(spec.Object); !isObject || !stillIs {
		harness.WantJSON(t, what, got, spec.Encode(want))
		return
	}
	for name, member := range members {
		wantHeld(t, what+"."+name, got.(spec.Object)[name], member)
	}
}

// With no refresh, only private state can tell what Terraform made from what it adopted.
func TestTheFirstReleasesPrivateStateServesWithoutARefresh(t *testing.T) {
	t.Parallel()
	w := withFirstReleaseState(t)
	w.Destroy("-refresh=false").OK().Warns("Ingress tenant-root/ingress stays with its tenant")
	w.WantStored("Ingress", "ingress", `{"replicas": 3}`)
	if left := w.Sandbox.Names("Redis", sandbox.RootNamespace); len(left) > 0 {
		t.Errorf("destroy left %v", left)
	}
}

func TestPrivateStateOfALaterFormatIsRefused(t *testing.T) {
	t.Parallel()
	w := withFirstReleaseState(t)
	encode := base64.StdEncoding.EncodeToString
	later := fmt.Appendf(nil, `{"cozystack": %q}`, encode([]byte(`{"format": 1000, "origins": "another shape"}`)))
	state := strings.Replace(w.ReadFile("terraform.tfstate"), encode(w.State()["cozystack_redis.cache"].Private), encode(later), 1)
	w.WriteFile("terraform.tfstate", state)
	withoutWrites(t, w, func() {
		w.Plan().Fails("cozystack_redis.cache", "format 1000", "Use the provider version that wrote the state")
		w.Destroy("-refresh=false").Fails("cozystack_redis.cache", "format 1000")
	})
}

func TestTheFirstReleasesLedgerAndOverridesOpenWhole(t *testing.T) {
	t.Parallel()
	recorded, err := ledger.Load(os.DirFS("testdata/" + firstRelease + "/schemas"))
	if err != nil {
		t.Fatal(err)
	}
	said, err := overrides.Load(os.DirFS("testdata/" + firstRelease + "/overrides"))
	if err != nil {
		t.Fatal(err)
	}
	kinds, _, err := resolve.Kinds(recorded, said)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, k := range kinds {
		got = append(got, outlineKind(k)...)
	}
	want := strings.Split(strings.TrimSpace(readFixture(t, firstRelease, "outline.txt")), "\n")
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("the files mean something else now (-then +now):\n%s", diff)
	}

	crowd := kinds[slices.IndexFunc(kinds, func(k *resolve.Kind) bool { return k.Name == "Crowd" })]
	hostile := crowd.Spec.Fields[slices.IndexFunc(crowd.Spec.Fields, func(f *resolve.Field) bool { return f.Key == "hostile" })]
	for text, words := range map[string]string{crowd.Description: "Use a tenant.", hostile.Fields[0].Description: "A key with a dot."} {
		if !strings.Contains(text, words) {
			t.Errorf("%q lacks %q", text, words)
		}
	}
}

// outlineKind prints a line for a kind, and for each of its fields, rules and outputs.
func outlineKind(k *resolve.Kind) []string {
	lines := []string{outlineLine("kind "+k.Name, "type", k.TypeName, "plural", k.Plural, "prefix", k.Prefix,
		"releases", k.Releases, "module", k.Module, "writeAccess", k.WriteAccess)}
	lines = append(lines, outlineFields("", k.Spec)...)
	triggers := map[kind.Trigger]string{kind.OnWrite: "write", kind.OnUpdate: "update", kind.OnDestroy: "destroy"}
	for _, r := range k.Rules {
		lines = append(lines, outlineLine("  rule "+r.ID, "on", triggers[r.Trigger], "each", r.Each, "let", r.Let, "require", r.Require,
			"at", r.At, "subject", r.Subject, "message", r.Message, "detail", r.Detail, "warn", r.Warn, "releases", r.Releases))
	}
	for _, o := range k.Outputs {
		lines = append(lines, outlineLine("  output "+o.Name, "sensitive", o.Sensitive, "when", o.When, "value", o.Value,
			"optional", o.Optional, "changesWith", o.ChangesWith, "echoes", o.Echoes))
	}
	return lines
}

func outlineFields(parent string, of *resolve.Field) (lines []string) {
	children := of.Fields
	if of.Elem != nil {
		children = []*resolve.Field{of.Elem}
	}
	for _, f := range children {
		at, limits := parent+f.Name, spec.Limits{}
		if f == of.Elem {
			at += spec.Wildcard
		}
		if f.Limits != nil {
			limits = *f.Limits
		}
		lines = append(lines, outlineLine("  "+at+" "+chart.TypeName(f.Type), "key", f.Key, "releases", f.Releases,
			"default", f.Default, "required", f.Required, "fill", f.Fill, "sensitive", f.Sensitive, "twin", f.WriteOnly, "replace", f.Replace,
			"replacedBy", f.ReplacedBy, "warnOnRemove", f.WarnOnRemove, "choices", len(limits.Enum), "patterns", len(limits.Patterns),
			"min", limits.Minimum, "exclusive", limits.ExclusiveMinimum, "max", limits.Maximum, "minSize", limits.MinSize, "maxSize", limits.MaxSize))
		lines = append(lines, outlineFields(at+".", f)...)
	}
	return lines
}

// outlineLine follows a title with the names and values, given in turn, that say something.
func outlineLine(title string, namesAndValues ...any) string {
	for pair := range slices.Chunk(namesAndValues, 2) {
		if text := fmt.Sprint(pair[1]); !slices.Contains([]string{"", "[]", "false"}, text) && pair[1] != 0 || text != "" && pair[0] == "default" {
			title += fmt.Sprintf(" %s=%s", pair[0], text)
		}
	}
	return title
}
