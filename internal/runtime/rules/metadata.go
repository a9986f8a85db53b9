package rules

import (
	"maps"
	"slices"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

const (
	metadataKey    = "metadata"
	labelsKey      = "labels"
	annotationsKey = "annotations"
)

// metadataFields lets labels and annotations go through the merge of specs, as paths like any other.
var metadataFields = &spec.Field{Type: spec.TypeObject, Fields: []*spec.Field{{Key: metadataKey, Type: spec.TypeObject, Fields: []*spec.Field{
	{Key: labelsKey, Type: spec.TypeMap, Elem: &spec.Field{Type: spec.TypeString}},
	{Key: annotationsKey, Type: spec.TypeMap, Elem: &spec.Field{Type: spec.TypeString}},
}}}}

func metadataOf(labels, annotations map[string]string) spec.Object {
	metadata := spec.Object{}
	for name, texts := range map[string]map[string]string{labelsKey: labels, annotationsKey: annotations} {
		entries := make(spec.Object, len(texts))
		for key, text := range texts {
			entries[key] = text
		}
		metadata[name] = entries
	}
	return spec.Object{metadataKey: metadata}
}

func ownedMetadata(o *Owned) spec.Object {
	if o == nil {
		return metadataOf(nil, nil)
	}
	owned := metadataOf(o.Labels, o.Annotations)
	if o.LabelsUnknown {
		owned = spec.Path{metadataKey, labelsKey}.Set(owned, spec.Unknown{})
	}
	if o.AnnotationsUnknown {
		owned = spec.Path{metadataKey, annotationsKey}.Set(owned, spec.Unknown{})
	}
	return owned
}

// textsIn returns the labels or the annotations of what metadataOf made.
func textsIn(metadata spec.Object, name string) map[string]string {
	texts := map[string]string{}
	for key, value := range spec.Member[spec.Object](metadata, metadataKey, name) {
		texts[key], _ = value.(string)
	}
	return texts
}

// mergeMetadata merges the planned labels and annotations into the live ones.
func mergeMetadata(f *Facts) *merge {
	m := &merge{fields: metadataFields, names: metadataFields, prior: ownedMetadata(f.Prior), planned: ownedMetadata(f.Planned)}
	if f.Live == nil {
		m.before, m.after = m.prior, m.planned
		return m
	}
	m.live, m.secrets = metadataOf(f.Live.Labels, f.Live.Annotations), metadataSecrets(f.Live)
	m.before, m.after = metadataFields.Merge(m.prior, m.prior, m.live), metadataFields.Merge(m.prior, m.planned, m.live)
	m.findLosses(unownedMetadata(m.prior, m.live))
	return m
}

// metadataSecrets takes an annotation that holds JSON for a secret. Tools such as kubectl keep a copy of the manifest in one.
func metadataSecrets(live *api.Object) spec.Secrets {
	secrets := spec.Secrets{Fields: metadataFields}
	for key, text := range live.Annotations {
		if strings.HasPrefix(text, "{") {
			secrets.WriteOnly = append(secrets.WriteOnly, spec.Path{metadataKey, annotationsKey, key})
		}
	}
	return secrets
}

// unownedMetadata returns the live keys that are neither owned nor the label that the provider adds.
func unownedMetadata(owned, live spec.Object) []spec.Path {
	return slices.DeleteFunc(metadataFields.Unmanaged(owned, live), func(at spec.Path) bool {
		value, _ := at.Get(live)
		return at[len(at)-1] == api.ManagedByLabel && value == api.ManagedBy
	})
}

func sameKeys(prior, planned *Owned) bool {
	return !planned.LabelsUnknown && !planned.AnnotationsUnknown &&
		maps.Equal(prior.Labels, planned.Labels) && maps.Equal(prior.Annotations, planned.Annotations)
}

func sameMetadata(next, live api.Content) bool {
	return maps.Equal(next.Labels, live.Labels) && maps.Equal(next.Annotations, live.Annotations) &&
		next.Protected == live.Protected && newPathSet(live.WriteOnly).hasAll(next.WriteOnly)
}

// WithMetadata returns live with the labels, annotations and marks of added, and reports whether it lacked any.
func WithMetadata(live, added api.Content) (next api.Content, differs bool) {
	all := metadataFields.Merge(nil, metadataOf(added.Labels, added.Annotations), metadataOf(live.Labels, live.Annotations))
	marked := newPathSet(live.WriteOnly)
	unmarked := slices.DeleteFunc(slices.Clone(added.WriteOnly), func(at spec.Path) bool {
		_, isMarked := marked.covering(at)
		return isMarked
	})
	next = live
	next.Labels, next.Annotations = textsIn(all, labelsKey), textsIn(all, annotationsKey)
	next.Protected, next.WriteOnly = live.Protected || added.Protected, union(live.WriteOnly, unmarked...)
	return next, !sameMetadata(next, live)
}

// protects reports whether the object is to carry the annotation of deletion protection.
// One that someone else set stays, unless the configuration says false.
func protects(f *Facts, marked bool) bool {
	if f.Planned.Protected != nil {
		return *f.Planned.Protected
	}
	return marked && (f.Prior == nil || f.Prior.Protected == nil)
}
