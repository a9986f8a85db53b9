package sandbox

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/openapi"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/values"
)

const appsGroup = "apps.cozystack.io"

// appKind is a kind of application at one version of its chart.
type appKind struct {
	chart.Chart
	schema       *values.Schema
	chartVersion string
}

// catalog is what the API serves. It is replaced, never changed.
type catalog struct {
	version string
	// known keeps the kinds that are no longer served, since their releases live on.
	known map[string]*appKind
	// served is keyed by plural.
	served   map[string]*appKind
	document func() (openapi.Document, error)
}

func (c *catalog) withCharts(charts []chart.Chart) (*catalog, error) {
	known, served := map[string]*appKind{}, map[string]*appKind{}
	maps.Copy(known, c.known)
	for _, source := range charts {
		schema, err := values.Parse(source.Schema)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", source.Kind, err)
		}
		kind := &appKind{Chart: source, schema: schema, chartVersion: fmt.Sprintf("0.0.0+%.6x", sha256.Sum256(source.Schema))}
		known[kind.Kind], served[kind.Plural] = kind, kind
	}
	return newCatalog(c.version, known, served), nil
}

func newCatalog(version string, known, served map[string]*appKind) *catalog {
	c := &catalog{version: version, known: known, served: served}
	c.document = sync.OnceValues(func() (openapi.Document, error) {
		return openapi.Build(appsGroup, version, c.charts())
	})
	return c
}

// charts gives the served charts in the order of their plurals.
func (c *catalog) charts() []chart.Chart {
	var charts []chart.Chart
	for _, plural := range slices.Sorted(maps.Keys(c.served)) {
		charts = append(charts, c.served[plural].Chart)
	}
	return charts
}

func (c *catalog) apiVersion() string {
	return appsGroup + "/" + c.version
}

func (c *catalog) mustKind(name string) *appKind {
	kind, ok := c.known[name]
	if !ok {
		panic(fmt.Sprintf("sandbox: there is no kind %q", name))
	}
	return kind
}
