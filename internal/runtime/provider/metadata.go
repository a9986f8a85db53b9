package provider

import (
	"maps"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/rules"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// metadataPrefix is what the server puts before each key when it stores one.
const metadataPrefix = "apps.cozystack.io-"

// refreshMetadata sets the configured keys to their live values.
func refreshMetadata(state attributes, now *rules.Owned) {
	if state["metadata"].IsNull() {
		return
	}
	metadata := attributesOf(state["metadata"])
	for name, current := range map[string]map[string]string{"labels": now.Labels, "annotations": now.Annotations} {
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

// setAllMetadata gives a data source every label, and every annotation that can hold no secret.
// Tools such as kubectl keep a copy of the manifest in one, old passwords included.
func setAllMetadata(values attributes, live *api.Object, secrets redactor) {
	annotations := maps.Clone(live.Annotations)
	maps.DeleteFunc(annotations, func(_, value string) bool {
		copied, _ := spec.Decode([]byte(value))
		manifest, _ := copied.(spec.Object)
		return manifest["spec"] != nil || manifest["data"] != nil || manifest["stringData"] != nil || secrets.hide(shortSecret, value) != value
	})
	metadata := nullAttributes(values["metadata"].Type())
	metadata.setTextMap("labels", live.Labels)
	metadata.setTextMap("annotations", annotations)
	values["metadata"] = metadata.value(values["metadata"].Type())
}

// shortSecret is the length below which an annotation that repeats a secret is taken for chance.
const shortSecret = 6

// validateMetadata refuses what the server would answer with a bare 500.
func validateMetadata(r *request, config attributes) {
	metadata := attributesOf(config["metadata"])
	for _, name := range []string{"labels", "annotations"} {
		for key, value := range metadata.textMap(name) {
			subject := strings.Join([]string{"metadata", name, keyStep + key}, subjectSeparator)
			if name == "annotations" && strings.HasPrefix(strings.ToLower(key), kind.AnnotationPrefix) {
				r.invalid("Reserved annotation", "The provider keeps its own annotations under "+kind.AnnotationPrefix+". Remove the key "+key+
					". To protect the object, set deletion_protection.", subject)
			}
			stored := metadataPrefix + key
			if r.served.kind.Object != nil {
				stored = key
			}
			shown := stored
			if name == "annotations" {
				stored = strings.ToLower(stored)
			}
			faults := validation.IsQualifiedName(stored)
			if name == "labels" {
				faults = append(faults, validation.IsValidLabelValue(value)...)
			}
			if len(faults) > 0 {
				r.invalid("Invalid metadata",
					"Cozystack stores the key "+key+" as "+shown+", and refuses this entry: "+strings.Join(faults, "; ")+".",
					subject)
			}
		}
	}
}
