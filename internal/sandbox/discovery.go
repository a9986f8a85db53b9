package sandbox

import (
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/version"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/openapi"
)

// describe answers the requests about the API itself, which every user may make.
func (s *Server) describe(c *call) (reply, error) {
	if c.Method != http.MethodGet {
		return reply{}, errNoMethod
	}
	switch path := strings.TrimSuffix(c.URL.Path, "/"); path {
	case "/healthz", "/livez", "/readyz":
		return success("ok")
	case "/version":
		return success(version.Info{Major: "1", Minor: "34", GitVersion: "v1.34.3+cozysandbox"})
	case "/api":
		return success(metav1.APIVersions{TypeMeta: metav1.TypeMeta{Kind: "APIVersions"}, Versions: []string{"v1"}})
	case "/apis":
		return success(metav1.APIGroupList{TypeMeta: discoveryType("APIGroupList"), Groups: s.groups()})
	case "/openapi/v3":
		return s.openAPIIndex()
	default:
		if build := s.documents()[strings.TrimPrefix(path, "/openapi/v3/apis/")]; build != nil {
			return serveDocument(c, build)
		}
	}
	for _, group := range s.groups() {
		if group.Name == c.group && c.version == "" {
			group.TypeMeta = discoveryType("APIGroup")
			return success(group)
		}
	}
	if resources := s.resourcesAt(c.apiVersion()); len(resources) > 0 {
		return success(metav1.APIResourceList{TypeMeta: discoveryType("APIResourceList"), GroupVersion: c.apiVersion(), APIResources: resources})
	}
	return pageNotFound, nil
}

func discoveryType(kind string) metav1.TypeMeta {
	return metav1.TypeMeta{Kind: kind, APIVersion: "v1"}
}

func (s *Server) groups() []metav1.APIGroup {
	apiVersions := []string{s.catalog.apiVersion()}
	for _, known := range s.resources {
		if known.apiVersion != "v1" && !slices.Contains(apiVersions, known.apiVersion) {
			apiVersions = append(apiVersions, known.apiVersion)
		}
	}
	var groups []metav1.APIGroup
	for _, apiVersion := range apiVersions {
		parsed := schema.FromAPIVersionAndKind(apiVersion, "")
		only := metav1.GroupVersionForDiscovery{GroupVersion: apiVersion, Version: parsed.Version}
		groups = append(groups, metav1.APIGroup{Name: parsed.Group, Versions: []metav1.GroupVersionForDiscovery{only}, PreferredVersion: only})
	}
	return groups
}

func (s *Server) resourcesAt(apiVersion string) []metav1.APIResource {
	var found []metav1.APIResource
	if apiVersion == s.catalog.apiVersion() {
		for _, served := range s.catalog.charts() {
			found = append(found, metav1.APIResource{
				Name: served.Plural, SingularName: served.Singular, Namespaced: true,
				Group: appsGroup, Version: s.catalog.version, Kind: served.Kind,
				Verbs: []string{"create", "delete", "get", "list", "patch", "update", "watch"},
			})
		}
	}
	for _, known := range s.resources {
		if known.apiVersion != apiVersion {
			continue
		}
		if kind := s.ordinaryKindAt(schema.FromAPIVersionAndKind(apiVersion, "").Group, known.plural); kind != nil {
			found = append(found, kind.discovered())
		} else {
			found = append(found, metav1.APIResource{
				Name: known.plural, SingularName: strings.ToLower(known.kind), Namespaced: known != namespaces,
				Kind: known.kind, Verbs: []string{"get", "list", "watch"},
			})
		}
	}
	return found
}

// documents gives what builds each OpenAPI document, by group and version.
func (s *Server) documents() map[string]func() (openapi.Document, error) {
	all := maps.Clone(s.ordinary.documents)
	all[s.catalog.apiVersion()] = s.catalog.document
	return all
}

func (s *Server) openAPIIndex() (reply, error) {
	paths := spec.Object{}
	for apiVersion, build := range s.documents() {
		document, err := build()
		if err != nil {
			return reply{}, err
		}
		paths["apis/"+apiVersion] = spec.Object{"serverRelativeURL": "/openapi/v3/apis/" + apiVersion + "?hash=" + document.Hash}
	}
	return success(spec.Object{"paths": paths})
}

func serveDocument(c *call, build func() (openapi.Document, error)) (reply, error) {
	document, err := build()
	if err != nil {
		return reply{}, err
	}
	etag := strconv.Quote(document.Hash)
	switch hash := c.URL.Query().Get("hash"); {
	case hash != "" && hash != document.Hash:
		// The real aggregator does not pass on its backend's redirect.
		return reply{code: http.StatusBadGateway, body: "the backend attempted to redirect this request, which is not permitted\n"}, nil
	case c.Header.Get("If-None-Match") == etag:
		return reply{code: http.StatusNotModified, etag: etag}, nil
	}
	return reply{code: http.StatusOK, body: document.JSON, etag: etag}, nil
}
