package provider

import (
	"sync"
	"sync/atomic"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/rules"
)

// run is what the resources of one plan or apply learn about each other.
type run struct {
	// refreshed holds, by api.Ref, the object that a refresh saw, until the plan of that resource takes it.
	refreshed sync.Map
	// deletedJobs holds the api.Ref of each job that is in state and no longer in the cluster, and createdJobs those planned for creation.
	deletedJobs, createdJobs sync.Map
	// kept holds the api.Ref of each object that was planned to stay.
	kept sync.Map
	// actions holds, by api.Ref, whether a block destroys the object or creates it.
	actions sync.Map

	warnedOfForbiddenOutputs atomic.Bool
}

// noteAction records that a block will only destroy an object, or only create it. It warns once another
// block does the opposite: Terraform takes a block that was renamed without moved for two resources.
func (r *run) noteAction(ref api.Ref, destroys bool) []rules.Finding {
	if other, seen := r.actions.Swap(ref, destroys); !seen || other == destroys {
		return nil
	}
	return []rules.Finding{{Rule: "renamed", Title: "This plan destroys " + rules.ObjectName + " with its data, and creates it again",
		Text:   "One block destroys this name and another creates it, in no fixed order, so the create may also fail.",
		Advice: "If you renamed or moved the block, keep the object with:\n\n  moved {\n    from = <the old address>\n    to   = <the new address>\n  }"}}
}
