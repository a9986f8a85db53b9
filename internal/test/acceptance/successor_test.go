package acceptance_test

import (
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

func TestAReplacementForAnImmutableValueWarnsOfTheNewObject(t *testing.T) {
	t.Parallel()
	w := harness.NewOnBaseline(t)
	const typo = "\nextra_spec = jsonencode({ typo = 1 })"
	w.Configure(redisBlocks(`storage_class = "replicated"`+typo, "cache")).Apply().OK()
	w.Configure(redisBlocks(`storage_class = "local"`+typo, "cache")).Plan().Plans("cozystack_redis.cache", "replace").Warns("Redis tenant-root/cache (typo)")
}
