package provider

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
)

// metadataPrefix is what the server puts before each key when it stores one.
const metadataPrefix = "apps.cozystack.io-"

// mergeMetadata returns the live labels and annotations with the plan's keys
// set, and those that only the prior state had removed.
func mergeMetadata(prior, plan attributes, live kube.Content) kube.Content {
	before, after := attributesOf(prior["metadata"]), attributesOf(plan["metadata"])
	merge := func(name string, current map[string]string) map[string]string {
		result := map[string]string{}
		maps.Copy(result, current)
		for key := range before.textMap(name) {
			delete(result, key)
		}
		maps.Copy(result, after.textMap(name))
		return result
	}
	return kube.Content{Labels: merge("labels", live.Labels), Annotations: merge("annotations", live.Annotations)}
}

func sameMetadata(a, b kube.Content) bool {
	return maps.Equal(a.Labels, b.Labels) && maps.Equal(a.Annotations, b.Annotations)
}

// metadataConflicts names the owned keys that hold neither their prior nor their planned value.
func metadataConflicts(prior, plan attributes, live kube.Content) []string {
	var names []string
	for name, current := range map[string]map[string]string{"labels": live.Labels, "annotations": live.Annotations} {
		planned := attributesOf(plan["metadata"]).textMap(name)
		for key, old := range attributesOf(prior["metadata"]).textMap(name) {
			if current[key] != old && current[key] != planned[key] {
				names = append(names, fmt.Sprintf("metadata.%s[%q]", name, key))
			}
		}
	}
	slices.Sort(names)
	return names
}

// refreshMetadata sets the configured keys to their live values.
func refreshMetadata(state attributes, live *kube.App) {
	if state["metadata"].IsNull() {
		return
	}
	metadata := attributesOf(state["metadata"])
	for name, current := range map[string]map[string]string{"labels": live.Labels, "annotations": live.Annotations} {
		if metadata[name].IsNull() {
			continue
		}
		entries := attributesOf(metadata[name])
		for key := range metadata.textMap(name) {
			delete(entries, key)
			if value, ok := current[key]; ok {
				entries.setText(key, value)
			}
		}
		metadata[name] = entries.value(metadata[name].Type())
	}
	state["metadata"] = metadata.value(state["metadata"].Type())
}

// validateMetadata refuses what the server would answer with a bare 500.
func (c *call) validateMetadata(config attributes) {
	metadata := attributesOf(config["metadata"])
	for _, name := range []string{"labels", "annotations"} {
		for key, value := range metadata.textMap(name) {
			stored := metadataPrefix + key
			if name == "annotations" {
				stored = strings.ToLower(stored)
			}
			faults := validation.IsQualifiedName(stored)
			if name == "labels" {
				faults = append(faults, validation.IsValidLabelValue(value)...)
			}
			if len(faults) > 0 {
				c.diags.AddAttributeError(path.Root("metadata").AtName(name).AtMapKey(key), "Invalid metadata",
					"Cozystack stores the key "+key+" as "+metadataPrefix+key+", and refuses this entry: "+strings.Join(faults, "; ")+".")
			}
		}
	}
}
