package pipeline

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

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

// No check runs the benchmark, so it would break unseen when the overrides gain a new form.
func TestTheBenchmarksProjectGenerates(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("it generates every kind twice")
	}
	build(t, multiplied(t, 2))
}

var (
	applicationName = regexp.MustCompile(`(?m)^  - (\w+)$`)
	kindNames       = regexp.MustCompile(`(?m)^(kind|typeName): \w+|, (plural|singular): \w+`)
)

// multiplied returns a project that has each application kind several times, with its overrides.
func multiplied(b testing.TB, copies int) string {
	checkout, root := testenv.Root(b), b.TempDir()
	suffixes := []string{""}
	for n := 1; n < copies; n++ {
		suffixes = append(suffixes, strconv.Itoa(n))
	}

	// The files are copied as text, since a new fold would lose the fields that no release has any more.
	releases, kinds, _ := strings.Cut(readFile(b, filepath.Join(checkout, "schemas", "_releases.yaml")), "kinds:\n")
	var listed []string
	names := applicationName.FindAllStringSubmatch(kinds, -1)
	for _, name := range names {
		text := readFile(b, filepath.Join(checkout, "schemas", strings.ToLower(name[1])+".yaml"))
		for _, suffix := range suffixes {
			listed = append(listed, name[0]+suffix+"\n")
			writeFile(b, root, "schemas/"+strings.ToLower(name[1])+suffix+".yaml", kindNames.ReplaceAllString(text, "${0}"+suffix))
		}
	}
	writeFile(b, root, "schemas/_releases.yaml", releases+"kinds:\n"+strings.Join(listed, ""))

	files, _ := filepath.Glob(filepath.Join(checkout, "overrides", "[^_]*.yaml"))
	for _, file := range files {
		text := readFile(b, file)
		if !slices.ContainsFunc(names, func(name []string) bool { return strings.Contains("\n"+text, "\nkind: "+name[1]+"\n") }) {
			continue // The kind is of an operator's catalog.
		}
		for _, suffix := range suffixes {
			writeFile(b, root, "overrides/"+suffix+filepath.Base(file), kindNames.ReplaceAllString(text, "${0}"+suffix))
		}
	}
	shared, _ := filepath.Glob(filepath.Join(checkout, "overrides", "_*.yaml"))
	for _, file := range shared {
		writeFile(b, root, "overrides/"+filepath.Base(file), readFile(b, file))
	}
	return root
}
