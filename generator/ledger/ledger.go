// Package ledger keeps the record in schemas/: for each kind, every field that
// any release ever had, and what each release says of it.
//
// The record only grows. Folding a release again replaces its facts, but a
// kind, field or shape that no release has any more stays, retired, so that no
// attribute ever disappears or changes type.
package ledger

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/guard"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Ledger is the record of all kinds. The zero Ledger is empty and ready to use.
type Ledger struct {
	releases []Release
	// bases has the final release that each preview descends from.
	bases map[string]string
	// retired are the names of former previews.
	retired []string
	// kinds are by [chart.Key].
	kinds map[string]*Kind
}

// Release is a name under which a tree was folded in.
type Release struct {
	Name string
	// Preview is set where Name is not the version of a final release.
	Preview bool
}

// Kind is one kind over all releases.
type Kind struct {
	// Group is empty for an application.
	Group, Name string
	// Catalog is empty for a kind of Cozystack's own. Otherwise it is the only
	// release that the kind can have, and none of the ledger's.
	Catalog string
	// Sources are the releases that have the kind, in order. A retired kind has none.
	Sources []Source
	// Latest is the last of Sources. A retired kind keeps its names here.
	Latest Source
	// Root is the spec, an object.
	Root *Field
	// Guards has those of each release whose templates were read.
	Guards map[string][]guard.Guard
	// Dependents has the Secrets and Services of those releases.
	Dependents map[string][]chart.Dependent
}

// Source is a kind's definition in one release.
type Source struct {
	Release                  string
	Plural, Singular, Prefix string
	Digest                   string
	// API is zero for an application.
	chart.API `yaml:",inline"`
}

// Field is one shape of one field over all releases, and so one attribute.
type Field struct {
	// Key is the JSON key. The root and elements have none.
	Key string
	// Type, Reason and Immutable are those of the last release in History, and a
	// retired field keeps them. Over releases, Type varies only among string,
	// int-or-string and quantity.
	Type      spec.Type
	Reason    chart.Reason
	Immutable bool
	// History has the releases with the field in this shape, in order. A
	// retired field has none.
	History []Entry
	// MayRequire says that the attribute can be Required: the field came with
	// its parent, and no release ever folded in let it be left out.
	MayRequire bool
	// Secret says that a final release has marked the field as a secret, or a preview
	// while no final release had the field. It is never lost, since state may still hold the value.
	Secret bool

	// Fields are an object's, by key. A retyped key has several, in the order
	// in which they entered the ledger: the first keeps the plain name.
	Fields []*Field
	// Elem describes a map's entries or a list's items.
	Elem *Field
}

// Entry is what one release says of a field.
type Entry struct {
	Release string
	chart.Facts
}

// Releases returns the final releases by version, then the previews in the order
// in which they were first folded in, which means nothing: see [Ledger.Descends].
func (l *Ledger) Releases() []Release { return slices.Clone(l.releases) }

// Has reports whether a release was folded in.
func (l *Ledger) Has(release string) bool { return l.position(release) >= 0 }

// checkHas refuses a name that is no release's.
func (l *Ledger) checkHas(release string) error {
	if l.Has(release) {
		return nil
	}
	var names []string
	for _, known := range l.releases {
		names = append(names, known.Name)
	}
	return fmt.Errorf("the ledger has no release %q, only [%s]", release, strings.Join(names, ", "))
}

func (l *Ledger) position(release string) int {
	return slices.IndexFunc(l.releases, func(r Release) bool { return r.Name == release })
}

// Newest returns the newest release that is no preview. Failing that it is the
// last preview, and "" in an empty ledger.
func (l *Ledger) Newest() string {
	newest := ""
	for _, release := range l.releases {
		if !release.Preview || l.releases[0].Preview {
			newest = release.Name
		}
	}
	return newest
}

// Kinds returns every application kind by name, the catalogs' and the retired ones included.
func (l *Ledger) Kinds() []*Kind {
	return slices.DeleteFunc(l.all(), func(k *Kind) bool { return k.Group != "" })
}

// ObjectKinds is [Ledger.Kinds] for the ordinary kinds.
func (l *Ledger) ObjectKinds() []*Kind {
	return slices.DeleteFunc(l.all(), func(k *Kind) bool { return k.Group == "" })
}

func (l *Ledger) all() []*Kind {
	var kinds []*Kind
	for _, key := range slices.Sorted(maps.Keys(l.kinds)) {
		kinds = append(kinds, l.kinds[key])
	}
	return kinds
}

// Kind returns the kind with that [chart.Key], or nil.
func (l *Ledger) Kind(key string) *Kind { return l.kinds[key] }

// Key returns the kind's [chart.Key].
func (k *Kind) Key() string { return chart.Key(k.Group, k.Name) }

// Releases returns the names of the releases that have the kind, in order.
func (k *Kind) Releases() []string {
	names := make([]string, len(k.Sources))
	for i, source := range k.Sources {
		names[i] = source.Release
	}
	return names
}

// Releases returns the names of the releases that have the field, in order.
func (f *Field) Releases() []string {
	names := make([]string, len(f.History))
	for i, entry := range f.History {
		names[i] = entry.Release
	}
	return names
}

// In returns what a release says of the field, if it has it in this shape.
func (f *Field) In(release string) (chart.Facts, bool) {
	for _, entry := range f.History {
		if entry.Release == release {
			return entry.Facts, true
		}
	}
	return chart.Facts{}, false
}

// Latest returns the facts of the last release that has the field, previews
// last. Of a retired field only Type, Reason and Immutable are known.
func (f *Field) Latest() chart.Facts {
	if len(f.History) == 0 {
		return chart.Facts{Type: f.Type, Reason: f.Reason, Immutable: f.Immutable}
	}
	return f.History[len(f.History)-1].Facts
}

// Shape returns the field's [chart.Shape].
func (f *Field) Shape() string {
	if f == nil {
		return ""
	}
	return chart.Shape(f.Type, f.Elem.Shape())
}
