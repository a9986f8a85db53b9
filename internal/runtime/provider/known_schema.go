package provider

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// ServesKnownSchema reports whether the cluster's schema of this kind is that of the release whose
// rules the provider applies. If it is not, or cannot be read, those rules may be out of date.
func (s *servedKind) ServesKnownSchema(ctx context.Context) bool {
	if s.cluster.client == nil || len(s.kind.Releases) == 0 {
		return false
	}
	if object := s.kind.Object; object != nil && (object.NoDryRun || len(s.fields().Fields) == 0) {
		// There is nothing to compare: these kinds are not CRDs, or have no typed fields.
		return true
	}
	text, err := s.cluster.client.Schema(ctx, s.resource())
	if err != nil {
		return false
	}
	served, err := s.Schema(ctx)
	if err != nil {
		return false
	}
	known := served.KnownAs(func() []string { return s.releasesWith(text) })
	return len(known) > 0 && slices.ContainsFunc(s.Releases(ctx), func(release string) bool { return slices.Contains(known, release) })
}

// releasesWith returns the known releases in which the kind has a JSON Schema.
func (s *servedKind) releasesWith(text json.RawMessage) (names []string) {
	document, _ := spec.Decode(text)
	schema, _ := document.(spec.Object)
	for _, release := range s.kind.Releases {
		if (releaseSchema{release.Name, s.kind.Hidden}).matches(s.fields(), schema, nil) {
			names = append(names, release.Name)
		}
	}
	return names
}

// releaseSchema compares JSON Schemas with what the provider knows of one release.
type releaseSchema struct {
	release string
	// hidden are the fields that the release has, and the provider offers no attribute for.
	hidden []spec.Path
}

func (r releaseSchema) has(releases []string) bool {
	return releases == nil || slices.Contains(releases, r.release)
}

// matches reports whether schema has the same fields and enums as field, which is at path, and no wider bounds.
func (r releaseSchema) matches(field *spec.Field, schema spec.Object, path spec.Path) bool {
	switch {
	case field.Type == spec.TypeJSON:
		return true
	case field.Limits != nil && (!r.sameEnum(field, schema) || !withinLimits(field, schema)):
		return false
	case field.Elem != nil:
		keyword := "additionalProperties"
		if field.Type == spec.TypeList {
			keyword = "items"
		}
		element, declared := schema[keyword].(spec.Object)
		return declared && r.matches(field.Elem, element, path.Child(spec.Wildcard))
	}
	properties := spec.Member[spec.Object](schema, "properties")
	known := map[string]bool{}
	for _, child := range field.Fields {
		if !r.has(child.Releases) {
			continue
		}
		property, declared := properties[child.Key].(spec.Object)
		if known[child.Key] = true; !declared || !r.matches(child, property, path.Child(child.Key)) {
			return false
		}
	}
	for key := range properties {
		if !known[key] && !slices.ContainsFunc(r.hidden, path.Child(key).Matches) {
			return false
		}
	}
	return true
}

func (r releaseSchema) sameEnum(field *spec.Field, schema spec.Object) bool {
	var known, served []string
	for _, choice := range field.Limits.Enum {
		if r.has(choice.Releases) {
			known = append(known, choice.Value)
		}
	}
	for _, value := range spec.Member[spec.List](schema, "enum") {
		served = append(served, spec.Encode(value))
	}
	slices.Sort(known)
	slices.Sort(served)
	return known == nil || slices.Equal(slices.Compact(known), slices.Compact(served))
}

// withinLimits reports whether schema keeps to the field's limits, which are the widest of any known release.
func withinLimits(field *spec.Field, schema spec.Object) bool {
	// sign is +1 for an upper bound, and -1 for a lower one.
	within := func(limit json.Number, sign float64, keywords ...string) bool {
		known, err := limit.Float64()
		return err != nil || slices.ContainsFunc(keywords, func(keyword string) bool {
			served, err := spec.Member[json.Number](schema, keyword).Float64()
			return err == nil && sign*served <= sign*known
		})
	}
	limits := field.Limits
	return within(limits.Minimum, -1, "minimum", "exclusiveMinimum") && within(limits.Maximum, +1, "maximum", "exclusiveMaximum") &&
		within(limits.MinSize, -1, "minLength", "minItems", "minProperties") && within(limits.MaxSize, +1, "maxLength", "maxItems", "maxProperties") &&
		(limits.Patterns == nil || field.Type == spec.TypeQuantity || slices.Contains(limits.Patterns, spec.Member[string](schema, "pattern")))
}
