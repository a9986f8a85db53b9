package provider

import (
	"context"
	"slices"

	"golang.org/x/mod/semver"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/codec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Releases returns the known release whose schemas are closest to the cluster's, since a tenant cannot
// read the version. Among equally close ones it takes the newest final release, or else all the previews.
func (s *servedKind) Releases(ctx context.Context) (closest []string) {
	var distances map[string]int
	if s.cluster.loadApplicationSchemas(ctx) == nil {
		distances = s.cluster.distances()
	}
	final := ""
	for _, release := range s.kind.Releases {
		if len(closest) > 0 && distances[release.Name] > distances[closest[0]] {
			continue
		}
		if len(closest) > 0 && distances[release.Name] < distances[closest[0]] {
			closest, final = nil, ""
		}
		if closest = append(closest, release.Name); !release.Preview {
			final = release.Name
		}
	}
	if final != "" || len(closest) == 0 {
		return []string{final}
	}
	return closest
}

// loadApplicationSchemas fetches the one OpenAPI document that has the schemas of all
// applications. They tell the releases apart, also for an ordinary kind.
func (c *cluster) loadApplicationSchemas(ctx context.Context) error {
	if c.client == nil || len(c.options.Kinds) == 0 {
		return api.ErrNotConnected
	}
	loaded := func(k *codec.Kind) bool { return c.client.HasSchema(c.kinds[k.Name].resource()) }
	if slices.ContainsFunc(c.options.Kinds, loaded) {
		return nil
	}
	// Asking for any kind fetches the document, even if the cluster does not serve that one.
	_, err := c.client.Schema(ctx, c.kinds[c.options.Kinds[0].Name].resource())
	if slices.ContainsFunc(c.options.Kinds, loaded) {
		return nil
	}
	return err
}

// loadedSchema returns the cluster's schema of the kind if it has been fetched, or else nil.
func (s *servedKind) loadedSchema(ctx context.Context) *spec.Schema {
	if !s.cluster.client.HasSchema(s.resource()) {
		return nil
	}
	parsed, err := s.Schema(ctx)
	if err != nil {
		return nil
	}
	return parsed.Schema
}

// shownVersion returns the newest Cozystack version that the cluster shows a sign of, or "".
func (c *cluster) shownVersion(ctx context.Context) (string, error) {
	if err := c.loadApplicationSchemas(ctx); api.OutOfReach(err) {
		return "", nil
	} else if err != nil {
		return "", classify(err)
	}
	return c.newestShown(), nil
}

// findNewestShown looks for the signs of every kind. The cluster's schemas are in memory by now.
func (c *cluster) findNewestShown() string {
	kinds := make([]*kind.Kind, len(c.options.Kinds))
	for index, k := range c.options.Kinds {
		kinds[index] = k.Kind
	}
	return kind.NewestShown(kinds, func(k *kind.Kind) *spec.Schema { return c.kinds[k.Name].loadedSchema(context.Background()) })
}

// atLeast reports whether the cluster shows a sign of version or a later one. It is false if it cannot tell.
func (c *cluster) atLeast(ctx context.Context, version string) bool {
	shown, _ := c.shownVersion(ctx)
	return semver.Compare(shown, version) >= 0
}

// measureDistances compares every kind with every release, since most kinds
// look the same in several. The cluster's schemas are in memory by now.
func (c *cluster) measureDistances() map[string]int {
	distances := map[string]int{}
	for _, served := range c.kinds {
		for _, release := range served.kind.Releases {
			distances[release.Name] = 0
		}
	}
	for _, served := range c.kinds {
		schema := served.loadedSchema(context.Background())
		for release := range distances {
			if has := served.servedBy(release); has != (schema != nil) {
				distances[release]++
			} else if has {
				distances[release] += distance(served.fields(), schema, release)
			}
		}
	}
	return distances
}

func (s *servedKind) servedBy(release string) bool {
	return slices.ContainsFunc(s.kind.Releases, func(r kind.Release) bool { return r.Name == release })
}

// distance counts the fields that only one of a release and a schema has.
func distance(field *spec.Field, schema *spec.Schema, release string) int {
	if schema == nil {
		return 0
	}
	count := 0
	if field.Elem != nil {
		count = distance(field.Elem, schema.Elem, release)
	}
	for _, child := range field.Fields {
		property, declared := schema.Properties[child.Key]
		switch has := child.Releases == nil || slices.Contains(child.Releases, release); {
		case has != declared:
			count++
		case has:
			count += distance(child, property, release)
		}
	}
	return count
}
