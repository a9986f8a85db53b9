// Package examples reads the configurations that the docs show, and works out
// which releases each is for, so that no test names them.
package examples

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"golang.org/x/mod/semver"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/generated"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/codec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

// Example is a configuration file, or a code block of a page.
type Example struct {
	Path   string
	Text   []byte
	Blocks hclsyntax.Blocks
}

// Parse reads an example that starts at a line of a file.
func Parse(tb testing.TB, path string, line int, text []byte) Example {
	tb.Helper()
	file, problems := hclsyntax.ParseConfig(text, path, hcl.Pos{Line: line, Column: 1})
	if problems.HasErrors() {
		tb.Fatal(problems)
	}
	return Example{Path: path, Text: text, Blocks: file.Body.(*hclsyntax.Body).Blocks}
}

// Files returns the files below examples/ that match a pattern.
func Files(tb testing.TB, pattern string) (found []Example) {
	tb.Helper()
	paths, err := filepath.Glob(filepath.Join(testenv.Root(tb), "examples", filepath.FromSlash(pattern)))
	if err != nil {
		tb.Fatal(err)
	}
	for _, path := range paths {
		found = append(found, Parse(tb, path, 1, read(tb, path)))
	}
	return found
}

var codeBlock = regexp.MustCompile("(?ms)^ *```(?:terraform|hcl)\r?\n(.*?)^ *```")

// OnPage returns the code blocks of a Markdown file, in order.
func OnPage(tb testing.TB, path string) (found []Example) {
	tb.Helper()
	page := read(tb, path)
	for _, at := range codeBlock.FindAllSubmatchIndex(page, -1) {
		found = append(found, Parse(tb, path, strings.Count(string(page[:at[2]]), "\n")+1, page[at[2]:at[3]]))
	}
	return found
}

func read(tb testing.TB, path string) []byte {
	tb.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return text
}

// bound is the comment by which an example tells its readers, and the tests, what it is for.
var bound = regexp.MustCompile(`(?m)^\s*# For Cozystack (?:up to (v\d+\.\d+)|(v\d+\.\d+) and later)\b`)

// Allows reports whether the example's own comment, if it has one, takes in a release.
func (e Example) Allows(tb testing.TB, release string) bool {
	tb.Helper()
	line := semver.MajorMinor(release)
	if line == "" {
		line = semver.MajorMinor(testenv.Ledger(tb).Base(release))
	}
	return !slices.ContainsFunc(bound.FindAllStringSubmatch(string(e.Text), -1), func(match []string) bool {
		last, first := match[1], match[2]
		return last != "" && semver.Compare(line, last) > 0 || first != "" && semver.Compare(line, first) < 0
	})
}

// IsFor reports whether the example allows a release, and that has every type and attribute which it uses.
func (e Example) IsFor(tb testing.TB, release string) bool {
	tb.Helper()
	return e.Allows(tb, release) && !slices.ContainsFunc(e.Blocks, func(block *hclsyntax.Block) bool { return lacks(release, block) })
}

// KindOf returns the kind of a resource, data, ephemeral or list block, or nil.
func KindOf(block *hclsyntax.Block) *codec.Kind {
	for _, k := range slices.Concat(generated.Kinds(), generated.Objects()) {
		if len(block.Labels) == 2 && block.Labels[0] == "cozystack_"+k.TypeName {
			return k
		}
	}
	return nil
}

func lacks(release string, block *hclsyntax.Block) bool {
	k := KindOf(block)
	if k == nil {
		return false
	}
	if !slices.ContainsFunc(k.Releases, func(r kind.Release) bool { return r.Name == release }) {
		return true
	}
	for name, attribute := range block.Body.Attributes {
		if block.Type == "resource" && lacksMember(release, k.Spec(), name, attribute.Expr) {
			return true
		}
	}
	return false
}

// lacksMember passes a name that the schema does not have at all, so that the CLI reports the typo.
func lacksMember(release string, parent *spec.Field, name string, value hclsyntax.Expression) bool {
	field := parent.Elem
	for _, member := range parent.Fields {
		if name == member.Name || name == member.Name+codec.WriteOnlySuffix {
			field = member
		}
	}
	if field == nil {
		return false
	}
	if field.Releases != nil && !slices.Contains(field.Releases, release) {
		return true
	}
	switch value := value.(type) {
	case *hclsyntax.TupleConsExpr:
		return slices.ContainsFunc(value.Exprs, func(item hclsyntax.Expression) bool { return lacksMember(release, field, "", item) })
	case *hclsyntax.ObjectConsExpr:
		return slices.ContainsFunc(value.Items, func(item hclsyntax.ObjectConsItem) bool {
			return lacksMember(release, field, hcl.ExprAsKeyword(item.KeyExpr), item.ValueExpr)
		})
	}
	return false
}
