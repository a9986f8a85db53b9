package sandbox

import (
	"encoding/json"
	"net/http"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

const authorizationAPI = "authorization.k8s.io/v1"

var allVerbs = []string{"create", "delete", "get", "list", "patch", "update", "watch"}

// review tells users what they may do, from the rules that judge their requests.
func (s *Server) review(c *call) (reply, error) {
	if c.Method != http.MethodPost {
		return reply{}, errNoMethod
	}
	var asked spec.Object
	if err := json.Unmarshal(c.body, &asked); err != nil || asked == nil {
		return reply{}, apierrors.NewBadRequest("the body is no JSON object")
	}
	switch c.plural {
	case "selfsubjectaccessreviews":
		text := func(key string) string { return at[string](asked, "spec", "resourceAttributes", key) }
		wanted := access{c.user, text("verb"), schema.GroupResource{Group: text("group"), Resource: text("resource")}, text("namespace"), text("name")}
		asked["kind"], asked["status"] = "SelfSubjectAccessReview", spec.Object{"allowed": s.allows(wanted)}
	case "selfsubjectrulesreviews":
		namespace := at[string](asked, "spec", "namespace")
		if namespace == "" {
			return reply{}, apierrors.NewBadRequest("no namespace on request")
		}
		asked["kind"] = "SelfSubjectRulesReview"
		asked["status"] = spec.Object{"resourceRules": s.rulesOf(c.user, namespace), "nonResourceRules": spec.List{}, "incomplete": false}
	default:
		return reply{}, errNoResource
	}
	asked["apiVersion"] = authorizationAPI
	return reply{code: http.StatusCreated, body: asked}, nil
}

func (s *Server) rulesOf(user identity, namespace string) spec.List {
	rule := func(group, plural string, verbs ...string) spec.Object {
		return spec.Object{"apiGroups": []string{group}, "resources": []string{plural}, "verbs": verbs}
	}
	if slices.Contains(user.groups, mastersGroup) {
		return spec.List{rule("*", "*", "*")}
	}
	var served []schema.GroupResource
	for _, app := range s.catalog.charts() {
		served = append(served, schema.GroupResource{Group: appsGroup, Resource: app.Plural})
	}
	for _, known := range s.resources {
		served = append(served, schema.GroupResource{Group: schema.FromAPIVersionAndKind(known.apiVersion, "").Group, Resource: known.plural})
	}
	rules := s.boundRules(user, namespace)
	for _, resource := range served {
		verbs := slices.DeleteFunc(slices.Clone(allVerbs), func(verb string) bool { return !s.allows(access{user, verb, resource, namespace, ""}) })
		if len(verbs) > 0 {
			rules = append(rules, rule(resource.Group, resource.Resource, verbs...))
		}
	}
	return rules
}
