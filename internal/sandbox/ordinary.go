package sandbox

import (
	"net/http"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/openapi"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/structural"
)

// The groups of the platform's ordinary objects: those that are no applications.
const (
	BackupsGroup  = "backups.cozystack.io"
	StrategyGroup = "strategy.backups.cozystack.io"
	SDNGroup      = "sdn.cozystack.io"
	GatewayGroup  = "gateway.cozystack.io"
	CoreGroup     = "core.cozystack.io"
	ImportGroup   = "forklift.cozystack.io"
	PlatformGroup = "cozystack.io"

	ordinaryVersion = "v1alpha1"
)

// ordinaryKind is a kind of ordinary object.
type ordinaryKind struct {
	group, kind, plural string
	clusterScoped       bool
	// read and write are the levels that a tenant needs. With noAccess, only a cluster's admin may.
	read, write level
	storage     storage
}

// storage is one of the ways in which the platform keeps a kind.
type storage interface {
	get(s *Server, c *call, kind *ordinaryKind) (spec.Object, error)
	items(s *Server, c *call, kind *ordinaryKind) []item
}

// writableStorage is the storage of a kind that takes writes.
type writableStorage interface {
	storage
	// write stores an object that was sent. For a create, current is nil.
	write(s *Server, c *call, kind *ordinaryKind, sent, current spec.Object) (spec.Object, error)
	remove(s *Server, c *call, kind *ordinaryKind, current spec.Object) error
}

var (
	plans         = &ordinaryKind{BackupsGroup, "Plan", "plans", false, viewLevel, adminLevel, customResources{}}
	backupJobs    = &ordinaryKind{BackupsGroup, "BackupJob", "backupjobs", false, viewLevel, adminLevel, customResources{}}
	restoreJobs   = &ordinaryKind{BackupsGroup, "RestoreJob", "restorejobs", false, viewLevel, adminLevel, customResources{}}
	backups       = &ordinaryKind{BackupsGroup, "Backup", "backups", false, viewLevel, noAccess, customResources{statusInline: true}}
	backupClasses = clusterKind(BackupsGroup, "BackupClass", "backupclasses")

	importSources = &ordinaryKind{ImportGroup, "VMImportSource", "vmimportsources", false, viewLevel, adminLevel, customResources{}}
	importTasks   = &ordinaryKind{ImportGroup, "VMImportTask", "vmimporttasks", false, viewLevel, adminLevel, customResources{}}

	packages       = clusterKind(PlatformGroup, "Package", "packages")
	packageSources = clusterKind(PlatformGroup, "PackageSource", "packagesources")
	tenantGateways = &ordinaryKind{GatewayGroup, "TenantGateway", "tenantgateways", false, noAccess, noAccess, customResources{}}

	securityGroups   = &ordinaryKind{SDNGroup, "SecurityGroup", "securitygroups", false, viewLevel, adminLevel, ciliumPolicies{}}
	tenantNamespaces = &ordinaryKind{CoreGroup, "TenantNamespace", "tenantnamespaces", true, noAccess, noAccess, namespaceView{}}
)

// particularKinds have rights, a storage or a controller of their own.
var particularKinds = []*ordinaryKind{
	plans, backupJobs, restoreJobs, backups, backupClasses, packages, packageSources, tenantGateways, securityGroups, tenantNamespaces,
	importSources, importTasks,
	{CoreGroup, "TenantSecret", "tenantsecrets", false, adminLevel, noAccess, secretView{}},
	{CoreGroup, "TenantModule", "tenantmodules", false, adminLevel, noAccess, moduleView{}},
	{CoreGroup, "Option", "options", false, viewLevel, noAccess, optionView{}},
}

func clusterKind(group, kind, plural string) *ordinaryKind {
	return &ordinaryKind{group: group, kind: kind, plural: plural, clusterScoped: true, storage: customResources{}}
}

