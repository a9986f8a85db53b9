package sandbox

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/types"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/openapi"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/structural"
)

// setUpOrdinary serves a release's ordinary kinds, and makes what the platform's installer makes.
func (s *Server) setUpOrdinary() error {
	embedded, err := embeddedLedger()
	if err != nil {
		return err
	}
	defined, err := embedded.Objects(cmp.Or(s.options.Release, embedded.Newest()))
	if err != nil {
		return err
	}
	s.ordinary = ordinary{
		schemas:   map[*ordinaryKind]*structural.Schema{},
		documents: documentsOf(defined),
		offered:   defaultOptions(), controllers: controllers{failures: map[string]string{}, volumes: map[types.UID]*volume{}},
	}
	for _, definition := range defined {
		if err := s.define(definition); err != nil {
			return fmt.Errorf("%s: %w", definition.Kind, err)
		}
	}
	s.putObject(s.defaultBackupClass())
	for _, served := range s.catalog.served {
		s.putObject(definitionOf(served.Chart))
	}
	return nil
}

// definitionOf gives the names in the ApplicationDefinition of a kind. The sandbox serves no kind by reading one.
func definitionOf(served chart.Chart) spec.Object {
	return spec.Object{
		"apiVersion": PlatformGroup + "/" + ordinaryVersion, "kind": "ApplicationDefinition", "metadata": spec.Object{"name": served.Singular},
		"spec": spec.Object{
			"application": spec.Object{"kind": served.Kind, "plural": served.Plural, "singular": served.Singular, "openAPISchema": ""},
			"release":     spec.Object{"prefix": served.Prefix, "chartRef": spec.Object{"kind": "ExternalArtifact", "name": served.Singular}},
		},
	}
}

// define serves a kind. One that is not particular is a CRD for a cluster's admins.
func (s *Server) define(definition chart.Chart) (err error) {
	kind := &ordinaryKind{definition.Group, definition.Kind, definition.Plural, definition.ClusterScoped, noAccess, noAccess, customResources{}}
	for _, particular := range particularKinds {
		if particular.groupKind() == kind.groupKind() {
			kind = particular
		}
	}
	s.ordinary.kinds = append(s.ordinary.kinds, kind)
	if served := kind.in("").resource; !slices.Contains(s.resources, served) {
		s.resources = append(s.resources, served)
	}
	if !definition.Inline {
		s.ordinary.schemas[kind], err = structural.Parse(definition.Schema)
	}
	return err
}

// documentsOf gives what builds the OpenAPI document of each group and version.
func documentsOf(defined []chart.Chart) map[string]func() (openapi.Document, error) {
	byVersion := map[string][]chart.Chart{}
	for _, definition := range defined {
		apiVersion := definition.Group + "/" + definition.Version
		byVersion[apiVersion] = append(byVersion[apiVersion], definition)
	}
	documents := map[string]func() (openapi.Document, error){}
	for apiVersion, kinds := range byVersion {
		documents[apiVersion] = sync.OnceValues(func() (openapi.Document, error) { return openapi.BuildOrdinary(kinds) })
	}
	return documents
}
