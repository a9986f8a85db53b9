package acceptance_test

import (
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

func TestATakeoverAddsMetadataAndLeavesTheJobAsItIs(t *testing.T) {
	t.Parallel()
	w := harness.NewOnBaseline(t)
	storeWithHistory(w, "Postgres", "db", `{}`)
	job, settings := inRoot(sandbox.BackupsGroup, "RestoreJob", "back"), beforeRowB()+into("Postgres", `"db"`)
	w.Configure(restoreJob("back", `"db-1"`, settings+`metadata = { labels = { first = "1" } }`)).Apply().OK()
	stored := spec.Encode(w.Sandbox.Object(job)["spec"])
	w.Run("state", "rm", restoreAddress).OK()

	w.Converge(restoreJob("back", `"db-1"`, settings+`metadata = { labels = { second = "2" } }`)).Warns("does not run again")
	wantObject(t, w, job, "metadata.labels", `{"first": "1", "second": "2"}`)
	wantObject(t, w, job, "spec", stored)
	wantRestores(t, w, 1)
}
