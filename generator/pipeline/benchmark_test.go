package pipeline

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

// BenchmarkGenerate regenerates the catalog, and ten copies of it. The time per
// kind is the same if generation is linear.
func BenchmarkGenerate(b *testing.B) {
	for _, copies := range []int{1, 10} {
		b.Run(fmt.Sprintf("%dx", copies), func(b *testing.B) {
			root := multiplied(b, copies)
			kinds := 0
			for b.Loop() {
				kinds += len(build(b, root).Kinds)
			}
			b.ReportMetric(float64(b.Elapsed().Milliseconds())/float64(kinds), "ms/kind")
		})
	}
}

var kindNames = regexp.MustCompile(`(?m)^(kind|typeName): \w+`)

// multiplied returns a project that has each kind several times, with its overrides.
func multiplied(b *testing.B, copies int) string {
	checkout, root := testenv.Root(b), b.TempDir()
	suffixes := []string{""}
	for n := 1; n < copies; n++ {
		suffixes = append(suffixes, strconv.Itoa(n))
	}

	original, err := ledger.Load(os.DirFS(filepath.Join(checkout, "schemas")))
	if err != nil {
		b.Fatal(err)
	}
	var record ledger.Ledger
	for _, release := range original.Releases() {
		charts, err := original.Charts(release.Name)
		if err != nil {
			b.Fatal(err)
		}
		var all []chart.Chart
		for _, suffix := range suffixes {
			for _, c := range charts {
				c.Kind, c.Plural, c.Singular = c.Kind+suffix, c.Plural+suffix, c.Singular+suffix
				all = append(all, c)
			}
		}
		if err := record.Fold(release.Name, all); err != nil {
			b.Fatal(err)
		}
	}
	for name, text := range record.Files() {
		writeFile(b, root, "schemas/"+name, string(text))
	}

	files, _ := filepath.Glob(filepath.Join(checkout, "overrides", "[^_]*.yaml"))
	for _, file := range files {
		for _, suffix := range suffixes {
			writeFile(b, root, "overrides/"+suffix+filepath.Base(file), kindNames.ReplaceAllString(readFile(b, file), "${0}"+suffix))
		}
	}
	writeFile(b, root, "overrides/_common.yaml", readFile(b, filepath.Join(checkout, "overrides", "_common.yaml")))
	return root
}
