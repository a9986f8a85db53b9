package adopt

import (
	"errors"
	"io"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/generated"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
)

// platform is a sandbox whose kind Kafka the provider does not know.
type platform struct {
	*sandbox.Server
	t       *testing.T
	options Options
}

func newPlatform(t *testing.T, user string) *platform {
	server, err := sandbox.Start(sandbox.Options{Release: "v1.6.2"})
	must(t, err)
	t.Cleanup(server.Close)
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "KUBE") {
			t.Setenv(name, "")
		}
	}
	p := &platform{server, t, Options{
		Kubeconfig: filepath.Join(home, "my ${key}"), Namespace: sandbox.RootNamespace, Folder: filepath.Join(home, "out"), Progress: io.Discard,
	}}
	must(t, os.WriteFile(p.options.Kubeconfig, server.Kubeconfig(user), 0o600))
	for _, k := range slices.Concat(generated.Kinds(), generated.Objects()) {
		if k.Name != "Kafka" {
			p.options.Kinds = append(p.options.Kinds, k.Kind)
		}
	}
	return p
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (p *platform) store(kind, namespace, name, stored string) {
	values, err := spec.Decode([]byte(stored))
	must(p.t, err)
	p.Store(kind, namespace, name, values.(spec.Object))
}

func (p *platform) write(name, text string) {
	must(p.t, errors.Join(os.MkdirAll(p.options.Folder, 0o700), os.WriteFile(filepath.Join(p.options.Folder, name), []byte(text), 0o600)))
}

func (p *platform) files() map[string]string {
	files := map[string]string{}
	entries, _ := os.ReadDir(p.options.Folder)
	for _, entry := range entries {
		text, err := os.ReadFile(filepath.Join(p.options.Folder, entry.Name()))
		must(p.t, err)
		files[entry.Name()] = string(text)
	}
	return files
}

func TestTheFilesReadAsAPersonsWould(t *testing.T) {
	p := newPlatform(t, sandbox.TenantView)
	p.options.Recursive = true
	p.store("Tenant", "tenant-root", "shop", `{"etcd": false}`)
	p.store("Info", "tenant-shop", "info", `{}`)
	p.store("Postgres", "tenant-shop", "db", `{"size": "20Gi", "replicas": 2, "users": {"app.rw": {"password": "canary"}}}`)
	p.store("Redis", "tenant-shop", "a-b", `{}`)
	p.store("Redis", "tenant-shop", "a--b", `{"storageClass": "${x}"}`)
	p.store("Kafka", "tenant-shop", "events", `{"topics": [{"name": "a", "partitions": 1}], "apiToken": "canary"}`)
	p.ClearRequests()
	result, err := Run(t.Context(), p.options)
	must(t, err)

	want := map[string]string{}
	for _, name := range []string{"cozystack.tf", "tenant-root.tf", "tenant-root.imports.tf", "tenant-shop.tf", "tenant-shop.imports.tf"} {
		text, _ := os.ReadFile(filepath.Join("testdata", name))
		want[name] = string(text)
	}
	if diff := cmp.Diff(want, p.files()); diff != "" || result.Resources != 6 || result.Incomplete {
		t.Errorf("%+v (-want +got):\n%s", result, diff)
	}
	for _, request := range p.Requests() {
		if request.Method != http.MethodGet || strings.Contains(request.Path, "secrets") {
			t.Errorf("sent %s %s", request.Method, request.Path)
		}
	}
}

func TestAFolderKeepsWhatItHas(t *testing.T) {
	for own, want := range map[string]struct{ terraform, provider, note bool }{
		`provider "other" {}`:                       {terraform: true, provider: true},
		`provider "cozystack" { alias = "far" }`:    {terraform: true, provider: true},
		"\uFEFFprovider \"cozystack\" {\r\n}\r\n":   {terraform: true},
		`terraform { required_version = ">= 1.5" }`: {provider: true, note: true},
		`{"terraform": {"required_providers": {"cozystack": {"source": "a/b"}}}, "provider": {"cozystack": {}}}`: {},
	} {
		p := newPlatform(t, sandbox.Admin)
		p.store("Redis", "tenant-root", "cache", `{}`)
		p.write(map[bool]string{false: "own.tofu", true: "own.tf.json"}[own[0] == '{'], own)
		p.write("main.tf", `resource "cozystack_redis" "cache" { name = "other" }`)
		result, err := Run(t.Context(), p.options)
		must(t, err)
		files := p.files()
		if strings.Contains(files["cozystack.tf"], "terraform {") != want.terraform || strings.Contains(files["cozystack.tf"], "provider \"") != want.provider ||
			strings.Contains(strings.Join(result.Notes, ""), "required_providers") != want.note || !strings.Contains(files["tenant-root.tf"], `"cache_2"`) {
			t.Errorf("beside %s: %q, %q", own, result.Notes, files)
		}
	}
}

