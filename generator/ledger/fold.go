package ledger

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/problem"
)

// Option changes how a release is folded in.
type Option func(*folding)

// WithDescriptions keeps the schemas' own descriptions. It is meant for a
// catalog whose prose is the operator's to publish.
func WithDescriptions() Option {
	return func(f *folding) { f.descriptions = true }
}

// Fold records charts as all the applications that a release has, in place of
// what it had. A chart without templates leaves the release's guards as they
// were. A final release retires the reconstruction that stood in for it. On an
// error the ledger is unchanged.
func (l *Ledger) Fold(release string, charts []chart.Chart, options ...Option) error {
	if successor := l.Successor(release); Replaces(successor, release) {
		return fmt.Errorf("the name %s is for a reconstruction of that line of releases, and the ledger already has the real %s: name a release by all three numbers", release, successor)
	}
	if err := l.replace(release, l.Kinds(), charts, options...); err != nil {
		return err
	}
	for _, preview := range l.Releases() {
		if Replaces(release, preview.Name) {
			l.retire(preview.Name)
		}
	}
	l.unsetBase(release)
	l.findBases()
	return nil
}

// replace makes a release forget some kinds, and records charts in it.
func (l *Ledger) replace(release string, forgotten []*Kind, charts []chart.Chart, options ...Option) error {
	if err := checkName(release); err != nil {
		return err
	}
	if slices.Contains(l.Catalogs(), release) {
		return fmt.Errorf("%s is a catalog: fold it in as one, or give the release another name", release)
	}
	charts, err := l.admit(charts, func(k *Kind) bool { return k.Catalog == "" })
	if err != nil {
		return err
	}
	l.addRelease(release)
	l.unretire(release)
	l.record(folding{ledger: l, release: release}, forgotten, charts, options)
	return nil
}

func (l *Ledger) record(f folding, forgotten []*Kind, charts []chart.Chart, options []Option) {
	for _, option := range options {
		option(&f)
	}
	forget(f.release, forgotten)
	for _, c := range charts {
		f.kind(c)
	}
	for _, kind := range l.kinds {
		l.settle(kind)
	}
}

func forget(release string, kinds []*Kind) {
	for _, kind := range kinds {
		kind.Sources = slices.DeleteFunc(kind.Sources, func(s Source) bool { return s.Release == release })
		kind.Root.forget(release)
	}
}

var releaseName = regexp.MustCompile(`^[A-Za-z0-9]+([._+/-][A-Za-z0-9]+)*$`)

// checkName refuses a release name that would not stay plain text in YAML, Go,
// Markdown and a shell.
func checkName(release string) error {
	if !releaseName.MatchString(release) {
		return fmt.Errorf("release name %q: use letters and digits, with single . _ + / or - between them", release)
	}
	return nil
}

// version returns a final release's semantic version, or "" for a preview.
func version(release string) string {
	v := "v" + strings.TrimPrefix(release, "v")
	if !semver.IsValid(v) || semver.Prerelease(v) != "" || strings.Count(v, ".") < 2 {
		return ""
	}
	return v
}

// reconstructedLine returns the line of releases that a name such as v1.7
// stands in for, and "" for any other name.
func reconstructedLine(release string) string {
	if v := "v" + strings.TrimPrefix(release, "v"); semver.MajorMinor(v) == v {
		return v
	}
	return ""
}

func (l *Ledger) addRelease(name string) {
	if l.Has(name) {
		return
	}
	l.releases = append(l.releases, Release{Name: name, Preview: version(name) == ""})
	slices.SortStableFunc(l.releases, func(a, b Release) int {
		order := semver.Compare(version(a.Name), version(b.Name))
		if a.Preview || b.Preview {
			// semver puts what is no version first.
			return -order
		}
		return order
	})
}

// admit returns the charts with their fields parsed, if all can be recorded.
// They may speak only of new kinds, and of those that are their own.
func (l *Ledger) admit(charts []chart.Chart, isOwn func(*Kind) bool) ([]chart.Chart, error) {
	var problems problem.List
	owners, others := map[string]string{}, map[string]*Kind{}
	for key, kind := range l.kinds {
		if owners[fileOf(key)] = key; !isOwn(kind) {
			others[key], others[chart.Key(kind.Group, kind.Latest.Plural)] = kind, kind
		}
	}
	seen := map[string]bool{}
	charts = slices.Clone(charts)
	for i, c := range charts {
		problems.Merge(c.File, c.CheckNames())
		if owner, taken := owners[fileOf(c.Key())]; taken && owner != c.Key() {
			problems.Addf(c.File, 0, c.Key(), "differs from kind %s only in letter case", owner)
		}
		if other := cmp.Or(others[c.Key()], others[chart.Key(c.Group, c.Plural)]); other != nil {
			problems.Addf(c.File, 0, c.Key(), "its kind or plural is that of %s, which belongs to %s", other.Key(), other.owner())
		}
		if seen[c.Key()] {
			problems.Addf(c.File, 0, c.Key(), "the kind is given twice")
		}
		owners[fileOf(c.Key())], seen[c.Key()] = c.Key(), true
		if c.Root == nil {
			problems.Merge(cmp.Or(c.File, c.Key()), charts[i].SetSchema(c.Schema))
		}
	}
	return charts, problems.Err()
}

