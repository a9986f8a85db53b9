package lifecycle

import (
	"fmt"
	"maps"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// content returns a spec to store, under the live metadata with the configured
// keys set and those that only the prior state had removed.
func (in *Instance) content(planned *Owned, values spec.Object, live api.Content) api.Content {
	prior, named := in.Prior, in.named(planned)
	twins := union(union(in.Kind.Fields.WriteOnlyPaths(named), in.Record.WriteOnly...), live.WriteOnly...)
	if prior == nil {
		prior = &Owned{}
	}
	return api.Content{
		Labels:      mergeKeys(prior.Labels, planned.Labels, live.Labels),
		Annotations: mergeKeys(prior.Annotations, planned.Annotations, live.Annotations),
		Spec:        values,
		WriteOnly:   stillWriteOnly(twins, named, values),
		CreateID:    live.CreateID,
		Protected:   in.protects(planned, live.Protected),
	}
}

// protects reports whether the object is to carry the mark of deletion protection.
func (in *Instance) protects(planned *Owned, marked bool) bool {
	if planned.Protected != nil {
		return *planned.Protected
	}
	return marked && (in.Prior == nil || in.Prior.Protected == nil)
}

func mergeKeys(prior, planned, live map[string]string) map[string]string {
	result := map[string]string{}
	maps.Copy(result, live)
	for key := range prior {
		delete(result, key)
	}
	maps.Copy(result, planned)
	return result
}

func sameMetadata(a, b api.Content) bool {
	return maps.Equal(a.Labels, b.Labels) && maps.Equal(a.Annotations, b.Annotations) && a.Protected == b.Protected
}

// metadataConflicts names the owned keys that hold neither their prior nor their planned value.
func metadataConflicts(name string, prior, planned, live map[string]string) (names []string) {
	for _, key := range sortedKeys(prior) {
		if live[key] != prior[key] && live[key] != planned[key] {
			names = append(names, fmt.Sprintf("metadata.%s[%q]", name, key))
		}
	}
	return names
}

// refreshKeys returns the live values of the owned keys.
func refreshKeys(owned, live map[string]string) map[string]string {
	result := map[string]string{}
	for key := range owned {
		if value, ok := live[key]; ok {
			result[key] = value
		}
	}
	return result
}
