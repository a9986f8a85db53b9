package rules

import (
	"slices"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Explain returns what a plan must say about the write: what the cluster would not run, and what no diff shows.
func (p *Proposal) Explain(cluster Cluster) []Finding {
	f := &p.facts
	findings := slices.Concat(p.objections(cluster, f.Kind.checks), deprecationWarnings(f), p.quotingNotes(), p.unfinishedWork(), p.remainingUnmanaged())
	if f.Prior != nil {
		findings = append(findings, immutableWarnings(f)...)
	}
	if f.Schema.Checker != nil {
		findings = append(findings, uncheckedKeywords(f, p.Changes, p.spec.after)...)
	}
	if f.Prior == nil && f.Live == nil {
		return findings
	}
	if p.WritesSpec {
		findings = slices.Concat(findings, p.specLosses(), p.entriesLeftBehind(), p.updateObjections(cluster, f.Kind.checks))
	}
	if f.liveSpec() == nil {
		return append(findings, p.possibleTakeovers()...)
	}
	return append(findings, p.metadataLosses()...)
}

// updateObjections runs the chart rules that compare the new spec with the old.
func (p *Proposal) updateObjections(cluster Cluster, checks ruleSet) []Finding {
	f := &p.facts
	input := f.ruleInput(cluster, f.Planned, p.spec.after)
	input.Old = f.Storage.Effective(p.spec.before, f.Schema.Schema)
	return ruleFindings(f, cluster, checks, kind.OnUpdate, input)
}

// deprecationWarnings names each deprecated field that the configuration sets.
// An unknown value may yet turn out to be null.
func deprecationWarnings(f *Facts) (findings []Finding) {
	for node := range f.Kind.Fields.Walk(f.Planned.Typed) {
		if _, unknown := node.Value.(spec.Unknown); node.Field != nil && node.Field.WarnOnSet != "" && !unknown {
			findings = append(findings, Finding{Rule: "deprecated", Path: node.Path, Root: f.Planned.Typed,
				Title: "Cozystack deprecates an attribute", Text: node.Field.WarnOnSet})
		}
	}
	return findings
}

// quotingNotes names each new value that is sent in double quotes, which the diff does not show.
func (p *Proposal) quotingNotes() (findings []Finding) {
	if len(p.Changes) == 0 {
		return nil
	}
	m := p.spec
	for node := range m.fields.Walk(m.planned) {
		if node.Field == nil || node.Field.Quote == "" {
			continue
		}
		sent, _ := node.Path.Get(m.after)
		old, _ := node.Path.Get(m.prior)
		if text, ok := node.Value.(string); ok && sent != text && old != text {
			label := m.names.Label(node.Path, m.planned)
			findings = append(findings, Finding{Rule: "quoted", Path: node.Path, Root: m.planned, Title: label + " of " + ObjectName + " is sent in double quotes",
				Text: "The chart uses " + label + " as it is, and it needs quotes there.", Advice: "To send it with no warning, put the double quotes inside the value."})
		}
	}
	return findings
}

// unfinishedWork says why an update is planned although the configuration may be as in state.
func (p *Proposal) unfinishedWork() (findings []Finding) {
	if p.ResumesWait {
		findings = append(findings, Finding{Rule: "pending", Title: "The last change to " + ObjectName + " is not installed yet",
			Text: "The values are stored, but were not seen to take effect. Apply waits for that again."})
	}
	if p.facts.Record.WriteOnlyUnmarked {
		findings = append(findings, Finding{Rule: "unmarked", Title: "Imports and data sources can store the write-only secrets of " + ObjectName,
			Text: "The annotation that lists its write-only paths was removed outside Terraform. This apply puts it back."})
	}
	return findings
}

// specLosses says what a write does to the spec beyond what its diff shows.
func (p *Proposal) specLosses() (findings []Finding) {
	f, m := &p.facts, p.spec
	effective := f.Schema.WithDefaults(f.Storage.Effective(m.after, f.Schema.Schema))
	for _, each := range m.losses {
		if len(each.unowned) > 0 && (!each.Item || !each.Path.HasPrefix(each.unowned[0])) {
			findings = append(findings, takeover(m, each, f.Record))
		}
		switch {
		case each.Unsure:
			findings = append(findings, possibleRemovals(m, each)...)
		case each.Removed && f.Schema.Declares(each.Path):
			findings = append(findings, removalWarnings(m, each, effective)...)
		}
	}
	if unowned := unownedPaths(f, f.Prior); f.Planned.ExtraUnknown && len(unowned) > 0 {
		findings = append(findings, Finding{Rule: "takeover", Subject: ExtraSpec, Title: "JSON that is not known yet may overwrite stored values",
			Text: setOutside(labelsOf(f.Names, unowned, m.live)) + " Whether that stays is not known until apply."})
	}
	return findings
}

// metadataLosses names the labels and annotations that were set outside Terraform, and that the write overwrites.
func (p *Proposal) metadataLosses() (findings []Finding) {
	for _, each := range p.metadata.losses {
		if len(each.unowned) > 0 {
			f := takeover(p.metadata, each, Record{})
			f.Subject, f.Path, f.Root, f.Change = metadataKey, nil, nil, nil
			if !each.Unsure {
				f.Text += " This apply changes it to the configured value."
			}
			findings = append(findings, f)
		}
	}
	return findings
}

func setOutside(labels []string) string {
	return "Someone else stored " + strings.Join(labels, ", ") + "."
}

// takeover is the warning for a lost value that state does not hold.
func takeover(m *merge, each loss, record Record) Finding {
	label, lost := m.names.Label(each.Path, m.before), each.unowned
	if each.Path.HasPrefix(lost[0]) {
		lost = []spec.Path{each.Path}
	}
	f := Finding{Rule: "takeover", Path: each.Path, Root: m.before, Text: setOutside(labelsOf(m.names, lost, m.before))}
	if len(withoutSentSecrets(record, lost)) == 0 {
		f.Text = "A secret that was once sent write-only is still stored in " + strings.Join(labelsOf(m.names, lost, m.before), ", ") + "."
	}
	switch {
	case each.Unsure:
		f.Title = label + " of " + ObjectName + " may overwrite a stored value"
		f.Text += " Whether that stays is not known until apply."
	case each.Removed || !slices.Equal(lost[0], each.Path):
		f.Title = "This change to " + label + " of " + ObjectName + " removes a stored value"
		f.Text += " This apply removes that. Configure it to keep it."
	default:
		f.Title, f.Change = label+" of "+ObjectName+" overwrites a stored value", &ValueChange{From: each.Old, To: each.New}
	}
	return f
}

// removalWarnings says what the removal of a value loses, and which default takes its place.
func removalWarnings(m *merge, each loss, effective spec.Object) (findings []Finding) {
	label := m.names.Label(each.Path, m.before)
	if each.Field != nil && each.Field.WarnOnRemove != "" {
		title := "Removing " + label + " from " + ObjectName + " can lose data"
		if each.Field.RemovalTitle != "" {
			title = each.Field.RemovalTitle
		}
		findings = append(findings, Finding{Rule: "removal", Path: each.Path, Root: m.before, Title: title, Text: label + ": " + each.Field.WarnOnRemove})
	}
	next, hasDefault := each.Path.Get(effective)
	_, isBlock := each.Old.(spec.Object)
	isBlock = isBlock && (each.Field == nil || each.Field.Type != spec.TypeJSON)
	if hasDefault && !isBlock && !each.Item && len(each.unowned) == 0 && spec.Known(next) && !each.Field.Equal(each.Old, next) {
		findings = append(findings, Finding{Rule: "default", Path: each.Path, Root: m.before,
			Title:  label + " of " + ObjectName + " returns to its default",
			Text:   label + " is no longer configured, so it returns to the platform's default.",
			Change: &ValueChange{From: each.Old, To: next, ToDefault: true}})
	}
	return findings
}

// possibleRemovals names what a value that is not known yet may turn out to lack.
func possibleRemovals(m *merge, each loss) (findings []Finding) {
	if each.New != (spec.Unknown{}) {
		return nil
	}
	for _, node := range append([]spec.Node{{Field: each.Field}}, slices.Collect(each.Field.Walk(each.Old))...) {
		if node.Field != nil && node.Field.WarnOnRemove != "" {
			label := m.names.Label(slices.Concat(each.Path, node.Path), m.before)
			findings = append(findings, Finding{Rule: "removal", Path: each.Path, Root: m.before, Title: label + " of " + ObjectName + " may be removed",
				Text: "Whether " + label + " stays is not known until apply. If it does not: " + node.Field.WarnOnRemove})
		}
	}
	return findings
}

// possibleTakeovers is for a plan that could not read the object. Apply may overwrite
// whatever the record has seen, so the plan names each such path that a change touches.
func (p *Proposal) possibleTakeovers() []Finding {
	f := &p.facts
	if f.Prior == nil || len(f.Record.Seen) == 0 {
		return nil
	}
	changes := p.Changes
	if f.Planned.ExtraUnknown {
		changes = []spec.Change{{}} // It may change anything in the spec.
	}
	labels := labelsOf(f.Names, touchedBy(changes, f.Record.SeenPaths), nil)
	keys := touchedBy(metadataFields.Diff(p.metadata.prior, p.metadata.planned), f.Record.SeenKeys)
	if labels = append(labels, labelsOf(metadataFields, keys, nil)...); p.WritesSpec && len(f.Record.SeenPaths)+len(f.Record.SeenKeys) == 0 {
		labels = f.Prior.Unmanaged // An earlier release recorded no paths.
	}
	if len(labels) == 0 {
		return nil
	}
	return []Finding{{Rule: "takeover", Title: "This change to " + ObjectName + " may overwrite stored values",
		Text:   setOutside(labels) + " The plan could not read the object, so it cannot tell what stays.",
		Advice: "To see that, make the plan when the provider can reach the cluster."}}
}

// touchedBy returns the paths that lie in a changed value, or around one.
func touchedBy(changes []spec.Change, paths []spec.Path) []spec.Path {
	changed, around := pathSet{}, pathSet{}
	for _, change := range changes {
		changed[change.Path.Key()] = !change.Block
		for depth := range change.Path {
			around[change.Path[:depth+1].Key()] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(paths), func(at spec.Path) bool {
		_, isInside := changed.covering(at)
		return !isInside && !around[at.Key()] && !changed[""]
	})
}

// MayUnpinDefaults reports whether this is Terraform's first write to an object that someone else configured.
func (p *Proposal) MayUnpinDefaults() bool {
	f := &p.facts
	return f.liveSpec() != nil && f.Record.ResourceVersion == "" && (f.Prior != nil || len(f.Schema.StripDefaults(f.Live.Spec)) > 0)
}

// UnpinWarnings says what that first write cannot keep, for a caller who may not see which defaults are stored.
func (p *Proposal) UnpinWarnings() []Finding {
	var unset []spec.Path
	for _, lost := range p.spec.fields.Losses(p.spec.live, p.spec.after) {
		if last := len(unset) - 1; lost.Removed && !lost.Item && !spec.Empty(lost.Old) && (last < 0 || !lost.Path.HasPrefix(unset[last])) {
			unset = append(unset, lost.Path)
		}
	}
	if len(unset) == 0 {
		return nil
	}
	return []Finding{{Rule: "pins", Title: "This change to " + ObjectName + " may unpin defaults",
		Text: "The object was made outside this configuration, and with your rights a default looks the same as a value that is pinned to it. " +
			"These will not be stored, and so will follow the platform's defaults: " + strings.Join(labelsOf(p.spec.names, unset, p.spec.live), ", ") + ".",
		Advice: "Configure those that must not move, such as a version."}}
}
