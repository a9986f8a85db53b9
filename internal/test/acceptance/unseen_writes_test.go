package acceptance_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

func TestWhatOthersStoredIsOverwrittenOnlyAsAPlanShowed(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	w.Connection = directConnection(w.Sandbox, "terraform_data.cluster.output")
	cluster := fmt.Sprintf("resource \"terraform_data\" \"cluster\" { input = %q }\n", w.Sandbox.URL)
	const planned = "replicas = 3\nmetadata = { labels = { owner = \"us\" } }"
	w.Configure(cluster + redisBlocks("", "cache")).Apply().OK()
	w.Store("Redis", "cache", `{"replicas": 7}`)
	labels, annotations, _ := w.Sandbox.Metadata("Redis", sandbox.RootNamespace, "cache")
	labels["owner"] = "them"
	w.Sandbox.SetMetadata("Redis", sandbox.RootNamespace, "cache", labels, annotations)

	w.Configure(cluster+redisBlocks(planned, "cache")).Apply("-refresh=false").Fails("replicas, metadata.labels.owner", "-refresh=false").
		Warns("replicas is 7 on the cluster. This apply changes it to 3.").Warns("metadata.labels.owner", "overwrites")
	w.WantStored("Redis", "cache", `{"replicas": 7}`)

	w.Apply("-refresh-only").OK()
	connection := w.Connection
	w.Connection += `unmanaged_fields = "error"`
	w.Configure(cluster+redisBlocks("", "cache")).Plan().Fails("set outside Terraform", "replicas")

	// The host is unknown at this plan.
	w.Connection = connection
	w.Configure(cluster+redisBlocks(planned, "cache")).Plan("-out=saved", "-replace=terraform_data.cluster").OK().
		Warns("may overwrite", "replicas, metadata.labels.owner")
	w.Apply("saved").OK()
	w.WantStored("Redis", "cache", `{"replicas": 3}`)
}

func TestWriteOnlyJSONIsSentOnlyWithItsVersionAndNeverShown(t *testing.T) {
	t.Parallel()
	w := harness.NewOnBaseline(t)
	const config = `resource "cozystack_application" "db" {
		kind            = "Postgres"
		name            = "db"
		spec_wo         = jsonencode({ backup = { %s } })
		spec_wo_version = 1
	}`
	const secret, stored = `endpointURL = "https://canary.example.org"`, `{"backup": {"endpointURL": "https://canary.example.org"}}`
	wantNoCanary := func(result *harness.Result) {
		t.Helper()
		if shown := result.String() + w.ReadFile("terraform.tfstate"); strings.Contains(shown, "canary.example") {
			t.Errorf("the secret shows in:\n%s", shown)
		}
	}
	w.Configure(fmt.Sprintf(config, secret)).Apply().OK()
	w.Configure(fmt.Sprintf(config, secret+`, destinationPath = "s3://new"`)).Apply().Empty().Warns("not sent", "backup.destinationPath")
	w.WantStored("Postgres", "db", stored)

	// Another client empties the annotation, and Helm's message quotes the value.
	w.Sandbox.SetMetadata("Postgres", sandbox.RootNamespace, "db", nil, map[string]string{"terraform.cozystack.io/write-only": ""})
	w.Sandbox.SetConditions("Postgres", sandbox.RootNamespace, "db", sandbox.Condition{Type: "Ready", Status: "False", Message: "cannot reach https://canary.example.org"})
	wantNoCanary(w.Configure(fmt.Sprintf(config, secret)).Apply().Plans("cozystack_application.db", "update").Warns("cannot reach").Warns("puts it back"))
	if _, annotations, _ := w.Sandbox.Metadata("Postgres", sandbox.RootNamespace, "db"); !strings.Contains(annotations["terraform.cozystack.io/write-only"], "endpointURL") {
		t.Errorf("the annotations are %v", annotations)
	}

	wantNoCanary(w.Configure(`
		variable "secret" { default = "canary.example" }
		resource "cozystack_application" "db" {
			kind = "Postgres"
			name = "db"
			spec = yamlencode({ password = var.secret })
		}`).Plan().Fails("must be JSON"))
}

func TestAValueThatOnlyTheClusterKnowsApplies(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	charts := w.Sandbox.Charts()
	for index, chart := range charts {
		if chart.Kind == "Redis" {
			schema := harness.Decode(t, string(chart.Schema)).(spec.Object)
			properties := spec.Member[spec.Object](schema, "properties")
			spec.Member[spec.Object](properties, "version")["enum"] = spec.List{"v8", "v9"}
			properties["zone"] = harness.Decode(t, `{"type": "string", "x-kubernetes-validations": [{"rule": "self == oldSelf"}]}`)
			charts[index].Schema = []byte(spec.Encode(schema))
		}
	}
	if err := w.Sandbox.UseCharts(charts); err != nil {
		t.Fatal(err)
	}
	const lines = "version = %q\nextra_spec = jsonencode({ zone = %q })"
	w.Configure(redisBlocks(fmt.Sprintf(lines, "v99", "a"), "cache")).Plan().Fails("refuses version")
	w.Configure(redisBlocks(fmt.Sprintf(lines, "v9", "a"), "cache")).Apply().OK()
	w.WantStored("Redis", "cache", `{"version": "v9", "zone": "a"}`)
	w.Configure(redisBlocks(fmt.Sprintf(lines, "v9", "b"), "cache")).Plan().Plans("cozystack_redis.cache", "replace")
}
