package sandbox

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/securitygroup"
)

const noDeleteLabel = "platform.cozystack.io/no-delete"

// customResources is kube-apiserver's storage of a CRD's objects.
type customResources struct {
	// statusInline is set for a kind without a status subresource.
	statusInline bool
}

func (customResources) get(s *Server, c *call, kind *ordinaryKind) (spec.Object, error) {
	return s.storedObject(c, kind, kind.groupResource())
}

func (customResources) items(s *Server, c *call, kind *ordinaryKind) []item {
	return s.objectItems(kind.in("").resource, c.namespace)
}

func (r customResources) write(s *Server, c *call, kind *ordinaryKind, sent, current spec.Object) (spec.Object, error) {
	if err := checkVersion(kind, sent, current); err != nil {
		return nil, err
	}
	if c.sub == "status" {
		status := sent["status"]
		sent = copyOf(current)
		setOrDelete(sent, "status", status)
	} else if !r.statusInline {
		setOrDelete(sent, "status", current["status"])
	}
	values := s.ordinary.schemas[kind]
	if given, present := sent["spec"]; present {
		values.Fill(given)
		if problems := values.Check(specPath, given, current["spec"]); len(problems) > 0 {
			return nil, apierrors.NewInvalid(kind.groupKind(), nameOf(sent), problems)
		}
	}
	if current == nil && s.objects[kind.in(c.namespace)][nameOf(sent)] != nil {
		return nil, alreadyExists(kind.groupResource(), s.objects[kind.in(c.namespace)][nameOf(sent)])
	}
	if c.URL.Query().Has("dryRun") {
		return sent, nil
	}
	return s.commit(kind, sent, current), nil
}

func (customResources) remove(s *Server, c *call, kind *ordinaryKind, current spec.Object) error {
	var options metav1.DeleteOptions
	if len(c.body) > 0 {
		if err := json.Unmarshal(c.body, &options); err != nil {
			return apierrors.NewBadRequest(err.Error())
		}
	}
	if kind == packages && labelsOf(current)[noDeleteLabel] == "true" {
		return apierrors.NewInvalid(kind.groupKind(), c.name, field.ErrorList{
			field.Forbidden(field.NewPath("metadata", "labels").Key(noDeleteLabel), "a policy keeps this object"),
		})
	}
	if uid, guard := at[string](current, "metadata", "uid"), options.Preconditions; guard != nil && guard.UID != nil && string(*guard.UID) != uid {
		return uidConflict(kind, c.name, string(*guard.UID), uid)
	}
	if len(options.DryRun) == 0 && !c.URL.Query().Has("dryRun") {
		s.beginRemoval(kind, current)
	}
	return nil
}

// checkVersion is the optimistic lock, and the guard against an object that was made anew.
func checkVersion(kind *ordinaryKind, sent, current spec.Object) error {
	version, uid := at[string](sent, "metadata", "resourceVersion"), at[string](sent, "metadata", "uid")
	switch {
	case current == nil && version != "":
		return errors.New("resourceVersion should not be set on objects to be created")
	case current == nil:
		return nil
	case uid != "" && uid != at[string](current, "metadata", "uid"):
		return uidConflict(kind, nameOf(sent), uid, at[string](current, "metadata", "uid"))
	case version == "":
		return apierrors.NewInvalid(kind.groupKind(), nameOf(sent), field.ErrorList{
			field.Invalid(field.NewPath("metadata", "resourceVersion"), 0, "must be specified for an update"),
		})
	case version != at[string](current, "metadata", "resourceVersion"):
		return apierrors.NewConflict(kind.groupResource(), nameOf(sent), errModified)
	}
	return nil
}

func uidConflict(kind *ordinaryKind, name, wanted, found string) error {
	return apierrors.NewConflict(kind.groupResource(), name,
		fmt.Errorf("%s failed: UID in precondition: %s, UID in object meta: %s", "Precondition", wanted, found))
}

func alreadyExists(resource schema.GroupResource, existing spec.Object) error {
	err := apierrors.NewAlreadyExists(resource, nameOf(existing))
	if isDeleting(existing) {
		err.ErrStatus.Message = "object is being deleted: " + err.ErrStatus.Message
	}
	return err
}

// ciliumPolicies keeps a SecurityGroup as a Cilium policy, whose name shows in its errors. It ignores dry runs and uids.
type ciliumPolicies struct{}

var ciliumPolicy = schema.GroupResource{Group: "cilium.io", Resource: "ciliumnetworkpolicies"}

