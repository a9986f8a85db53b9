package resolve

import (
	"encoding/json"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// supplies returns the values that a chart needs beside its schema, as one JSON object.
func (r *kindResolver) supplies() string {
	if len(r.file.Supplies) == 0 {
		return ""
	}
	values := spec.Object{}
	for _, supply := range r.file.Supplies {
		// Only a note: the releases before the one that declares it still need it.
		if exists(r.recorded.Root, spec.Path{supply.Key}) {
			r.notes.Addf(supply.File, supply.Line, "supplies."+supply.Key, "a release declares this key, and the supplied value hides its default")
		}
		values[supply.Key] = json.RawMessage(supply.Value)
	}
	return spec.Encode(values)
}
