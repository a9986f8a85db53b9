package acceptance_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/faults"
)

const (
	allAtOnce = "-parallelism=256"

	linesBeforeFault, specBeforeFault = "replicas = 1", `{"replicas": 1}`
	linesAfterFault, specAfterFault   = "replicas = 3\nsize = \"8Gi\"\n", `{"replicas": 3, "size": "8Gi"}`
)

func TestWithoutTheSchemaACreateGoesOnAndAnUpdateStops(t *testing.T) {
	t.Parallel()
	w, proxy := behindFaults(t)
	w.Provider.Retry.Budget = 100 * time.Millisecond
	w.Configure(redisBlocks(linesBeforeFault, "changed", "removed")).Apply().OK()
	proxy.Inject(faults.Rule{Match: faults.Method(http.MethodGet, "/openapi/"), Times: faults.Always, Fault: faults.Unavailable()})

	w.Configure(redisBlocks(linesAfterFault, "changed", "added")).Apply().
		Warns("not checked against the cluster").Fails("Cannot update Redis tenant-root/changed", "503", "pin")
	wantRedises(t, w, "changed", "added")
	w.WantStored("Redis", "changed", specBeforeFault)
	w.WantStored("Redis", "added", specAfterFault)

	proxy.Reset()
	w.Apply().Plans("cozystack_redis.changed", "update")
	w.WantStored("Redis", "changed", specAfterFault)
}
