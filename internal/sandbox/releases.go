package sandbox

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"golang.org/x/mod/semver"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/version"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/schemas"
)

var embeddedLedger = sync.OnceValues(func() (*ledger.Ledger, error) { return ledger.Load(schemas.FS) })

// platformRelease is a release of Cozystack that the sandbox can stand in for.
type platformRelease struct {
	// version decides how the server and the charts behave.
	version version.Version
	// recorded is the release of the ledger that supplies the schemas.
	recorded string
	ledger   *ledger.Ledger
}

// findRelease resolves a name as [Options.Release] describes.
func findRelease(name string) (platformRelease, error) {
	embedded, err := embeddedLedger()
	if err != nil {
		return platformRelease{}, err
	}
	if name == "" || slices.Contains(embedded.Catalogs(), name) {
		name = embedded.Newest()
	}
	found := platformRelease{version: version.Version(name), ledger: embedded}
	var names []string
	for _, release := range embedded.Releases() {
		if release.Name == name {
			found.recorded = name
			return found, nil
		}
		sameLine := semver.IsValid(name) && semver.MajorMinor(release.Name) == semver.MajorMinor(name)
		if sameLine && found.version.AtLeast(release.Name) {
			found.recorded = release.Name
		}
		names = append(names, release.Name)
	}
	if found.recorded == "" {
		return found, fmt.Errorf("there is no release %q; the known ones are %s, and their later patch releases", name, strings.Join(names, ", "))
	}
	return found, nil
}

// charts gives the release's applications, with those of the operator's catalogs.
func (r platformRelease) charts() ([]chart.Chart, error) {
	var charts []chart.Chart
	for _, source := range append(r.ledger.Catalogs(), r.recorded) {
		more, err := r.ledger.Charts(source)
		if err != nil {
			return nil, err
		}
		charts = append(charts, more...)
	}
	for _, change := range patchChanges {
		index := slices.IndexFunc(charts, func(c chart.Chart) bool { return c.Kind == change.kind })
		if index < 0 || !r.version.AtLeast(change.since) || version.Version(r.recorded).AtLeast(change.since) {
			continue
		}
		schema := spec.Path(strings.Split(change.keyword, ".")).Set(object(charts[index].Schema), change.value)
		if err := charts[index].SetSchema([]byte(spec.Encode(schema))); err != nil {
			return nil, fmt.Errorf("%s of %s: %w", change.kind, r.version, err)
		}
	}
	return charts, nil
}

// patchChanges are the schema changes by which a client can recognise a patch release that the ledger lacks.
var patchChanges = []struct {
	since, kind, keyword string
	value                spec.Value
}{
	{"v1.6.3", "ClickHouse", "properties.version", spec.Object{"type": "string"}},
	{"v1.6.4", "RabbitMQ", "properties.resourcesPreset.default", "s1.nano"},
	{"v1.6.5", "OpenBAO", "properties.seal", spec.Object{"type": "object"}},
	{"v1.6.5", "Monitoring", "properties.alerta.properties.alerts.properties.email", spec.Object{"type": "object"}},
}

// ReleaseOf names the release whose server goes with the charts of a source tree.
// It gives "" where the charts show no sign of one later than v1.6.2.
func ReleaseOf(charts []chart.Chart) string {
	has := func(kind, key string) (declared, served bool) {
		index := slices.IndexFunc(charts, func(c chart.Chart) bool { return c.Kind == kind })
		return index >= 0 && at[spec.Object](object(charts[index].Schema), "properties", key) != nil, index >= 0
	}
	if groups, served := has("Kubernetes", "nodeGroups"); served && !groups {
		return "v1.7"
	}
	if seal, _ := has("OpenBAO", "seal"); seal {
		return "v1.6.5"
	}
	return ""
}

// serveObjectKinds replaces the ordinary kinds that are served. Their stored objects stay.
func (s *Server) serveObjectKinds(defined []chart.Chart) error {
	for _, kind := range s.ordinary.kinds {
		s.resources = slices.DeleteFunc(s.resources, func(r resource) bool { return r == kind.in("").resource && r != tenantSecrets })
	}
	s.ordinary.kinds, s.ordinary.documents = nil, documentsOf(defined)
	clear(s.ordinary.schemas)
	for _, definition := range defined {
		if err := s.define(definition); err != nil {
			return fmt.Errorf("%s: %w", definition.Kind, err)
		}
	}
	return nil
}

// serveCRDs serves a tree's CRDs in place of the release's. The kinds of the aggregated server have none, and stay.
func (s *Server) serveCRDs(release platformRelease, crds []chart.Chart) error {
	recorded, err := release.ledger.Objects(release.recorded)
	if err != nil {
		return err
	}
	aggregated := slices.DeleteFunc(recorded, func(c chart.Chart) bool { return !c.Aggregated })
	return s.serveObjectKinds(slices.Concat(aggregated, crds))
}

// putKeepsReleaseState says whether a PUT leaves suspend, finalizers and others' metadata on the HelmRelease.
func (s *Server) putKeepsReleaseState() bool { return s.release.AtLeast("v1.6.5", "v1.7.0") }

// forwardsOptions says whether dry runs and delete preconditions work, and errors keep their codes.
func (s *Server) forwardsOptions() bool { return s.release.AtLeast("v1.6.4", "v1.7.0") }
