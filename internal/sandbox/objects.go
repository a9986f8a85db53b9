package sandbox

import (
	"cmp"
	"maps"
	"net/http"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/uuid"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/outputs"
)

// resource is a type of object outside the apps group. The API only reads those that are no [ordinaryKind].
type resource struct{ apiVersion, kind, plural string }

// collection is the objects of one resource in one namespace.
type collection struct {
	resource  resource
	namespace string
}

var (
	namespaces     = resource{"v1", "Namespace", "namespaces"}
	secrets        = resource{"v1", "Secret", "secrets"}
	services       = resource{"v1", "Service", "services"}
	pods           = resource{"v1", "Pod", "pods"}
	events         = resource{"v1", "Event", "events"}
	resourceQuotas = resource{"v1", "ResourceQuota", "resourcequotas"}
	roles          = resource{"rbac.authorization.k8s.io/v1", "Role", "roles"}
	roleBindings   = resource{"rbac.authorization.k8s.io/v1", "RoleBinding", "rolebindings"}
	tenantSecrets  = resource{"core.cozystack.io/v1alpha1", "TenantSecret", "tenantsecrets"}
	helmReleases   = resource{"helm.toolkit.fluxcd.io/v2", "HelmRelease", "helmreleases"}
)

func builtInResources() []resource {
	return []resource{
		namespaces, secrets, services, roles, roleBindings, tenantSecrets, helmReleases, pods, events, resourceQuotas,
		{"v1", "Endpoints", "endpoints"},
		{"v1", "ConfigMap", "configmaps"},
		{"v1", "PersistentVolumeClaim", "persistentvolumeclaims"},
		{"networking.k8s.io/v1", "Ingress", "ingresses"},
		{"kubevirt.io/v1", "VirtualMachineInstance", "virtualmachineinstances"},
	}
}

// resourceOf finds a resource, and starts to serve one that is new.
func (s *Server) resourceOf(apiVersion, kind string) resource {
	for _, known := range s.resources {
		if known.apiVersion == apiVersion && known.kind == kind {
			return known
		}
	}
	plural, _ := meta.UnsafeGuessKindToResource(schema.FromAPIVersionAndKind(apiVersion, kind))
	s.resources = append(s.resources, resource{apiVersion, kind, plural.Resource})
	return s.resources[len(s.resources)-1]
}

func (s *Server) locate(object spec.Object) (place collection, name string) {
	found := s.resourceOf(at[string](object, "apiVersion"), at[string](object, "kind"))
	return collection{found, at[string](object, "metadata", "namespace")}, at[string](object, "metadata", "name")
}

// putObject stores an object. The caller must not change it afterwards.
func (s *Server) putObject(object spec.Object) {
	place, name := s.locate(object)
	metadata := spec.Object{"uid": string(uuid.NewUUID()), "creationTimestamp": now().UTC().Format(time.RFC3339)}
	if old := s.objects[place][name]; old != nil {
		for key := range metadata {
			metadata[key] = at[string](old, "metadata", key)
		}
	}
	maps.Copy(metadata, at[spec.Object](object, "metadata"))
	metadata["resourceVersion"] = s.nextRevision()
	stored := maps.Clone(object)
	stored["metadata"] = metadata
	if place.resource == secrets && stored["type"] == nil {
		stored["type"] = "Opaque"
	}
	if s.objects[place] == nil {
		s.objects[place] = map[string]spec.Object{}
	}
	s.objects[place][name] = stored
}

func (s *Server) deleteObject(place collection, name string) bool {
	_, found := s.objects[place][name]
	delete(s.objects[place], name)
	s.nextRevision()
	return found
}

func (s *Server) serveObjects(c *call) (reply, error) {
	if !slices.ContainsFunc(s.resources, func(r resource) bool { return r.apiVersion == c.apiVersion() }) {
		return pageNotFound, nil
	}
	i := slices.IndexFunc(s.resources, func(r resource) bool { return r.apiVersion == c.apiVersion() && r.plural == c.plural })
	switch {
	case i < 0 || c.sub != "":
		return reply{}, errNoResource
	case c.Method != http.MethodGet:
		return reply{}, errNoMethod
	}
	wanted := s.resources[i]
	if c.name == "" {
		return s.list(c, wanted.kind, func() []item { return s.objectItems(wanted, c.namespace) })
	}
	found := s.objects[collection{wanted, c.namespace}][c.name]
	if sl := s.slots[c.namespace][c.name]; wanted == helmReleases && sl != nil && sl.current != nil {
		found = sl.current.helmRelease()
	}
	if found == nil {
		return reply{}, apierrors.NewNotFound(c.resource(), c.name)
	}
	return success(found)
}

func (s *Server) objectItems(wanted resource, namespace string) []item {
	var items []item
	if wanted == helmReleases {
		for _, sl := range s.slotsIn(namespace) {
			if r := sl.current; r != nil {
				items = append(items, item{r.Namespace, r.Name, r.ResourceVersion, r.Labels, r.helmRelease()})
			}
		}
		return items
	}
	source, view := wanted, listed
	if wanted == tenantSecrets {
		source, view = secrets, tenantSecret
	}
	for place, objects := range s.objects {
		if place.resource != source || namespace != "" && place.namespace != namespace {
			continue
		}
		for name, stored := range objects {
			if shown := view(stored); shown != nil {
				items = append(items, item{place.namespace, name, at[string](shown, "metadata", "resourceVersion"), labelsOf(shown), shown})
			}
		}
	}
	slices.SortFunc(items, func(a, b item) int {
		return cmp.Or(cmp.Compare(a.namespace, b.namespace), cmp.Compare(a.name, b.name))
	})
	return items
}

// listed shows an object as an item of a list, where those of the core group do not say their kind.
func listed(object spec.Object) spec.Object {
	if object["apiVersion"] != "v1" {
		return object
	}
	bare := maps.Clone(object)
	delete(bare, "apiVersion")
	delete(bare, "kind")
	return bare
}

// tenantSecret shows a Secret to a tenant, or gives nil for a hidden one. Its stringData is base64 too.
func tenantSecret(secret spec.Object) spec.Object {
	labels := maps.Clone(at[spec.Object](secret, "metadata", "labels"))
	if labels[outputs.ExposedLabel] != "true" {
		return nil
	}
	delete(labels, outputs.ExposedLabel)
	metadata := maps.Clone(at[spec.Object](secret, "metadata"))
	if metadata["labels"] = labels; len(labels) == 0 {
		delete(metadata, "labels")
	}
	shown := spec.Object{"apiVersion": tenantSecrets.apiVersion, "kind": tenantSecrets.kind, "metadata": metadata, "type": secret["type"]}
	if data := at[spec.Object](secret, "data"); len(data) > 0 {
		shown["data"], shown["stringData"] = data, data
	}
	return shown
}

func labelsOf(object spec.Object) map[string]string {
	labels := map[string]string{}
	for key, value := range at[spec.Object](object, "metadata", "labels") {
		labels[key], _ = value.(string)
	}
	return labels
}

// at gives the value under some keys, or the zero value if none of that type is there.
func at[T any](value spec.Value, keys ...string) T {
	for _, key := range keys {
		parent, _ := value.(spec.Object)
		value = parent[key]
	}
	typed, _ := value.(T)
	return typed
}
