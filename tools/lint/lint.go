// Package lint finds misspelt keys inside the nested attributes of a Terraform
// configuration. Both CLIs drop such keys in silence, before a provider sees them.
package lint

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/naming"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/problem"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/resolve"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/tools/internal/hclfile"
)

var configurationFile = regexp.MustCompile(`\.(tf|tofu)(\.json)?$`)

// Dir checks each module in or below dir. Hidden files and folders, such as
// .terraform, are skipped. It returns the number of files read; misspelt keys
// and syntax errors come as a [problem.List].
func Dir(dir string, kinds []*resolve.Kind) (int, error) {
	modules, err := findModules(dir, true)
	if err != nil {
		return 0, err
	}
	return checkModules(modules, kinds)
}

// Paths is [Dir] for any number of folders and files. A file stands for its
// module, since a key may be written in one file and used in another.
func Paths(paths []string, kinds []*resolve.Kind) (int, error) {
	modules := map[string][]string{}
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			return 0, err
		}
		if !info.IsDir() {
			if path = filepath.Dir(path); modules[path] != nil {
				continue
			}
		}
		found, err := findModules(path, info.IsDir())
		if err != nil {
			return 0, err
		}
		maps.Copy(modules, found)
	}
	return checkModules(modules, kinds)
}

func checkModules(modules map[string][]string, kinds []*resolve.Kind) (int, error) {
	var count int
	var findings problem.List
	blocks := blockShapes(kinds)
	for _, files := range modules {
		m := newModule()
		for _, file := range files {
			if err := m.read(file); err != nil {
				return 0, err
			}
		}
		m.checkBlocks(blocks)
		count += len(files)
		findings.Add(m.findings...)
	}
	return count, findings.Err()
}

// findModules returns the configuration files of each folder.
func findModules(dir string, recursive bool) (map[string][]string, error) {
	if info, err := os.Stat(dir); err != nil {
		return nil, err
	} else if !info.IsDir() {
		return nil, fmt.Errorf("%s is no folder: name the folder of a module", dir)
	}
	modules := map[string][]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return fmt.Errorf("reading %s: %w", dir, err)
		}
		hidden := path != "." && strings.HasPrefix(entry.Name(), ".")
		if entry.IsDir() && (hidden || !recursive && path != ".") {
			return fs.SkipDir
		}
		if !hidden && !entry.IsDir() && configurationFile.MatchString(path) {
			file := filepath.Join(dir, path)
			modules[filepath.Dir(file)] = append(modules[filepath.Dir(file)], file)
		}
		return nil
	})
	if err == nil && len(modules) == 0 {
		err = fmt.Errorf("no .tf or .tofu file in or below %s", dir)
	}
	return modules, err
}

// module is one folder of configuration.
type module struct {
	blocks hcl.Blocks
	// definitions are keyed by reference, as in local.size. An override file or
	// a .tofu file may give a second one.
	definitions map[string][]hcl.Expression
	followed    map[string]candidates
	checked     map[use]bool
	findings    problem.List
}

func newModule() *module {
	return &module{
		definitions: map[string][]hcl.Expression{},
		followed:    map[string]candidates{},
		checked:     map[use]bool{},
	}
}

var fileSchema = &hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{
	{Type: "resource", LabelNames: []string{"type", "name"}},
	{Type: "provider", LabelNames: []string{"name"}},
	{Type: "variable", LabelNames: []string{"name"}},
	{Type: "locals"},
}}

func (m *module) read(path string) error {
	file, diagnostics, err := hclfile.Read(path)
	if err != nil {
		return err
	}
	if m.broken(path, diagnostics) {
		return nil
	}
	content, _, diagnostics := file.Body.PartialContent(fileSchema)
	m.broken(path, diagnostics)
	for _, block := range content.Blocks {
		switch block.Type {
		case "locals":
			locals, diagnostics := block.Body.JustAttributes()
			m.broken(path, diagnostics)
			for _, local := range locals {
				m.define("local."+local.Name, local.Expr)
			}
		case "variable":
			for _, attribute := range attributes(block.Body, "type", "default") {
				m.define("var."+block.Labels[0], attribute.Expr)
			}
		default:
			m.blocks = append(m.blocks, block)
		}
	}
	return nil
}

func (m *module) define(reference string, expression hcl.Expression) {
	m.definitions[reference] = append(m.definitions[reference], expression)
}

// broken records the first error, since the rest tend to follow from it.
func (m *module) broken(path string, diagnostics hcl.Diagnostics) bool {
	for _, diagnostic := range diagnostics {
		if diagnostic.Severity != hcl.DiagError {
			continue
		}
		finding := problem.Problem{File: path, Message: diagnostic.Summary + ": " + diagnostic.Detail}
		if diagnostic.Subject != nil {
			finding.Line = diagnostic.Subject.Start.Line
		}
		m.findings.Add(finding)
		return true
	}
	return false
}

func (m *module) checkBlocks(shapes map[string]*shape) {
	for _, block := range m.blocks {
		want := shapes[block.Labels[0]]
		if want == nil {
			continue
		}
		var outer *scope
		if forEach := attributes(block.Body, "for_each")["for_each"]; forEach != nil {
			outer = &scope{name: "each.value", value: m.follow(forEach.Expr, nil).elements()}
		}
		for name, attribute := range attributes(block.Body, want.names()...) {
			if want := want.attributes[name]; want != nil {
				m.check(m.follow(attribute.Expr, outer), want)
			}
		}
	}
}

// use is a collection in a place that wants a shape.
type use struct {
	*collection
	want *shape
}

// jsonComment is the key that JSON configuration uses for comments.
const jsonComment = "//"

func (m *module) check(value candidates, want *shape) {
	for _, c := range value {
		if want == nil || m.checked[use{c, want}] {
			continue
		}
		m.checked[use{c, want}] = true
		for _, e := range c.entries {
			if _, declared := want.attributes[e.key]; e.written != nil && !declared && want.place != "" && e.key != jsonComment {
				m.findings.Addf(e.written.Filename, e.written.Start.Line, want.place,
					"%q is no attribute, so it is silently dropped%s", e.key, naming.Hint(e.key, want.names()))
			}
			m.check(e.value, want.at(e.key))
		}
	}
}

// attributes returns those of names that body has. What else is wrong at the
// top of a block, the CLIs report themselves.
func attributes(body hcl.Body, names ...string) hcl.Attributes {
	schema := &hcl.BodySchema{}
	for _, name := range names {
		schema.Attributes = append(schema.Attributes, hcl.AttributeSchema{Name: name})
	}
	content, _, _ := body.PartialContent(schema)
	return content.Attributes
}
