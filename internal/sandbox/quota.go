package sandbox

import (
	"maps"
	"slices"
	"strings"

	apiresource "k8s.io/apimachinery/pkg/api/resource"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

const tenantQuota = "tenant-quota"

var (
	// countQuotas limit a number of objects, and get no prefix.
	countQuotas = strings.Fields(`pods services services.loadbalancers services.nodeports services.clusterip
		configmaps secrets persistentvolumeclaims replicationcontrollers resourcequotas`)
	// allocationRatios are the platform's defaults for how many times a limit exceeds its request.
	allocationRatios = map[string]int64{"cpu": 10, "ephemeral-storage": 40}
)

// SetQuotaUse says what a namespace uses, by the names of a ResourceQuota such as limits.cpu. No pod runs here, so the default is nothing.
func (s *Server) SetQuotaUse(namespace string, used map[string]string) {
	defer s.lock()()
	s.addNamespace(namespace).used = maps.Clone(used)
	if quota := s.objects[collection{resourceQuotas, namespace}][tenantQuota]; quota != nil {
		s.putQuota(namespace, tenantQuota, at[spec.Object](quota, "spec", "hard"), used)
	}
}

// putTenantQuota makes the ResourceQuota that a tenant's chart derives from resourceQuotas.
func (s *Server) putTenantQuota(namespace string, tenant *release) {
	limits, _ := quotasOf(tenant.values)
	if len(limits) == 0 {
		s.deleteObject(collection{resourceQuotas, namespace}, tenantQuota)
		return
	}
	hard := spec.Object{}
	for name, limit := range limits {
		if slices.Contains(countQuotas, name) {
			hard[name] = limit.String()
			continue
		}
		if hard["requests."+name] = limit.String(); name != "storage" {
			hard["limits."+name] = limit.String()
		}
		if ratio := allocationRatios[name]; ratio != 0 {
			hard["requests."+name] = apiresource.NewMilliQuantity(limit.MilliValue()/ratio, apiresource.DecimalSI).String()
		}
	}
	s.putQuota(namespace, tenantQuota, hard, s.namespaces[namespace].used)
}

func (s *Server) putQuota(namespace, name string, hard spec.Object, use map[string]string) {
	used := spec.Object{}
	for key := range hard {
		if used[key] = "0"; use[key] != "" {
			used[key] = use[key]
		}
	}
	s.putObject(spec.Object{
		"apiVersion": resourceQuotas.apiVersion, "kind": resourceQuotas.kind, "metadata": spec.Object{"name": name, "namespace": namespace},
		"spec": spec.Object{"hard": hard}, "status": spec.Object{"hard": hard, "used": used},
	})
}
