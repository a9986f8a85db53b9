package acceptance_test

// testdata/v0.2.0 holds what the second release wrote and read, where that goes beyond the first.
// Every later release must pass these tests with that folder and this file unchanged.

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/overrides"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/problem"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/resolve"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

const (
	secondRelease = "v0.2.0"
	noRoom        = "execution error at (vm-disk/templates/dv.yaml:1:1): no room"
)

// withSecondReleaseState adds to the applications their annotations, and the ordinary objects.
func withSecondReleaseState(t *testing.T) *harness.Workspace {
	t.Helper()
	w := harness.New(t, sandbox.Options{Release: "v1.6.2"})
	w.Sandbox.FailRelease("VMDisk", sandbox.RootNamespace, "boot", noRoom)
	openFixture(t, w, secondRelease)
	fixtureSpecs(t, secondRelease, "annotations.json", func(kind, name, text string) {
		var annotations map[string]string
		if err := json.Unmarshal([]byte(text), &annotations); err != nil {
			t.Fatal(err)
		}
		w.Sandbox.SetMetadata(kind, sandbox.RootNamespace, name, nil, annotations)
	})
	state := w.ReadFile("terraform.tfstate")
	for _, item := range harness.Decode(t, readFixture(t, secondRelease, "objects.json")).([]spec.Value) {
		object := item.(spec.Object)
		text := func(keys ...string) string { return spec.Member[string](object, keys...) }
		group, _, _ := strings.Cut(text("apiVersion"), "/")
		address := sandbox.Address{Group: group, Kind: text("kind"), Namespace: text("metadata", "namespace"), Name: text("metadata", "name")}
		w.Sandbox.CreateObject(address, object)
		uid := spec.Member[string](w.Sandbox.Object(address), "metadata", "uid")
		state = strings.ReplaceAll(state, "<uid of "+address.Kind+"/"+address.Name+">", uid)
	}
	w.WriteFile("terraform.tfstate", state)
	return w
}

func TestTheSecondReleasesStateOpensWhole(t *testing.T) {
	t.Parallel()
	w := withSecondReleaseState(t)
	written := w.State()
	withoutWrites(t, w, func() {
		// Only private state knows that the update of the disk has yet to take effect.
		w.Plan().Plans("cozystack_vmdisk.boot", "update")
		w.Apply().Fails("no room")
	})
	for address, instance := range written {
		delete(instance.Attributes, "chart_version") // The sandbox makes it up.
		for name, value := range instance.Attributes {
			wantHeld(t, address+"."+name, w.Attribute(address, name), value)
		}
	}

	w.Sandbox.FailRelease("VMDisk", sandbox.RootNamespace, "boot", "")
	w.Sandbox.RemoveObject(inRoot(sandbox.BackupsGroup, "RestoreJob", "back"))
	w.WriteFile("change_override.tf", `resource "cozystack_application" "sql" {
		spec = jsonencode({ replicas = 4, users = { app = { maxUserConnections = 10 } } })
	}
	resource "cozystack_package" "acme" { components = jsonencode({ core = { values = { ours = 3 } } }) }`)
	w.Apply().OK()
	w.Plan().Empty()
	w.WantStored("MariaDB", "sql", `{"replicas": 4, "users": {"app": {"maxUserConnections": 10, "password": "write-only-sql"}}}`)
	wantObject(t, w, clusterWide("cozystack.io", "Package", "acme"), "spec.components", `{"core": {"values": {"ours": 3, "theirs": 2}}}`)
	wantRestores(t, w, 0)
	if strings.Contains(w.ReadFile("terraform.tfstate"), "write-only-") {
		t.Error("state holds a write-only password")
	}
}

func TestTheSecondReleasesPrivateStateServesWithoutARefresh(t *testing.T) {
	t.Parallel()
	w := withSecondReleaseState(t)
	withoutWrites(t, w, func() { w.Destroy("-refresh=false").Fails("cozystack_postgres.db", "deletion_protection") })
	w.Destroy("-refresh=false", "-target=cozystack_ingress.ingress").OK().Warns("stays with its tenant")
	w.WantStored("Ingress", "ingress", `{"replicas": 3}`)

	// Apply overwrites someone else's value only if private state says that it was seen.
	w.WriteFile("change_override.tf", `resource "cozystack_postgres" "db" { size = "30Gi" }`)
	w.Apply("-refresh=false", "-target=cozystack_postgres.db").OK()
	w.WantStored("Postgres", "db", `{"size": "30Gi", "users": {"app": {"password": "write-only-app"}}}`)
}

