package resolve

import (
	"cmp"
	"maps"
	"slices"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/naming"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/overrides"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/problem"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Kinds returns the model of every application kind in the ledger, by name. Notes are what
// a maintainer may want to look at. Mistakes come all at once, as a [problem.List].
func Kinds(l *ledger.Ledger, set *overrides.Set) (kinds []*Kind, notes problem.List, err error) {
	r := newResolver(l, &set.Common)
	files := r.filesByKind(set.Kinds)
	owners := map[string]*overrides.Kind{}
	for _, recorded := range l.Kinds() {
		file := cmp.Or(files[recorded.Name], &overrides.Kind{Name: recorded.Name})
		k := r.kind(recorded, file)
		if first, taken := owners[k.TypeName]; taken {
			r.failAt(cmp.Or(file.Source, first.Source), "typeName", "%s and %s are both named %q: give one a typeName", first.Name, k.Name, k.TypeName)
		}
		owners[k.TypeName] = file
		kinds = append(kinds, k)
	}
	r.checkCommon()
	if err := r.problems.Err(); err != nil {
		return nil, nil, err
	}
	return kinds, r.notes, nil
}

// resolver holds what all kinds share.
type resolver struct {
	ledger *ledger.Ledger
	history
	common   *overrides.Common
	suffixes *entries
	// used has the rules of common that apply to some kind.
	used map[*overrides.Rule]bool
	// mentions remembers the names in each expression.
	mentions map[string][]string

	problems, notes problem.List
}

func newResolver(l *ledger.Ledger, common *overrides.Common) *resolver {
	return &resolver{
		ledger:   l,
		history:  newHistory(l),
		common:   common,
		suffixes: newEntries(common.Fields),
		used:     map[*overrides.Rule]bool{},
		mentions: map[string][]string{},
	}
}

// kindResolver resolves one kind.
type kindResolver struct {
	*resolver
	recorded *ledger.Kind
	file     *overrides.Kind
	own      *entries
	// hidden collects the paths of the omitted fields.
	hidden []spec.Path
	// limitations collects the notInPlace sentences of the rules.
	limitations []*limitation
}

func (r *resolver) failAt(source overrides.Source, place, format string, args ...any) {
	r.problems.Addf(source.File, source.Line, place, format, args...)
}

func (r *resolver) filesByKind(files []*overrides.Kind) map[string]*overrides.Kind {
	var names []string
	for _, recorded := range r.ledger.Kinds() {
		names = append(names, recorded.Name)
	}
	byKind := map[string]*overrides.Kind{}
	for _, file := range files {
		if !slices.Contains(names, file.Name) {
			r.failAt(file.Source, "kind", "no release has the kind %q%s", file.Name, naming.Hint(file.Name, names))
		}
		byKind[file.Name] = file
	}
	return byKind
}

func (r *resolver) kind(recorded *ledger.Kind, file *overrides.Kind) *Kind {
	kr := &kindResolver{resolver: r, recorded: recorded, file: file, own: newEntries(file.Fields)}
	releases := recorded.Releases()
	source := recorded.Latest
	if len(releases) > 0 {
		source = recorded.Sources[r.current(releases)]
	}
	k := &Kind{
		Name: recorded.Name, Plural: source.Plural, Prefix: source.Prefix,
		TypeName: cmp.Or(file.TypeName, naming.TypeName(recorded.Name)),
		Module:   file.Module, WriteAccess: file.WriteAccess,
		HoldsWorker: file.HoldsWorker, OwnNamespace: file.OwnNamespace, Supplies: kr.supplies(),
		Spec:    kr.field(recorded.Root, site{releases: releases}).Field,
		Rules:   kr.rules(),
		Outputs: kr.outputs(),
		Signs:   kr.signs(), WorkloadsWhen: kr.workloadsWhen(),
	}
	k.Hidden, k.OmitToDelete = kr.hidden, file.OmitToDelete
	for _, key := range file.OmitToDelete {
		kr.checkPath(file.Source, "omitToDelete", "fields", spec.Path{key})
	}
	for _, release := range releases {
		k.Releases = append(k.Releases, kind.Release{Name: release, Preview: r.preview[release]})
	}
	kr.describeKind(k)
	k.NotInPlace = kr.notInPlace(k.Spec)
	for _, entry := range kr.own.unmatched() {
		r.failAt(entry.Source, entry.Place(), "matches no field of %s%s", k.Name, nearestPath(entry, 0, recorded))
	}
	return k
}

// checkCommon reports what is shared and yet applies to no kind.
func (r *resolver) checkCommon() {
	for _, entry := range r.suffixes.unmatched() {
		r.failAt(entry.Source, entry.Place(), "ends the path of no field%s", nearestPath(entry, len(entry.Path), slices.Concat(r.ledger.Kinds(), r.ledger.ObjectKinds())...))
	}
	r.checkSigns()
	r.checkClaims(r.common.Rules, r.ledger.Kinds()...)
	for _, rule := range r.common.Rules {
		if !r.used[rule] {
			r.failAt(rule.Source, ruleName(rule), "no kind has the paths and releases of this rule")
		}
	}
	for _, name := range slices.Sorted(maps.Keys(r.common.RuleSets)) {
		r.checkClaims(r.common.RuleSets[name].Rules, r.ledger.Kinds()...)
		if rules := r.common.RuleSets[name].Rules; len(rules) > 0 && !r.used[rules[0]] {
			r.notes.Addf(rules[0].File, rules[0].Line, name, "no kind uses this rule set, so it is not checked")
		}
	}
}
