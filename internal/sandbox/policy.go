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

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/spec"
)

var tenantName = regexp.MustCompile(`^[a-z][a-z0-9]*$`)

// checkHostPolicy is the platform's admission policy on a tenant's host. Its
// messages are the real ones, since clients recognise the refusal by them.
func checkHostPolicy(c *call, app *application, old json.RawMessage) error {
	deny := func(why string) *apierrors.StatusError {
		message := "ValidatingAdmissionPolicy 'cozystack-tenant-host-policy' with binding 'cozystack-tenant-host-policy' denied request: " + why
		refusal := apierrors.NewForbidden(c.resource(), app.Metadata.Name, errors.New(message))
		refusal.ErrStatus.Details.Causes = []metav1.StatusCause{{Message: message}}
		return refusal
	}
	if app.Spec == nil {
		refusal := deny(`expression '(has(object.spec.host) && object.spec.host != "") || ` +
			`(oldObject != null && has(oldObject.spec.host) && oldObject.spec.host != "")' resulted in error: no such key: spec`)
		refusal.ErrStatus.Code, refusal.ErrStatus.Reason = http.StatusUnprocessableEntity, metav1.StatusReasonInvalid
		return refusal
	}
	if slices.Contains(c.user.groups, mastersGroup) || reflect.DeepEqual(hostOf(app.Spec), hostOf(old)) {
		return nil
	}
	return deny("tenant.spec.host can only be set or changed by cluster-admins (system:masters) or by cozystack/Flux service accounts; " +
		"request user is " + c.user.name + ". A tenant with empty spec.host inherits the apex from its parent tenant.")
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
				"requested %s exceeds the parent tenant's remaining %q quota of %s (parent allows %s, %s already allocated to sibling tenants, "+
					"0 currently in use by the parent pool); a child tenant may not be granted more quota than its parent has left",
				&request, name, &left, &limit, &taken)))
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