func (k *ordinaryKind) apiVersion() string { return k.group + "/" + ordinaryVersion }

func (k *ordinaryKind) in(namespace string) collection {
	return collection{resource{k.apiVersion(), k.kind, k.plural}, namespace}
}

func (k *ordinaryKind) groupResource() schema.GroupResource {
	return schema.GroupResource{Group: k.group, Resource: k.plural}
}

func (k *ordinaryKind) groupKind() schema.GroupKind {
	return schema.GroupKind{Group: k.group, Kind: k.kind}
}

func (k *ordinaryKind) discovered() metav1.APIResource {
	verbs := []string{"get", "list", "watch"}
	if _, writable := k.storage.(writableStorage); writable {
		verbs = allVerbs
	}
	return metav1.APIResource{Name: k.plural, SingularName: strings.ToLower(k.kind), Namespaced: !k.clusterScoped, Kind: k.kind, Verbs: verbs}
}

// ordinary is the server's state for ordinary objects, beside the objects themselves.
type ordinary struct {
	kinds []*ordinaryKind
	// schemas are those of the specs. A kind without one takes any.
	schemas     map[*ordinaryKind]*structural.Schema
	documents   map[string]func() (openapi.Document, error)
	offered     map[string][]string
	controllers controllers
}

// ordinaryKindAt gives the served kind of a group and plural, or nil.
func (s *Server) ordinaryKindAt(group, plural string) *ordinaryKind {
	for _, kind := range s.ordinary.kinds {
		if kind.group == group && kind.plural == plural {
			return kind
		}
	}
	return nil
}

func (s *Server) serveOrdinary(c *call, kind *ordinaryKind) (reply, error) {
	verb, named := c.verb(), c.name != ""
	if c.version != ordinaryVersion || c.sub != "" && (c.sub != "status" || kind.storage != customResources{}) ||
		kind.clusterScoped && c.namespace != "" || !kind.clusterScoped && c.namespace == "" && named {
		return pageNotFound, nil
	}
	if verb == "list" || verb == "watch" {
		return s.list(c, kind.kind, func() []item { return kind.storage.items(s, c, kind) })
	}
	writable, ok := kind.storage.(writableStorage)
	if verb != "get" && (!ok || named == (verb == "create")) {
		return reply{}, errNoMethod
	}
	if verb == "create" {
		created, err := s.writeOrdinary(c, kind, writable, c.body, nil)
		return reply{code: http.StatusCreated, body: created}, err
	}
	current, err := kind.storage.get(s, c, kind)
	if err != nil {
		return reply{}, err
	}
	switch body := c.body; verb {
	case "get":
		return success(current)
	case "delete":
		if err := writable.remove(s, c, kind, current); err != nil {
			return reply{}, err
		}
		if held, err := kind.storage.get(s, c, kind); err == nil {
			return success(held)
		}
		details := &metav1.StatusDetails{Name: c.name, Group: kind.group, Kind: kind.plural}
		return statusReply(metav1.Status{Status: metav1.StatusSuccess, Code: http.StatusOK, Details: details}), nil
	case "patch":
		if body, err = mergePatched(c, kind, current); err != nil {
			return reply{}, err
		}
		fallthrough
	default:
		updated, err := s.writeOrdinary(c, kind, writable, body, current)
		return reply{code: http.StatusOK, body: updated}, err
	}
}

// storedObject gives an object that is kept as it is served.
func (s *Server) storedObject(c *call, kind *ordinaryKind, missing schema.GroupResource) (spec.Object, error) {
	if found := s.objects[kind.in(c.namespace)][c.name]; found != nil {
		return found, nil
	}
	return nil, apierrors.NewNotFound(missing, c.name)
}

func itemOf(shown spec.Object) item {
	text := func(key string) string { return at[string](shown, "metadata", key) }
	return item{text("namespace"), text("name"), text("resourceVersion"), labelsOf(shown), shown}
}
