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
func (r *Result) foldedLedger(options Options, set *overrides.Set, problems *problem.List) *ledger.Ledger {
	folder := r.local(r.layout.Ledger)
	record, loadErr := ledger.Load(os.DirFS(folder))
	problems.Merge(r.layout.Ledger, loadErr)
	for _, fold := range options.Folds {
		charts, objects, err := fold.read()
		if err == nil && loadErr == nil {
			successor := record.Successor(fold.Release)
			if err = fold.record(record, charts, objects); successor != "" && record.Descends(fold.Release, successor) {
				refuseMovedPreview(set, fold.Release, successor, problems)
			}
		}
		problems.Merge(fold.Dir, err)
	}
	if loadErr != nil {
		return nil
	}
	for _, preview := range options.Retire {
		problems.Merge("", record.Retire(preview))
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
	if f.Catalog {
		charts, err = chart.ReadCatalog(f.Dir)
		return charts, nil, err
	}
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

func (f Fold) record(l *ledger.Ledger, charts, objects []chart.Chart) error {
	var options []ledger.Option
	if f.Descriptions {
		options = append(options, ledger.WithDescriptions())
	}
	if f.Catalog {
		return l.FoldCatalog(f.Release, charts, options...)
	}
	if f.Dir != "" {
		if err := l.Fold(f.Release, charts, options...); err != nil {
			return err
		}
	}
	return l.FoldObjects(f.Release, objects)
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
