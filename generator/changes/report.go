package changes

import (
	"io/fs"
	"maps"
	"slices"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/guard"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/overrides"
)

// Release is one side of a comparison.
type Release struct {
	Name string
	// Charts may include ordinary kinds.
	Charts []chart.Chart
	// Browse is the address below which the web shows the release's files, if any.
	Browse string
	// dir is the folder that the release was read from, if any.
	dir string
}

// Report is what differs between two releases, prose aside.
type Report struct {
	From    string   `json:"from"`
	To      string   `json:"to"`
	Changes []Change `json:"changes"`
	// Unread names a side that came without templates while the other has them.
	Unread string `json:"withoutTemplates,omitempty"`
	// Tasks are what the changes leave for a person, and overrides do not settle yet, the most pressing first.
	Tasks []Task `json:"needsAPerson"`
}

// Change is what one rule found at one place.
type Change struct {
	Rule string `json:"rule"`
	Kind string `json:"kind"`
	// Path is empty for the kind itself.
	Path string `json:"path,omitempty"`
	// Template and Line place a guard, whose digests are Old and New. The ledger has no lines.
	Template string `json:"template,omitempty"`
	Line     int    `json:"line,omitempty"`
	// URL and OldURL lead to the guard in upstream's tree, after and before.
	URL    string `json:"url,omitempty"`
	OldURL string `json:"oldUrl,omitempty"`
	// ClaimedBy are the rules of overrides that stand for the guard, with commas between them.
	ClaimedBy string `json:"claimedBy,omitempty"`
	Old       string `json:"old,omitempty"`
	New       string `json:"new,omitempty"`
	// Breaking says that a configuration that worked may now fail, or mean something else.
	Breaking bool `json:"breaking"`
}

// Breaking counts the changes that break users.
func (r Report) Breaking() int {
	count := 0
	for _, change := range r.Changes {
		if change.Breaking {
			count++
		}
	}
	return count
}

// Compare reports the changes by kind and path. The overrides may be nil.
func Compare(from, to Release, set *overrides.Set, options ...Option) Report {
	c := comparison{from: from, to: to, said: advisor{set}, changes: []Change{}}
	for _, option := range options {
		option(&c)
	}
	before, after := byKind(from.comparableWith(to)), byKind(to.comparableWith(from))
	for _, name := range keysOf(before, after) {
		old, now := before[name], after[name]
		switch {
		case old != nil && now != nil:
			c.kind(old, now)
		case now != nil && counterpart(now, before, after) != nil:
			c.kind(counterpart(now, before, after), now)
		case now != nil:
			c.note(rootOf(now), Change{Rule: "kind-added"})
			c.added = append(c.added, rootOf(now).all()...)
			c.guards([]guard.Guard{}, now)
			c.noteWhatItLacks(name)
		case counterpart(old, after, before) == nil:
			c.note(rootOf(old), Change{Rule: "kind-removed", Breaking: true})
			c.decideRemoval(name)
		}
	}
	report := Report{From: from.Name, To: to.Name, Changes: c.changes, Tasks: c.tasks(to.Charts)}
	if from.HasTemplates() != to.HasTemplates() {
		if report.Unread = from.Name; from.HasTemplates() {
			report.Unread = to.Name
		}
	}
	return report
}

func byKind(charts []chart.Chart) map[string]*chart.Chart {
	kinds := map[string]*chart.Chart{}
	for i := range charts {
		kinds[charts[i].Key()] = &charts[i]
	}
	return kinds
}

func keysOf[V any](a, b map[string]V) []string {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(keys)
	return slices.Compact(keys)
}

// counterpart returns the kind that has c's place, under another name, on the
// other side: it is only there, and has c's plural or release prefix.
func counterpart(c *chart.Chart, other, own map[string]*chart.Chart) *chart.Chart {
	for _, name := range slices.Sorted(maps.Keys(other)) {
		if o := other[name]; own[name] == nil && o.Group == c.Group && (o.Plural == c.Plural || o.Prefix != "" && o.Prefix == c.Prefix) {
			return o
		}
	}
	return nil
}

// comparison gathers changes, and the fields that came and went.
type comparison struct {
	from, to Release
	examples fs.FS
	said     advisor
	changes  []Change
	// found are the tasks that came up on the way.
	found []Task
	// added has every new field, and removed only the topmost.
	added, removed []field
}

func (c *comparison) note(at field, change Change) {
	change.Kind, change.Path = at.kind, at.place
	change.Breaking = change.Breaking && !c.said.withholds(at.kind)
	c.changes = append(c.changes, change)
}

func (c *comparison) kind(old, now *chart.Chart) {
	for _, rule := range kindRules {
		if before, after := rule.name(old), rule.name(now); before != after {
			c.note(rootOf(now), Change{Rule: rule.id, Old: before, New: after, Breaking: rule.breaking})
		}
	}
	c.field(rootOf(old), rootOf(now))
	c.guards(old.Guards, now)
	c.dependents(old, now)
}

func (c *comparison) field(old, now field) {
	if old.Shape() != now.Shape() {
		c.note(now, Change{Rule: "retyped", Old: typeOf(old.Node), New: typeOf(now.Node), Breaking: true})
		c.added = append(c.added, now.all()...)
		return
	}
	for _, rule := range fieldRules {
		if change, found := rule.check(old.Facts, now.Facts); found {
			change.Rule = rule.id
			c.note(now, change)
		}
	}
	if now.Immutable && !old.Immutable {
		c.decideReplacement(now)
	}
	if now.Secret && !old.Secret {
		c.decideSecrecy(now)
	}
	if now.Elem != nil {
		c.field(old.elem(), now.elem())
	}
	for _, key := range keysOf(old.Properties, now.Properties) {
		switch {
		case old.Properties[key] == nil:
			c.add(now.property(key))
		case now.Properties[key] == nil:
			gone := old.property(key)
			gone.kind = now.kind
			c.note(gone, Change{Rule: "removed", Old: typeOf(gone.Node), Breaking: true})
			c.removed = append(c.removed, gone)
		default:
			c.field(old.property(key), now.property(key))
		}
	}
}

func (c *comparison) add(top field) {
	for _, f := range top.all() {
		c.added = append(c.added, f)
		if !f.element {
			c.note(f, Change{Rule: "added", New: summary(f.Node)})
		}
		// What lies below a new field binds only those who set that field.
		if f.Node == top.Node && needed(f.Facts) {
			c.note(f, Change{Rule: "now-required", Breaking: true})
		}
	}
}
