package ledger

import (
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/problem"
)

// catalogPrefix starts the name of the file that lists a catalog's kinds.
const catalogPrefix = "_catalog."

// catalogName is also part of a file's name, on any system.
var catalogName = regexp.MustCompile(`^[a-z][a-z0-9]*([._-][a-z0-9]+)*$`)

func catalogFile(name string) string { return catalogPrefix + name + ".yaml" }

// Catalogs returns the names of the catalogs, sorted.
func (l *Ledger) Catalogs() []string {
	var names []string
	for _, kind := range l.kinds {
		if kind.Catalog != "" {
			names = append(names, kind.Catalog)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func inCatalog(kinds []*Kind, catalog string) []*Kind {
	return slices.DeleteFunc(slices.Clone(kinds), func(k *Kind) bool { return k.Catalog != catalog })
}

// FoldCatalog records charts as all that an operator's own catalog has, in place
// of what it had. A catalog is no release: its name stands for one in its own
// kinds alone. On an error the ledger is unchanged.
func (l *Ledger) FoldCatalog(name string, charts []chart.Chart, options ...Option) error {
	if !catalogName.MatchString(name) || version(name) != "" || IsReconstruction(name) {
		return fmt.Errorf("catalog name %q: use a lower-case word that is no version, with single . _ or - inside it", name)
	}
	owned := inCatalog(l.Kinds(), name)
	if l.Has(name) {
		if l.Base(name) != "" {
			return fmt.Errorf("%s is a preview of Cozystack: give the catalog another name", name)
		}
		// It was folded in as a preview, and becomes a catalog.
		owned = slices.DeleteFunc(l.Kinds(), func(k *Kind) bool { return !slices.Equal(k.Releases(), []string{name}) })
	}
	charts, err := l.admit(charts, func(k *Kind) bool { return slices.Contains(owned, k) })
	if err != nil {
		return err
	}
	for _, kind := range owned {
		kind.Catalog = name
	}
	l.record(folding{ledger: l, release: name, catalog: name}, l.all(), charts, options)
	l.releases = slices.DeleteFunc(l.releases, func(r Release) bool { return r.Name == name })
	l.unretire(name)
	l.unsetBase(name)
	return nil
}

// owner says whose a kind is, and what to do about another's claim on its name.
func (k *Kind) owner() string {
	if k.Catalog == "" {
		return "Cozystack: a catalog can only add kinds"
	}
	return fmt.Sprintf("the catalog %s: to give it up, delete %s and its line in %s", k.Catalog, fileOf(k.Key()), catalogFile(k.Catalog))
}

type catalogDocument struct {
	Format int
	Kinds  []string
}

// loadCatalogs returns the kinds that each catalog's file lists, by catalog.
func (l *Ledger) loadCatalogs(folder fs.FS, files map[string]bool, problems *problem.List) map[string][]string {
	kinds := map[string][]string{}
	for _, file := range slices.Sorted(maps.Keys(files)) {
		name, isCatalog := strings.CutPrefix(strings.TrimSuffix(file, ".yaml"), catalogPrefix)
		if !isCatalog {
			continue
		}
		var document catalogDocument
		_, err := readFile(folder, file, &document)
		if problems.Merge(file, err); !catalogName.MatchString(name) || l.Has(name) {
			problems.Addf(file, 0, "", "%q cannot name a catalog, or is a release's name", name)
		}
		kinds[name] = document.Kinds
		delete(files, file)
	}
	return kinds
}
