package acceptance_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

func TestABlockWithAWriteOnlyTwinMayBeUnknownButNoNullEntry(t *testing.T) {
	t.Parallel()
	for name, line := range map[string]string{
		"unknown entry":              `users = { a = terraform_data.x.output.user }`,
		"unknown map":                `users = terraform_data.x.output.users`,
		"unknown block":              `backup = terraform_data.x.output.backup`,
		"null entry":                 `users = { a = null, b = {} }`,
		"null entry beside a twin":   `users = { a = null, b = { password_wo = "a-long-password", password_wo_version = "1" } }`,
		"unknown entry without twin": `databases = { a = terraform_data.x.output.database, b = null }`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := harness.New(t).Configure(`resource "terraform_data" "x" {
				input = { user = { replication = true }, users = { a = {} }, backup = { retention_policy = "7d" }, database = {} }
			}
			resource "cozystack_postgres" "db" {
				name = "db"
				` + line + `
			}`).Apply()
			if strings.HasPrefix(name, "null") {
				r.Fails(`users["a"]`, "null")
				return
			}
			r.OK()
		})
	}
}

func TestAnUnknownMapEntryMayTurnOutNull(t *testing.T) {
	t.Parallel()
	config := func(input string) string {
		return `resource "terraform_data" "keep" { input = ` + input + ` }
		resource "cozystack_postgres" "db" {
			name      = "db"
			databases = { a = terraform_data.keep.output ? { extensions = [] } : null, b = {} }
		}`
	}
	w := harness.New(t)
	w.Converge(config("true"))
	w.Converge(config("false"))
}

func TestAPlanWarnsThatUnknownDatabasesMayGo(t *testing.T) {
	t.Parallel()
	config := func(name string) string {
		return `resource "terraform_data" "name" { input = "` + name + `" }
		resource "cozystack_postgres" "db" {
			name      = "db"
			databases = { (terraform_data.name.output) = {} }
		}`
	}
	w := harness.New(t)
	w.Converge(config("a"))
	w.Configure(config("b")).Plan("-out=saved").OK().Warns("databases.a", "dropped")
	w.Apply("saved").OK()
	w.WantStored("Postgres", "db", `{"databases": {"b": {"roles": {}}}}`)
}

func TestAListItemMayComeFromAVariable(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	w.Configure(`variable "topic" {
		type    = object({ name = string, partitions = number, replicas = number })
		default = { name = "a", partitions = 1, replicas = 1 }
	}
	resource "cozystack_kafka" "k" {
		name   = "k"
		topics = [var.topic]
	}`).Validate().OK()
	w.Apply().OK()
	w.WantStored("Kafka", "k", `{"topics": [{"name": "a", "partitions": 1, "replicas": 1, "config": {}}]}`)
}

func TestAListItemMayBeUnknownAtPlan(t *testing.T) {
	t.Parallel()
	const config = `resource "terraform_data" "topic" { input = { name = %q, partitions = 1, replicas = 1 } }
	resource "cozystack_kafka" "k" {
		name   = "k"
		topics = [terraform_data.topic.output]
	}`
	w := harness.New(t)
	w.Converge(fmt.Sprintf(config, "a"))
	w.Converge(fmt.Sprintf(config, "b"))
	w.WantStored("Kafka", "k", `{"topics": [{"name": "b", "partitions": 1, "replicas": 1, "config": {}}]}`)
}

func TestAStorageSettingThatIsUnknownAtPlan(t *testing.T) {
	t.Parallel()
	const config = `resource "terraform_data" "store" { input = %t }
	resource "cozystack_redis" "r" {
		name     = "r"
		replicas = %d
	}`
	w := harness.New(t)
	w.Settings += "\nstore_secret_outputs = terraform_data.store.output"
	w.Converge(fmt.Sprintf(config, true, 3))
	w.Converge(fmt.Sprintf(config, false, 4))
}