func TestARunThatFailsWritesNothing(t *testing.T) {
	for want, prepare := range map[string]func(*platform){
		"tenant-root.tf exists":       func(p *platform) { p.write("tenant-root.tf", "# mine") },
		"broken.tf:1":                 func(p *platform) { p.write("broken.tf", "resource {{") },
		"not the name of a namespace": func(p *platform) { p.options.Namespace = "../up" },
		"found nothing to import":     func(p *platform) { p.options.Namespace = "tenant-typo" },
	} {
		p := newPlatform(t, sandbox.Admin)
		prepare(p)
		before := p.files()
		if _, err := Run(t.Context(), p.options); err == nil || !strings.Contains(err.Error(), want) || !maps.Equal(before, p.files()) {
			t.Errorf("want %q, got %v and the files %q", want, err, p.files())
		}
	}
}

func TestWhatIsLeftOutIsNamed(t *testing.T) {
	p := newPlatform(t, sandbox.TenantAdmin)
	p.store("Tenant", "tenant-root", "shop", `{}`)
	p.store("Redis", "tenant-root", "leaving", `{}`)
	p.CreateObject(sandbox.Address{Group: "backups.cozystack.io", Kind: "Plan", Namespace: "tenant-root", Name: "charts"},
		spec.Object{"metadata": spec.Object{"labels": spec.Object{"app.kubernetes.io/managed-by": "Helm"}}})
	must(t, kube.Poll(t.Context(), func() (bool, error) { return p.Idle(), nil }))
	p.PauseFlux()
	p.BeginDelete("Redis", "tenant-root", "leaving")
	result, err := Run(t.Context(), p.options)
	must(t, err)
	for _, want := range []string{"namespace tenant-shop. --recursive", "Redis tenant-root/leaving", "Plan tenant-root/charts"} {
		if !strings.Contains(strings.Join(result.Notes, "\n"), want) || result.Resources != 2 {
			t.Errorf("want a note with %q: %+v", want, result)
		}
	}

	p.options.Namespace = "kube-system"
	if result, err = Run(t.Context(), p.options); err == nil || len(result.Notes) != 1 || !strings.Contains(result.Notes[0], "in namespace kube-system: you may not list") {
		t.Errorf("in a namespace of others: %+v, %v", result, err)
	}
}

func TestSecretsThatNoNameTellsAreLeftOutAndNamed(t *testing.T) {
	p := newPlatform(t, sandbox.TenantView)
	p.store("Postgres", "tenant-root", "db", `{"replicas": 5, "backup": {"endpointURL": "https://canary.example"}}`)
	p.SetMetadata("Postgres", "tenant-root", "db", nil, map[string]string{"terraform.cozystack.io/write-only": `[["backup","endpointURL"]]`})
	p.store("Kubernetes", "tenant-root", "k", `{"addons": {"cilium": {"valuesOverride": {"password": 918273645}}}}`)
	p.store("Kafka", "tenant-root", "events", `{"external": true, "hook": "https://app:canary@example.org", "pem": "-----BEGIN PRIVATE KEY-----canary"}`)
	p.store("Redis", "tenant-root", "newer", `{"version": "v9"}`)
	result, err := Run(t.Context(), p.options)
	must(t, err)

	written, notes := strings.Join(strings.Fields(p.files()["tenant-root.tf"]), " "), strings.Join(result.Notes, "\n")
	if all := written + notes; strings.Contains(all, "canary") || strings.Contains(all, "918273645") {
		t.Errorf("a secret shows:\n%s", all)
	}
	for _, want := range []string{"replicas = 5", "external = true", `version = "v9"`} {
		if !strings.Contains(written, want) {
			t.Errorf("want %s in %s", want, written)
		}
	}
	for _, want := range []string{"backup.endpoint_url of Postgres tenant-root/db", "addons.cilium.values_override of Kubernetes", "hook of Kafka", "pem of Kafka"} {
		if !strings.Contains(notes, "Left out: "+want) {
			t.Errorf("want a note on %s in:\n%s", want, notes)
		}
	}
}

func TestKeysWithNoAttributeAreNamed(t *testing.T) {
	p := newPlatform(t, sandbox.TenantView)
	p.store("Postgres", "tenant-root", "db", `{"replicas": 5, "tuning": {"level": 3}, "backup": {"mirror": "b"}, "size": ["odd"],
		"users": {"ann": {"password": "canary", "shell": "sh"}}}`)
	p.store("Monitoring", "tenant-root", "monitoring", `{"extra": 1}`)
	p.store("Kubernetes", "tenant-root", "k", `{}`)
	p.store("Kafka", "tenant-root", "events", `{"tuning": 1, "apiToken": "canary"}`)
	result, err := Run(t.Context(), p.options)
	must(t, err)

	var named []string
	for _, note := range result.Notes {
		if what, _, found := strings.Cut(strings.TrimPrefix(note, "Left out: "), ", which no attribute can hold"); found {
			named = append(named, strings.ReplaceAll(what, "tenant-root/", ""))
		}
	}
	slices.Sort(named)
	want := []string{"backup.mirror of Postgres db", "extra of Monitoring monitoring", "size of Postgres db", "tuning of Postgres db", "users.ann.shell of Postgres db"}
	if diff := cmp.Diff(want, named); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
