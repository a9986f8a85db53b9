package provider

import (
	"slices"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// unmanaged returns the paths of a live spec that someone else stored.
func (a *app) unmanaged(mine, live spec.Object, p *private, schema *servedSchema) []spec.Path {
	return slices.DeleteFunc(a.fields().Unmanaged(mine, schema.StripDefaults(live)), func(at spec.Path) bool {
		// In a block of ours that the cluster has dropped, we cannot tell our own fills.
		parent := at[:len(at)-1]
		_, ownsParent := parent.Get(mine)
		return p.holds(at) || ownsParent && !schema.Declares(parent)
	})
}

// setUnmanaged sets unmanaged_fields, and warns of the paths that prior did not
// list. Without the cluster's defaults we cannot tell, and it stays as it was.
func (c *call) setUnmanaged(values, prior attributes, mine spec.Object, live *kube.App, p *private, schema *servedSchema) {
	known := prior.texts("unmanaged_fields")
	if !schema.fromCluster() {
		values.setTexts("unmanaged_fields", known)
		return
	}
	labels := c.labels(c.unmanaged(mine, live.Spec, p, schema), live.Spec)
	values.setTexts("unmanaged_fields", labels)
	if fresh := slices.DeleteFunc(labels, func(label string) bool { return slices.Contains(known, label) }); len(fresh) > 0 {
		c.diags.AddWarning("Someone else stored values in "+title(c.refOf(values)),
			"These are not in the configuration: "+strings.Join(fresh, ", ")+
				". Updates keep them, and unmanaged_fields lists them. Configure a value to manage it.")
	}
}

// wasUnmanaged reports whether a state lists a path, or one above it, as unmanaged.
func (a *app) wasUnmanaged(state attributes, at spec.Path, stored spec.Object) bool {
	known := state.texts("unmanaged_fields")
	for depth := range at {
		if slices.Contains(known, a.fields().Label(at[:depth+1], stored)) {
			return true
		}
	}
	return false
}
