package provider

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// servedSchema is a kind's schema as one cluster serves it.
type servedSchema struct {
	*spec.Schema
	// release is the known release that the schema is closest to.
	release string
	// checker is nil for the built-in schema, which validation has applied already.
	checker func() *spec.Checker
}

func (s *servedSchema) fromCluster() bool { return s.checker != nil }

// clusterSchema returns the cluster's own schema. With an error it returns the
// built-in one, which is good for all but an update.
func (a *app) clusterSchema(ctx context.Context) (*servedSchema, error) {
	if a.client == nil {
		return a.builtIn(), errNotConnected
	}
	text, err := a.client.Schema(ctx, a.Name)
	if err != nil {
		return a.builtIn(), fmt.Errorf("reading the cluster's schema of %s: %w", a.Name, err)
	}
	a.servedMutex.Lock()
	defer a.servedMutex.Unlock()
	if a.served == nil {
		schema, err := spec.ParseSchema(text)
		if err != nil {
			return a.builtIn(), fmt.Errorf("reading the cluster's schema of %s: %w", a.Name, err)
		}
		a.served = &servedSchema{
			Schema:  schema,
			release: a.closestRelease(func(release string) int { return distance(a.fields(), schema, release) }),
			checker: sync.OnceValue(func() *spec.Checker { return spec.NewChecker(text) }),
		}
	}
	return a.served, nil
}

func (a *app) newBuiltInSchema() *servedSchema {
	return &servedSchema{Schema: a.fields().Schema(), release: a.closestRelease(func(string) int { return 0 })}
}

// closestRelease stands in for a version, which a tenant cannot read. Among
// equals it takes the newest that is no preview.
func (a *app) closestRelease(distance func(release string) int) string {
	closest, least := "", 0
	for _, release := range a.Releases {
		if d := distance(release.Name); closest == "" || d < least || d == least && !release.Preview {
			closest, least = release.Name, d
		}
	}
	return closest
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

// releaseList prints the named releases, or all of the kind's for nil.
func (a *app) releaseList(names []string) string {
	var list []string
	for _, release := range a.Releases {
		if names == nil || slices.Contains(names, release.Name) {
			list = append(list, releaseLabel(release))
		}
	}
	if len(list) == 0 {
		return "none that this provider knows"
	}
	return strings.Join(list, ", ")
}

func releaseLabel(release kind.Release) string {
	if release.Preview {
		return release.Name + " (preview)"
	}
	return release.Name
}