func (f *Field) forget(release string) {
	f.History = slices.DeleteFunc(f.History, func(e Entry) bool { return e.Release == release })
	for _, child := range f.children() {
		child.forget(release)
	}
}

func (f *Field) children() []*Field {
	if f.Elem != nil {
		return []*Field{f.Elem}
	}
	return f.Fields
}

// folding is one release on its way in.
type folding struct {
	ledger           *Ledger
	release, catalog string
	descriptions     bool
}

func (f folding) kind(c chart.Chart) {
	kind, known := f.ledger.kinds[c.Key()]
	if !known {
		kind = &Kind{Group: c.Group, Name: c.Kind, Catalog: f.catalog, Root: &Field{}}
		f.ledger.addKind(kind)
	}
	kind.Sources = append(kind.Sources, Source{f.release, c.Plural, c.Singular, c.Prefix, c.Digest, c.API})
	f.field(kind.Root, c.Root, !known)
	kind.setGuards(f.release, c.Guards)
	if c.Guards != nil {
		kind.setDependents(f.release, c.Dependents)
	}
}

func (l *Ledger) addKind(kind *Kind) {
	if l.kinds == nil {
		l.kinds = map[string]*Kind{}
	}
	l.kinds[kind.Key()] = kind
}

// field records node in field, which has its shape or is new to the ledger.
func (f folding) field(field *Field, node *chart.Node, isNew bool) {
	facts := node.Facts
	if !f.descriptions {
		facts.Description = ""
	}
	field.Type = node.Type
	field.History = append(field.History, Entry{f.release, facts})
	if node.Elem != nil {
		if isNew {
			field.Elem = &Field{}
		}
		f.field(field.Elem, node.Elem, isNew)
	}

	type identity struct{ key, shape string }
	known := map[identity]*Field{}
	for _, child := range field.Fields {
		known[identity{child.Key, child.Shape()}] = child
	}
	for _, key := range slices.Sorted(maps.Keys(node.Properties)) {
		property := node.Properties[key]
		child, found := known[identity{key, property.Shape()}]
		if !found {
			// A configuration may already name the parent without this field.
			child = &Field{Key: key, MayRequire: isNew}
			field.Fields = append(field.Fields, child)
		}
		f.field(child, property, !found)
	}
	for _, child := range field.Fields {
		facts, _ := child.In(f.release)
		child.MayRequire = child.MayRequire && facts.Required && facts.Default == "" && !facts.Nullable
	}
}

// settle puts a kind's records in order, and notes the latest of each.
func (l *Ledger) settle(kind *Kind) {
	slices.SortFunc(kind.Sources, func(a, b Source) int { return l.position(a.Release) - l.position(b.Release) })
	if len(kind.Sources) > 0 {
		kind.Latest = kind.Sources[len(kind.Sources)-1]
	} else {
		kind.Sources, kind.Latest.Release, kind.Latest.Digest = nil, "", ""
	}
	kind.settleGuards()
	kind.settleDependents()
	l.settleField(kind.Root)
}

func (l *Ledger) settleField(field *Field) {
	slices.SortFunc(field.History, func(a, b Entry) int { return l.position(a.Release) - l.position(b.Release) })
	slices.SortStableFunc(field.Fields, func(a, b *Field) int { return cmp.Compare(a.Key, b.Key) })
	if len(field.History) == 0 {
		field.History = nil
	}
	field.settleSecret()
	latest := field.Latest()
	field.Type, field.Reason, field.Immutable = latest.Type, latest.Reason, latest.Immutable
	for _, child := range field.children() {
		l.settleField(child)
	}
}

// settleSecret moves a release's mark to the field, where it holds for every release. A preview
// keeps its mark to itself if a final release has the field, since hiding a value changes plans.
func (f *Field) settleSecret() {
	f.Secret = f.Secret || slices.ContainsFunc(f.History, func(e Entry) bool {
		return e.Secret && (!IsPreview(e.Release) || IsPreview(f.History[0].Release))
	})
	for i := range f.History {
		f.History[i].Secret = f.History[i].Secret && !f.Secret
	}
}
