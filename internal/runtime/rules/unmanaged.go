package rules

import (
	"slices"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// unownedPaths returns the paths of the live spec that are stored, and that owner does not set.
func unownedPaths(f *Facts, owner *Owned) []spec.Path {
	live := f.liveSpec()
	if live == nil {
		return nil
	}
	owned, _ := f.ownedValues(owner)
	if owned = withSentEntries(f, owned); owned == nil {
		owned = spec.Object{}
	}
	paths := f.Kind.Fields.Unmanaged(owned, f.Schema.StripDefaults(live))
	if len(paths) == 0 {
		return nil
	}
	kept, supplied := newPathSet(f.Record.Kept), f.Storage.Complete(nil, f.Schema.Schema)
	return slices.DeleteFunc(paths, func(at spec.Path) bool {
		_, isKept := kept.covering(at)
		value, _ := at.Get(live)
		supply, isSupplied := at.Get(supplied)
		// In an owned block that the cluster's schema has dropped, what the provider filled in cannot be told apart.
		_, ownsParent := parentOf(at).Get(owned)
		return isKept || isSupplied && spec.Identical(supply, value) || ownsParent && !f.Schema.Declares(parentOf(at))
	})
}

// pathDigest stands for a label or an annotation, whatever its value.
func pathDigest(at spec.Path) string { return digest(at.Key()) }

// Unmanaged is what others have stored in an object.
type Unmanaged struct {
	// Fields are the labels of the paths in the spec, for the attribute unmanaged_fields.
	Fields []string
	// Seen is the next value of [Record.Seen].
	Seen []string
	// Findings name what the prior state did not list.
	Findings []Finding
}

// FindUnmanaged returns what the live object holds beside what owner sets.
// Without the cluster's defaults that cannot be told, and it returns what was known before.
func FindUnmanaged(f Facts, owner *Owned) Unmanaged {
	var known []string
	if f.Prior != nil {
		known = f.Prior.Unmanaged
	}
	if !f.Schema.FromCluster {
		return Unmanaged{Fields: known, Seen: f.Record.Seen}
	}
	unowned := unownedPaths(&f, owner)
	paths := withoutSentSecrets(f.Record, unowned)
	result := Unmanaged{Fields: labelsOf(f.Names, paths, f.Live.Spec), Seen: digests(f.Secrets(), unowned, f.Live.Spec)}

	liveMetadata := metadataOf(f.Live.Labels, f.Live.Annotations)
	keys := unownedMetadata(ownedMetadata(owner), liveMetadata)
	result.Seen = append(result.Seen, digests(metadataSecrets(f.Live), keys, liveMetadata)...)
	for _, at := range keys {
		result.Seen = append(result.Seen, pathDigest(at))
	}

	var added, changed []string
	known = slices.Sorted(slices.Values(known))
	prior, _ := f.ownedValues(f.Prior)
	for index, label := range result.Fields {
		value, wasOwned := paths[index].Get(prior)
		switch _, isKnown := slices.BinarySearch(known, label); {
		case isKnown:
		case wasOwned && value != nil && f.Planned == nil:
			changed = append(changed, label) // The refresh left it out of state: it is a secret, or of the wrong type.
		default:
			added = append(added, label)
		}
	}
	if len(added) > 0 {
		result.Findings = append(result.Findings, Finding{Rule: "unmanaged", Title: "Someone else stored values in " + ObjectName,
			Text: "These are not in the configuration: " + strings.Join(added, ", ") + ". unmanaged_fields lists them. " +
				"An update keeps them, unless its plan says otherwise. Configure a value to manage it."})
	}
	if len(changed) > 0 {
		result.Findings = append(result.Findings, Finding{Rule: "hidden-drift", Title: "Someone else changed configured values of " + ObjectName,
			Text: "These were changed outside Terraform: " + strings.Join(changed, ", ") + ". The new values are sensitive or of the wrong type, " +
				"so neither state nor the diff shows them. The next apply writes the configured values."})
	}
	return result
}

// remainingUnmanaged fails a plan that leaves values which were set outside Terraform, if the provider block asks for that.
func (p *Proposal) remainingUnmanaged() []Finding {
	f := p.facts
	if !f.Policy.RefuseUnmanaged {
		return nil
	}
	var labels []string
	switch {
	case f.liveSpec() != nil && !f.Planned.ExtraUnknown:
		remaining := slices.DeleteFunc(withoutSentSecrets(f.Record, unownedPaths(&f, f.Prior)), func(at spec.Path) bool {
			_, isConfigured := at.Get(p.spec.planned)
			_, stays := at.Get(p.spec.after)
			return isConfigured || !stays
		})
		labels = labelsOf(f.Names, remaining, f.Live.Spec)
	case !p.WritesSpec:
		labels = f.Prior.Unmanaged
	}
	if len(labels) == 0 {
		return nil
	}
	return []Finding{{Severity: Error, Rule: "unmanaged", Title: ObjectName + " holds values that were set outside Terraform",
		Text:   "These are not in the configuration: " + strings.Join(labels, ", ") + ". The provider sets unmanaged_fields = \"error\".",
		Advice: "Configure each value to manage it, or remove it on the cluster."}}
}
