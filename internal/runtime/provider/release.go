package provider

import (
	"context"
	"slices"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Releases stands in for a version, which a tenant cannot read. It takes the
// closest release; among equals the newest that is no preview, or else all.
func (s *servedKind) Releases(ctx context.Context) (closest []string) {
	var distances map[string]int
	if _, err := s.Schema(ctx); err == nil {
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
		var schema *spec.Schema
		if c.client.HasSchema(served.resource()) {
			parsed, _ := served.Schema(context.Background())
			schema = parsed.Schema
		}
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
