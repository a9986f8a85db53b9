package lifecycle

import "github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"

// warnOfDeprecations names each deprecated field that the configuration sets.
// An unknown value may yet turn out to be null.
func (in *Instance) warnOfDeprecations(planned *Owned) {
	for node := range in.Kind.Fields.Walk(planned.Typed) {
		if _, unknown := node.Value.(spec.Unknown); node.Field != nil && node.Field.WarnOnSet != "" && !unknown {
			in.add(Finding{Rule: "deprecated", Path: node.Path, Root: planned.Typed, Title: "Cozystack deprecates an attribute", Text: node.Field.WarnOnSet})
		}
	}
}
