package playground

import (
	"io/fs"
	"os"
	"path/filepath"
)

// CopyConfiguration copies a module and its tests from src to dst. State, lock
// files and variable files stay behind: they may describe a real cluster.
func CopyConfiguration(dst, src string) error {
	module := os.DirFS(src)
	for _, pattern := range []string{"*.tf", "tests/*.tftest.hcl"} {
		names, err := fs.Glob(module, pattern)
		if err != nil {
			return err
		}
		for _, name := range names {
			content, err := fs.ReadFile(module, name)
			if err != nil {
				return err
			}
			path := filepath.Join(dst, filepath.FromSlash(name))
			if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
				return err
			}
			if err := os.WriteFile(path, content, 0o644); err != nil {
				return err
			}
		}
	}
	return nil
}
