package resolve

import (
	"slices"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/naming"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/overrides"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// site is where a field stands.
type site struct {
	path spec.Path
	// releases have the parent.
	releases []string
	// supplied says that the parent's default holds the field.
	supplied bool
	// element marks a map's entry or a list's item, and retyped a key with several shapes.
	element, retyped bool
	// These say what lies above the field, at any distance.
	inMap, inList, inSecret, inReplace, inDeprecated bool
	// hiddenBy is the key, omit or json, that takes away the attributes above this one.
	hiddenBy string
}

// draft is a field while it is being resolved, with what it is made of.
type draft struct {
	*Field
	recorded *ledger.Field
	// facts are those of the current release.
	facts chart.Facts
	said  overrides.Field
	at    site
}

func (r *kindResolver) field(recorded *ledger.Field, at site) *draft {
	own := r.own.match(at.path, recorded)
	d := &draft{
		recorded: recorded, facts: recorded.Latest(), at: at,
		said: merge(append(r.shared(at.path, recorded), own...)),
	}
	releases := recorded.Releases()
	if len(releases) > 0 {
		d.facts = recorded.History[r.current(releases)].Facts
	}
	d.Field = &Field{
		Key: recorded.Key, Type: d.attributeType(), Releases: unlessAll(releases, at.releases),
		Default: d.facts.Default, Required: d.facts.Required,
		Fill: d.said.Fill, ReplacedBy: d.said.ReplacedBy, WarnOnRemove: d.said.WarnOnRemove,
		RemovalTitle: d.said.RemovalTitle, Quote: d.said.Quote,
		Sensitive:   at.inSecret || overrides.On(d.said.Sensitive),
		PreviewOnly: len(releases) > 0 && !r.hasFinal(releases) && r.hasFinal(at.releases),
	}
	d.Borrowed = d.said.Description != "" && merge(own).Description == ""
	// A shared entry matches by name alone, so only the kind's own file can overrule the schema's mark.
	if recorded.Secret && merge(own).Sensitive == nil {
		d.Sensitive = true
	}
	r.decideReplace(d)
	r.children(d)
	if d.Type != spec.TypeJSON {
		d.Limits = widestLimits(recorded)
	}
	r.decideSecrecy(d)
	d.Presence = d.presence()
	r.check(d, own)
	return d
}

// shared returns the entries of _common.yaml for a field. Their descriptions match by name alone, and may
// be wrong for a kind that nobody has reviewed. So a kind with no file of its own takes none of them,
// and a field of an operator's catalog keeps the description that its schema gives it.
func (r *kindResolver) shared(path spec.Path, recorded *ledger.Field) []*overrides.Field {
	entries := r.suffixes.matchSuffixes(path, recorded)
	if r.file.File != "" && (r.recorded.Catalog == "" || recorded.Latest().Description == "") {
		return entries
	}
	behaviour := merge(entries)
	behaviour.Description, behaviour.Allowed = "", ""
	return []*overrides.Field{&behaviour}
}

func (d *draft) attributeType() spec.Type {
	switch {
	case overrides.On(d.said.JSON):
		return spec.TypeJSON
	case overrides.On(d.said.Marker) && d.bare():
		return spec.TypeObject
	}
	return d.recorded.Type
}

// bare reports whether the field is, or was, an object that declares nothing.
func (d *draft) bare() bool {
	return d.recorded.Reason == chart.ReasonBare ||
		slices.ContainsFunc(d.recorded.History, func(e ledger.Entry) bool { return e.Reason == chart.ReasonBare })
}

// children resolves what lies below a field. What gets no attribute is visited
// too, since it may hold a secret or have overrides that can do nothing.
func (r *kindResolver) children(d *draft) {
	below := site{
		releases: d.recorded.Releases(), hiddenBy: d.at.hiddenBy, inSecret: d.Sensitive, inReplace: d.Replace || d.at.inReplace,
		inDeprecated: d.facts.Deprecated || d.at.inDeprecated,
		inMap:        d.at.inMap || d.recorded.Type == spec.TypeMap, inList: d.at.inList || d.recorded.Type == spec.TypeList,
	}
	if overrides.On(d.said.Omit) {
		below.hiddenBy = "omit"
	} else if d.Type == spec.TypeJSON {
		below.hiddenBy = "json"
	}
	if d.recorded.Elem != nil {
		at := below
		at.path, at.element = d.at.path.Child(spec.Wildcard), true
		d.Elem = r.field(d.recorded.Elem, at).Field
	}

	supplied := r.supplied(d)
	shapes := map[string]int{}
	for _, child := range d.recorded.Fields {
		shapes[child.Key]++
	}
	var children []*draft
	for _, child := range d.recorded.Fields {
		at := below
		at.path, at.retyped = d.at.path.Child(child.Key), shapes[child.Key] > 1
		at.supplied = supplied[child.Key]
		children = append(children, r.field(child, at))
	}
	if below.hiddenBy == "" {
		r.name(children)
	}
	for _, child := range children {
		if !overrides.On(child.said.Omit) {
			r.describe(child)
			d.Fields = append(d.Fields, child.Field)
		} else if below.hiddenBy == "" {
			r.hidden = append(r.hidden, child.at.path)
		}
	}
}

// supplied returns the keys that an object's own default holds. Helm merges a
// fixed block over its default, but not an entry or an item. A preview does not
// count: it may be folded again, and an attribute must never become Required.
func (r *kindResolver) supplied(d *draft) map[string]bool {
	keys := map[string]bool{}
	for _, entry := range d.recorded.History {
		if entry.Default == "" || r.preview[entry.Release] || d.at.inMap || d.at.inList {
			continue
		}
		fallback, _ := spec.Decode([]byte(entry.Default)) // the ledger has checked it
		object, _ := fallback.(spec.Object)
		for key := range object {
			keys[key] = true
		}
	}
	return keys
}

func (r *kindResolver) decideSecrecy(d *draft) {
	if d.said.Sensitive == nil && !d.Sensitive && holdsText(d.recorded) && naming.LooksSecret(d.Key) {
		d.Sensitive = true
		r.note(d, "the name looks like a secret, so it is sensitive until overrides decide")
	}
	// Terraform marks whole attributes: not an element, nor a part of a JSON string.
	if d.Elem != nil && d.Elem.Sensitive {
		d.Sensitive = true
	}
	if d.Type == spec.TypeJSON {
		d.Sensitive = d.Sensitive || d.said.Sensitive == nil && d.HoldsSecret()
		d.Fields, d.Elem = nil, nil
	}
	text := d.Type == spec.TypeJSON || d.recorded.Shape() == chart.TypeName(spec.TypeString)
	d.WriteOnly = d.Sensitive && text && !d.at.inList && !d.at.element
}

// holdsText reports whether a field is a string, or a collection of strings.
func holdsText(field *ledger.Field) bool {
	return strings.HasSuffix(strings.TrimRight(field.Shape(), ")"), chart.TypeName(spec.TypeString))
}

func (r *kindResolver) decideReplace(d *draft) {
	var immutableIn []string
	for _, entry := range d.recorded.History {
		if entry.Immutable {
			immutableIn = append(immutableIn, entry.Release)
		}
	}
	switch releases := d.recorded.Releases(); {
	case d.said.Replace != nil:
		d.Replace, d.InPlace = *d.said.Replace, !*d.said.Replace
	case len(releases) == 0:
		d.Replace = d.recorded.Immutable
	case r.hasFinal(immutableIn) || !r.hasFinal(releases):
		d.Replace = immutableIn != nil
	case !d.at.inMap && !d.at.inList && !d.at.inReplace:
		// A preview must not make a final release replace anything. On the preview, the cluster's schema does.
		d.ImmutableIn = immutableIn
	}
	if d.Replace && (d.at.inMap || d.at.inList || len(d.at.path) == 0) {
		d.Replace = false
		r.note(d, "it cannot change in place, but only a field outside maps and lists can replace the resource")
	}
}

func (d *draft) presence() Presence {
	needed := d.recorded.MayRequire && !d.at.supplied
	scalar := !slices.Contains([]spec.Type{spec.TypeJSON, spec.TypeObject, spec.TypeMap, spec.TypeList}, d.Type)
	switch {
	case d.WriteOnly:
		// A computed value would bring the secret into state.
		return Optional
	case needed && d.Fill == "" && !overrides.On(d.said.ThreeState):
		return Required
	case d.Replace && scalar && len(d.at.path) == 1:
		return OptionalComputed
	}
	return Optional
}

func (r *kindResolver) note(d *draft, format string, args ...any) {
	if d.at.hiddenBy == "" {
		r.notes.Addf("", 0, r.place(d), format, args...)
	}
}

func (r *kindResolver) place(d *draft) string {
	return r.recorded.Name + " " + overrides.FormatPath(d.at.path)
}