func (ciliumPolicies) get(s *Server, c *call, kind *ordinaryKind) (spec.Object, error) {
	return s.storedObject(c, kind, schema.GroupResource{Group: ciliumPolicy.Group, Resource: "CiliumNetworkPolicy"})
}

func (ciliumPolicies) items(s *Server, c *call, kind *ordinaryKind) []item {
	return s.objectItems(kind.in("").resource, c.namespace)
}

func (ciliumPolicies) write(s *Server, c *call, kind *ordinaryKind, sent, current spec.Object) (spec.Object, error) {
	values := s.ordinary.schemas[kind]
	if sent["spec"] == nil {
		sent["spec"] = spec.Object{}
	}
	for _, problem := range values.Check(specPath, sent["spec"], nil) {
		if problem.Type == field.ErrorTypeTypeInvalid {
			return nil, apierrors.NewBadRequest(problem.Error())
		}
	}
	if problems := securitygroup.Check(nameOf(sent), at[spec.Object](sent, "spec")); len(problems) > 0 {
		return nil, apierrors.NewInvalid(kind.groupKind(), nameOf(sent), problems)
	}
	existing, version := s.objects[kind.in(c.namespace)][nameOf(sent)], at[string](sent, "metadata", "resourceVersion")
	switch {
	case current == nil && existing != nil:
		return nil, alreadyExists(ciliumPolicy, existing)
	case current != nil && version != "" && version != at[string](current, "metadata", "resourceVersion"):
		return nil, apierrors.NewConflict(ciliumPolicy, nameOf(sent), errModified)
	}
	securitygroup.ReadBack(at[spec.Object](sent, "spec"))
	delete(sent, "status")
	return s.commit(kind, sent, current), nil
}

func (ciliumPolicies) remove(s *Server, _ *call, kind *ordinaryKind, current spec.Object) error {
	s.beginRemoval(kind, current)
	return nil
}

// commit stores a new version of an object, which it may change, and lets the controllers see it.
func (s *Server) commit(kind *ordinaryKind, next, current spec.Object) spec.Object {
	metadata := metadataOf(next)
	for _, key := range []string{"uid", "creationTimestamp", "deletionTimestamp", "resourceVersion", "generation"} {
		setOrDelete(metadata, key, metadataOf(current)[key])
	}
	if current != nil && reflect.DeepEqual(next, current) {
		return current
	}
	if isDeleting(next) && len(at[spec.List](metadata, "finalizers")) == 0 {
		s.finishRemoval(kind, current)
		return next
	}
	if current == nil || !reflect.DeepEqual(next["spec"], current["spec"]) {
		metadata["generation"] = json.Number(strconv.FormatInt(generationOf(current)+1, 10))
	}
	s.putObject(next)
	s.notifyControllers()
	return s.objects[kind.in(namespaceOf(next))][nameOf(next)]
}

// amend stores a changed copy of an object.
func (s *Server) amend(kind *ordinaryKind, current spec.Object, change func(next spec.Object)) {
	next := copyOf(current)
	change(next)
	s.commit(kind, next, current)
}

func (s *Server) beginRemoval(kind *ordinaryKind, current spec.Object) {
	switch {
	case len(at[spec.List](current, "metadata", "finalizers")) == 0:
		s.finishRemoval(kind, current)
	case !isDeleting(current):
		next := copyOf(current)
		metadataOf(next)["deletionTimestamp"] = timestamp()
		s.putObject(next)
		s.notifyControllers()
	}
}

// finishRemoval takes an object away, and those that it owns.
func (s *Server) finishRemoval(kind *ordinaryKind, current spec.Object) {
	s.deleteObject(kind.in(namespaceOf(current)), nameOf(current))
	isOwner := func(owner spec.Value) bool { return at[string](owner, "uid") == at[string](current, "metadata", "uid") }
	for _, other := range s.ordinary.kinds {
		for _, owned := range s.objects[other.in(namespaceOf(current))] {
			if slices.ContainsFunc(at[spec.List](owned, "metadata", "ownerReferences"), isOwner) {
				s.beginRemoval(other, owned)
			}
		}
	}
	s.notifyControllers()
}

func isDeleting(o spec.Object) bool { return metadataOf(o)["deletionTimestamp"] != nil }

func generationOf(o spec.Object) int64 {
	generation, _ := at[json.Number](o, "metadata", "generation").Int64()
	return generation
}

func setOrDelete(o spec.Object, key string, value spec.Value) {
	if o[key] = value; value == nil {
		delete(o, key)
	}
}
