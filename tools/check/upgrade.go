package check

import (
	"context"
	"maps"
	"slices"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/expr"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// upgrade is the step from a cluster's platform to another, with the applications that take it.
type upgrade struct {
	current, target *platform
	kinds           map[string]*knownKind
	applications    []*application
	// before and after are the applications as rules see their neighbours.
	before, after *world
	others        *otherObjects
	unknownKinds  []string
	progress      *progress
}

// knownKind is what the provider knows of a kind. One that only a folder has gets no fields and no rules.
type knownKind struct {
	*kind.Kind
	fields *spec.Field
	rules  *expr.Rules
	// migrations are those that this upgrade runs.
	migrations []*migration
}

// application is one object, before and after the upgrade.
type application struct {
	kind *knownKind
	live *api.Object
	// stored is the spec without defaults. Unless exact is set, it also lacks
	// the values that are stored and equal to their defaults.
	stored spec.Object
	exact  bool
	// migrated is stored, with what the upgrade's migrations add.
	migrated spec.Object
	// offspring are the applications that the migrations make from this one.
	offspring []*application
}

func newUpgrade(ctx context.Context, options Options, found *snapshot, target *platform, migrations []*migration) *upgrade {
	u := &upgrade{current: found.platform, target: target, kinds: map[string]*knownKind{}, progress: found.progress}
	u.others = &otherObjects{ctx: ctx, client: found.client, kinds: options.Kinds, lists: map[otherList]otherResult{}}
	u.before, u.after = newWorld(u.current, found, u.others), newWorld(target, found, u.others)
	for _, k := range options.Kinds {
		if k.Object == nil {
			u.kinds[k.Name] = &knownKind{Kind: k, fields: k.Spec(), rules: expr.NewRules(k.Rules)}
		}
	}
	for _, m := range migrations {
		if k := u.kinds[m.Kind]; u.after.atLeast(m.Since) && !u.before.atLeast(m.Since) {
			k.migrations = append(k.migrations, m)
		}
	}

	unknown := map[string]bool{}
	for _, live := range found.objects {
		values, exact := found.values[live.UID]
		stored := u.current.kinds[live.Kind].Recover(live.Spec, values)
		app := &application{kind: u.kind(live.Kind), live: live, stored: stored, exact: exact, migrated: stored}
		u.before.add(live, stored)
		switch recorded := options.Ledger.Kind(live.Kind); {
		case live.Deleting:
		case target.kinds[live.Kind] == nil && (recorded == nil || recorded.Catalog != ""):
			unknown[live.Kind] = true
		default:
			u.applications = append(u.applications, app)
		}
	}
	u.unknownKinds = slices.Sorted(maps.Keys(unknown))
	for _, app := range u.applications {
		u.migrate(app)
	}
	return u
}

func (u *upgrade) kind(name string) *knownKind {
	if u.kinds[name] == nil {
		u.kinds[name] = &knownKind{Kind: &kind.Kind{Name: name}, fields: &spec.Field{Type: spec.TypeObject}, rules: expr.NewRules(nil)}
	}
	return u.kinds[name]
}

// migrate does to an application, in memory, what the upgrade's migrations will.
func (u *upgrade) migrate(app *application) {
	for _, m := range app.kind.migrations {
		input := u.before.input(app, app.stored)
		app.migrated = overlay(m.storedValues(input), app.migrated)
		created := m.createdSpecs(input)
		for _, name := range slices.Sorted(maps.Keys(created)) {
			live := &api.Object{Kind: m.Creates.Kind, Namespace: app.live.Namespace, Name: name}
			if u.target.kinds[live.Kind] != nil && u.before.apps[collection{live.Namespace, live.Kind}][name] == nil {
				app.offspring = append(app.offspring, &application{kind: u.kind(live.Kind), live: live, migrated: created[name]})
				u.after.add(live, created[name])
			}
		}
	}
	u.after.add(app.live, app.migrated)
}

// overlay returns base with top's values over it, block by block.
func overlay(base, top spec.Object) spec.Object {
	result := spec.Object{}
	maps.Copy(result, base)
	for key, value := range top {
		below, bothBlocks := result[key].(spec.Object)
		if block, isBlock := value.(spec.Object); isBlock && bothBlocks {
			value = overlay(below, block)
		}
		result[key] = value
	}
	return result
}
