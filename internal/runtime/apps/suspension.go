package apps

import (
	"context"
	"fmt"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/diagnose"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/lifecycle"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/rules"
)

// putKeepsReleaseState reports whether the server is known to leave suspend, finalizers
// and others' labels on a HelmRelease when its application is written.
func (p *Platform) putKeepsReleaseState(ctx context.Context) bool {
	return p.AtLeast != nil && p.AtLeast(ctx, "v1.6.5")
}

// reviewSuspension says what a write does to a release that the caller can see to be suspended.
func (d *dialect) reviewSuspension(ctx context.Context, intent lifecycle.Intent, release *helmRelease) []rules.Finding {
	const state = "Its HelmRelease is suspended, as it is while a restore runs. "
	switch deletes := intent.Verb == "delete"; {
	case release == nil || !release.suspended():
		return nil
	case !d.platform.putKeepsReleaseState(ctx):
		if deletes {
			return nil
		}
		return []rules.Finding{{Rule: "suspended", Title: "This change resumes " + rules.ObjectName,
			Text: state + "Before Cozystack v1.6.5, any write lifts the suspension.", Advice: "Apply after it has been resumed."}}
	case deletes:
		return []rules.Finding{{Rule: "suspended", Title: rules.ObjectName + " cannot be destroyed while it is suspended",
			Text: state + "Flux would not uninstall it, so the destroy fails unless it is resumed within two minutes.", Advice: release.howToResume()}}
	case len(intent.Changes) == 0:
		return nil
	}
	return []rules.Finding{{Rule: "suspended", Title: "This change is not installed while " + rules.ObjectName + " is suspended",
		Text: state + "The values are stored, and a wait for them fails unless it is resumed within two minutes.", Advice: release.howToResume()}}
}

func (r *helmRelease) howToResume() string {
	return fmt.Sprintf("If no restore is running, resume it with: flux resume helmrelease %s -n %s", r.Name, r.Namespace)
}

// suspension gives a suspended HelmRelease as a cause. A tenant cannot read it, and sees only that
// Flux wrote the status and started nothing. On older servers a finalizer that came back looks the same.
func (e *explainer) suspension(ctx context.Context, live *api.Object) []diagnose.Cause {
	cause := diagnose.Cause{Category: diagnose.Suspended, Kind: helmReleases.Kind, Permanent: true}
	switch release, err := e.dialect.helmRelease(ctx, live); {
	case release != nil && release.suspended():
		cause.Name, cause.Reason = release.Name, "is suspended, so Flux does not act on it. "+release.howToResume()
	case release == nil && err == nil && e.tracker != nil && e.tracker.sawWriteIgnored() && e.dialect.platform.putKeepsReleaseState(ctx):
		cause.Name = e.dialect.kind.Prefix + live.Name
		cause.Reason = "is probably suspended, as during a restore: Flux saw the write and started nothing. " +
			"A cluster admin can resume it. If you only took back a change that was never installed, change any value"
	default:
		return nil
	}
	return []diagnose.Cause{cause}
}
