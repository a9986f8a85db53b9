package objects

import (
	"encoding/base64"
	"maps"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// whole returns all of an object as the server sent it.
func whole(live *api.Object) spec.Object {
	value, _ := spec.Decode(live.JSON) // The client has decoded it before.
	object, _ := value.(spec.Object)
	return object
}

// storedSpec returns an object's spec as it is stored, but in plain text. Of a
// kind without a spec, that is the fields which have an attribute.
func (d *Dialect) storedSpec(live *api.Object) spec.Object {
	values := whole(live)
	if !d.described.Inline {
		values = spec.Member[spec.Object](values, "spec")
	} else {
		maps.DeleteFunc(values, func(key string, value spec.Value) bool { return d.fields.Child(key, value) == nil })
	}
	return recode(d.described, nil, values, func(text string) string {
		plain, _ := base64.StdEncoding.DecodeString(text) // The server stores nothing else.
		return string(plain)
	})
}

// manifest is the object that was read, with only its spec, labels and annotations replaced.
func (d *Dialect) manifest(ref api.Ref, content api.Content, over *api.Object) spec.Object {
	object, metadata := spec.Object{}, spec.Object{"name": ref.Name}
	if over != nil {
		object = whole(over)
		metadata = spec.Member[spec.Object](object, "metadata")
	}
	annotations := maps.Clone(content.Annotations)
	for key := range spec.Member[spec.Object](metadata, "annotations") {
		if _, stays := annotations[key]; !stays && d.described.KeepsMetadata && strings.HasPrefix(key, kind.AnnotationPrefix) {
			annotations[key] = "" // The server cannot remove an annotation, so ours is emptied instead.
		}
	}
	metadata["labels"], metadata["annotations"] = content.Labels, annotations
	values := recode(d.described, nil, content.Spec, func(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) })
	for _, sent := range d.described.Sends {
		if current, _ := sent.Path.Get(values); over == nil && spellingsAt(d.described, sent.Path).isUnset(current) {
			value, _ := spec.Decode([]byte(sent.Value)) // The generator wrote it.
			values = sent.Path.Set(values, value)
		}
	}
	if d.described.Inline {
		object = values // What else the server sent is a view of these, and would be stored again.
	} else {
		object["spec"] = values
	}
	object["metadata"] = metadata
	return object
}

// recode returns a copy of a block with the texts converted that the server holds encoded.
func recode(described *kind.Object, at spec.Path, block spec.Object, convert func(string) string) spec.Object {
	result := make(spec.Object, len(block))
	for key, value := range block {
		result[key] = value
		if inner, isBlock := value.(spec.Object); isBlock && described.Base64 != nil {
			result[key] = recode(described, at.Child(key), inner, convert)
		} else if text, isText := value.(string); isText && matchesAny(at.Child(key), described.Base64) {
			result[key] = convert(text)
		}
	}
	return result
}
