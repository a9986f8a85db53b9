package sandbox

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// UseRelease upgrades the platform in place to another release, named as in [Options.Release]. The server
// takes that release's kinds and behaviour, the upgrade's migrations run, and Flux upgrades every application.
func (s *Server) UseRelease(name string) error {
	next, err := findRelease(name)
	if err != nil {
		return err
	}
	charts, err := next.charts()
	if err != nil {
		return err
	}
	objectKinds, err := next.ledger.Objects(next.recorded)
	if err != nil {
		return err
	}
	defer s.lock()()
	// Migrations read what the old release showed, defaults included.
	var before []*release
	for _, sl := range s.slotsIn("") {
		if sl.current != nil && sl.current.DeletionTimestamp == nil {
			before = append(before, sl.current)
		}
	}
	// A kind that the release drops stays served on a cluster that has an application of it.
	for _, r := range before {
		if !slices.ContainsFunc(charts, func(c chart.Chart) bool { return c.Kind == r.kind.Kind }) {
			charts = append(slices.Clip(charts), r.kind.Chart)
		}
	}
	if err := s.useCharts(charts); err != nil {
		return err
	}
	if err := s.serveObjectKinds(objectKinds); err != nil {
		return err
	}
	previous := s.release
	s.release = next.version
	s.putObject(s.defaultBackupClass())
	for _, r := range before {
		if migrate := migrationsToV17[r.kind.Kind]; migrate != nil && s.release.AtLeast("v1.7.0") && !previous.AtLeast("v1.7.0") {
			migrate(s, r)
		}
		s.reconcile(s.slot(r.Namespace, r.Name))
	}
	return nil
}

// migrationsToV17 are what the upgrade to v1.7 does to each application of a kind.
var migrationsToV17 = map[string]func(*Server, *release){
	"Kubernetes": (*Server).makeNodePools,
	"SeaweedFS": func(s *Server, r *release) {
		s.storeIfUnset(r, spec.Path{"master", "volumeSizeLimitMB"}, 1000)
	},
	"FoundationDB": func(s *Server, r *release) {
		if parts := strings.Split(at[string](object(r.served), "cluster", "version"), "."); len(parts) > 1 {
			s.storeIfUnset(r, spec.Path{"version"}, "v"+parts[0]+"."+parts[1])
		}
	},
}

func (s *Server) storeIfUnset(r *release, path spec.Path, value spec.Value) {
	values := object(r.values)
	if stored, _ := path.Get(values); stored == nil {
		s.store(s.catalog.mustKind(r.kind.Kind), r.Namespace, r.appName(), path.Set(values, value))
	}
}

// makeNodePools gives each node group of a cluster a KubernetesNodes of its own. The cluster's values stay as they are.
func (s *Server) makeNodePools(cluster *release) {
	pools, values := s.catalog.mustKind("KubernetesNodes"), object(cluster.values)
	groups := at[spec.Object](values, "nodeGroups")
	if len(groups) == 0 {
		groups = spec.Object{"md0": spec.Object{
			"minReplicas": 0, "maxReplicas": 10, "instanceType": "u1.medium", "diskSize": "20Gi",
			"roles": spec.List{"ingress-nginx"}, "resources": spec.Object{}, "gpus": spec.List{}, "kubelet": spec.Object{},
		}}
	}
	for _, key := range slices.Sorted(maps.Keys(groups)) {
		name := cluster.appName() + "-" + key
		group, isObject := groups[key].(spec.Object)
		// The workers of a group that cannot become a release are left unmanaged.
		if !isObject || len(pools.Prefix+name) > maxReleaseName || len(validation.IsDNS1123Label(name)) > 0 ||
			s.slot(cluster.Namespace, pools.Prefix+name).current != nil {
			continue
		}
		pool := spec.Object{"cluster": cluster.appName()}
		maps.Copy(pool, at[spec.Object](values, "nodeHealthCheck"))
		for _, shared := range []string{"version", "talos", "storageClass", "maxNodeProvisionTime"} {
			if values[shared] != nil {
				pool[shared] = values[shared]
			}
		}
		for setting, value := range group {
			if pools.schema.Declares(setting) && (setting != "storageClass" || value != "") {
				pool[setting] = value
			}
		}
		s.store(pools, cluster.Namespace, name, pool)
	}
}
