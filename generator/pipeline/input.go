package pipeline

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/overrides"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/problem"
)

// foldedLedger returns the ledger with the trees that could be folded in, so
// that later stages can report their problems too. It is nil if there is none.
func (r *Result) foldedLedger(folds []Fold, problems *problem.List) *ledger.Ledger {
	folder := r.local(r.layout.Ledger)
	record, loadErr := ledger.Load(os.DirFS(folder))
	problems.Merge(r.layout.Ledger, loadErr)
	for _, fold := range folds {
		var options []ledger.Option
		if fold.Descriptions {
			options = append(options, ledger.WithDescriptions())
		}
		charts, objects, err := fold.read()
		if err == nil && loadErr == nil && fold.Dir != "" {
			err = record.Fold(fold.Release, charts, options...)
		}
		if err == nil && loadErr == nil {
			err = record.FoldObjects(fold.Release, objects)
		}
		problems.Merge(fold.Dir, err)
	}
	if loadErr != nil {
		return nil
	}
	if len(record.Kinds()) == 0 {
		if len(*problems) == 0 {
			problems.Addf(folder, 0, "", "the ledger is empty: run from the project's root, or fold in a release")
		}
		return nil
	}
	return record
}

// read returns the applications and the ordinary kinds that a fold brings.
func (f Fold) read() (charts, objects []chart.Chart, err error) {
	var problems problem.List
	if f.Dir != "" {
		if charts, err = chart.Read(f.Dir); err == nil {
			objects, err = chart.ReadCRDs(f.Dir)
		}
		problems.Merge(f.Dir, err)
	}
	for _, file := range f.OpenAPI {
		served, err := chart.ReadOpenAPI(file)
		problems.Merge(file, err)
		objects = append(objects, served...)
	}
	return charts, objects, problems.Err()
}

// loadOverrides returns the files that are well formed, so that one broken file
// does not hide the mistakes in the others. Whole says that those are all.
func loadOverrides(folder fs.FS, problems *problem.List) (set *overrides.Set, whole bool) {
	set, err := overrides.Load(folder)
	if err == nil {
		return set, true
	}
	problems.Merge(overrides.Folder, err)
	broken, _ := errors.AsType[problem.List](err)
	if slices.ContainsFunc(broken, func(p problem.Problem) bool { return path.Base(p.File)[0] == '_' }) {
		// Every other file may lean on the shared one.
		return nil, false
	}
	set, _ = overrides.Load(withoutFiles{folder, broken}) // nil if the folder itself is at fault
	return set, false
}

// withoutFiles is a folder that does not list the files that have problems.
type withoutFiles struct {
	fs.FS
	broken problem.List
}

func (w withoutFiles) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(w.FS, name)
	return slices.DeleteFunc(entries, func(entry fs.DirEntry) bool {
		return slices.ContainsFunc(w.broken, func(p problem.Problem) bool { return path.Base(p.File) == entry.Name() })
	}), err
}

// inKindFiles keeps the problems in a set's own files. Any other may stem from
// a file that is missing from it.
func inKindFiles(set *overrides.Set, err error) error {
	problems, _ := errors.AsType[problem.List](err)
	return slices.DeleteFunc(problems, func(p problem.Problem) bool {
		return !slices.ContainsFunc(set.Kinds, func(k *overrides.Kind) bool { return k.File == p.File })
	}).Err()
}
