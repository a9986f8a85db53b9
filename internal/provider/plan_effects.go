package provider

import (
	"context"
	"fmt"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/expr"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/spec"
)

// warnOfEffects says what an update does beyond what its diff shows.
func (p *proposal) warnOfEffects(ctx context.Context) {
	if p.creates() || len(p.changes) == 0 || p.planned.extraUnknown {
		return
	}
	effective := p.schema.WithDefaults(p.schema.HelmValues(p.after))
	for _, change := range p.changes {
		switch {
		case !p.schema.Declares(change.Path):
		case change.Removed:
			p.warnOfRemoval(change, effective)
		case change.Added && !change.Block:
			p.warnOfTakeover(change)
		}
	}
	in := p.ruleInput(ctx, p.plan, p.schema, p.after)
	in.Old = p.schema.HelmValues(p.before)
	p.warnOfRules(kind.OnUpdate, p.schema, in)
}

func (p *proposal) warnOfRules(trigger kind.Trigger, schema *servedSchema, in expr.Input) {
	for _, v := range p.rules().Check(trigger, schema.release, in) {
		p.report(true, p.attributePath(v.Path, in.Spec), p.lossSummary(), p.ruleDetail(v, in.Spec))
	}
}

// lossSummary names the object, since Terraform folds warnings that share a summary.
func (p *proposal) lossSummary() string {
	return "This change to " + title(p.refOf(p.state)) + " can lose data"
}

func (p *proposal) warnOfRemoval(change spec.Change, effective spec.Object) {
	field, label := change.Field, p.fields().Label(change.Path, p.prior.all)
	at := p.attributePath(change.Path, p.prior.all)
	if field != nil && field.WarnOnRemove != "" {
		p.report(true, at, "Removing "+label+" from "+title(p.refOf(p.state))+" can lose data", label+": "+field.WarnOnRemove)
	}
	next, hasDefault := change.Path.Get(effective)
	if change.Block || !hasDefault || field.Equal(change.Old, next) || !spec.Known(next) {
		return
	}
	detail := label + " is no longer configured, so it returns to the platform's default"
	if p.holdsSecret(change.Path, change.Old) {
		detail += "."
	} else {
		detail += fmt.Sprintf(": %s becomes %s.", display(change.Old), display(next))
		if line, ok := p.keepingLine(change); ok {
			detail += " To keep it, set:\n\n  " + line
		}
	}
	p.report(true, at, label+" of "+title(p.refOf(p.state))+" returns to its default", detail)
}

// warnOfTakeover shows the value that an addition overwrites, which state does not hold.
func (p *proposal) warnOfTakeover(change spec.Change) {
	stored, ok := change.Path.Get(p.before)
	if !ok || stored == nil || !spec.Known(change.New) || change.Field.Equal(stored, change.New) || p.holdsSecret(change.Path, stored) ||
		p.holdsSecret(change.Path, change.New) {
		return
	}
	if !p.wasUnmanaged(p.state, change.Path, p.before) {
		return
	}
	label := p.fields().Label(change.Path, p.before)
	p.report(true, p.attributePath(change.Path, p.planned.all), label+" of "+title(p.refOf(p.state))+" overwrites a stored value",
		fmt.Sprintf("Someone else stored %s. %s becomes %s.", label, display(stored), display(change.New)))
}

// holdsSecret reports whether the value at a path is sensitive, or has a part that is.
func (p *proposal) holdsSecret(at spec.Path, value spec.Value) bool {
	for node := range p.fields().Walk(at.Set(nil, value)) {
		if node.Field != nil && node.Field.Sensitive {
			return true
		}
	}
	return false
}

// keepingLine returns the HCL that sets a removed value again.
func (p *proposal) keepingLine(change spec.Change) (string, bool) {
	fields := p.fields().Trace(change.Path, p.prior.all)
	if len(fields) < len(change.Path) || change.Field == nil {
		return "", false
	}
	line := strings.NewReplacer("${", "$${", "%{", "%%{").Replace(spec.Encode(change.Old))
	switch field := change.Field; {
	case field.Type == spec.TypeJSON:
		line = "jsonencode(" + line + ")"
	case field.Elem != nil && (!isScalar(field.Elem) || field.Elem.Type == spec.TypeJSON):
		return "", false // Its JSON keys are not the attribute names.
	}
	for depth := len(fields) - 1; depth >= 0; depth-- {
		name := fields[depth].Name
		if name == "" {
			name = spec.Encode(change.Path[depth])
		}
		if line = name + " = " + line; depth > 0 {
			line = "{ " + line + " }"
		}
	}
	return line, true
}

func display(value spec.Value) string {
	if text, ok := value.(string); ok && text != "" {
		return text
	}
	return spec.Encode(value)
}
