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

// RecordUnmanaged returns the labels of what the live spec holds beside what owner sets, the record with all that, and
// findings for what the prior state did not list. Without the cluster's defaults that cannot be told, and nothing changes.
func RecordUnmanaged(f Facts, owner *Owned) (labels []string, record Record, findings []Finding) {
	var known []string
	if f.Prior != nil {
		known = f.Prior.Unmanaged
	}
	if record = f.Record; !f.Schema.FromCluster {
		return known, record, nil
	}
	liveMetadata := metadataOf(f.Live.Labels, f.Live.Annotations)
	record.SeenPaths, record.SeenKeys = unownedPaths(&f, owner), unownedMetadata(ownedMetadata(owner), liveMetadata)
	record.Seen = append(digests(f.Secrets(), record.SeenPaths, f.Live.Spec), digests(metadataSecrets(f.Live), record.SeenKeys, liveMetadata)...)
	paths := withoutSentSecrets(record, record.SeenPaths)
	labels = labelsOf(f.Names, paths, f.Live.Spec)

	var added, changed []string
	known = slices.Sorted(slices.Values(known))
	prior, _ := f.ownedValues(f.Prior)
	for index, label := range labels {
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
		findings = append(findings, Finding{Rule: "unmanaged", Title: "Someone else stored values in " + ObjectName,
			Text: "These are not in the configuration: " + strings.Join(added, ", ") + ". unmanaged_fields lists them. " +
				"An update keeps them, unless its plan says otherwise. Configure a value to manage it."})
	}
	if len(changed) > 0 {
		findings = append(findings, Finding{Rule: "hidden-drift", Title: "Someone else changed configured values of " + ObjectName,
			Text: "These were changed outside Terraform: " + strings.Join(changed, ", ") + ". The new values are sensitive or of the wrong type, " +
				"so neither state nor the diff shows them. The next apply writes the configured values."})
	}
	return labels, record, findings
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
		Text: "These are not in the configuration: " + strings.Join(labels, ", ") + ". The provider sets unmanaged_fields = \"error\".",
		Advice: "Configure each value to manage it, or remove it on the cluster. To destroy it, remove its block, or run destroy -refresh=false, " +
			"which skips the ordinary plan that Terraform makes first."}}
}
