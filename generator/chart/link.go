package chart

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// link returns each definition's schema file, or "" where it has none.
//
// A definition refers to an artifact that is built at install, not to a
// folder, so the chart is found by clues. Each clue is tried for all
// definitions before a weaker one, which gets only the charts that are left.
func (t *tree) link(definitions []definition) []string {
	// A system package installs an operator, and often has its application's name.
	charts := slices.DeleteFunc(t.glob(SchemaFiles), func(name string) bool { return strings.HasPrefix(name, "packages/system/") })
	links := make([]string, len(definitions))
	for _, clue := range []func(definition, string) bool{isNamesake, t.hasSchema, isReferred, isAbbreviation} {
		for i, d := range definitions {
			if links[i] == "" {
				free := slices.DeleteFunc(slices.Clone(charts), func(name string) bool { return slices.Contains(links, name) })
				links[i] = t.choose(d, free, clue)
			}
		}
	}
	for i, d := range definitions {
		if links[i] == "" {
			// Two kinds may share one chart.
			links[i] = cmp.Or(t.choose(d, charts, isReferred), t.choose(d, charts, isNamesake))
		}
		if links[i] == "" {
			t.problems.Addf(d.file, d.line, d.Spec.Application.Kind,
				"the definition has no chart: expected one packages/{apps,extra}/%s/values.schema.json", d.name())
		}
	}
	return links
}

// choose returns the one chart that a clue points to, or "".
func (t *tree) choose(d definition, charts []string, clue func(definition, string) bool) string {
	matches := slices.DeleteFunc(slices.Clone(charts), func(name string) bool { return !clue(d, name) })
	if len(matches) > 1 {
		matches = slices.DeleteFunc(matches, func(name string) bool { return !t.hasSchema(d, name) })
	}
	if len(matches) != 1 {
		return ""
	}
	return matches[0]
}

func (d definition) name() string {
	return cmp.Or(d.Metadata.Name, strings.TrimSuffix(filepath.Base(d.file), filepath.Ext(d.file)))
}

func folderOf(schemaFile string) string { return path.Base(path.Dir(schemaFile)) }

func isNamesake(d definition, schemaFile string) bool { return folderOf(schemaFile) == d.name() }

// hasSchema reports whether the definition repeats the chart's schema.
func (t *tree) hasSchema(d definition, schemaFile string) bool {
	text, _ := t.read(schemaFile) // A file that cannot be read does not decode.
	own, errOwn := decode(text)
	repeated, errRepeated := decode([]byte(d.Spec.Application.Schema))
	return errOwn == nil && errRepeated == nil && spec.Identical(own, repeated)
}

func isReferred(d definition, schemaFile string) bool {
	folder, release := folderOf(schemaFile), d.Spec.Release
	return folder == release.Chart.Name || strings.HasSuffix("-"+release.ChartRef.Name, "-"+folder)
}

// isAbbreviation matches a folder that is named for the kind, its initials or its title.
func isAbbreviation(d definition, schemaFile string) bool {
	kind := d.Spec.Application.Kind
	initials := strings.Join(strings.FieldsFunc(kind, unicode.IsLower), "")
	squeeze := strings.NewReplacer(" ", "", "-", "").Replace
	return slices.ContainsFunc([]string{kind, initials, d.Spec.Dashboard.Singular}, func(name string) bool {
		return strings.EqualFold(squeeze(name), squeeze(folderOf(schemaFile)))
	})
}
