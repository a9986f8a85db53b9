package resolve

import (
	"cmp"
	"slices"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/naming"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/overrides"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/problem"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/expr"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// everyKind, in place of a kind's name, makes one type of a whole group.
const everyKind = "*"

// Objects is [Kinds] for the ordinary kinds. Only those with a file are offered:
// no schema says whether people should write a kind, or when a write is done.
func Objects(l *ledger.Ledger, set *overrides.Set) (kinds []*Kind, notes problem.List, err error) {
	if set.Objects == nil {
		return nil, nil, nil
	}
	r := newResolver(l, &set.Objects.Common)
	var keys []string
	for _, recorded := range l.ObjectKinds() {
		keys = append(keys, recorded.Key())
	}
	for _, file := range set.Objects.Kinds {
		recorded, variants := l.Kind(file.Name), []kind.Variant(nil)
		if group, whole := strings.CutPrefix(file.Name, everyKind+"."); whole {
			recorded, variants = r.union(group)
		}
		if recorded == nil || recorded.Group == "" {
			r.failAt(file.Source, "kind", "no release has the ordinary kind %q%s", file.Name, naming.Hint(file.Name, keys))
			continue
		}
		kinds = append(kinds, r.object(recorded, variants, file))
	}
	r.checkCommon()
	if err := r.problems.Err(); err != nil {
		return nil, nil, err
	}
	return kinds, r.notes, nil
}

// union returns a kind with no name or fields that stands for all of a group, or nil.
func (r *resolver) union(group string) (*ledger.Kind, []kind.Variant) {
	var variants []kind.Variant
	union := &ledger.Kind{Group: group, Root: &ledger.Field{Type: spec.TypeObject}}
	members := slices.DeleteFunc(r.ledger.ObjectKinds(), func(k *ledger.Kind) bool { return k.Group != group })
	for _, member := range members {
		variants = append(variants, kind.Variant{Name: member.Name, Plural: member.Latest.Plural})
		union.Latest = ledger.Source{API: member.Latest.API}
	}
	for _, release := range r.all {
		if slices.ContainsFunc(members, func(k *ledger.Kind) bool { return slices.Contains(k.Releases(), release) }) {
			union.Sources = append(union.Sources, ledger.Source{Release: release, API: union.Latest.API})
			union.Root.History = append(union.Root.History, ledger.Entry{Release: release, Facts: chart.Facts{Type: spec.TypeObject}})
		}
	}
	if len(members) == 0 {
		return nil, nil
	}
	return union, variants
}

func (r *resolver) object(recorded *ledger.Kind, variants []kind.Variant, file *overrides.Kind) *Kind {
	said := cmp.Or(file.Object, &overrides.Object{Source: file.Source})
	adjusted := *recorded
	adjusted.Root = requiring(recorded.Root, nil, said.Required)
	k := r.kind(&adjusted, file)

	api := recorded.Latest.API
	if releases := recorded.Releases(); len(releases) > 0 {
		api = recorded.Sources[r.current(releases)].API
	}
	described := said.Described
	described.Version, described.Inline, described.Variants = api.Version, api.Inline, variants
	k.Group, k.ClusterScoped, k.Object = recorded.Group, api.ClusterScoped, &described
	if described.ReadOnly {
		k.Rules = nil
	}
	if variants != nil && (file.TypeName == "" || !described.JSONSpec) {
		r.failAt(file.Source, "kind", "a type for a whole group needs typeName and object.jsonSpec")
	}
	own := &kindResolver{resolver: r, recorded: recorded, file: file}
	described.Job.Let = own.jobBindings()
	for _, id := range described.Job.Needs {
		if !slices.ContainsFunc(k.Rules, func(rule kind.Rule) bool { return rule.ID == id && rule.Trigger == kind.OnCreate }) {
			r.failAt(said.Source, "needs", "the kind has no rule %q with on: create", id)
		}
	}
	own.checkObject(said, &described)
	walk(k.Spec, nil, func(field *Field, path spec.Path) { shapeForObject(field, path, said) })
	walk(k.Spec, nil, func(field *Field, path spec.Path) {
		if spelling := spellingOf(field, path, said); spelling.AnyCase || spelling.Unset != nil {
			described.Spellings = append(described.Spellings, spelling)
		}
	})
	return k
}

// jobBindings returns the file's bindings that the expressions of its job use.
func (r *kindResolver) jobBindings() []kind.Binding {
	if r.file.Object == nil {
		return nil
	}
	return r.needed(r.file.Let, jobExpressions(r.file.Object.Described.Job)...)
}

func jobExpressions(job kind.Job) []string {
	expressions := []string{job.RerunWhen, job.CopiesSecrets, job.NamePrefix, job.SkipReason}
	for _, note := range job.Notes {
		expressions = append(expressions, note.Value)
	}
	return expressions
}

// checkObject reports expressions that do not compile, and paths that lead nowhere.
func (r *kindResolver) checkObject(said *overrides.Object, d *kind.Object) {
	if err := expr.CheckObject(d); err != nil {
		r.failAt(said.Source, "object", "%v", err)
	}
	expressions := []string{d.Done, d.Failed, d.Progress, d.ReplaceWhen}
	if d.Listing != nil {
		expressions = append(expressions, d.Listing.Newest)
		for _, filter := range d.Listing.Filters {
			expressions = append(expressions, filter.Value)
		}
	}
	r.checkReads(said.Source, "object", kind.Rule{}, expressions...)
	r.checkReads(said.Source, "job", kind.Rule{Let: d.Job.Let}, jobExpressions(d.Job)...)
	patterns := slices.Concat(said.AnyCase, said.Required, said.Flatten, said.WriteOnly, d.Base64, d.OwnsPaths)
	for _, filled := range slices.Concat(said.Filled, d.Sends) {
		patterns = append(patterns, filled.Path)
	}
	for _, pattern := range patterns {
		r.checkPath(said.Source, "object", "path", pattern)
	}
}

// requiring returns a copy of a field in which those at the patterns are
// required, and have lost the default that made them look optional.
func requiring(field *ledger.Field, path spec.Path, patterns []spec.Path) *ledger.Field {
	if field == nil {
		return nil
	}
	copied := *field
	copied.History, copied.Fields = slices.Clone(field.History), nil
	if matchesAny(patterns, path) {
		copied.MayRequire = true
		for i := range copied.History {
			copied.History[i].Required, copied.History[i].Default = true, ""
		}
	}
	copied.Elem = requiring(field.Elem, path.Child(spec.Wildcard), patterns)
	for _, child := range field.Fields {
		copied.Fields = append(copied.Fields, requiring(child, path.Child(child.Key), patterns))
	}
	return &copied
}

// shapeForObject decides what an ordinary kind's attribute has that an application's has not.
func shapeForObject(field *Field, path spec.Path, said *overrides.Object) {
	if len(path) == 1 {
		if said.Described.JSONSpec && field.Presence == Required {
			// The attribute `spec` may stand in for it.
			field.Presence, field.Description = Optional, sentences(field.Description, kind.NeededWithoutSpec)
		}
		if slices.Contains(kind.ReservedByObjects, field.Name) {
			field.Name = clashPrefix + field.Name
		}
	}
	if matchesAny(said.WriteOnly, path) {
		field.WriteOnly, field.Sensitive, field.Presence = true, true, Optional
	}
	if matchesAny(said.Described.OwnsPaths, path) {
		// A write-only value is sent whole, over what others stored.
		field.WriteOnly = false
	}
	for _, child := range field.Fields {
		if matchesAny(said.Flatten, path.Child(child.Key)) {
			child.Name, field.Fields = "", []*Field{child}
		}
	}
}

func spellingOf(field *Field, path spec.Path, said *overrides.Object) kind.Spelling {
	spelling := kind.Spelling{Path: path, AnyCase: matchesAny(said.AnyCase, path)}
	empty, hasEmpty := map[spec.Type]string{spec.TypeString: `""`, spec.TypeList: "[]"}[field.Type]
	if said.EmptyIsUnset && hasEmpty && field.Key != "" && !field.Required {
		spelling.Unset = append(spelling.Unset, empty)
	}
	for _, filled := range slices.Concat(said.Filled, said.Described.Sends) {
		if matchesAny([]spec.Path{filled.Path}, path) {
			spelling.Unset = append(spelling.Unset, filled.Value)
		}
	}
	return spelling
}

// walk visits a field, and then those below it.
func walk(field *Field, path spec.Path, visit func(*Field, spec.Path)) {
	visit(field, path)
	if field.Elem != nil {
		walk(field.Elem, path.Child(spec.Wildcard), visit)
	}
	for _, child := range field.Fields {
		walk(child, path.Child(child.Key), visit)
	}
}

func matchesAny(patterns []spec.Path, path spec.Path) bool {
	return slices.ContainsFunc(patterns, func(pattern spec.Path) bool {
		return slices.EqualFunc(pattern, path, func(want, step string) bool { return want == step || want == spec.Wildcard })
	})
}
