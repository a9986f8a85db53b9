package provider

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/client"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/spec"
)

// call is one request from Terraform. It collects the specs that it sees, so
// that no diagnostic or log line can repeat a secret in them.
type call struct {
	*app
	diags    *diag.Diagnostics
	warnings *client.Warnings
	specs    []spec.Object
}

// begin starts a call. Defer its end.
func (a *app) begin(ctx context.Context, diags *diag.Diagnostics) (context.Context, *call) {
	ctx, warnings := client.WithWarnings(ctx)
	return ctx, &call{app: a, diags: diags, warnings: warnings}
}

func (c *call) end() {
	addServerWarnings(c.diags, c.warnings)
	for index, d := range *c.diags {
		detail := c.redact(d.Detail())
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

func addServerWarnings(diags *diag.Diagnostics, warnings *client.Warnings) {
	for _, warning := range warnings.All() {
		diags.AddWarning("Warning from the Cozystack API", warning)
	}
}

// guard makes the secrets of a spec known to redact.
func (c *call) guard(values spec.Object) { c.specs = append(c.specs, values) }

// shortestSecretLine keeps a bracket on a line of its own from counting as a secret.
const shortestSecretLine = 8

// redact hides each secret in text, in the forms in which servers quote values.
func (c *call) redact(text string) string {
	var forms []string
	for _, values := range c.specs {
		for _, secret := range c.fields().Secrets(values) {
			quoted, encoded := strconv.Quote(secret), spec.Encode(secret)
			forms = append(forms, secret, quoted[1:len(quoted)-1], encoded[1:len(encoded)-1],
				base64.StdEncoding.EncodeToString([]byte(secret)))
			for line := range strings.Lines(secret) {
				if line = strings.TrimSpace(line); len(line) >= shortestSecretLine {
					forms = append(forms, line)
				}
			}
		}
	}
	slices.SortFunc(forms, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	var pairs []string
	for _, form := range forms {
		pairs = append(pairs, form, "(sensitive value)")
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

// fail reports that an action on an object failed.
func (c *call) fail(action string, ref client.Ref, err error) {
	detail := err.Error()
	if errors.Is(err, client.ErrForbidden) && action != "read" && c.WriteAccess != "" {
		detail += "\n\n" + c.WriteAccess
	}
	if errors.Is(err, client.ErrNotServed) {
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
