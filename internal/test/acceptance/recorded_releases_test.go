package acceptance_test

// Each release records in testdata/v<version> the state that it writes for testdata/recording/main.tf,
// what the cluster then holds, and its attributes. Every later release must open those files as they are.

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/mod/semver"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

// recordedPlatform is the Cozystack release that every recording is made and opened on.
const recordedPlatform = "v1.6.2"

// recordedCluster is cluster.json. In state.json, the uid of each of its objects is <uid of kind/name>.
type recordedCluster struct {
	Applications []recordedApplication `json:"applications"`
	Objects      []recordedObject      `json:"objects"`
}

type recordedApplication struct {
	Kind        string            `json:"kind"`
	Name        string            `json:"name"`
	Labels      map[string]string `json:"labels,omitempty"`
	Annotations map[string]string `json:"annotations,omitempty"`
	Stored      json.RawMessage   `json:"stored"`
}

type recordedObject struct {
	Address sandbox.Address `json:"address"`
	Object  json.RawMessage `json:"object"`
}

func uidPlaceholder(kind, name string) string { return "<uid of " + kind + "/" + name + ">" }

// With COZYSTACK_TEST_RECORD, as `make fixtures` sets it, the recording is kept.
func TestThisReleaseOpensWhatItRecords(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	if version := os.Getenv("COZYSTACK_TEST_RECORD"); version != "" {
		if version = "v" + strings.TrimPrefix(version, "v"); semver.Canonical(version) != version {
			t.Fatalf("%q is not a version such as 0.3.0", version)
		}
		dir = filepath.Join("testdata", version)
		if err := os.Mkdir(dir, 0o755); err != nil {
			t.Fatalf("%v. A release's recording is never changed. If that release is not out yet, remove the folder first.", err)
		}
	}
	for name, text := range recordRelease(t) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	wantRecordingOpens(t, dir)
}

func TestEveryReleasesRecordingOpens(t *testing.T) {
	t.Parallel()
	folders, err := filepath.Glob("testdata/v*")
	if err != nil || len(folders) == 0 {
		t.Fatalf("no release has a folder: %v", err)
	}
	for _, dir := range folders {
		t.Run(filepath.Base(dir), func(t *testing.T) {
			t.Parallel()
			if _, err := os.Stat(filepath.Join(dir, "attributes.txt")); err != nil {
				t.Error(err) // TestEveryReleasedAttributeIsStillServed would pass it over.
			}
			// The first two releases have another layout, and tests of their own.
			if name := filepath.Base(dir); name != firstRelease && name != secondRelease {
				wantRecordingOpens(t, dir)
			}
		})
	}
}

// recordRelease returns the files of a recording, by name.
func recordRelease(t *testing.T) map[string]string {
	t.Helper()
	config := readFixture(t, "recording", "main.tf")
	w := harness.New(t, sandbox.Options{Release: recordedPlatform, Delays: sandbox.EvenDelays(sandbox.AtOnce)})
	w.Store("Tenant", "root", `{"ingress": true}`)
	w.Configure(strings.Replace(config, `storage = "20Gi"`, `storage = "10Gi"`, 1)).Apply().OK()
	storeOutside(t, w, "Postgres", "db", "size", `"20Gi"`)
	w.Sandbox.FailRelease("VMDisk", sandbox.RootNamespace, "boot", noRoom)
	w.Configure(config).Apply().Fails("no room")

	var cluster recordedCluster
	state, instances := w.ReadFile("terraform.tfstate"), w.State()
	kinds := slices.Concat(w.Provider.Kinds, w.Provider.Objects)
	for _, address := range slices.Sorted(maps.Keys(instances)) {
		attribute := func(name string) string { return spec.Member[string](instances[address].Attributes, name) }
		at := sandbox.Address{Kind: attribute("kind"), Namespace: attribute("namespace"), Name: attribute("name")}
		for _, k := range kinds {
			if strings.HasPrefix(address, "cozystack_"+k.TypeName+".") {
				at.Group, at.Kind = k.Group, k.Name
			}
		}
		state = strings.ReplaceAll(state, attribute("uid"), uidPlaceholder(at.Kind, at.Name))
		if at.Group == "" {
			stored, _ := w.Sandbox.Stored(at.Kind, at.Namespace, at.Name)
			labels, annotations, _ := w.Sandbox.Metadata(at.Kind, at.Namespace, at.Name)
			cluster.Applications = append(cluster.Applications, recordedApplication{at.Kind, at.Name, labels, annotations, []byte(spec.Encode(stored))})
			continue
		}
		object := w.Sandbox.Object(at)
		for _, serversOwn := range []string{"uid", "resourceVersion", "creationTimestamp", "generation"} {
			object = spec.Path{"metadata", serversOwn}.Delete(object)
		}
		cluster.Objects = append(cluster.Objects, recordedObject{at, []byte(spec.Encode(object))})
	}

	var attributes []string
	for path, forms := range servedAttributes(t) {
		// A computed object may be served as a plain or as a nested attribute, and is recorded as nested.
		attributes = append(attributes, path+" "+forms[len(forms)-1]+"\n")
	}
	slices.Sort(attributes)
	clusterJSON, err := json.MarshalIndent(cluster, "", "  ")
	var indented bytes.Buffer
	if err := errors.Join(err, json.Indent(&indented, []byte(state), "", "  ")); err != nil {
		t.Fatal(err)
	}
	return map[string]string{
		"main.tf": config, "attributes.txt": strings.Join(attributes, ""), "cluster.json": string(clusterJSON) + "\n",
		"state.json": strings.ReplaceAll(indented.String(), harness.Registry(), "registry.opentofu.org"),
	}
}

