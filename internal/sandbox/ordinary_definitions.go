package sandbox

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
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
		kinds: particularKinds(), schemas: map[*ordinaryKind]*structural.Schema{},
		offered: defaultOptions(), controllers: controllers{failures: map[string]string{}},
	}
	for _, definition := range defined {
		if err := s.define(definition); err != nil {
			return fmt.Errorf("%s: %w", definition.Kind, err)
		}
	}
	for _, kind := range s.ordinary.kinds {
		if known := kind.in("").resource; !slices.Contains(s.resources, known) {
			s.resources = append(s.resources, known)
		}
	}
	s.putObject(defaultBackupClass())
	return nil
}

// define gives a kind its schema. One that is not particular is a CRD for a cluster's admins.
func (s *Server) define(definition chart.Chart) (err error) {
	kind := s.ordinaryKindAt(definition.API.Group, definition.Plural)
	if kind == nil {
		kind = &ordinaryKind{definition.API.Group, definition.Kind, definition.Plural, definition.API.ClusterScoped, noAccess, noAccess, customResources{}}
		s.ordinary.kinds = append(s.ordinary.kinds, kind)
	}
	if !definition.API.Inline {
		s.ordinary.schemas[kind], err = structural.Parse(definition.Schema)
	}
	return err
}
