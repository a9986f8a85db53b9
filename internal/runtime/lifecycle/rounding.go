package lifecycle

import (
	"context"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/rules"
)

// refuseRounding reads the stored spec only for an object that has a number which the server cannot show exactly.
func (in *Instance) refuseRounding(ctx context.Context, p *rules.Proposal, live *api.Object) {
	if findings := p.RoundingErrors(); len(findings) > 0 {
		if stored, err := in.Dialect.Stored(ctx, live); stored == nil && err == nil {
			in.Report(findings...)
		}
	}
}
