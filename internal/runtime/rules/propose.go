package rules

import (
	"reflect"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Proposal is one write, and everything that follows from it.
type Proposal struct {
	// Content is what to store. It holds what others stored, as far as the facts show it.
	Content api.Content
	// Changes are the differences between state and configuration that need a write of the spec.
	Changes []spec.Change
	// Replace are the paths whose change needs a new object. Content is then of no use.
	Replace []spec.Path
	// Record is what to remember from the moment that the write is sent, whatever the reply.
	Record Record

	// WritesSpec and WritesMetadata say which parts the configuration changes.
	WritesSpec, WritesMetadata bool
	// ResumesWait is set where an earlier apply stored its values and did not see them take effect.
	ResumesWait bool
	// RestoresMarks is set where one of the provider's own annotations must be written again.
	RestoresMarks bool
	// AlreadyStored is set where the live object has Content. Writing it again
	// could still do harm, such as dropping a finalizer.
	AlreadyStored bool

	facts          Facts
	spec, metadata *merge
}

// Propose works out the write that takes an object from the prior state to the planned one.
func Propose(f Facts) *Proposal {
	p := &Proposal{facts: f, Changes: f.changes()}
	p.WritesSpec = f.Prior == nil || f.Planned.ExtraUnknown || len(p.Changes) > 0
	if f.Prior != nil {
		p.ResumesWait = f.Planned.WaitForReady && f.Record.Pending != nil
		p.RestoresMarks = f.Record.WriteOnlyUnmarked || protects(&f, f.Record.Protected) != f.Record.Protected
		p.WritesMetadata = p.RestoresMarks || !sameKeys(f.Prior, f.Planned)
		p.Replace = replacements(&f)
	}

	// A plan cannot always see which defaults are stored, so losses are judged without that.
	p.spec, p.metadata = mergeSpec(&f, f.storedSpec(nil), p.IsNeeded()), mergeMetadata(&f)
	if p.IsNeeded() {
		p.spec.findLosses(unownedPaths(&f, f.Prior))
	}
	if f.Prior != nil && p.WritesSpec && p.Replace == nil && f.Storage.NeedsReplacement(p.spec.before, p.spec.after) {
		for _, change := range p.Changes {
			p.Replace = union(p.Replace, change.Path[:1])
		}
	}
	exact := p.spec
	if f.Stored != nil {
		exact = mergeSpec(&f, f.storedSpec(f.Stored), true)
	}

	p.Record = f.Record
	p.Record.noteOwned(&f, f.Planned)
	p.Record.noteSentEntries(p.Changes)
	p.Content = contentOf(&f, exact.after, p.metadata.after)
	p.AlreadyStored = f.Live != nil && sameMetadata(p.Content, f.Live.Content) &&
		(reflect.DeepEqual(exact.after, f.Stored) || reflect.DeepEqual(exact.after, exact.before))
	return p
}

// IsNeeded reports whether an apply has anything to do on the cluster.
func (p *Proposal) IsNeeded() bool { return p.WritesSpec || p.WritesMetadata || p.ResumesWait }

// PlannedSpec returns what the configuration sets. The zero Proposal sets nothing.
func (p *Proposal) PlannedSpec() spec.Object {
	if p.spec == nil {
		return nil
	}
	return p.spec.planned
}

// SpecsWithDefaults returns the spec before and after the write, as the server would answer it.
// Both are nil where the object could not be read.
func (p *Proposal) SpecsWithDefaults() (before, after spec.Object) {
	if p.spec == nil || p.spec.live == nil {
		return nil, nil
	}
	return p.facts.Schema.WithDefaults(p.spec.before), p.facts.Schema.WithDefaults(p.spec.after)
}

// mergeSpec merges the planned spec into a stored one. Where nothing is written, it merges only once.
func mergeSpec(f *Facts, stored spec.Object, writes bool) *merge {
	m := &merge{fields: f.Kind.Fields, names: f.Names, schema: f.Schema.Schema, live: f.liveSpec(), secrets: f.Secrets()}
	m.prior, _ = f.ownedValues(f.Prior)
	var removals []spec.Path
	m.planned, removals = f.ownedValues(f.Planned)
	m.after = specToStore(f, m.prior, m.planned, removals, stored)
	if m.before = m.after; writes {
		// Don't repeat old removals: someone may have set those keys again.
		m.before = specToStore(f, m.prior, m.prior, nil, stored)
	}
	return m
}

// specToStore returns the spec that takes a stored one from the prior values to the planned ones.
func specToStore(f *Facts, prior, planned spec.Object, removals []spec.Path, stored spec.Object) spec.Object {
	for _, at := range removals {
		// Asking to remove a key is not asking to remove the entry around it.
		parent := parentOf(at)
		if len(parent) > 0 && spec.Member[spec.Object](prior, parent...) != nil && spec.Member[spec.Object](planned, parent...) == nil {
			planned = parent.Set(planned, spec.Object{})
		}
	}
	merged := f.Kind.Fields.Merge(prior, withOthersEntries(f, prior, planned, stored), stored)
	merged = spec.WithoutUndeclaredFills(f.Kind.Fields, merged, planned, f.Schema.Schema)
	if len(f.Record.Kept) > 0 {
		// Merge keeps the immutable fields that the provider knows. These may be the cluster's own.
		for _, node := range f.immutables() {
			_, stays := node.Path.Get(merged)
			if value, isStored := node.Path.Get(stored); isStored && !stays {
				merged = node.Path.Set(merged, value)
			}
		}
	}
	return f.Storage.Complete(spec.Without(merged, removals), f.Schema.Schema)
}

// contentOf puts a merged spec and merged metadata together with the provider's own marks.
func contentOf(f *Facts, values, metadata spec.Object) api.Content {
	var live api.Content
	if f.Live != nil {
		live = f.Live.Content
	}
	owned := f.OwnedSpec(f.Planned)
	return api.Content{
		Labels: textsIn(metadata, labelsKey), Annotations: textsIn(metadata, annotationsKey), Spec: values,
		WriteOnly: stillWriteOnly(union(f.Kind.Fields.WriteOnlyPaths(owned), f.Secrets().WriteOnly...), f.Record.SentEntries, owned, values),
		CreateID:  live.CreateID, Protected: protects(f, live.Protected),
	}
}

// UnchangedSpec returns the spec that a write must send to change none of the live object's values.
func UnchangedSpec(f Facts) spec.Object {
	current, _ := f.Kind.Fields.Refresh(f.OwnedSpec(f.Prior), f.Live.Spec, f.Schema.Schema)
	return f.Storage.Complete(f.Kind.Fields.Merge(current, current, f.storedSpec(f.Stored)), f.Schema.Schema)
}
