package rules

import (
	"maps"
	"slices"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// stillWriteOnly returns the paths whose stored value still came through a write-only attribute.
func stillWriteOnly(paths, sentEntries []spec.Path, owned, stored spec.Object) []spec.Path {
	sent := newPathSet(sentEntries)
	return slices.DeleteFunc(slices.Clone(paths), func(at spec.Path) bool {
		value, configured := at.Get(owned)
		_, isWriteOnly := value.(spec.WriteOnly)
		current, isStored := at.Get(stored)
		if plain, isMap := value.(spec.Object); isMap {
			// A map that is now configured in plain text may still hold an entry that was write-only.
			entries, _ := current.(spec.Object)
			return !slices.ContainsFunc(slices.Collect(maps.Keys(entries)), func(key string) bool {
				return plain[key] == nil && (len(sent) == 0 || sent[at.Child(key).Key()])
			})
		}
		// An empty password leaves the chart with the one that it has.
		return !isStored || configured && !isWriteOnly && value != ""
	})
}

// writeOnlyMaps returns the nodes of an owned spec that set a whole map write-only.
// State holds none of such a map's keys, so the record says which of them Terraform sent.
func writeOnlyMaps(fields *spec.Field, owned spec.Object) (nodes []spec.Node) {
	for _, field := range fields.Fields {
		switch value := owned[field.Key].(type) {
		case spec.WriteOnly:
			if field.Type == spec.TypeMap {
				nodes = append(nodes, spec.Node{Path: spec.Path{field.Key}, Field: field, Value: value})
			}
		case spec.Object:
			for _, node := range writeOnlyMaps(field, value) {
				node.Path = append(spec.Path{field.Key}, node.Path...)
				nodes = append(nodes, node)
			}
		}
	}
	return nodes
}

// withOthersEntries adds to each write-only map the stored entries that Terraform did not send, so that they stay.
func withOthersEntries(f *Facts, prior, planned, stored spec.Object) spec.Object {
	for _, node := range writeOnlyMaps(f.Kind.Fields, planned) {
		writeOnly := node.Value.(spec.WriteOnly)
		configured, isKnown := writeOnly.Secret.(spec.Object)
		if !isKnown {
			continue
		}
		entries, sent := maps.Clone(configured), newPathSet(f.Record.SentEntries)
		plain := spec.Member[spec.Object](prior, node.Path...)
		for key, value := range spec.Member[spec.Object](stored, node.Path...) {
			_, isConfigured := configured[key]
			if _, wasPlain := plain[key]; !isConfigured && !wasPlain && !sent[node.Path.Child(key).Key()] {
				entries[key] = value
			}
		}
		writeOnly.Secret = entries
		planned = node.Path.Set(planned, writeOnly)
	}
	return planned
}

// entriesLeftBehind names the stored keys that a write-only map no longer has, where the record cannot
// say whether Terraform sent them. An earlier release recorded no keys, and would have removed these.
func (p *Proposal) entriesLeftBehind() (findings []Finding) {
	f, m := &p.facts, p.spec
	for _, node := range writeOnlyMaps(m.fields, m.planned) {
		old, _ := node.Path.Get(m.prior)
		_, wasWriteOnly := old.(spec.WriteOnly)
		configured, isKnown := node.Value.(spec.WriteOnly).Secret.(spec.Object)
		isRecorded := slices.ContainsFunc(f.Record.SentEntries, func(at spec.Path) bool { return at.HasPrefix(node.Path) })
		if !wasWriteOnly || !isKnown || isRecorded || spec.Identical(old, node.Value) {
			continue
		}
		left := slices.DeleteFunc(slices.Sorted(maps.Keys(spec.Member[spec.Object](m.after, node.Path...))), func(key string) bool { return configured[key] != nil })
		if label := m.names.Label(node.Path, m.planned); len(left) > 0 {
			findings = append(findings, Finding{Rule: "left-behind", Path: node.Path, Root: m.planned, Title: "Keys that " + label + "_wo does not name stay in " + ObjectName,
				Text:   "State does not say whether Terraform sent these, so they are kept: " + strings.Join(left, ", ") + ".",
				Advice: "To remove one, apply a version that names it, and then one that does not."})
		}
	}
	return findings
}

// withSentEntries spells each write-only map as the entries that Terraform sent, so that all others count as unowned.
func withSentEntries(f *Facts, owned spec.Object) spec.Object {
	for _, node := range writeOnlyMaps(f.Kind.Fields, owned) {
		entries := spec.Object{}
		for _, at := range f.Record.SentEntries {
			if slices.Equal(parentOf(at), node.Path) {
				entries[at[len(at)-1]] = spec.WriteOnly{}
			}
		}
		if len(entries) > 0 { // After an import nothing tells whose they are.
			owned = node.Path.Set(owned, entries)
		}
	}
	return owned
}

// withoutSentSecrets leaves out the paths that Terraform once sent write-only.
// They count as Terraform's, although someone may have replaced them since.
func withoutSentSecrets(record Record, unowned []spec.Path) []spec.Path {
	sent := newPathSet(record.WriteOnly)
	for _, at := range record.SentEntries {
		delete(sent, parentOf(at).Key())
		sent[at.Key()] = true
	}
	return slices.DeleteFunc(slices.Clone(unowned), func(at spec.Path) bool {
		_, isOurs := sent.covering(at)
		return isOurs
	})
}
