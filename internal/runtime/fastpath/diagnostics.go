package fastpath

import (
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// warnings converts diagnostics that hold no error.
func warnings(diagnostics diag.Diagnostics) (converted []*tfprotov6.Diagnostic) {
	for _, d := range diagnostics {
		warning := &tfprotov6.Diagnostic{Severity: tfprotov6.DiagnosticSeverityWarning, Summary: d.Summary(), Detail: d.Detail()}
		if located, ok := d.(diag.DiagnosticWithPath); ok {
			warning.Attribute = attributePath(located.Path())
		}
		converted = append(converted, warning)
	}
	return converted
}

func attributePath(from path.Path) *tftypes.AttributePath {
	result := tftypes.NewAttributePath()
	for _, step := range from.Steps() {
		switch step := step.(type) {
		case path.PathStepAttributeName:
			result = result.WithAttributeName(string(step))
		case path.PathStepElementKeyString:
			result = result.WithElementKeyString(string(step))
		case path.PathStepElementKeyInt:
			result = result.WithElementKeyInt(int(step))
		}
	}
	return result
}
