package kind

import (
	"golang.org/x/mod/semver"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Sign is a trait of a kind's schema that first appeared in one version of Cozystack.
// A tenant cannot read the cluster's version, so the provider infers it from these.
type Sign struct {
	// Version is the first that shows the sign, such as "v1.6.5".
	Version string
	// Path is a field that the schema declares from that version on.
	Path spec.Path
	// Default (JSON text), if set, must also be the default of that field.
	Default string
	// Removed reverses the sign: from that version on, the schema lacks the field.
	Removed bool
}

// ShownBy reports whether a kind's schema has the sign. A kind that is not served, or
// is served without its fields, shows none: slim installations leave most kinds out.
func (s Sign) ShownBy(schema *spec.Schema) bool {
	if schema == nil || len(schema.Properties) == 0 {
		return false
	}
	for _, step := range s.Path {
		schema = schema.Child(step)
	}
	if schema == nil || s.Removed {
		return schema == nil && s.Removed
	}
	return s.Default == "" || spec.Encode(schema.Default) == s.Default
}

// NewestShown returns the newest version whose sign one of the kinds shows, or "" if none does.
// schemaOf gives nil for a kind that is not served.
func NewestShown(kinds []*Kind, schemaOf func(*Kind) *spec.Schema) string {
	newest := ""
	for _, k := range kinds {
		for _, sign := range k.Signs {
			if semver.Compare(sign.Version, newest) > 0 && sign.ShownBy(schemaOf(k)) {
				newest = sign.Version
			}
		}
	}
	return newest
}
