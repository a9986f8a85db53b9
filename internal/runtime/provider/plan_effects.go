package provider

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/expr"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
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
		case change.New == spec.Unknown{} && !change.Added:
			p.warnOfUnknownEntries(change)
		case change.Added && !change.Block:
			p.warnOfTakeover(change)
		}
	}
	in := p.ruleInput(ctx, p.plan, p.schema, p.after)
	in.Old = p.schema.HelmValues(p.before)
	p.warnOfRules(kind.OnUpdate, p.schema, in)
}

func (p *proposal) warnOfDestroy(ctx context.Context, values attributes, mine owned) {
	if p.private.Adopted {
		p.diags.AddWarning(title(p.refOf(values))+" stays with its tenant",
			"Its tenant made this module, so destroy only forgets it and its values stay stored. "+
				"Turn the module off in the tenant to remove it.")
		return
	}
	schema := p.builtIn()
	in := p.ruleInput(ctx, values, schema, p.fields().WithFills(mine.all))
	p.warnOfRules(kind.OnDestroy, schema, in)
}

func (p *proposal) warnOfRules(trigger kind.Trigger, schema *servedSchema, in expr.Input) {
	// The summary names the object, since Terraform folds warnings that share one.
	summary := "This change to " + title(p.ref(in.Namespace, in.Name)) + " can lose data"
	for _, v := range p.rules().Check(trigger, schema.release, in) {
		p.report(true, p.attributePath(v.Path, in.Spec), summary, p.ruleDetail(v, in.Spec))
	}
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
	switch {
	case p.holdsSecret(change.Path, change.Old):
		detail += "."
	case p.inExtraSpec(change.Path):
		detail += ": it becomes " + display(next) + "."
	default:
		detail += fmt.Sprintf(": %s becomes %s.", display(change.Old), display(next))
		if line, ok := p.keepingLine(change); ok {
			detail += " To keep it, set:\n\n  " + line
		}
	}
	p.report(true, at, label+" of "+title(p.refOf(p.state))+" returns to its default", detail)
}

// warnOfUnknownEntries names what a value that is not known yet may turn out to lack.
func (p *proposal) warnOfUnknownEntries(change spec.Change) {
	for node := range change.Field.Walk(change.Old) {
		if node.Field != nil && node.Field.WarnOnRemove != "" {
			label := p.fields().Label(slices.Concat(change.Path, node.Path), p.prior.all)
			p.report(true, p.attributePath(change.Path, p.prior.all), label+" of "+title(p.refOf(p.state))+" may be removed",
				"Whether "+label+" stays is not known until apply. If it does not: "+node.Field.WarnOnRemove)
		}
	}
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
	label, next := p.fields().Label(change.Path, p.before), display(change.New)
	if p.inExtraSpec(change.Path) {
		next = "the value in extra_spec"
	}
	p.report(true, p.attributePath(change.Path, p.planned.all), label+" of "+title(p.refOf(p.state))+" overwrites a stored value",
		fmt.Sprintf("Someone else stored %s. %s becomes %s.", label, display(stored), next))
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

// inExtraSpec marks values that are not printed, because a provider cannot see sensitive().
func (p *proposal) inExtraSpec(at spec.Path) bool {
	_, was := at.Get(p.prior.extra)
	_, is := at.Get(p.planned.extra)
	return was || is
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
