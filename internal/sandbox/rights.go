package sandbox

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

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

// readLevels say who may read the resources outside the apps group.
var readLevels = map[string]level{
	"services": viewLevel, "pods": viewLevel, "events": viewLevel,
	"ingresses.networking.k8s.io": viewLevel, "workloadmonitors.cozystack.io": viewLevel,
	"tenantsecrets.core.cozystack.io": adminLevel,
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

func (s *Server) authorize(c *call) error {
	if c.user.proxied || slices.Contains(c.user.groups, mastersGroup) {
		return nil
	}
	if needed := neededLevel(c); needed != noAccess && s.levelIn(c.namespace, c.user) >= needed || s.roleAllows(c) {
		return nil
	}
	scope := "at the cluster scope"
	if c.namespace != "" {
		scope = fmt.Sprintf("in the namespace %q", c.namespace)
	}
	return apierrors.NewForbidden(c.resource(), c.name,
		fmt.Errorf("%s %q cannot %s resource %q in API group %q %s", "User", c.user.name, c.verb(), c.plural, c.group, scope))
}

// neededLevel gives noAccess for what no level allows.
func neededLevel(c *call) level {
	reads := c.Method == http.MethodGet
	switch {
	case c.group != appsGroup && reads:
		return readLevels[c.resource().String()]
	case c.group != appsGroup:
		return noAccess
	case reads:
		return viewLevel
	case slices.Contains(adminWrites, c.plural):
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

// roleAllows looks for a Role and a RoleBinding among the namespace's objects.
func (s *Server) roleAllows(c *call) bool {
	binds := func(subject spec.Value) bool {
		name := at[string](subject, "name")
		switch at[string](subject, "kind") {
		case "Group":
			return slices.Contains(c.user.groups, name)
		case "ServiceAccount":
			return c.user.name == "system:serviceaccount:"+at[string](subject, "namespace")+":"+name
		}
		return c.user.name == name
	}
	allows := func(rule spec.Value) bool {
		has := func(key, wanted string) bool {
			listed := at[spec.List](rule, key)
			return slices.Contains(listed, spec.Value(wanted)) || slices.Contains(listed, "*")
		}
		return has("apiGroups", c.group) && has("resources", c.plural) && has("verbs", c.verb()) &&
			(at[spec.List](rule, "resourceNames") == nil || has("resourceNames", c.name))
	}
	for _, binding := range s.objects[collection{roleBindings, c.namespace}] {
		role := s.objects[collection{roles, c.namespace}][at[string](binding, "roleRef", "name")]
		if slices.ContainsFunc(at[spec.List](role, "rules"), allows) && slices.ContainsFunc(at[spec.List](binding, "subjects"), binds) {
			return true
		}
	}
	return false
}
