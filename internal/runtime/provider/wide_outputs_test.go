package provider_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

func TestTheEntriesOfAnOutputShareOneReadOfTheirSecret(t *testing.T) {
	tell(t, "NATS", testenv.Baseline, sandbox.Admin, func(s *story) {
		users := spec.Object{}
		for n := range 50 {
			users[fmt.Sprint("user", n)] = spec.Object{}
		}
		bus := s.block("NATS", "bus")
		bus.apply(spec.Encode(spec.Object{"users": users})).passes()
		if reads := s.count(http.MethodGet, "tenantsecrets"); reads == 0 || reads >= len(users) {
			s.t.Errorf("%d reads of a Secret for %d users", reads, len(users))
		}
	})
}

// An admin can read the keys elsewhere. A tenant waits for them until the limit.
func TestAnEntryThatNeverComesLeavesACreateItsOtherEntries(t *testing.T) {
	const missing = "bucket-b-late-credentials"
	for user, complete := range map[string]bool{sandbox.Admin: true, sandbox.TenantSA: false} {
		tell(t, user, testenv.Baseline, user, func(s *story) {
			s.Store("SeaweedFS", sandbox.RootNamespace, "seaweedfs", spec.Object{})
			s.WithholdSecret(sandbox.RootNamespace, missing, true)
			bucket := s.block("Bucket", "b")
			end := bucket.apply(`{"users": {"prompt": {}, "late": {}}}`).passes()
			var entries map[string]tftypes.Value
			succeed(s.t, bucket.attribute("credentials").As(&entries), nil)
			if entries["prompt"].IsNull() || entries["late"].IsNull() == complete {
				s.t.Errorf("the credentials are %v", entries)
			}
			if !complete {
				end.endsEarly(false).warns(missing)
			} else if end.warned != "" || end.took >= storyLimit {
				s.t.Errorf("after %s: %s", end.took, end.warned)
			}
		})
	}
}
