package provider

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/rules"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// end turns the request's findings into diagnostics. Nothing else makes one about
// an object, so this alone decides which of its values are printed.
func (r *request) end() {
	for _, warning := range r.warnings.All() {
		r.add(rules.Finding{Rule: "server", Title: "Warning from the Cozystack API", Quote: warning})
	}
	if len(r.instance.Findings) == 0 {
		return
	}
	redact, object := newRedactor(r), objectName(r)
	summaries := map[string][]string{}
	for _, f := range r.instance.Findings {
		detail := strings.TrimSpace(redact.message(f.Text)+" "+redact.quote(f.Quote)) + describeChange(r, f, redact.paths)
		detail = strings.TrimSpace(detail + "\n\n" + f.Advice)
		summary := redact.message(summaryOf(r, f, object))
		earlier := summaries[summary]
		if slices.Contains(earlier, detail) {
			continue
		}
		// The CLIs show only the first of the warnings that share a summary.
		if summaries[summary] = append(earlier, detail); len(earlier) > 0 && f.Severity == rules.Warning {
			summary += fmt.Sprintf(" (%d)", len(earlier)+1)
		}
		var d diag.Diagnostic = diag.NewWarningDiagnostic(summary, detail)
		if f.Severity == rules.Error {
			d = diag.NewErrorDiagnostic(summary, detail)
		}
		if at := r.attributePath(f); len(at.Steps()) > 0 {
			d = diag.WithPath(at, d)
		}
		r.diags.Append(d)
	}
}

// objectName returns a name that no other object of the run has.
func objectName(r *request) string {
	// Validation does not know the provider's namespace, and runs more than once for a block.
	if r.ref.Name != "" && (r.ref.Namespace != "" || r.ref.ClusterScoped || r.validates) {
		return r.ref.String()
	}
	return strings.TrimSpace(r.ref.Kind+" "+r.ref.Name) + fmt.Sprintf(" #%d", r.cluster.unnamed.Add(1))
}

// summaryOf names the object and the place in each warning. Errors are never folded.
func summaryOf(r *request, f rules.Finding, object string) string {
	title := f.Title
	if f.Severity == rules.Error && (r.ref.Name == "" || r.ref.Namespace == "") {
		object = strings.TrimSpace(r.ref.Kind + " " + r.ref.ID())
	}
	if f.Severity == rules.Warning {
		if !strings.Contains(title, rules.ObjectName) {
			title += ": " + rules.ObjectName
		}
		if label := r.instance.Names.Label(f.Path, f.Root); !strings.Contains(title, label) {
			title += " (" + label + ")"
		}
	}
	return strings.ReplaceAll(title, rules.ObjectName, object)
}

// describeChange prints the values of a finding's change. A provider cannot see sensitive(),
// so a configured value is printed only where its field holds no free text.
func describeChange(r *request, f rules.Finding, secrets spec.Secrets) string {
	if f.Change == nil {
		return ""
	}
	fields, label := secrets.Fields, r.instance.Names.Label(f.Path, f.Root)
	field := fieldAt(fields, f.Path, f.Root)
	from, to := f.Change.From, f.Change.To
	switch {
	case secrets.Covers(f.Path, from) || secrets.Covers(f.Path, to):
		return ""
	case !f.Change.ToDefault && (field == nil || field.Type == spec.TypeJSON):
		return ""
	case !f.Change.ToDefault && isFreeText(field, to):
		return fmt.Sprintf(" %s is %s on the cluster. This apply changes it to the configured value.", label, display(from))
	case !f.Change.ToDefault:
		return fmt.Sprintf(" %s is %s on the cluster. This apply changes it to %s.", label, display(from), display(to))
	}
	if _, typed := f.Path.Get(r.instance.Prior.Typed); !typed || isFreeText(field, from) {
		return " This apply changes it to " + display(to) + "."
	}
	return fmt.Sprintf(" This apply changes it from %s to %s. To keep it, set:\n\n  %s", display(from), display(to), keepingLine(fields, f))
}

func fieldAt(root *spec.Field, at spec.Path, values spec.Object) *spec.Field {
	if fields := root.Trace(at, values); len(fields) == len(at) && len(at) > 0 {
		return fields[len(at)-1]
	}
	return nil
}

// isFreeText reports whether a value could be anything, and so a secret.
func isFreeText(field *spec.Field, value spec.Value) bool {
	return field == nil || field.Choice(value) == nil &&
		!slices.Contains([]spec.Type{spec.TypeBool, spec.TypeInteger, spec.TypeNumber, spec.TypeQuantity}, field.Type)
}

func display(value spec.Value) string {
	if text, ok := value.(string); ok && text != "" {
		return text
	}
	return spec.Encode(value)
}

// keepingLine returns the HCL that sets a removed scalar again.
func keepingLine(root *spec.Field, f rules.Finding) string {
	line, fields := spec.Encode(f.Change.From), root.Trace(f.Path, f.Root)
	for depth := len(fields) - 1; depth >= 0; depth-- {
		name := fields[depth].Name
		if name == "" {
			name = strings.NewReplacer("${", "$${", "%{", "%%{").Replace(spec.Encode(f.Path[depth]))
		}
		if line = name + " = " + line; depth > 0 {
			line = "{ " + line + " }"
		}
	}
	return line
}

// A subject leads into an attribute by steps that each start with a sign for their type.
const (
	subjectSeparator = "\x00"
	keyStep          = "\""
	indexStep        = "#"
)

func subjectStep(step tftypes.AttributePathStep) string {
	switch step := step.(type) {
	case tftypes.ElementKeyString:
		return keyStep + string(step)
	case tftypes.ElementKeyInt:
		return indexStep + strconv.Itoa(int(step))
	}
	return fmt.Sprint(step)
}

// attributePath returns the attribute that a finding is about, or as near to it as attributes reach.
func (r *request) attributePath(f rules.Finding) path.Path {
	result := path.Empty()
	if f.Subject == rules.ExtraSpec || f.Subject == "" && len(f.Path) > 0 && len(r.instance.Names.Fields) == 0 {
		return path.Root(r.form.jsonAttribute())
	}
	if f.Subject != "" {
		for step := range strings.SplitSeq(f.Subject, subjectSeparator) {
			if key, ok := strings.CutPrefix(step, keyStep); ok {
				result = result.AtMapKey(key)
			} else if index, ok := strings.CutPrefix(step, indexStep); ok {
				result = result.AtListIndex(listIndex(index))
			} else {
				result = result.AtName(step)
			}
		}
		return result
	}
	parent := r.instance.Names
	for depth, field := range parent.Trace(f.Path, f.Root) {
		switch {
		case parent.Type == spec.TypeMap:
			result = result.AtMapKey(f.Path[depth])
		case parent.Type == spec.TypeList:
			result = result.AtListIndex(listIndex(f.Path[depth]))
		case field.Name != "":
			result = result.AtName(field.Name)
		}
		parent = field
	}
	return result
}

func listIndex(step string) int {
	index, _ := strconv.Atoi(step) // A path that a rule wrote may hold a key here; point at the first item.
	return index
}
