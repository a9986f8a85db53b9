package chart

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/guard"
)

// What stands for the parts of a [Dependent]'s name that differ between applications.
const (
	NamePart      = "{name}"
	NamespacePart = "{namespace}"
	// AnyPart is text that only rendering would tell.
	AnyPart = "*"
)

// Dependent is a Secret or a Service that comes with an application, and so one that an output may read.
type Dependent struct {
	Kind string
	// Name is a pattern, such as redis-{name}-auth.
	Name string
	// Listed says that the kind's definition lists the object for tenants, which is
	// the only trace of one that an operator makes. Otherwise a template makes it.
	Listed bool
}

// CompareDependents orders dependents by kind and name.
func CompareDependents(a, b Dependent) int {
	order := map[bool]int{true: 1}
	return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name), order[a.Listed]-order[b.Listed])
}

// selection is how a definition picks the objects of one kind that tenants may read.
type selection struct {
	Include []struct {
		ResourceNames []string `yaml:"resourceNames"`
	}
}

var (
	documentStart = regexp.MustCompile(`(?m)^---`)
	dependentKind = regexp.MustCompile(`(?m)^kind: *["']?(Secret|Service)["']? *(#.*)?$`)
	metadataName  = regexp.MustCompile(`(?m)^metadata: *\n(?:(?:[ {#].*)?\n)*?  name: *(.+)$`)
	action        = regexp.MustCompile(`\{\{-? *(.*?) *-?\}\}`)
	formatting    = regexp.MustCompile(`^printf +"([^"]*)" +([^()|]*)`)
	formatVerb    = regexp.MustCompile(`%[a-z]`)
	// By Helm's convention a chart's fullname is its release's name.
	releaseName = regexp.MustCompile(`^(\$?\.Release\.Name|include +"[^"]*\.fullname" +[.$])$`)
	anyParts    = regexp.MustCompile(`\*+`)
	namePattern = regexp.MustCompile(`^([a-z0-9.*-]|\{name\}|\{namespace\})+$`)
)

// dependents finds the objects by the text of the templates, whatever the conditions
// around them. The inner templates run in a release of their own, whose name is not known.
func (d definition) dependents(own, inner []guard.Template) []Dependent {
	var found []Dependent
	add := func(kind, template, release string, listed bool) {
		name := action.ReplaceAllStringFunc(template, func(text string) string { return namePart(action.FindStringSubmatch(text)[1], release) })
		name, _, _ = strings.Cut(name, " #")
		name = anyParts.ReplaceAllString(strings.Trim(name, `"' `), AnyPart)
		if namePattern.MatchString(name) && name != AnyPart {
			found = append(found, Dependent{Kind: kind, Name: name, Listed: listed})
		}
	}
	for i, template := range slices.Concat(own, inner) {
		release := AnyPart
		if i < len(own) {
			release = d.Spec.Release.Prefix + NamePart
		}
		for _, document := range documentStart.Split(strings.ReplaceAll(template.Text, "\r\n", "\n"), -1) {
			if kind, name := dependentKind.FindStringSubmatch(document), metadataName.FindStringSubmatch(document); kind != nil && name != nil {
				add(kind[1], name[1], release, false)
			}
		}
	}
	for kind, selected := range map[string]selection{"Secret": d.Spec.Secrets, "Service": d.Spec.Services} {
		for _, selector := range selected.Include {
			for _, name := range selector.ResourceNames {
				add(kind, name, AnyPart, true)
			}
		}
	}
	slices.SortFunc(found, CompareDependents)
	return slices.Compact(found)
}

// namePart returns the pattern of what an action prints.
func namePart(pipeline, release string) string {
	pipeline = strings.TrimSuffix(pipeline, " | quote")
	if call := formatting.FindStringSubmatch(pipeline); call != nil {
		arguments := strings.Fields(call[2])
		return formatVerb.ReplaceAllStringFunc(call[1], func(string) (part string) {
			if len(arguments) == 0 {
				return AnyPart
			}
			part, arguments = namePart(arguments[0], release), arguments[1:]
			return part
		})
	}
	switch {
	case releaseName.MatchString(pipeline):
		return release
	case pipeline == ".name":
		return NamePart
	case pipeline == ".namespace", strings.TrimPrefix(pipeline, "$") == ".Release.Namespace":
		return NamespacePart
	}
	return AnyPart
}