func TestTheSecondReleasesLedgerAndOverridesOpenWhole(t *testing.T) {
	t.Parallel()
	want := strings.Split(strings.TrimSpace(readFixture(t, secondRelease, "outline.txt")), "\n")
	if diff := cmp.Diff(want, outlineSecondRelease(t)); diff != "" {
		t.Errorf("the files mean something else now (-then +now):\n%s", diff)
	}
}

func outlineSecondRelease(t *testing.T) (lines []string) {
	t.Helper()
	recorded, err := ledger.Load(os.DirFS("testdata/" + secondRelease + "/schemas"))
	if err != nil {
		t.Fatal(err)
	}
	said, err := overrides.Load(os.DirFS("testdata/" + secondRelease + "/overrides"))
	if err != nil {
		t.Fatal(err)
	}
	kinds, notes, err := resolve.Kinds(recorded, said)
	if err != nil {
		t.Fatal(err)
	}
	objects, objectNotes, err := resolve.Objects(recorded, said)
	if err != nil {
		t.Fatal(err)
	}
	for _, k := range append(kinds, objects...) {
		lines = append(append(lines, outlineKind(k)...), outlineAdditions(k)...)
	}
	// A claim of a guard that the ledger lost would be a note. That release had no titles, so their absence does not count.
	notes = slices.DeleteFunc(append(notes, objectNotes...), func(note problem.Problem) bool { return strings.Contains(note.Error(), "has no title") })
	return append(lines, outlineLine("ledger", "base of next", recorded.Base("next"), "notes", len(notes)))
}

// outlineAdditions prints what the first release had no words for.
func outlineAdditions(k *resolve.Kind) []string {
	lines := []string{outlineLine("  more", "group", k.Group, "clusterScoped", k.ClusterScoped,
		"ownNamespace", k.OwnNamespace, "holdsWorker", k.HoldsWorker, "supplies", k.Supplies)}
	for _, f := range k.Spec.Fields {
		if f.WarnOnSet != "" || f.Flat() {
			lines = append(lines, outlineLine("  more of field "+f.Name, "deprecated", f.WarnOnSet != "", "flat", f.Flat()))
		}
	}
	for _, r := range k.Rules {
		lines = append(lines, outlineLine("  more of rule "+r.ID, "also", r.Also, "nulls", r.Nulls, "refusedBy", r.RefusedBy, "onCreate", r.Trigger == kind.OnCreate))
	}
	for _, o := range k.Outputs {
		lines = append(lines, outlineLine("  more of output "+o.Name, "each", o.Each, "cure", o.Cure))
	}
	if o := k.Object; o != nil {
		lines = append(lines, outlineLine("  object", "version", o.Version, "readOnly", o.ReadOnly, "adopted", o.Adopted, "inline", o.Inline,
			"base64", o.Base64, "jsonSpec", o.JSONSpec, "ownsPaths", o.OwnsPaths, "noDryRun", o.NoDryRun, "keepsMetadata", o.KeepsMetadata,
			"replaceWhen", o.ReplaceWhen, "done", o.Done, "failed", o.Failed, "progress", o.Progress, "waitTimeout", o.WaitTimeout,
			"noWait", o.NoWait, "oneShot", o.OneShot, "timeoutWarns", o.Job.RerunWhen != ""))
		for _, s := range o.Spellings {
			lines = append(lines, outlineLine("  spelling", "path", s.Path, "anyCase", s.AnyCase, "unset", s.Unset))
		}
		if l := o.Listing; l != nil {
			lines = append(lines, outlineLine("  listing "+l.TypeName, "newest", l.Newest))
			for _, f := range l.Filters {
				lines = append(lines, outlineLine("  filter "+f.Name, "value", f.Value))
			}
		}
	}
	return lines
}
