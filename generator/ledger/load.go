package ledger

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/guard"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/problem"
)

// Load reads the YAML files at the root of a folder. A folder that has none, or
// does not exist, is an empty ledger. The error lists every problem.
func Load(folder fs.FS) (*Ledger, error) {
	entries, err := fs.ReadDir(folder, ".")
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("reading the ledger: %w", err)
	}
	strays := map[string]bool{}
	for _, entry := range entries {
		if path.Ext(entry.Name()) == ".yaml" {
			strays[entry.Name()] = true
		}
	}
	l := &Ledger{}
	if len(strays) == 0 {
		return l, nil
	}

	var problems problem.List
	kinds, err := l.loadReleases(folder)
	if err != nil {
		problems.Merge(releasesFile, err)
		return nil, problems.Err()
	}
	delete(strays, releasesFile)
	listed := l.loadCatalogs(folder, strays, &problems)
	listed[""] = kinds
	for _, catalog := range slices.Sorted(maps.Keys(listed)) {
		for _, name := range listed[catalog] {
			delete(strays, fileOf(name))
			problems.Merge(fileOf(name), l.loadKind(folder, name, catalog))
		}
	}
	for name := range strays {
		problems.Addf(name, 0, "", "the file belongs to no kind that %s lists", releasesFile)
	}
	if err := problems.Err(); err != nil {
		return nil, err
	}
	l.findBases() // Format 1 has none.
	return l, nil
}

// Exists reports whether a folder holds a ledger, sound or not.
func Exists(folder fs.FS) bool {
	_, err := fs.Stat(folder, releasesFile)
	return err == nil
}

// readFile decodes a file strictly, once its format is known to be ours. It
// also returns the line on which each field is.
func readFile[T releasesDocument | catalogDocument | kindDocument](folder fs.FS, name string, into *T) ([]yaml.Node, error) {
	text, err := fs.ReadFile(folder, name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, errors.New("the file is missing from the ledger: restore it from version control")
	} else if err != nil {
		return nil, err
	}
	var outer struct {
		Format int
		Fields []yaml.Node
	}
	err = yaml.Unmarshal(text, &outer)
	switch {
	case outer.Format > Format:
		return nil, fmt.Errorf("the file has format %d, and this cozygen reads format %d: use a newer cozygen", outer.Format, Format)
	case err != nil:
		return nil, problem.FromYAML(err)
	case outer.Format < 1:
		return nil, errors.New("the file has no format, so it is no part of a ledger")
	}
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	return outer.Fields, problem.FromYAML(decoder.Decode(into))
}

type releasesDocument struct {
	Format                   int
	Releases, Retired, Kinds []string
	Bases                    map[string]string
}

type kindDocument struct {
	Format  int
	Kind    string
	Sources []struct {
		Source             `yaml:",inline"`
		Retired, Templates bool
	}
	// Fields are pointers so that an empty item keeps its place.
	Fields     []*line
	Guards     []guardLine
	Dependents []dependentLine
}

func (l *Ledger) loadReleases(folder fs.FS) (kinds []string, err error) {
	var document releasesDocument
	if _, err := readFile(folder, releasesFile, &document); err != nil {
		return nil, err
	}
	for _, name := range document.Releases {
		if err := checkName(name); err != nil {
			return nil, err
		}
		l.addRelease(name)
	}
	if !slices.EqualFunc(l.releases, document.Releases, func(r Release, name string) bool { return r.Name == name }) {
		return nil, errors.New("the releases must be listed once each, by version, with previews last")
	}
	return document.Kinds, l.loadPreviews(document)
}

func (l *Ledger) loadKind(folder fs.FS, name, catalog string) error {
	if other := l.kinds[name]; other != nil && other.Catalog != catalog {
		return fmt.Errorf("%s lists the kind, which belongs to %s", catalogFile(catalog), other.owner())
	}
	var document kindDocument
	nodes, err := readFile(folder, fileOf(name), &document)
	if err != nil {
		return err
	}
	if document.Kind != name || len(document.Sources) == 0 || len(document.Fields) == 0 {
		return fmt.Errorf("the file must have kind %s, its sources and its fields", name)
	}
	var problems problem.List
	kind := &Kind{Catalog: catalog}
	kind.Name, kind.Group, _ = strings.Cut(name, ".")
	for _, source := range document.Sources {
		source.Group = kind.Group
		names := chart.Chart{Kind: kind.Name, Plural: source.Plural, Singular: source.Singular, Prefix: source.Prefix, API: source.API}
		problems.Merge("", names.CheckNames())
		switch {
		case source.Retired:
			kind.Latest = source.Source
		case catalog != "" && (source.Release != catalog || len(kind.Sources) > 0):
			problems.Addf("", 0, "sources", "a kind of the catalog %s has that as its one release", catalog)
		case catalog == "" && l.position(source.Release) <= l.position(kind.Latest.Release):
			problems.Addf("", 0, "sources", "release %q is not in %s, or is out of order", source.Release, releasesFile)
		default:
			kind.Sources, kind.Latest = append(kind.Sources, source.Source), source.Source
			if source.Templates {
				kind.setGuards(source.Release, []guard.Guard{})
			}
		}
	}
	for _, entry := range document.Guards {
		if err := kind.loadGuard(entry); err != nil {
			problems.Addf("", 0, "guard "+entry.Digest, "%v", err)
		}
	}
	for _, entry := range document.Dependents {
		if err := kind.loadDependent(entry); err != nil {
			problems.Addf("", 0, "dependent "+entry.Name, "%v", err)
		}
	}
	if len(problems) > 0 {
		return problems.Err()
	}

	tree := fieldTree{kind: kind, ledger: l, fields: map[string]*Field{}, lines: map[*Field]int{}}
	for i, entry := range document.Fields {
		if entry == nil {
			problems.Addf("", nodes[i].Line, "", "the item is empty")
		} else if err := tree.add(entry, nodes[i].Line); err != nil {
			problems.Addf("", nodes[i].Line, entry.Path, "%v", err)
		}
	}
	if len(problems) == 0 {
		problems = tree.check()
	}
	if len(problems) == 0 {
		l.addKind(kind)
	}
	return problems.Err()
}
