package kube

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

const (
	createIDAnnotation  = kind.AnnotationPrefix + "create-id"
	protectedAnnotation = kind.ProtectedAnnotation
	writeOnlyAnnotation = kind.AnnotationPrefix + "write-only"

	// writeOnlyLimit is half of what Kubernetes allows all annotations together.
	writeOnlyLimit = 128 << 10
)

// Manifest returns the body of a write, without its apiVersion and kind. over is
// the object that a PUT replaces, and nil for a POST. The content's annotations
// include the provider's own.
type Manifest func(ref api.Ref, content api.Content, over *api.Object) spec.Object

// requestBody gives a request's body for the endpoint that it goes to.
type requestBody func(endpoint) []byte

func (m Manifest) body(ref api.Ref, content api.Content, over *api.Object) (requestBody, error) {
	annotations := map[string]string{}
	maps.Copy(annotations, content.Annotations)
	if content.CreateID != "" {
		annotations[createIDAnnotation] = content.CreateID
	}
	if content.Protected {
		annotations[protectedAnnotation] = "true"
	}
	if len(content.WriteOnly) > 0 {
		annotations[writeOnlyAnnotation] = spec.Encode(content.WriteOnly)
	}
	if size := len(annotations[writeOnlyAnnotation]); size > writeOnlyLimit {
		// Without the list, data sources and imports would store those secrets in state.
		return nil, fmt.Errorf("nothing was written: the list of its %d write-only paths needs %d KiB, and the annotation %s holds at most %d KiB. "+
			"Use fewer or shorter write-only keys, or spread them over several objects", len(content.WriteOnly), (size+1023)>>10, writeOnlyAnnotation, writeOnlyLimit>>10)
	}
	content.Annotations = annotations
	return func(at endpoint) []byte {
		object := spec.Object{}
		maps.Copy(object, m(ref, content, over))
		object["apiVersion"], object["kind"] = at.apiVersion(), at.kind
		return []byte(spec.Encode(object))
	}, nil
}

func decodeObject(ref api.Resource, body []byte) (*api.Object, error) {
	wire, err := decode[struct {
		Metadata struct {
			Name, Namespace, UID, ResourceVersion string
			CreationTimestamp, DeletionTimestamp  string
			Generation                            int64
			Finalizers                            []string
			Labels, Annotations                   map[string]string
		}
		Spec, Status json.RawMessage
	}](body)
	meta := wire.Metadata
	if err != nil || meta.Name == "" {
		return nil, errUnreadable
	}
	live := &api.Object{
		Content: api.Content{
			Labels: meta.Labels, Annotations: meta.Annotations, Spec: objectOf(wire.Spec),
			CreateID: meta.Annotations[createIDAnnotation], Protected: meta.Annotations[protectedAnnotation] == "true",
		},
		Kind: ref.Kind, Name: meta.Name, Namespace: meta.Namespace, UID: meta.UID, ResourceVersion: meta.ResourceVersion,
		Generation: meta.Generation, Deleting: meta.DeletionTimestamp != "", Finalizers: meta.Finalizers,
		Status: objectOf(wire.Status), JSON: body,
	}
	live.Created, _ = time.Parse(time.RFC3339, meta.CreationTimestamp) // A missing timestamp gives the zero time, so no Secret counts as older than the object.
	live.WriteOnly = writeOnlyPaths(live.Annotations)
	for _, own := range []string{createIDAnnotation, protectedAnnotation, writeOnlyAnnotation} {
		delete(live.Annotations, own)
	}
	// A status of another shape has no conditions, and must not block a refresh.
	status, _ := decode[struct{ Conditions []api.Condition }](wire.Status)
	live.Conditions = status.Conditions
	return live, nil
}

func writeOnlyPaths(annotations map[string]string) []spec.Path {
	text, marked := annotations[writeOnlyAnnotation]
	if !marked {
		return nil
	}
	paths, _ := decode[[]spec.Path]([]byte(text)) // Someone's edit of it must not block a refresh.
	return slices.DeleteFunc(paths, func(at spec.Path) bool { return len(at) == 0 })
}

// objectOf decodes an object. Anything else, or nothing, is an empty one.
func objectOf(text json.RawMessage) spec.Object {
	value, _ := spec.Decode(text)
	if object, ok := value.(spec.Object); ok {
		return object
	}
	return spec.Object{}
}
