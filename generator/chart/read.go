package chart

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/problem"
)

// Where a tree keeps what [Read] needs, as patterns from its root.
const (
	DefinitionFiles = "packages/*/*/cozyrds/*"
	SchemaFiles     = "packages/*/*/values.schema.json"
	// catalogFiles hold a catalog's definitions, among its other objects.
	catalogFiles = "packages/core/platform/templates/*"
)

// Read returns the kinds of a Cozystack tree, or of a catalog in its layout, by
// name. A chart without a definition is no kind. The error lists every problem.
func Read(dir string) ([]Chart, error) {
	return read(dir, "in packages/system/*/cozyrds/: give the root of a Cozystack tree, or give a catalog as one", DefinitionFiles)
}

// ReadCatalog is [Read] for an operator's own charts, whose definitions may also
// be among the templates of its platform chart.
func ReadCatalog(dir string) ([]Chart, error) {
	return read(dir, "in packages/core/platform/templates/ or packages/*/*/cozyrds/: give the root of a catalog", DefinitionFiles, catalogFiles)
}

func read(dir, advice string, patterns ...string) ([]Chart, error) {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, problem.Problem{File: dir, Message: "no such folder"}
	}
	t := &tree{dir: dir, files: os.DirFS(dir)}
	definitions := t.definitions(patterns)
	if len(definitions)+len(t.problems) == 0 {
		t.problems.Addf(dir, 0, "", "no ApplicationDefinition %s", advice)
	}
	var charts []Chart
	for i, schemaFile := range t.link(definitions) {
		if schemaFile == "" {
			continue
		}
		c := definitions[i].chart()
		c.File = t.osPath(schemaFile)
		text, err := t.read(schemaFile)
		if err == nil {
			err = c.SetSchema(text)
		}
		t.problems.Merge(c.File, err)
		t.readTemplates(&c, definitions[i], path.Dir(schemaFile))
		charts = append(charts, c)
	}
	if err := t.problems.Err(); err != nil {
		return nil, err
	}
	slices.SortFunc(charts, func(a, b Chart) int { return cmp.Compare(a.Kind, b.Kind) })
	return charts, nil
}

// tree is a folder that is being read. Its names are slash-separated, from dir.
type tree struct {
	dir      string
	files    fs.FS
	problems problem.List
}

func (t *tree) osPath(name string) string { return filepath.Join(t.dir, filepath.FromSlash(name)) }

func (t *tree) glob(pattern string) []string {
	names, _ := fs.Glob(t.files, pattern) // Its only error is a malformed pattern.
	return names
}

func (t *tree) read(name string) ([]byte, error) {
	file, err := t.files.Open(name)
	if err != nil {
		return nil, cmp.Or(errors.Unwrap(err), err)
	}
	defer func() { _ = file.Close() }()
	text, err := io.ReadAll(io.LimitReader(file, MaxBytes+1))
	if len(text) > MaxBytes {
		return nil, errTooLarge
	}
	return text, err
}

func (t *tree) definitions(patterns []string) []definition {
	var names []string
	for _, pattern := range patterns {
		names = append(names, t.glob(pattern)...)
	}
	var all []definition
	for _, name := range names {
		if ext := strings.ToLower(path.Ext(name)); ext != ".yaml" && ext != ".yml" {
			continue
		}
		text, err := t.read(name)
		// A chart's other templates need not be YAML before Helm has run them.
		isTemplate, _ := path.Match(catalogFiles, name)
		if isTemplate && err == nil && !definitionKind.Match(text) {
			continue
		}
		var found []definition
		if err == nil {
			found, err = parseDefinitions(t.osPath(name), text)
		}
		if isTemplate && err != nil && strings.Contains(string(text), "{{") {
			t.problems.Addf(t.osPath(name), 0, "", "the definitions must be plain YAML, since Helm's actions are not run")
		}
		t.problems.Merge(t.osPath(name), err)
		all = append(all, found...)
	}

	first := map[string]definition{}
	for _, d := range all {
		c := d.chart()
		t.problems.Merge(d.file, c.CheckNames())
		for _, claim := range [][2]string{{"kind", c.Kind}, {"plural", c.Plural}} {
			key := claim[0] + " " + strings.ToLower(claim[1])
			if other, taken := first[key]; taken && claim[1] != "" {
				t.problems.Addf(d.file, d.line, "", "%s %s is already defined at %s:%d", claim[0], claim[1], other.file, other.line)
			} else {
				first[key] = d
			}
		}
	}
	return all
}
