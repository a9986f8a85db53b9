package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Verify returns the errors that stop an apply: the proposal, made from what the cluster holds now,
// does something that the plan did not show, or breaks a rule that guards data.
func (p *Proposal) Verify(cluster Cluster) []Finding {
	f := &p.facts
	if reason := p.differenceFromPlan(); reason != "" {
		verb := "update"
		if f.Prior == nil {
			verb = "create"
		}
		return []Finding{{Severity: Error, Rule: "stale-plan", Title: "Cannot " + verb + " " + ObjectName, Text: reason + ". Nothing was written. Make a new plan."}}
	}
	if !p.WritesSpec || f.Kind.dataGuards.isEmpty() {
		return nil
	}
	findings := p.objections(cluster, f.Kind.dataGuards)
	if f.Live != nil {
		findings = append(findings, p.updateObjections(cluster, f.Kind.dataGuards)...)
	}
	return Only(Error, findings)
}

// differenceFromPlan says what the plan cannot have shown, if anything.
func (p *Proposal) differenceFromPlan() string {
	f := &p.facts
	switch {
	case f.Live == nil:
		return ""
	case f.Prior == nil:
		loses := len(p.spec.lostUnowned())+len(p.metadata.lostUnowned()) > 0
		if loses && f.Planned.AdoptionDigest != "" && f.Planned.AdoptionDigest != p.AdoptionDigest() {
			return "Someone stored values in it after the plan was made"
		}
		return ""
	case f.Record.CreateID != "" && f.Record.CreateID != f.Live.CreateID:
		return "This is not the object that Terraform tried to create, which a plan with -refresh=false cannot see"
	case f.Prior.UID != "" && f.Prior.UID != f.Live.UID:
		return "The object was recreated after the plan was made"
	case len(p.Replace) > 0:
		return strings.Join(labelsOf(f.Names, p.Replace, p.spec.planned), ", ") + " cannot change in place, so the object must be replaced, as with -replace"
	}
	if changed := slices.Concat(p.spec.changedUnseen(f.Record.Seen), p.metadata.changedUnseen(f.Record.Seen)); len(changed) > 0 {
		// Only a refresh can record what a plan saw, so the two cases cannot be told apart.
		return "Someone changed " + strings.Join(changed, ", ") + " after the plan was made, or before a plan that skipped its refresh with -refresh=false"
	}
	return ""
}

// AdoptionDigest stands for what others stored in the object that a create will adopt, or is empty for any
// other write. A create has no record, so its plan carries the digest to apply in an attribute.
func (p *Proposal) AdoptionDigest() string {
	f := &p.facts
	if f.Prior != nil || f.Live == nil {
		return ""
	}
	stored := f.Kind.Fields.Unmanaged(spec.Object{}, f.Schema.StripDefaults(f.Live.Spec))
	// It must not depend on the configuration, of which the plan at apply knows more than the first.
	keys := unownedMetadata(ownedMetadata(nil), p.metadata.live)
	all := slices.Concat(digests(p.spec.secrets, stored, f.Live.Spec), digests(p.metadata.secrets, keys, p.metadata.live))
	return digest(strings.Join(slices.Sorted(slices.Values(all)), ""))
}

// VerifyInstalled fails where what took effect, f.Live, is someone else's later write to the configured paths.
func VerifyInstalled(f Facts, written spec.Object) error {
	var changed []spec.Path
	owned := f.OwnedSpec(f.Planned)
	for _, lost := range f.Kind.Fields.Losses(written, f.Live.Spec) {
		if _, isOwned := lost.Path.Get(owned); isOwned && !lost.Item {
			changed = append(changed, lost.Path)
		}
	}
	if len(changed) == 0 {
		return nil
	}
	return fmt.Errorf("someone changed %s during the wait, so the configured values are not the ones installed",
		strings.Join(labelsOf(f.Names, changed, written), ", "))
}
