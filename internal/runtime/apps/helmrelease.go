package apps

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

const fluxFinalizer = "finalizers.fluxcd.io"

var helmReleases = api.Resource{Group: "helm.toolkit.fluxcd.io", Version: "v2", Kind: "HelmRelease", Plural: "helmreleases"}

// helmRelease is the object that stores an application. The two share their uid and resource version.
type helmRelease api.Object

// helmRelease reads an application's HelmRelease. It gives nil where the caller may not.
func (d *dialect) helmRelease(ctx context.Context, live *api.Object) (*helmRelease, error) {
	if d.client == nil {
		return nil, api.ErrNotConnected
	}
	found := make([]*api.Object, 1)
	var err error
	if d.kind.Releases != nil {
		found[0], err = d.client.Get(ctx, api.Ref{Resource: helmReleases, Namespace: live.Namespace, Name: d.kind.Prefix + live.Name})
	} else {
		// The prefix of a kind that we do not know is in no document that the API serves.
		found, err = d.client.List(ctx, helmReleases, live.Namespace, api.ApplicationKindLabel+"="+d.kind.Name)
	}
	switch {
	case api.OutOfReach(err), errors.Is(err, api.ErrNotFound):
		return nil, nil
	case err != nil:
		return nil, err
	}
	if index := slices.IndexFunc(found, func(release *api.Object) bool { return release.UID == live.UID }); index >= 0 {
		return (*helmRelease)(found[index]), nil
	}
	return nil, nil
}

func (r *helmRelease) values() spec.Object {
	if values := spec.Member[spec.Object](r.Spec, "values"); values != nil {
		return values
	}
	return spec.Object{}
}

// isCurrentGeneration reports whether a generation in the status is the current one.
func (r *helmRelease) isCurrentGeneration(key string) bool {
	generation, _ := spec.Member[json.Number](r.Status, key).Int64()
	return generation >= r.Generation
}

// statusIsCurrent reports whether the conditions are about the current values. A
// condition's own generation cannot tell: Flux stamps it with the newest. And
// Flux observes a suspended release too, without acting on it.
func (r *helmRelease) statusIsCurrent() bool {
	return r.isCurrentGeneration("observedGeneration") && !r.suspended()
}

func (r *helmRelease) suspended() bool { return spec.Member[bool](r.Spec, "suspend") }

// wouldUninstall reports whether Flux would uninstall the release if it were deleted now.
func (r *helmRelease) wouldUninstall() bool {
	return slices.Contains(r.Finalizers, fluxFinalizer) && !r.suspended()
}

// needsTrigger reports, of a release that would not be uninstalled, whether Flux has no reason to reconcile it soon.
func (r *helmRelease) needsTrigger() bool {
	return r.suspended() || r.isCurrentGeneration("lastAttemptedGeneration") || r.isCurrentGeneration("observedGeneration")
}
