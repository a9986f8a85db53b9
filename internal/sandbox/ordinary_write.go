package sandbox

import (
	"encoding/json"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"slices"
	"strings"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

var (
	specPath = field.NewPath("spec")

	errModified = errors.New("the object has been modified; please apply your changes to the latest version and try again")
)

// writeOrdinary does what every kind's write begins with, and hands over to its storage.
func (s *Server) writeOrdinary(c *call, kind *ordinaryKind, to writableStorage, body []byte, current spec.Object) (spec.Object, error) {
	var head application
	text, err := canonical(body)
	if err == nil {
		err = json.Unmarshal(text, &struct {
			*metav1.TypeMeta
			Metadata *metav1.ObjectMeta
		}{&head.TypeMeta, &head.Metadata})
	}
	if err == nil {
		err = checkOrdinaryAddress(c, kind, head)
	}
	if err != nil {
		return nil, apierrors.NewBadRequest(err.Error())
	}
	sent := object(text)
	if err := s.prune(c, kind, sent); err != nil {
		return nil, err
	}
	if current == nil && !kind.clusterScoped {
		if err := s.checkNamespaceOpen(c, head.Metadata.Name); err != nil {
			return nil, err
		}
	}
	head.Metadata.Namespace = c.namespace
	if problems := apivalidation.ValidateObjectMeta(&head.Metadata, !kind.clusterScoped, apivalidation.NameIsDNSSubdomain, field.NewPath("metadata")); len(problems) > 0 {
		return nil, apierrors.NewInvalid(kind.groupKind(), head.Metadata.Name, problems)
	}
	sent["apiVersion"], sent["kind"] = kind.apiVersion(), kind.kind
	if !kind.clusterScoped {
		metadataOf(sent)["namespace"] = c.namespace
	}
	return to.write(s, c, kind, sent, current)
}

func checkOrdinaryAddress(c *call, kind *ordinaryKind, head application) error {
	switch {
	case head.APIVersion != kind.apiVersion() || head.Kind != kind.kind:
		return fmt.Errorf("%q in version %q cannot be handled as a %s", head.Kind, head.APIVersion, kind.kind)
	case head.Metadata.Namespace != "" && head.Metadata.Namespace != c.namespace && !kind.clusterScoped:
		return errors.New("the namespace of the provided object does not match the namespace sent on the request")
	case c.name != "" && head.Metadata.Name != c.name:
		return fmt.Errorf("the name of the object (%s) does not match the name on the URL (%s)", head.Metadata.Name, c.name)
	}
	return nil
}

// prune drops unknown keys with a warning, or refuses them where the request is strict.
func (s *Server) prune(c *call, kind *ordinaryKind, sent spec.Object) error {
	unknown := s.ordinary.schemas[kind].Prune(specPath, sent["spec"])
	known := []string{"apiVersion", "kind", "metadata", "spec", "status"}
	if _, flat := kind.storage.(secretView); flat {
		known = []string{"apiVersion", "kind", "metadata", "type", "data", "stringData"}
	}
	for key := range sent {
		if !slices.Contains(known, key) {
			unknown = append(unknown, key)
			delete(sent, key)
		}
	}
	for i, path := range unknown {
		unknown[i] = fmt.Sprintf("unknown field %q", path)
	}
	if len(unknown) > 0 && c.URL.Query().Get("fieldValidation") == "Strict" {
		return apierrors.NewBadRequest(fmt.Sprintf("%s in version %q cannot be handled as a %s: strict decoding error: %s",
			kind.kind, ordinaryVersion, kind.kind, strings.Join(unknown, ", ")))
	}
	c.warnings = unknown
	return nil
}

func (s *Server) checkNamespaceOpen(c *call, name string) error {
	switch home := s.namespaces[c.namespace]; {
	case home == nil:
		return apierrors.NewNotFound(schema.GroupResource{Resource: "namespaces"}, c.namespace)
	case home.terminating:
		return apierrors.NewForbidden(c.resource(), name,
			fmt.Errorf("unable to create new content in namespace %s because it is being terminated", c.namespace))
	}
	return nil
}

// mergePatched gives the object that a merge patch asks for. The sandbox takes no other sort of patch here.
func mergePatched(c *call, kind *ordinaryKind, current spec.Object) ([]byte, error) {
	if _, broken := kind.storage.(secretView); broken {
		return nil, apierrors.NewNotFound(kind.groupResource(), c.name)
	}
	if mediaType, _, _ := mime.ParseMediaType(c.Header.Get("Content-Type")); types.PatchType(mediaType) != types.MergePatchType {
		return nil, apierrors.NewGenericServerResponse(http.StatusUnsupportedMediaType, "patch", c.resource(), c.name, "", 0, false)
	}
	patched, err := jsonpatch.MergePatch([]byte(spec.Encode(current)), c.body)
	if err != nil {
		return nil, apierrors.NewBadRequest(err.Error())
	}
	return patched, nil
}

func metadataOf(o spec.Object) spec.Object { return at[spec.Object](o, "metadata") }

func nameOf(o spec.Object) string { return at[string](o, "metadata", "name") }

func namespaceOf(o spec.Object) string { return at[string](o, "metadata", "namespace") }

// copyOf gives a deep copy, since a stored object is never changed.
func copyOf(o spec.Object) spec.Object { return object(json.RawMessage(spec.Encode(o))) }
