package provider

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/lifecycle"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// end turns the request's findings into diagnostics. Nothing else makes one about
// an object, so this alone decides which of its values are printed.
func (r *request) end() {
	for _, warning := range r.warnings.All() {
		r.add(lifecycle.Finding{Rule: "server", Title: "Warning from the Cozystack API", Quote: warning})
	}
	if len(r.rules.Findings) == 0 {
		return
	}
	censor, object := r.newCensor(), r.objectName()
	summaries := map[string][]string{}
	for _, f := range r.rules.Findings {
		detail := strings.TrimSpace(censor.ownWords(f.Text) + " " + censor.quote(f.Quote) + r.shift(f))
		detail = strings.TrimSpace(detail + "\n\n" + f.Advice)
		summary := censor.ownWords(r.summary(f, object))
		earlier := summaries[summary]
		if slices.Contains(earlier, detail) {
			continue
		}
		// The CLIs show only the first of the warnings that share a summary.
		if summaries[summary] = append(earlier, detail); len(earlier) > 0 && f.Severity == lifecycle.Warning {
			summary += fmt.Sprintf(" (%d)", len(earlier)+1)
		}
		var d diag.Diagnostic = diag.NewWarningDiagnostic(summary, detail)
		if f.Severity == lifecycle.Error {
			d = diag.NewErrorDiagnostic(summary, detail)
		}
		if at := r.attributePath(f); len(at.Steps()) > 0 {
			d = diag.WithPath(at, d)
		}
		r.diags.Append(d)
	}
}

// objectName tells the object from every other of the run.
func (r *request) objectName() string {
	if r.ref.Name != "" && (r.ref.Namespace != "" || r.ref.ClusterScoped) {
		return r.ref.String()
	}
	return strings.TrimSpace(r.ref.Kind+" "+r.ref.Name) + fmt.Sprintf(" #%d", r.cluster.unnamed.Add(1))
}

// summary names the object and the place in each warning. Errors are never folded.
func (r *request) summary(f lifecycle.Finding, object string) string {
	title := f.Title
	if f.Severity == lifecycle.Error && (r.ref.Name == "" || r.ref.Namespace == "") {
		object = strings.TrimSpace(r.ref.Kind + " " + r.ref.ID())
	}
	if f.Severity == lifecycle.Warning {
		if !strings.Contains(title, lifecycle.ObjectName) {
			title += ": " + lifecycle.ObjectName
		}
		if label := r.rules.Names.Label(f.Path, f.Root); !strings.Contains(title, label) {
			title += " (" + label + ")"
		}
	}
	return strings.ReplaceAll(title, lifecycle.ObjectName, object)
}

// shift tells of a value that gives way to another. A provider cannot see sensitive(),
// so a configured value is printed only where its field holds no free text.
func (r *request) shift(f lifecycle.Finding) string {
	if f.Shift == nil {
		return ""
	}
	fields := r.served.fields()
	field := fieldAt(fields, f.Path, f.Root)
	from, to := f.Shift.From, f.Shift.To
	switch {
	case fields.HoldsSecret(f.Path, from) || fields.HoldsSecret(f.Path, to):
		return ""
	case !f.Shift.ToDefault && (field == nil || field.Type == spec.TypeJSON):
		return ""
	case !f.Shift.ToDefault:
		return " " + display(fields.WithoutSecrets(f.Path.Set(nil, from)), f.Path) + " becomes the configured value."
	}
	next := display(f.Path.Set(nil, to), f.Path)
	if _, typed := f.Path.Get(r.rules.Prior.Typed); !typed || isFreeText(field, from) {
		return " Now it becomes " + next + "."
	}
	return fmt.Sprintf(" %s becomes %s. To keep it, set:\n\n  %s", display(f.Root, f.Path), next, keepingLine(fields, f))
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

func display(root spec.Object, at spec.Path) string {
	value, _ := at.Get(root)
	if text, ok := value.(string); ok && text != "" {
		return text
	}
	return spec.Encode(value)
}

// keepingLine returns the HCL that sets a removed scalar again.
func keepingLine(root *spec.Field, f lifecycle.Finding) string {
	line, fields := spec.Encode(f.Shift.From), root.Trace(f.Path, f.Root)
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

// A subject leads into an attribute by steps that each start with their sort.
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
func (r *request) attributePath(f lifecycle.Finding) path.Path {
	result := path.Empty()
	if f.Subject == lifecycle.ExtraSpec || f.Subject == "" && len(f.Path) > 0 && len(r.rules.Names.Fields) == 0 {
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
	parent := r.rules.Names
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
	index, _ := strconv.Atoi(step) // A path that a rule wrote may hold a key here; blame the first item.
	return index
}