// openRecording returns a workspace with a recording's configuration and state, on a cluster that holds its objects.
func openRecording(t *testing.T, dir string) *harness.Workspace {
	t.Helper()
	read := func(name string) string {
		text, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	var cluster recordedCluster
	if err := json.Unmarshal([]byte(read("cluster.json")), &cluster); err != nil {
		t.Fatal(err)
	}
	w := harness.New(t, sandbox.Options{Release: recordedPlatform, Delays: sandbox.EvenDelays(sandbox.AtOnce)})
	w.Sandbox.FailRelease("VMDisk", sandbox.RootNamespace, "boot", noRoom)
	state := strings.ReplaceAll(read("state.json"), "registry.opentofu.org", harness.Registry())
	for _, app := range cluster.Applications {
		w.Store(app.Kind, app.Name, string(app.Stored))
		w.Sandbox.SetMetadata(app.Kind, sandbox.RootNamespace, app.Name, app.Labels, app.Annotations)
		state = strings.ReplaceAll(state, uidPlaceholder(app.Kind, app.Name), liveApp(t, w, app.Kind, app.Name).UID)
	}
	for _, recorded := range cluster.Objects {
		w.Sandbox.CreateObject(recorded.Address, harness.Decode(t, string(recorded.Object)).(spec.Object))
		uid := spec.Member[string](w.Sandbox.Object(recorded.Address), "metadata", "uid")
		state = strings.ReplaceAll(state, uidPlaceholder(recorded.Address.Kind, recorded.Address.Name), uid)
	}
	w.Configure(read("main.tf")).WriteFile("terraform.tfstate", state)
	return w
}

func wantRecordingOpens(t *testing.T, dir string) {
	t.Helper()
	w := openRecording(t, dir)
	recordedState, written := w.ReadFile("terraform.tfstate"), w.State()
	withoutWrites(t, w, func() {
		// Only private state knows that the update of the disk has yet to take effect.
		if actions := w.Apply().Fails("no room").Actions; !maps.Equal(actions, map[string]string{"cozystack_vmdisk.boot": "update"}) {
			t.Errorf("the plan has %v, want only the update of the disk", actions)
		}
	})
	opened := w.State()
	for address, instance := range written {
		if len(instance.Private) == 0 {
			t.Errorf("%s was recorded without private state", address)
		}
		// The sandbox makes these up anew.
		delete(instance.Attributes, "chart_version")
		delete(instance.Attributes, "credentials")
		delete(instance.Attributes, "workloads_ready")
		wantHeld(t, address, opened[address].Attributes, instance.Attributes)
	}

	// With no refresh, apply overwrites someone else's value only if the recorded private state says that it was seen.
	w.WriteFile("terraform.tfstate", recordedState)
	w.WriteFile("change_override.tf", `resource "cozystack_postgres" "db" { size = "30Gi" }`)
	w.Apply("-refresh=false", "-target=cozystack_postgres.db").OK()
	w.WantStored("Postgres", "db", `{"size": "30Gi", "users": {"orders": {"password": "write-only-orders"}}}`)
	if strings.Contains(recordedState+w.ReadFile("terraform.tfstate")+spec.Encode(opened), "write-only-") {
		t.Error("state holds a write-only password")
	}
}
