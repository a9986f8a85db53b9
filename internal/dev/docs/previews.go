package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/markdown"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/overrides"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/codec"
	overridefiles "github.com/terraformprovidercozystack/terraform-provider-cozystack/overrides"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/schemas"
)

// previewOnly is the sentence that starts the description of what no final release has.
const previewOnly = "Only in preview `[^`]+`(?:, preview `[^`]+`)*\\."

var (
	previewName      = regexp.MustCompile("preview `([^`]+)`")
	previewType      = regexp.MustCompile(`(?m)^# .*\n\n(` + previewOnly + `)`)
	title            = regexp.MustCompile(`(?m)^# .*\n\n`)
	subcategory      = regexp.MustCompile(`(?m)^subcategory: .*`)
	previewAttribute = regexp.MustCompile("^- `\\w+` \\([^)]*\\) " + previewOnly)
	attributeName    = regexp.MustCompile("^- `(\\w+)` ")
	// sectionStart begins the attributes of the top level or of one block, or ends them.
	sectionStart = regexp.MustCompile(`(?m)^(## |<a id=)`)
	blockHeading = regexp.MustCompile("### Nested Schema for `([^`]+)`\n")
	// emptyGroup is the label of a list whose attributes have all been moved.
	emptyGroup = regexp.MustCompile(`(?m)^(### Optional|Optional:|### Read-Only|Read-Only:)\n\n(\n|\z)`)
)

// previews has a sentence or two on each preview, by name.
type previews map[string]string

func loadPreviews() (previews, error) {
	recorded, errLedger := ledger.Load(schemas.FS)
	said, errOverrides := overrides.Load(overridefiles.FS)
	if err := errors.Join(errLedger, errOverrides); err != nil {
		return nil, err
	}
	all := previews{}
	for _, release := range recorded.Releases() {
		text := said.Common.Previews[release.Name]
		if base := recorded.Base(release.Name); base != "" {
			text += " It follows " + markdown.Code(base) + "."
		}
		if release.Preview {
			all[release.Name] = markdown.OneLine(text)
		}
	}
	return all, nil
}

// markPages rewrites the pages in a folder that name a preview.
func (p previews) markPages(folder string) error {
	pages := map[string]string{}
	err := fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		page, err := os.ReadFile(filepath.Join(folder, name))
		pages[name] = string(page)
		return err
	})
	for name, page := range pages {
		page = p.mark(likeResource(page, pages["resources/"+path.Base(name)]))
		err = errors.Join(err, os.WriteFile(filepath.Join(folder, name), []byte(page), 0o644))
	}
	return err
}

// likeResource says on another page of a type that only previews have it, if its resource's does.
func likeResource(page, resource string) string {
	said, heading := previewType.FindStringSubmatch(resource), title.FindStringIndex(page)
	if said == nil || heading == nil || previewType.MatchString(page) {
		return page
	}
	return page[:heading[1]] + said[1] + " " + page[heading[1]:]
}

// mark sets apart what only previews have, and links each one's name to what it is.
func (p previews) mark(page string) string {
	if previewType.MatchString(page) {
		page = subcategory.ReplaceAllString(page, `subcategory: "Previews"`)
	}
	var named []string
	page = previewName.ReplaceAllStringFunc(setApart(page), func(mention string) string {
		name := previewName.FindStringSubmatch(mention)[1]
		if _, known := p[name]; !known {
			return mention
		}
		named = append(named, name)
		return "preview [`" + name + "`](#previews)"
	})
	if named == nil {
		return page
	}
	page = strings.TrimRight(page, "\n") + "\n\n## Previews\n\n" +
		"A preview is a state of Cozystack that is not released, and may still change. " +
		"On a cluster that lacks what only a preview has, a plan that sets it fails.\n\n"
	slices.Sort(named)
	for _, name := range slices.Compact(named) {
		page += strings.TrimSuffix(fmt.Sprintf("- `%s`: %s", name, p[name]), ": ") + "\n"
	}
	return page
}

// setApart lists the attributes that only previews have after the others of their block.
func setApart(page string) string {
	var out strings.Builder
	var moved []string
	end := 0
	for _, next := range append(sectionStart.FindAllStringIndex(page, -1), []int{len(page)}) {
		section, parent, label := page[end:next[0]], "", "### Only in previews"
		end = next[0]
		if heading := blockHeading.FindStringSubmatch(section); heading != nil {
			parent, label = heading[1]+".", "Only in previews:"
			if slices.ContainsFunc(moved, func(block string) bool { return strings.HasPrefix(parent, block+".") }) {
				section = strings.Replace(section, heading[0], heading[0]+"\nOnly previews have this block.\n", 1)
			}
		}
		var kept, apart string
		for line := range strings.Lines(section) {
			name := attributeName.FindStringSubmatch(line)
			if name != nil && (previewAttribute.MatchString(line) || isTwinOfAny(parent+name[1], moved)) {
				apart, moved = apart+line, append(moved, parent+name[1])
			} else {
				kept += line
			}
		}
		if apart != "" {
			kept = strings.TrimRight(emptyGroup.ReplaceAllString(kept, ""), "\n") + "\n\n" + label + "\n\n" + apart + "\n"
		}
		out.WriteString(kept)
	}
	return out.String()
}

func isTwinOfAny(attribute string, secrets []string) bool {
	return slices.ContainsFunc(secrets, func(secret string) bool {
		return attribute == secret+codec.WriteOnlySuffix || attribute == secret+codec.VersionSuffix
	})
}
