package resolve

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/markdown"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/overrides"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// longestDefault is the most bytes of a default that a description quotes.
const longestDefault = 200

func (r *kindResolver) describeKind(k *Kind) {
	releases, peers := r.recorded.Releases(), r.peers(r.recorded)
	availability := r.availability(releases, peers, r.file.ReplacedBy, markdown.Code)
	prose := cmp.Or(r.file.Description, markdown.Escape(r.recorded.Root.Latest().Description))
	k.Described = prose != ""
	k.Description = sentences(
		when(r.previewsOnly(releases, peers), availability),
		cmp.Or(sentence(prose), "A Cozystack application of the kind "+markdown.Code(k.Name)+"."),
		when(r.recorded.Catalog != "", "It comes from the catalog "+markdown.Code(r.recorded.Catalog)+"."),
		when(!r.previewsOnly(releases, peers), availability),
	)
	if r.removed(releases, peers) {
		k.Deprecation = r.availability(releases, peers, r.file.ReplacedBy, plain)
	}
}

// describe writes our words about a field, then the facts. That only
// previews have it comes first, where it is seen.
func (r *kindResolver) describe(d *draft) {
	releases := d.recorded.Releases()
	prose := cmp.Or(d.said.Description, markdown.Escape(d.facts.Description))
	d.Described = prose != ""
	availability, early := r.availability(releases, d.at.releases, d.ReplacedBy, markdown.Code), r.previewsOnly(releases, d.at.releases)
	if patch := r.patchThatAdds(d.at.path); early && patch != "" {
		availability, early = "Since "+markdown.Code(patch)+".", false
	}
	d.Description = sentences(
		when(early, availability),
		sentence(prose),
		r.defaults(d),
		when(d.Fill != "", "Unset, it is sent as "+markdown.Code(d.Fill)+"."),
		cmp.Or(sentence(d.said.Allowed), r.allowed(d.Field)),
		when(!early, availability),
		when(!r.removed(releases, d.at.releases), r.deprecation(d, markdown.Code)),
		when(d.Replace || d.at.inReplace, "Changing it replaces the resource."),
		when(d.ImmutableIn != nil, "In "+r.list(d.ImmutableIn, markdown.Code)+", changing it replaces the resource."),
		when(overrides.On(d.said.ThreeState), "Unset, "+markdown.Code("false")+" and "+markdown.Code("true")+" are three different requests."),
		encoding(d.Field),
	)
	if r.removed(releases, d.at.releases) {
		d.Deprecation = r.availability(releases, d.at.releases, d.ReplacedBy, plain)
	} else if d.facts.Deprecated && !d.at.inDeprecated {
		d.WarnOnSet = r.deprecation(d, plain)
	}
}

// deprecation says that the current release deprecates a field, or that a preview does.
func (r *kindResolver) deprecation(d *draft, quote func(string) string) string {
	if d.facts.Deprecated {
		return sentences("Deprecated"+r.deprecatedIn(d, quote)+": it still works, but a later release may drop it.", sentence(d.ReplacedBy))
	}
	var previews []string
	for _, entry := range d.recorded.History {
		if base, _ := d.recorded.In(r.lineage.Base(entry.Release)); entry.Deprecated && r.preview[entry.Release] && !base.Deprecated {
			previews = append(previews, entry.Release)
		}
	}
	return when(previews != nil, "It is deprecated in "+r.list(previews, quote)+".")
}

// deprecatedIn names the release that brought a field's deprecation, unless that is as old as the ledger.
func (r *kindResolver) deprecatedIn(d *draft, quote func(string) string) string {
	history := d.recorded.History
	first := r.current(d.recorded.Releases())
	for first > 0 && history[first-1].Deprecated {
		first--
	}
	release := history[first].Release
	return when(release != r.peers(r.recorded)[0], " in "+r.list([]string{release}, quote))
}

// defaults gives the current release's default, and where others differ.
func (r *kindResolver) defaults(d *draft) string {
	if d.Default == "" || d.Sensitive || d.Type == spec.TypeObject && d.Default == "{}" {
		return ""
	}
	if slices.ContainsFunc(d.recorded.History, func(e ledger.Entry) bool { return len(e.Default) > longestDefault }) {
		return "The platform has a default, which the data source shows."
	}
	var others []string
	for _, entry := range d.recorded.History {
		if entry.Default != d.Default {
			others = append(others, cmp.Or(when(entry.Default == "", "none"), markdown.Code(entry.Default))+" in "+r.list([]string{entry.Release}, markdown.Code))
		}
	}
	return "Platform default: " + markdown.Code(d.Default) + when(len(others) > 0, " ("+strings.Join(others, "; ")+")") + "."
}

// allowed gives the choices and bounds of a field, or of its elements.
func (r *kindResolver) allowed(field *Field) string {
	if field.Elem != nil {
		return r.allowed(field.Elem)
	}
	limits := field.Limits
	if limits == nil {
		return ""
	}
	// Choices that the same releases allow are listed together.
	var groups []string
	values := map[string][]string{}
	for _, choice := range limits.Enum {
		group := when(choice.Releases != nil, "Only in "+r.list(choice.Releases, markdown.Code))
		if values[group] == nil {
			groups = append(groups, group)
		}
		values[group] = append(values[group], markdown.Code(choice.Value))
	}
	slices.Sort(groups)
	var facts []string
	for index, group := range groups {
		label := cmp.Or(group, "Allowed values")
		if index == 0 && group != "" {
			label = "Allowed values, o" + group[1:]
		}
		facts = append(facts, label+": "+strings.Join(values[group], ", ")+".")
	}
	return sentences(append(facts,
		bound(limits.Minimum, limits.ExclusiveMinimum, "At least", "More than"),
		bound(limits.Maximum, limits.ExclusiveMaximum, "At most", "Less than"),
	)...)
}

func bound(limit json.Number, exclusive bool, inclusiveWords, exclusiveWords string) string {
	return when(limit != "", fmt.Sprintf("%s %s.", cmp.Or(when(exclusive, exclusiveWords), inclusiveWords), limit))
}

// availability says which of the parent's releases have a field or kind, if not all.
func (h history) availability(releases, parent []string, replacedBy string, quote func(string) string) string {
	if slices.Equal(releases, parent) {
		return ""
	}
	if len(releases) == 0 {
		return sentences("No known release has it any more.", sentence(replacedBy))
	}
	only := "Only in " + h.list(releases, quote) + "."
	if h.removed(releases, parent) {
		return sentences("Upstream has removed it.", only, sentence(replacedBy))
	}
	if h.cameWith(releases, parent) {
		return "Since " + quote(releases[0]) + "."
	}
	if dropped := h.droppedBy(releases, parent); len(dropped) > 0 {
		return sentences(only, "It is gone in "+h.list(dropped, quote)+".", sentence(replacedBy))
	}
	return only
}

func encoding(field *Field) string {
	switch {
	case field.Type == spec.TypeJSON:
		return "A JSON string: use " + markdown.Code("jsonencode") + "."
	case field.Elem != nil && field.Elem.Type == spec.TypeJSON:
		return "Each element is a JSON string: use " + markdown.Code("jsonencode") + "."
	case field.Type == spec.TypeObject && len(field.Fields) == 0:
		return "It has no attributes: set it to " + markdown.Code("{}") + "."
	}
	return ""
}
