// Package pipeline runs the generator's stages: fold, resolve and emit. It
// builds every file in memory first, so bad input leaves the tree as it was.
package pipeline

import (
	"cmp"
	"context"
	"os"
	"path"
	"path/filepath"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/emit"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/overrides"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/problem"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/resolve"
)

// Layout names the generator's folders, from the module's root and with slashes.
type Layout struct {
	Ledger, Overrides, Code string
}

var providerLayout = Layout{Ledger: ledger.Folder, Overrides: overrides.Folder, Code: "internal/generated"}

// Fold is a Cozystack tree to record under a release's name.
type Fold struct {
	Dir, Release string
	// OpenAPI are the documents that the release serves for groups without CRDs.
	// With them, Dir may be empty.
	OpenAPI []string
	// Descriptions keeps the schemas' own prose.
	Descriptions bool
	// Catalog says that Dir holds an operator's own charts, and Release names that catalog.
	Catalog bool
}

// Options say what to generate. The zero value regenerates the working directory.
type Options struct {
	Root string
	// Layout is the provider's when zero.
	Layout Layout
	// Folds go into the ledger first, in order.
	Folds []Fold
	// Retire names the previews that the ledger then forgets.
	Retire []string
}

// Result is what a tree should hold.
type Result struct {
	// Files are the ledger and the code, by slash-separated path from the root.
	Files map[string][]byte
	Kinds []*resolve.Kind
	// Notes are for a maintainer to read, such as what could not be typed.
	Notes problem.List

	root   string
	layout Layout
}

// Build runs every stage and writes nothing. Mistakes in the input come all at
// once, as a [problem.List].
func Build(ctx context.Context, options Options) (*Result, error) {
	r := &Result{Files: map[string][]byte{}, root: cmp.Or(options.Root, "."), layout: cmp.Or(options.Layout, providerLayout)}

	// The ledger's problems come first: an empty one means the wrong folder, which explains any others.
	var problems, inOverrides problem.List
	set, whole := loadOverrides(os.DirFS(r.local(r.layout.Overrides)), &inOverrides)
	record := r.foldedLedger(options, set, &problems)
	problems = append(problems, inOverrides...)
	if record != nil && set != nil {
		var err error
		r.Kinds, r.Notes, err = resolve.Kinds(record, set)
		if !whole {
			err = inKindFiles(set, err)
		}
		problems.Merge("", err)
		objects, notes, err := resolve.Objects(record, set)
		if !whole && set.Objects != nil {
			err = inKindFiles(set.Objects, err)
		}
		problems.Merge("", err)
		r.Kinds, r.Notes = append(r.Kinds, objects...), append(r.Notes, notes...)
	}
	if err := problems.Err(); err != nil {
		return nil, err
	}

	catalogs := map[string]string{}
	for _, k := range record.Kinds() {
		catalogs[k.Name] = k.Catalog
	}
	code, err := emit.Files(ctx, r.Kinds, emit.Options{Folder: r.layout.Code, ToolDir: r.toolDir(), Catalogs: catalogs})
	if err != nil {
		return nil, err
	}
	r.add(r.layout.Ledger, record.Files())
	r.add(r.layout.Code, code)
	return r, nil
}

// toolDir is the root if it is a module, and otherwise the working directory.
func (r *Result) toolDir() string {
	if _, err := os.Stat(filepath.Join(r.root, "go.mod")); err != nil {
		return ""
	}
	return r.root
}

func (r *Result) add(folder string, files map[string][]byte) {
	for name, text := range files {
		r.Files[path.Join(folder, name)] = text
	}
}
