package sandbox

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	kubejson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

const maxReleaseName = 53

// decode reads the body of a write, and leaves its spec as it would be stored.
func (s *Server) decode(c *call, kind *appKind, body []byte) (*application, error) {
	var app application
	err := kubejson.Unmarshal(body, &app)
	if err == nil {
		err = checkAddress(c, kind, &app)
	}
	if err == nil {
		app.Spec, err = canonical(app.Spec)
	}
	if err != nil {
		return nil, apierrors.NewBadRequest(err.Error())
	}
	app.Metadata.Namespace = c.namespace
	s.dropNulls(c, kind, &app)
	if len(app.Metadata.Labels) == 0 && !s.putKeepsReleaseState() {
		s.unlabelledWrites++
	}
	return &app, nil
}

// checkAddress compares what a body says it is with where it was sent.
func checkAddress(c *call, kind *appKind, app *application) error {
	switch {
	case app.APIVersion != "" && app.APIVersion != c.apiVersion():
		return fmt.Errorf("the API version in the data (%s) does not match the expected API version (%s)", app.APIVersion, c.apiVersion())
	case app.Kind != "" && app.Kind != kind.Kind:
		return fmt.Errorf("%s in version %q cannot be handled as a %s", app.Kind, c.version, kind.Kind)
	case app.Metadata.Namespace != "" && app.Metadata.Namespace != c.namespace:
		return errors.New("the namespace of the provided object does not match the namespace sent on the request")
	case c.name != "" && app.Metadata.Name != c.name:
		return fmt.Errorf("the name of the object (%s) does not match the name on the URL (%s)", app.Metadata.Name, c.name)
	}
	return nil
}

// canonical gives values as Kubernetes stores them: keys sorted, and numbers as int64 or float64.
func canonical(text json.RawMessage) (json.RawMessage, error) {
	if len(text) == 0 {
		return nil, nil
	}
	var values spec.Object
	if err := kubejson.Unmarshal(text, &values); err != nil || values == nil {
		return nil, err
	}
	return json.Marshal(values)
}

// object decodes stored values, keeping their digits. No values give an empty object.
func object(values json.RawMessage) spec.Object {
	decoded, _ := spec.Decode(values)
	if typed, ok := decoded.(spec.Object); ok {
		return typed
	}
	return spec.Object{}
}

func (s *Server) admitCreate(c *call, kind *appKind, app *application) error {
	name := app.Metadata.Name
	switch home := s.namespaces[c.namespace]; {
	case home == nil:
		return apierrors.NewNotFound(schema.GroupResource{Resource: "namespaces"}, c.namespace)
	case home.terminating:
		refusal := apierrors.NewForbidden(c.resource(), name,
			fmt.Errorf("unable to create new content in namespace %s because it is being terminated", c.namespace))
		refusal.ErrStatus.Details.Causes = []metav1.StatusCause{{
			Type: "NamespaceTerminating", Message: "namespace " + c.namespace + " is being terminated", Field: "metadata.namespace",
		}}
		return refusal
	}
	if problems := append(checkName(kind, c.namespace, name), s.checkDeclaredName(kind, name)...); len(problems) > 0 {
		return invalid(kind, name, problems)
	}
	return s.admit(c, kind, app, nil)
}

// admit makes the few checks of a spec that there are. The schema plays no part.
func (s *Server) admit(c *call, kind *appKind, app *application, old json.RawMessage) error {
	for _, key := range slices.Sorted(maps.Keys(object(app.Spec))) {
		if strings.HasPrefix(key, "_") {
			return apierrors.NewBadRequest(fmt.Sprintf("the platform keeps keys with a leading underscore for itself: %q", key))
		}
	}
	if problems := s.checkValues(kind, app.Spec, old); len(problems) > 0 {
		return invalid(kind, app.Metadata.Name, problems)
	}
	s.warnOfIgnoredValues(c, kind, object(app.Spec))
	if kind.Kind != tenantKind {
		return nil
	}
	if problems := s.checkQuotas(app); len(problems) > 0 {
		return invalid(kind, app.Metadata.Name, problems)
	}
	return checkHostPolicy(c, app, old)
}

func checkName(kind *appKind, namespace, name string) field.ErrorList {
	path := field.NewPath("metadata", "name")
	if name == "" {
		return field.ErrorList{field.Required(path, "name is required")}
	}
	reasons := validation.IsDNS1035Label(name)
	if kind.Kind == tenantKind && !tenantName.MatchString(name) {
		reasons = []string{"a tenant's name is a lower-case letter, then such letters and digits"}
	}
	if limit := maxReleaseName - len(kind.Prefix); len(reasons) == 0 && len(name) > limit {
		reasons = []string{fmt.Sprintf("must be no more than %d characters (release prefix %q)", limit, kind.Prefix)}
	}
	if own := tenantNamespace(namespace, name); len(reasons) == 0 && kind.Kind == tenantKind && len(own) > validation.DNS1123LabelMaxLength {
		reasons = []string{fmt.Sprintf("its namespace %q has %d characters, and 63 is the most", own, len(own))}
	}
	var problems field.ErrorList
	for _, reason := range reasons {
		problems = append(problems, field.Invalid(path, name, reason))
	}
	return problems
}

func invalid(kind *appKind, name string, problems field.ErrorList) error {
	return apierrors.NewInvalid(schema.GroupKind{Group: appsGroup, Kind: kind.Kind}, name, problems)
}

// mutate gives the values to store for a new application.
func (s *Server) mutate(kind *appKind, app *application) json.RawMessage {
	if s.onCreate == nil {
		return app.Spec
	}
	values := object(app.Spec)
	s.onCreate(kind.Kind, app.Metadata.Namespace, app.Metadata.Name, values)
	return mustCanonical(values)
}

// checkCreate is kube-apiserver's part.
func checkCreate(next, existing *release, resourceVersion string) error {
	if err := checkMetadata(next); err != nil {
		return err
	}
	switch {
	case resourceVersion != "":
		return errors.New("resourceVersion should not be set on objects to be created")
	case existing == nil:
		return nil
	}
	taken := apierrors.NewAlreadyExists(helmReleaseGroupResource, next.Name)
	if existing.DeletionTimestamp != nil {
		taken.ErrStatus.Message = "object is being deleted: " + taken.ErrStatus.Message
	}
	return taken
}

func checkUpdate(next *release, uid types.UID) error {
	if uid != "" && uid != next.UID {
		return apierrors.NewConflict(helmReleaseGroupResource, next.Name, fmt.Errorf(
			"StorageError: invalid object, Code: 4, Key: /registry/helm.toolkit.fluxcd.io/helmreleases/%s/%s, "+
				"ResourceVersion: 0, AdditionalErrorMsg: Precondition failed: UID in precondition: %s, UID in object meta: %s",
			next.Namespace, next.Name, uid, next.UID))
	}
	return checkMetadata(next)
}

func checkMetadata(r *release) error {
	problems := metavalidation.ValidateLabels(r.Labels, field.NewPath("metadata", "labels"))
	problems = append(problems, apivalidation.ValidateAnnotations(r.Annotations, field.NewPath("metadata", "annotations"))...)
	if len(problems) > 0 {
		return apierrors.NewInvalid(schema.GroupKind{Group: helmReleaseGroupResource.Group, Kind: helmReleases.kind}, r.Name, problems)
	}
	return nil
}
