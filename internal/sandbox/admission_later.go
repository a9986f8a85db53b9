package sandbox

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"

	apiresource "k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// This file holds the checks and warnings that the API server gained after v1.6.2.

// nameLimitsSinceV17 stand in for the schemas' x-cozystack-name, which the ledger does not keep.
var nameLimitsSinceV17 = map[string]int64{"Kubernetes": 32, "Kafka": 44}

// checkDeclaredName applies at create only, so an older application with a longer name stays editable.
func (s *Server) checkDeclaredName(kind *appKind, name string) field.ErrorList {
	if !s.release.AtLeast("v1.7.0") {
		return nil
	}
	limit, err := at[json.Number](object(kind.Schema), "x-cozystack-name", "maxLength").Int64()
	if err != nil {
		limit = nameLimitsSinceV17[kind.Kind]
	}
	if limit == 0 || int64(len(name)) <= limit {
		return nil
	}
	return field.ErrorList{field.Invalid(field.NewPath("metadata", "name"), name, fmt.Sprintf("must be no more than %d characters for a %s", limit, kind.Kind))}
}

// checkValues refuses the few values that later servers look at. old is nil for a create.
func (s *Server) checkValues(kind *appKind, values, old json.RawMessage) (problems field.ErrorList) {
	next := kind.schema.Served(values)
	var previous spec.Object
	if old != nil {
		previous = kind.schema.Served(old)
	}
	if s.release.AtLeast("v1.6.6", "v1.7.2") {
		problems = checkMemory(specPath, next, previous)
	}
	if kind.Kind == "Redis" && s.release.AtLeast("v1.7.0") {
		problems = append(problems, checkRedisExposure(next, previous)...)
	}
	return problems
}

// checkMemory refuses a new resources.memory below 1Mi, wherever it stands beside a preset.
func checkMemory(path *field.Path, next, previous spec.Object) (problems field.ErrorList) {
	memory := at[spec.Value](next, "resources", "memory")
	if next["resourcesPreset"] != nil && memory != nil && !reflect.DeepEqual(memory, at[spec.Value](previous, "resources", "memory")) {
		var amount apiresource.Quantity
		if amount.UnmarshalJSON([]byte(spec.Encode(memory))) == nil && amount.CmpInt64(1<<20) < 0 {
			problems = append(problems, field.Invalid(path.Child("resources", "memory"), memory, "is less than 1Mi"))
		}
	}
	for _, key := range slices.Sorted(maps.Keys(next)) {
		problems = append(problems, checkMemory(path.Child(key), at[spec.Object](next, key), at[spec.Object](previous, key))...)
	}
	return problems
}

// checkRedisExposure leaves an instance that is already external without TLS editable.
func checkRedisExposure(next, previous spec.Object) field.ErrorList {
	external, encrypted := at[bool](next, "external"), at[bool](next, "tls", "enabled")
	switch {
	case !external:
	case previous == nil && !encrypted:
		return field.ErrorList{field.Forbidden(specPath.Child("external"), "an external Redis needs tls.enabled")}
	case previous != nil && !at[bool](previous, "external"):
		return field.ErrorList{field.Forbidden(specPath.Child("external"), "cannot be turned on after the instance is created")}
	case previous != nil && encrypted != at[bool](previous, "tls", "enabled"):
		return field.ErrorList{field.Forbidden(specPath.Child("tls", "enabled"), "cannot change while the instance is external")}
	}
	return nil
}

// dropNulls takes out each null that would remove a default which the chart requires, with a warning.
func (s *Server) dropNulls(c *call, kind *appKind, app *application) {
	if !s.release.AtLeast("v1.6.5", "v1.7.0") {
		return
	}
	values := object(app.Spec)
	for _, path := range kind.schema.DropRequiredNulls(values) {
		c.warnings = append(c.warnings, fmt.Sprintf("spec.%s was null and is required, so its default applies", path))
		app.Spec = mustCanonical(values)
	}
}

// warnOfIgnoredValues names what v1.7 stores and no chart reads. An empty value counts too.
func (s *Server) warnOfIgnoredValues(c *call, kind *appKind, values spec.Object) {
	if !s.release.AtLeast("v1.7.0") {
		return
	}
	switch kind.Kind {
	case "Kubernetes":
		for _, key := range []string{"nodeGroups", "nodeHealthCheck", "maxNodeProvisionTime"} {
			if _, stored := values[key]; stored {
				c.warnings = append(c.warnings, fmt.Sprintf("spec.%s is ignored: workers come from KubernetesNodes", key))
			}
		}
	case "Postgres", "MariaDB":
		users := at[spec.Object](values, "users")
		for _, name := range slices.Sorted(maps.Keys(users)) {
			if _, stored := at[spec.Object](users, name)["password"]; stored {
				c.warnings = append(c.warnings, fmt.Sprintf("spec.users.%s.password is ignored: the chart generates the password", name))
			}
		}
	}
}
