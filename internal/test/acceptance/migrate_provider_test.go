package acceptance_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

// The fixture has one application of each kind of cozystack/cozystack v1.6, with the defaults that
// it restates in state and on the server. It follows that provider's schemas; the provider did not write it.
const (
	formerSource  = "cozystack/cozystack"
	formerFixture = "cozystack-provider"
)

func formerAddress() string { return fmt.Sprintf("provider[%q]", harness.Registry()+"/"+formerSource) }

func replaceProvider(w *harness.Workspace) {
	w.Run("state", "replace-provider", "-auto-approve", formerSource, harness.Source).OK()
}

func TestReplacingTheFormerProviderOnlyUnpinsItsDefaults(t *testing.T) {
	t.Parallel()
	w := newAudited(t, sandbox.Options{Release: "v1.6.2"})
	w.Settings = ""
	// No provider can update a Harbor that was installed with its scanner and no class, so this one began without the scanner.
	w.Sandbox.SetDelays(sandbox.EvenDelays(sandbox.AtOnce))
	w.Store("Harbor", "registry", `{"trivy": {"enabled": false}}`)
	openFixture(t, w, formerFixture)
	before := map[string]spec.Object{}
	fixtureSpecs(t, formerFixture, "stored.json", func(kind, name, _ string) { before[kind] = liveApp(t, w, kind, name).Spec })
	if len(before) != 23 {
		t.Fatalf("the fixture has %d kinds, want 23", len(before))
	}

	replaceProvider(w)
	planned := w.Plan("-out=plan").OK().BesideAccountWarnings()
	for address, action := range planned.Actions {
		if action != "update" && action != "read" {
			t.Errorf("the first plan would %s %s", action, address)
		}
	}
	// The former provider has no attribute for the add-on.
	planned.Warns("Someone else stored values in Kubernetes", "addons.cert_manager.enabled")
	for _, d := range planned.Diagnostics {
		// Its topics have no config, so Helm refuses that Kafka until the apply repairs it. The HTTPCache lacks a value too.
		notInstalled := slices.Contains([]string{"cozystack_kafka.events", "cozystack_httpcache.edge"}, d.Address) &&
			(strings.HasPrefix(d.Summary, "Output") || strings.HasSuffix(d.Summary, "not ready"))
		if !notInstalled && !strings.HasPrefix(d.Summary, "Someone else stored values in Kubernetes ") {
			t.Errorf("no value changes, yet the plan says %v", d)
		}
	}
	w.Apply("plan").OK().BesideAccountWarnings().Quiet()
	w.Plan().Empty().BesideAccountWarnings().Quiet()
	w.WantState("cozystack_kubernetes.prod", "unmanaged_fields", `["addons.cert_manager.enabled"]`)

	fixtureSpecs(t, formerFixture, "unpinned.json", func(kind, name, specJSON string) {
		w.WantStored(kind, name, specJSON)
		after := liveApp(t, w, kind, name).Spec
		if supplies := kindNamed(t, kind).Supplies; supplies != "" {
			maps.Copy(before[kind], harness.Decode(t, supplies).(spec.Object))
		}
		harness.WantJSON(t, "effective spec of "+kind, withoutZeros(after), spec.Encode(withoutZeros(before[kind])))
		delete(before, kind)
	})
	if len(before) > 0 {
		t.Errorf("unpinned.json lacks %d kinds", len(before))
	}
}

// withoutZeros drops false, "" and {} from objects. Where a field has no default, charts read them as unset.
func withoutZeros(value spec.Value) spec.Value {
	switch value := value.(type) {
	case spec.List:
		result := spec.List{}
		for _, item := range value {
			result = append(result, withoutZeros(item))
		}
		return result
	case spec.Object:
		result := spec.Object{}
		for key, child := range value {
			if child = withoutZeros(child); !slices.Contains([]string{`false`, `""`, `{}`}, spec.Encode(child)) {
				result[key] = child
			}
		}
		return result
	}
	return value
}

func TestARestatedDefaultThatThePlatformChangedShowsTheLineThatKeepsIt(t *testing.T) {
	t.Parallel()
	w := harness.New(t, sandbox.Options{Release: "v1.6.2"})
	editServedSchema(t, w, "RabbitMQ", "properties.version.default", `"v4.1"`)
	editServedSchema(t, w, "Kafka", "properties.kafka.properties.size.default", `"20Gi"`)
	editServedSchema(t, w, "KubernetesNodes", "properties.storageClass.default", `"local"`)
	openFixture(t, w, formerFixture)
	replaceProvider(w)

	targets := []string{"-target=cozystack_rabbitmq.queue", "-target=cozystack_kafka.events", "-target=cozystack_kubernetes_nodes.gpu"}
	w.Plan(targets...).OK().
		Warns("cozystack_rabbitmq.queue", "from v4.2 to v4.1", `version = "v4.2"`).
		Warns("cozystack_kafka.events", "from 10Gi to 20Gi", `kafka = { size = "10Gi" }`)

	w.WriteFile("keep_override.tf", `resource "cozystack_rabbitmq" "queue" { version = "v4.2" }
	resource "cozystack_kafka" "events" { kafka = { size = "10Gi" } }`)
	if applied := w.Apply(targets...).OK(); applied.Has("warning", "returns to its default") {
		t.Errorf("the lines should keep every value:\n%s", applied)
	}
	for _, kept := range []struct {
		kind, name string
		at         spec.Path
		want       string
	}{
		{"RabbitMQ", "queue", spec.Path{"version"}, `"v4.2"`},
		{"Kafka", "events", spec.Path{"kafka", "size"}, `"10Gi"`},
		{"KubernetesNodes", "prod-gpu", spec.Path{"storageClass"}, `"replicated"`}, // It is immutable, and needs no line.
	} {
		value, _ := kept.at.Get(liveApp(t, w, kept.kind, kept.name).Spec)
		harness.WantJSON(t, fmt.Sprint(kept.kind, kept.at), value, kept.want)
	}
}

// A later version of the former provider may have attributes that we lack, or type one differently.
func TestFormerStateThatFitsNoAttributeStaysStored(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	w.Store("Harbor", "registry", `{"host": "registry.example", "proxyCache": true, "trivy": {"enabled": false}, "core": {"resourcesPreset": "t1.large", "debug": true}}`)
	w.WriteFile("terraform.tfstate", fmt.Sprintf(`{"version": 4, "serial": 1, "lineage": "former", "resources": [
		{"mode": "managed", "type": "cozystack_harbor", "name": "registry", "provider": %q, "instances": [
			{"schema_version": 0, "attributes": {"name": "registry", "namespace": "tenant-root", "host": "registry.example",
				"proxy_cache": true, "trivy": false, "core": {"resources_preset": "t1.large", "debug": true}}}]}
	]}`, formerAddress()))
	w.Configure(`resource "cozystack_harbor" "registry" {
		name = "registry"
		host = "moved.example"
		core = { resources_preset = "t1.large" }
	}`)
	replaceProvider(w)
	w.Apply().Plans("cozystack_harbor.registry", "update").Warns("trivy was left out")
	w.WantStored("Harbor", "registry", `{"host": "moved.example", "proxyCache": true, "trivy": {"enabled": false}, "core": {"resourcesPreset": "t1.large", "debug": true}}`)
	w.WantState("cozystack_harbor.registry", "unmanaged_fields", `["core.debug", "proxyCache", "trivy.enabled"]`)
}
