package pipeline

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestMain(m *testing.M) {
	// These are defaults: the command line is parsed later.
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
	_ = flag.Set("rapid.shrinktime", "3s")
	os.Exit(m.Run())
}

func writeFile(tb testing.TB, dir, name, text string) {
	tb.Helper()
	file := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		tb.Fatal(err)
	}
	if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
		tb.Fatal(err)
	}
}

func readFile(tb testing.TB, name string) string {
	tb.Helper()
	text, err := os.ReadFile(name)
	if err != nil {
		tb.Fatal(err)
	}
	return string(text)
}

// project returns a root with no ledger and no overrides.
func project(tb testing.TB) string {
	tb.Helper()
	root := tb.TempDir()
	writeFile(tb, root, "overrides/_common.yaml", "")
	return root
}

// catalog returns a tree in upstream's layout, from schemas by kind.
func catalog(tb testing.TB, release string, schemas map[string]string) Fold {
	tb.Helper()
	dir := tb.TempDir()
	for kind, schema := range schemas {
		name := strings.ToLower(kind)
		writeFile(tb, dir, "packages/apps/"+name+"/values.schema.json", schema)
		writeFile(tb, dir, "packages/system/"+name+"-rd/cozyrds/"+name+".yaml", fmt.Sprintf(`
apiVersion: cozystack.io/v1alpha1
kind: ApplicationDefinition
metadata: {name: %[2]s}
spec:
  application: {kind: %[1]s, plural: %[2]ss, singular: %[2]s}
  release: {prefix: %[2]s-, chartRef: {name: cozystack-%[2]s-application-default-%[2]s}}
`, kind, name))
	}
	return Fold{Dir: dir, Release: release}
}

func withProperties(properties string) string {
	return `{"type": "object", "properties": {` + properties + `}}`
}

func build(tb testing.TB, root string, folds ...Fold) *Result {
	tb.Helper()
	result, err := Build(tb.Context(), Options{Root: root, Folds: folds})
	if err != nil {
		tb.Fatal(err)
	}
	return result
}

func generate(tb testing.TB, root string, folds ...Fold) Changes {
	tb.Helper()
	changes, err := build(tb, root, folds...).Write()
	if err != nil {
		tb.Fatal(err)
	}
	return changes
}

// snapshot returns each file's text and time, and each folder.
func snapshot(tb testing.TB, root string) map[string]string {
	tb.Helper()
	files := map[string]string{}
	err := filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			files[name] = "a folder"
			return err
		}
		info, err := entry.Info()
		if err == nil {
			files[name] = fmt.Sprintln(info.ModTime(), readFile(tb, name))
		}
		return err
	})
	if err != nil {
		tb.Fatal(err)
	}
	return files
}
