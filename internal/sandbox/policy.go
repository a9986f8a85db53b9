package sandbox

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"reflect"
	"regexp"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	apiresource "k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

var tenantName = regexp.MustCompile(`^[a-z][a-z0-9]*$`)

// checkHostPolicy is the platform's admission policy on a tenant's host.
func checkHostPolicy(c *call, app *application, old json.RawMessage) error {
	deny := func(why string) *apierrors.StatusError {
		message := "ValidatingAdmissionPolicy 'cozystack-tenant-host-policy' with binding 'cozystack-tenant-host-policy' denied request: " + why
		refusal := apierrors.NewForbidden(c.resource(), app.Metadata.Name, errors.New(message))
		refusal.ErrStatus.Details.Causes = []metav1.StatusCause{{Message: message}}
		return refusal
	}
	if app.Spec == nil {
		refusal := deny("the policy cannot look for a host: no such key: spec")
		refusal.ErrStatus.Code, refusal.ErrStatus.Reason = http.StatusUnprocessableEntity, metav1.StatusReasonInvalid
		return refusal
	}
	if slices.Contains(c.user.groups, mastersGroup) || reflect.DeepEqual(hostOf(app.Spec), hostOf(old)) {
		return nil
	}
	return deny("only an admin of the cluster may write spec.host, and " + c.user.name + " is none")
}

func hostOf(values json.RawMessage) spec.Value {
	if host, ok := object(values)["host"]; ok {
		return host
	}
	return ""
}

// checkQuotas refuses more than the parent tenant has left. No pod runs here, so nothing is in use.
func (s *Server) checkQuotas(app *application) field.ErrorList {
	path := field.NewPath("spec", "resourceQuotas")
	wanted, err := quotasOf(app.Spec)
	if err != nil {
		return field.ErrorList{field.Invalid(path, "", "decode tenant values: "+err.Error())}
	}
	parent := s.ownerOf(app.Metadata.Namespace)
	if parent == nil || len(wanted) == 0 {
		return nil
	}
	allowed, _ := quotasOf(parent.current.values)
	var problems field.ErrorList
	for _, name := range slices.Sorted(maps.Keys(allowed)) {
		limit, taken := allowed[name], s.takenBySiblings(app, name)
		left := limit.DeepCopy()
		left.Sub(taken)
		if request, ok := wanted[name]; ok && request.Cmp(left) > 0 {
			problems = append(problems, field.Forbidden(path.Key(name), fmt.Sprintf(
				"the parent has too little left: %s asked, %s of %s free, %s given to siblings", &request, &left, &limit, &taken)))
		}
	}
	return problems
}

func (s *Server) takenBySiblings(app *application, quota string) apiresource.Quantity {
	var taken apiresource.Quantity
	for _, sl := range s.slots[app.Metadata.Namespace] {
		if r := sl.current; r != nil && r.kind.Kind == tenantKind && r.appName() != app.Metadata.Name {
			quotas, _ := quotasOf(r.values)
			taken.Add(quotas[quota])
		}
	}
	return taken
}

func quotasOf(values json.RawMessage) (map[string]apiresource.Quantity, error) {
	if values == nil {
		return nil, nil
	}
	var tenant struct {
		ResourceQuotas map[string]apiresource.Quantity `json:"resourceQuotas"`
	}
	err := json.Unmarshal(values, &tenant)
	return tenant.ResourceQuotas, err
}
