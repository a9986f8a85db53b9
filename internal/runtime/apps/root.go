package apps

import (
	"context"
	"errors"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/lifecycle"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/rules"
)

// noDeleteLabel makes the platform's admission policy refuse to delete a HelmRelease.
const noDeleteLabel = "platform.cozystack.io/no-delete"

const forgetRoot = "To stop managing it, use a removed block or remove it from state."

var errRootTenant = errors.New("it is the root tenant, which the provider never deletes. Use a removed block to stop managing it")

// isRootTenant reports whether an application lives in the namespace that it owns.
func (d *dialect) isRootTenant(live *api.Object) bool {
	return ownNamespace(d.kind, live) == live.Namespace
}

// reviewPlatformObject refuses to destroy the root tenant, and says when a write removes the platform's guard against that.
func (d *dialect) reviewPlatformObject(ctx context.Context, intent lifecycle.Intent, release *helmRelease) []rules.Finding {
	root := d.isRootTenant(intent.Live)
	if root && intent.Verb == "delete" {
		return []rules.Finding{{Severity: rules.Error, Rule: "root", Title: rules.ObjectName + " cannot be destroyed",
			Text: "It is the platform's root tenant, which holds every other tenant.", Advice: forgetRoot}}
	}
	// A tenant cannot read the label. The root tenant has it until the first write, and Terraform's writes leave a label of their own.
	guarded := release != nil && release.Labels[noDeleteLabel] == "true" || release == nil && root && intent.Live.Labels[api.ManagedByLabel] == ""
	if !guarded || intent.Verb == "delete" || d.platform.putKeepsReleaseState(ctx) {
		return nil
	}
	return []rules.Finding{{Rule: "no-delete", Title: "This change removes the platform's deletion guard from " + rules.ObjectName,
		Text: "Before Cozystack v1.6.5, any write removes the label " + noDeleteLabel + " from its HelmRelease. " +
			"After that, kubectl and the dashboard can delete it.",
		Advice: "After each apply that changes it, have a cluster admin run:\n\n  kubectl label helmrelease " +
			d.kind.Prefix + intent.Live.Name + " -n " + intent.Live.Namespace + " " + noDeleteLabel + "=true"}}
}
