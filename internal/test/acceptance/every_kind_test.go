package acceptance_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/generated"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/codec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/schemas"
)

// everyKindOptions serve v1.6.2, and with it the kinds that only other releases or catalogs have.
func everyKindOptions(t *testing.T) sandbox.Options {
	t.Helper()
	recorded, err := ledger.Load(schemas.FS)
	if err != nil {
		t.Fatal(err)
	}
	var served []chart.Chart
	sources := append([]string{"v1.6.2"}, recorded.Catalogs()...)
	for _, release := range recorded.Releases() {
		sources = append(sources, release.Name)
	}
	for _, source := range sources {
		charts, err := recorded.Charts(source)
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range charts {
			if !slices.ContainsFunc(served, func(other chart.Chart) bool { return other.Kind == c.Kind }) {
				served = append(served, c)
			}
		}
	}
	return sandbox.Options{Release: "v1.6.2", Charts: served}
}

const (
	externalLine = "external = true\n"
	usersLine    = "users = { app = {} }\n"
)

// outputSettings are what each kind needs to be valid and to have all of its outputs.
var outputSettings = map[string]string{
	"Bucket":              usersLine,
	"ClickHouse":          usersLine,
	"ExternalDNS":         `dns_provider = "inmemory"`,
	"Harbor":              `storage_class = "replicated"`,
	"HTTPCache":           externalLine + `endpoints = ["192.0.2.21:80"]`,
	"Kafka":               externalLine,
	"Kubernetes":          `oidc = { mode = "System" }`,
	"KubernetesNodes":     "cluster = cozystack_kubernetes.demo.name", // With a literal name, it warns whenever it is planned first.
	"MariaDB":             externalLine + "users = { app = { max_user_connections = 10 } }",
	"MongoDB":             externalLine + "sharding = true",
	"NATS":                externalLine + usersLine,
	"OpenBAO":             externalLine,
	"OpenSearch":          externalLine + "dashboards = { enabled = true }",
	"Postgres":            externalLine + usersLine,
	"Qdrant":              externalLine,
	"RabbitMQ":            externalLine + "users = { appUser = {} }\nresources_preset = \"c1.small\"",
	"Redis":               externalLine,
	"Valkey":              externalLine,
	"TCPBalancer":         externalLine,
	"VirtualPrivateCloud": `subnets = [{ name = "a", cidr = "10.0.0.0/24" }]`,
	"VMInstance":          externalLine + `networks = [{ name = "subnet-0123abcd" }]`,
	"VPN":                 usersLine,
}

func demoName(k *codec.Kind) string {
	if k.Module {
		return k.TypeName
	}
	return cmp.Or(map[string]string{"BootBox": "bootbox", "KubernetesNodes": "demo-pool"}[k.Name], "demo")
}

func demoAddress(k *codec.Kind) string { return "cozystack_" + k.TypeName + ".demo" }

// demoBlocks gives a block for each kind, with the lines that body returns.
func demoBlocks(block string, kinds []*codec.Kind, body func(*codec.Kind) string) string {
	var config strings.Builder
	for _, k := range kinds {
		fmt.Fprintf(&config, "%s \"cozystack_%s\" \"demo\" {\nname = %q\n%s\n}\n", block, k.TypeName, demoName(k), body(k))
	}
	return config.String()
}

func demoResources(kinds []*codec.Kind) string {
	return demoBlocks("resource", kinds, func(k *codec.Kind) string { return outputSettings[k.Name] })
}

// demoLookups gives a data source for each of [demoResources].
func demoLookups(kinds []*codec.Kind) string {
	return demoBlocks("data", kinds, func(k *codec.Kind) string { return "depends_on = [" + demoAddress(k) + "]" })
}

func kindsWithCredentials() []*codec.Kind {
	return slices.DeleteFunc(generated.Kinds(), func(k *codec.Kind) bool {
		return !slices.ContainsFunc(k.Outputs, func(o kind.Output) bool { return o.Sensitive })
	})
}

func kindNamed(t *testing.T, name string) *codec.Kind {
	t.Helper()
	for _, k := range generated.Kinds() {
		if k.Name == name {
			return k
		}
	}
	t.Fatalf("the provider has no kind %s", name)
	return nil
}
