package pipeline

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/emit"
)

// stagedSuffix ends the name of a file that waits to take its place.
const stagedSuffix = ".new"

// Changes are the slash-separated paths, from the root, where a tree differs
// from what the generator built.
type Changes struct {
	// Written are new or different, and Removed are no longer generated.
	Written, Removed []string
}

// Compare finds what [Result.Write] would change.
func (r *Result) Compare() (Changes, error) {
	var changes Changes
	for _, name := range slices.Sorted(maps.Keys(r.Files)) {
		old, err := os.ReadFile(r.local(name))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return Changes{}, err
		}
		if err != nil || !bytes.Equal(old, r.Files[name]) {
			changes.Written = append(changes.Written, name)
		}
	}
	for _, folder := range []string{r.layout.Code, r.layout.Ledger} {
		err := fs.WalkDir(os.DirFS(r.root), folder, func(name string, entry fs.DirEntry, err error) error {
			if _, wanted := r.Files[name]; err != nil || wanted || entry.IsDir() {
				return err
			}
			generated, err := r.isGenerated(name)
			// What a killed run staged for a file that is now written gets used up.
			if generated && !slices.Contains(changes.Written, strings.TrimSuffix(name, stagedSuffix)) {
				changes.Removed = append(changes.Removed, name)
			}
			return err
		})
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return Changes{}, err
		}
	}
	return changes, nil
}

// isGenerated tells the generator's files from those that people put beside them.
func (r *Result) isGenerated(name string) (bool, error) {
	if strings.HasPrefix(name, r.layout.Ledger+"/") {
		return path.Dir(name) == r.layout.Ledger && path.Ext(strings.TrimSuffix(name, stagedSuffix)) == ".yaml", nil
	}
	if strings.HasSuffix(name, ".go"+stagedSuffix) {
		return true, nil // It may have been cut short before its header.
	}
	text, err := os.ReadFile(r.local(name))
	return bytes.HasPrefix(text, []byte(emit.Header)), err
}

// Write brings the tree up to date, and touches no file that already is. It
// stages every file beside its place first, so that a full disk or a read-only
// folder leaves the tree as it was.
func (r *Result) Write() (Changes, error) {
	changes, err := r.Compare()
	if err != nil {
		return Changes{}, err
	}
	for i, name := range changes.Written {
		if err := r.stage(name); err != nil {
			for _, staged := range changes.Written[:i+1] {
				_ = os.Remove(r.staged(staged))
				r.prune(staged)
			}
			return Changes{}, fmt.Errorf("writing %s: %w", name, err)
		}
	}
	for _, name := range changes.Written {
		if err := os.Rename(r.staged(name), r.local(name)); err != nil {
			return Changes{}, err
		}
	}
	for _, name := range changes.Removed {
		if err := os.Remove(r.local(name)); err != nil {
			return Changes{}, err
		}
		r.prune(name)
	}
	return changes, nil
}

func (r *Result) stage(name string) error {
	if err := os.MkdirAll(filepath.Dir(r.local(name)), 0o755); err != nil {
		return err
	}
	return os.WriteFile(r.staged(name), r.Files[name], 0o644)
}

// prune removes the empty folders above a file that is gone.
func (r *Result) prune(name string) {
	for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
		if entries, err := os.ReadDir(r.local(folder)); err == nil && len(entries) == 0 {
			_ = os.Remove(r.local(folder))
		}
	}
}

func (r *Result) local(name string) string { return filepath.Join(r.root, filepath.FromSlash(name)) }

func (r *Result) staged(name string) string { return r.local(name) + stagedSuffix }
