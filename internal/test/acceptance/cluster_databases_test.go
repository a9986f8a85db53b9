package acceptance_test

import (
	"regexp"
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/knownvalue"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"
	"github.com/hashicorp/terraform-plugin-testing/statecheck"
)

func TestAccPostgresAndRedis(t *testing.T) {
	t.Parallel()
	c := newTestCluster(t)
	const (
		postgres, redis = "cozystack_postgres.test", "cozystack_redis.test"
		sources         = `
			data "cozystack_postgres" "test" {
				name       = cozystack_postgres.test.name
				depends_on = [cozystack_postgres.test]
			}
			data "cozystack_redis" "test" {
				name       = cozystack_redis.test.name
				depends_on = [cozystack_redis.test]
			}`
		storedPostgres = `"version": "v17", "users": {"app": {}}, "databases": {"app": {"roles": {"admin": ["app"]}}}`
	)
	password := knownvalue.StringRegexp(regexp.MustCompile(`^\S+$`))

	c.run(resource.TestStep{
		Config: sources + `
			resource "cozystack_postgres" "test" {
				name      = "NAME"
				version   = "v17"
				replicas  = 1
				users     = { app = {} }
				databases = { app = { roles = { admin = ["app"] } } }
				WAIT
			}
			resource "cozystack_redis" "test" {
				name         = "NAME"
				auth_enabled = false
				size         = "1024Mi"
				WAIT
			}`,
		ConfigStateChecks: []statecheck.StateCheck{
			c.stores("postgres-NAME", `{`+storedPostgres+`, "replicas": 1}`),
			c.stores("redis-NAME", `{"authEnabled": false, "size": "1024Mi"}`),
			stateHas(postgres, "credentials.app", password),
			stateHas(postgres, "size", knownvalue.Null()),
			stateHas(redis, "credentials", knownvalue.Null()),
			stateHas("data."+postgres, "credentials.app", password),
			stateHas("data."+postgres, "size", knownvalue.StringExact("10Gi")),
			stateHas("data."+redis, "auth_enabled", knownvalue.Bool(false)),
		},
	}, resource.TestStep{
		Config: sources + `
			resource "cozystack_postgres" "test" {
				name      = "NAME"
				version   = "v17"
				users     = { app = {} }
				databases = { app = { roles = { admin = ["app"] } } }
				WAIT
			}
			resource "cozystack_redis" "test" {
				name     = "NAME"
				replicas = 1
				size     = "2Gi"
				WAIT
			}`,
		ConfigPlanChecks: planHas(postgres, plancheck.ResourceActionUpdate),
		ConfigStateChecks: []statecheck.StateCheck{
			c.stores("postgres-NAME", `{`+storedPostgres+`}`),
			c.stores("redis-NAME", `{"replicas": 1, "size": "2Gi"}`),
			stateHas(redis, "credentials.password", password),
			stateHas("data."+postgres, "replicas", knownvalue.Int64Exact(2)),
			stateHas("data."+redis, "auth_enabled", knownvalue.Bool(true)),
		},
	}, importStep(postgres), importStep(redis))
}
