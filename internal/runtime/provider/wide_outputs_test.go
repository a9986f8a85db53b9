package provider_test

import (
	"fmt"
	"net/http"
	"testing"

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
