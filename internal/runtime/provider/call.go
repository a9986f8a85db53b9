package provider

import (
	"context"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// call is one request from Terraform. It collects the specs that it sees, so
// that no diagnostic or log line can repeat a secret in them.
type call struct {
	*app
	diags    *diag.Diagnostics
	warnings *kube.Warnings
	specs    []spec.Object
}

// begin starts a call. Defer its end.
func (a *app) begin(ctx context.Context, diags *diag.Diagnostics) (context.Context, *call) {
	ctx, warnings := kube.WithWarnings(ctx)
	return ctx, &call{app: a, diags: diags, warnings: warnings}
}

func (c *call) end() {
	for _, warning := range c.warnings.All() {
		c.diags.AddWarning(serverWarning, c.redact(warning))
	}
	for index, d := range *c.diags {
		detail := c.redactFrom(longSecret, d.Detail())
		if detail == d.Detail() {
			continue
		}
		var clean diag.Diagnostic = diag.NewWarningDiagnostic(d.Summary(), detail)
		if d.Severity() == diag.SeverityError {
			clean = diag.NewErrorDiagnostic(d.Summary(), detail)
		}
		if located, ok := d.(diag.DiagnosticWithPath); ok {
			clean = diag.WithPath(located.Path(), clean)
		}
		(*c.diags)[index] = clean
	}
}

const serverWarning = "Warning from the Cozystack API"

// fail reports that an action on an object failed.
func (c *call) fail(action string, ref kube.Ref, err error) {
	detail := c.redact(err.Error())
	if errors.Is(err, kube.ErrForbidden) && action != "read" && c.WriteAccess != "" {
		detail += "\n\n" + c.WriteAccess
	}
	if errors.Is(err, kube.ErrNotServed) {
		detail += fmt.Sprintf("\n\nReleases that serve %s: %s.", c.Name, c.releaseList(nil))
	}
	c.diags.AddError(fmt.Sprintf("Cannot %s %s", action, title(ref)), detail)
}

// report adds an error or a warning about an attribute, or about the whole
// resource where at is empty.
func (c *call) report(warn bool, at path.Path, summary, detail string) {
	var d diag.Diagnostic = diag.NewErrorDiagnostic(summary, detail)
	if warn {
		d = diag.NewWarningDiagnostic(summary, detail)
	}
	if len(at.Steps()) > 0 {
		d = diag.WithPath(at, d)
	}
	c.diags.Append(d)
}
