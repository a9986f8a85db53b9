package sandbox

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// The users. All but Admin belong to tenant root, and have the same rights in the tenants below it.
const (
	Admin            = "admin"
	TenantAdmin      = "tenant-admin"
	TenantSuperAdmin = "tenant-super-admin"
	TenantView       = "tenant-view"
	TenantSA         = "tenant-sa"
)

const mastersGroup = "system:masters"

type identity struct {
	name   string
	groups []string
	// proxied is set when a kube-apiserver in front has checked the rights.
	proxied bool
}

var identities = map[string]identity{
	Admin:            {name: Admin, groups: []string{mastersGroup}},
	TenantAdmin:      {name: TenantAdmin, groups: []string{RootNamespace + "-admin"}},
	TenantSuperAdmin: {name: TenantSuperAdmin, groups: []string{RootNamespace + "-super-admin"}},
	TenantView:       {name: TenantView, groups: []string{RootNamespace + "-view"}},
	TenantSA:         {name: serviceAccount},
}

const serviceAccount = "system:serviceaccount:" + RootNamespace + ":" + RootNamespace

// level is how much a user may do in a tenant.
type level int

const (
	noAccess level = iota
	viewLevel
	adminLevel
	superAdminLevel
)

// adminWrites are the plurals that a tenant's admin may write. A new kind is not among them.
var adminWrites = strings.Fields(`buckets clickhouses foundationdbs harbors httpcaches infos kafkas kuberneteses
	mariadbs mongodbs natses openbaos opensearches postgreses qdrants rabbitmqs redises seaweedfses tcpbalancers
	virtualmachines virtualprivateclouds vmdisks vminstances vpns`)

// readLevels say who may read the resources that only controllers write.
var readLevels = map[string]level{
	"services": viewLevel, "pods": viewLevel, "events": viewLevel, "endpoints": viewLevel, "resourcequotas": viewLevel,
	"ingresses.networking.k8s.io": viewLevel, "workloadmonitors.cozystack.io": viewLevel, "workloads.cozystack.io": viewLevel,
}

func newTokens() map[string]string {
	tokens := map[string]string{}
	for user := range identities {
		tokens[user] = "sandbox-" + rand.Text()
	}
	return tokens
}

func (s *Server) authenticate(r *http.Request) (identity, bool) {
	if name := r.Header.Get("X-Remote-User"); name != "" && s.options.FrontProxyCA != nil && r.TLS != nil && len(r.TLS.VerifiedChains) > 0 {
		return identity{name: name, groups: r.Header.Values("X-Remote-Group"), proxied: true}, true
	}
	for user, token := range s.tokens {
		if r.Header.Get("Authorization") == "Bearer "+token {
			return identities[user], true
		}
	}
	return identity{}, false
}

// access is what a user asks to do.
type access struct {
	user            identity
	verb            string
	resource        schema.GroupResource
	namespace, name string
}

func (s *Server) authorize(c *call) error {
	wanted := access{c.user, c.verb(), c.resource(), c.namespace, c.name}
	if c.sub != "" && c.group != appsGroup {
		wanted.resource.Resource += "/" + c.sub
	}
	if c.user.proxied || s.allows(wanted) {
		return nil
	}
	scope := "at the cluster scope"
	if c.namespace != "" {
		scope = fmt.Sprintf("in the namespace %q", c.namespace)
	}
	return apierrors.NewForbidden(c.resource(), c.name,
		fmt.Errorf("%s %q cannot %s resource %q in API group %q %s", "User", c.user.name, c.verb(), c.plural, c.group, scope))
}

func (s *Server) allows(wanted access) bool {
	if slices.Contains(wanted.user.groups, mastersGroup) || wanted.resource == tenantNamespaces.groupResource() && wanted.reads() {
		return true
	}
	needed := s.neededLevel(wanted)
	return needed != noAccess && s.levelIn(wanted.namespace, wanted.user) >= needed ||
		slices.ContainsFunc(s.boundRules(wanted.user, wanted.namespace), wanted.allowedBy)
}

func (a access) reads() bool { return a.verb == "get" || a.verb == "list" || a.verb == "watch" }

func (a access) allowedBy(rule spec.Value) bool {
	has := func(key, wanted string) bool {
		listed := at[spec.List](rule, key)
		return slices.Contains(listed, spec.Value(wanted)) || slices.Contains(listed, "*")
	}
	return has("apiGroups", a.resource.Group) && has("resources", a.resource.Resource) && has("verbs", a.verb) &&
		(at[spec.List](rule, "resourceNames") == nil || has("resourceNames", a.name))
}

// neededLevel gives noAccess for what no level allows.
func (s *Server) neededLevel(wanted access) level {
	switch kind := s.ordinaryKindAt(wanted.resource.Group, wanted.resource.Resource); {
	case wanted.reads() && readLevels[wanted.resource.String()] != noAccess:
		return readLevels[wanted.resource.String()]
	case kind != nil && wanted.reads():
		return kind.read
	case kind != nil:
		return kind.write
	case wanted.resource.Group != appsGroup:
		return noAccess
	case wanted.reads():
		return viewLevel
	case slices.Contains(adminWrites, wanted.resource.Resource), wanted.resource.Resource == "valkeys" && s.release.AtLeast("v1.7.0"):
		return adminLevel
	}
	return superAdminLevel
}

// levelIn gives nothing in a namespace that does not exist, since the bindings live in it.
func (s *Server) levelIn(namespace string, user identity) level {
	switch {
	case s.namespaces[namespace] == nil || !strings.HasPrefix(namespace, tenantPrefix):
		return noAccess
	case user.name == serviceAccount || slices.Contains(user.groups, RootNamespace+"-super-admin"):
		return superAdminLevel
	case slices.Contains(user.groups, RootNamespace+"-admin"):
		return adminLevel
	case slices.Contains(user.groups, RootNamespace+"-view"):
		return viewLevel
	}
	return noAccess
}

// boundRules gives the rules of the namespace's Roles that a RoleBinding ties to a user.
func (s *Server) boundRules(user identity, namespace string) spec.List {
	binds := func(subject spec.Value) bool {
		name := at[string](subject, "name")
		switch at[string](subject, "kind") {
		case "Group":
			return slices.Contains(user.groups, name)
		case "ServiceAccount":
			return user.name == "system:serviceaccount:"+at[string](subject, "namespace")+":"+name
		}
		return user.name == name
	}
	rules := spec.List{}
	for _, binding := range s.objects[collection{roleBindings, namespace}] {
		if slices.ContainsFunc(at[spec.List](binding, "subjects"), binds) {
			role := s.objects[collection{roles, namespace}][at[string](binding, "roleRef", "name")]
			rules = append(rules, at[spec.List](role, "rules")...)
		}
	}
	return rules
}
