package openapi

import (
	"crypto/sha512"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// BuildOrdinary describes the ordinary kinds of one group. It has their schemas, and no paths.
func BuildOrdinary(kinds []chart.Chart) (Document, error) {
	components := spec.Object{}
	for _, source := range kinds {
		decoded, err := spec.Decode(source.Schema)
		if err != nil {
			return Document{}, fmt.Errorf("the schema of %s: %w", source.Kind, err)
		}
		whole, _ := decoded.(spec.Object)
		if !source.Inline {
			whole = spec.Object{"type": "object", "properties": spec.Object{"spec": decoded}}
		}
		whole[kindKey] = spec.List{kind{source, source.Group, source.Version}.identity("")}
		components[ordinaryComponent(source)] = whole
	}
	text, err := json.Marshal(spec.Object{"openapi": "3.0.0", "paths": spec.Object{}, "components": spec.Object{"schemas": components}})
	return Document{JSON: text, Hash: fmt.Sprintf("%X", sha512.Sum512(text))}, err
}

// ordinaryComponent names a CRD's kind after its group, backwards, and any other after its Go package.
func ordinaryComponent(source chart.Chart) string {
	parts := strings.Split(source.Group, ".")
	if source.Aggregated {
		parts = []string{"com.github.cozystack.cozystack.pkg.apis", parts[0]}
	} else {
		slices.Reverse(parts)
	}
	return strings.Join(append(parts, source.Version, source.Kind), ".")
}
