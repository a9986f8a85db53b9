package resolve

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/markdown"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/overrides"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// attributePlaceholder, in a notInPlace sentence, stands for the attributes that the rule checks.
const attributePlaceholder = "{attribute}"

var namesAVersion = regexp.MustCompile(`\bv\d+\.\d`)

// limitation is a change that does not work in place, as one or more rules describe it.
type limitation struct {
	sentence string
	paths    []spec.Path
	releases []string
}

// addLimitation records a rule's notInPlace. Rules with the same sentence share one entry.
func (r *kindResolver) addLimitation(rule *overrides.Rule, from inherited) {
	text := rule.NotInPlace
	if from.use != nil {
		text = cmp.Or(from.use.NotInPlace, text)
	}
	if text == "" {
		return
	}
	index := slices.IndexFunc(r.limitations, func(l *limitation) bool { return l.sentence == text })
	if index < 0 {
		index, r.limitations = len(r.limitations), append(r.limitations, &limitation{sentence: text})
	}
	entry := r.limitations[index]
	entry.releases = append(entry.releases, from.releases...)
	for _, pattern := range from.patterns {
		path := slices.Concat(pattern, rule.At)
		if len(path) == 0 && strings.Contains(text, attributePlaceholder) {
			r.failAt(rule.Source, ruleName(rule), "notInPlace: %s needs each or at", attributePlaceholder)
		}
		entry.paths = append(entry.paths, path)
	}
}

// notInPlace lists what replaces the resource, and then what the rules say cannot be changed.
func (r *kindResolver) notInPlace(root *Field) []string {
	var replacing, inPreviews []string
	walk(root, nil, func(field *Field, path spec.Path) {
		if field.Replace {
			replacing = append(replacing, attributeLabel(root, path))
		} else if field.ImmutableIn != nil {
			inPreviews = append(inPreviews, "In "+r.list(field.ImmutableIn, markdown.Code)+", changing "+attributeLabel(root, path)+" replaces the resource.")
		}
	})
	var lines []string
	if replacing != nil {
		lines = append(lines, "Changing "+alternatives(replacing)+" replaces the resource.")
	}
	lines = append(lines, inPreviews...)
	for _, entry := range r.limitations {
		var labels []string
		for _, path := range entry.paths {
			labels = append(labels, attributeLabel(root, path))
		}
		all := r.recorded.Releases()
		releases := slices.DeleteFunc(slices.Clone(all), func(release string) bool { return !slices.Contains(entry.releases, release) })
		lines = append(lines, sentences(
			sentence(strings.ReplaceAll(entry.sentence, attributePlaceholder, alternatives(labels))),
			when(len(releases) < len(all) && !namesAVersion.MatchString(entry.sentence), r.scope(releases, all)),
		))
	}
	return lines
}

// scope says which of all the releases a sentence holds for.
func (h history) scope(releases, all []string) string {
	if h.cameWith(releases, all) {
		return "Since " + markdown.Code(releases[0]) + "."
	}
	return "This applies to " + h.list(releases, markdown.Code) + "."
}

// attributeLabel spells a path of JSON keys with attribute names, as Markdown.
func attributeLabel(field *Field, path spec.Path) string {
	var names []string
	for _, step := range path {
		name := step
		if field != nil {
			if index := slices.IndexFunc(field.Fields, func(child *Field) bool { return child.Key == step }); index >= 0 {
				field, name = field.Fields[index], field.Fields[index].Name
			} else {
				field = field.Elem
			}
		}
		names = append(names, name)
	}
	return markdown.Code(strings.Join(names, "."))
}

// alternatives joins distinct labels as in "a, b or c".
func alternatives(labels []string) string {
	labels = slices.Compact(slices.Sorted(slices.Values(labels)))
	last := len(labels) - 1
	if last < 1 {
		return strings.Join(labels, "")
	}
	return strings.Join(labels[:last], ", ") + " or " + labels[last]
}
