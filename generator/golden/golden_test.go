package golden

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/pipeline"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

var update = flag.Bool("update", false, "rewrite the golden output")

func TestGolden(t *testing.T) {
	root := testenv.Root(t)
	result, err := pipeline.Build(t.Context(), pipeline.Options{
		Root: root,
		Layout: pipeline.Layout{
			Ledger: "generator/golden/testdata/schemas", Overrides: "generator/golden/testdata/overrides", Code: "generator/golden/generated",
		},
		Folds: []pipeline.Fold{{Dir: "testdata/v1.0.0", Release: "v1.0.0"}, {Dir: "testdata/v2.0.0", Release: "v2.0.0"}},
	})
	if err != nil {
		t.Fatal(err)
	}
	if *update {
		if _, err := result.Write(); err != nil {
			t.Fatal(err)
		}
	}
	changes, err := result.Compare()
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range changes.Written {
		want, _ := os.ReadFile(filepath.Join(root, name)) // empty for a new file
		t.Errorf("%s differs (-golden +generated); if that is meant, run with -update:\n%s", name, cmp.Diff(string(want), string(result.Files[name])))
	}
	for _, name := range changes.Removed {
		t.Errorf("%s is no longer generated", name)
	}
}
