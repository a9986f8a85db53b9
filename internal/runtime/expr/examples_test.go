package expr_test

import (
	"encoding/json"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/generated"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/codec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

var hclFence = regexp.MustCompile("(?s)```(?:terraform|hcl)\n(.*?)```")

// documentedResources returns the resource blocks of the examples, the guides and the README.
func documentedResources(t *testing.T) []*hclsyntax.Block {
	t.Helper()
	root := os.DirFS(testenv.Root(t))
	var blocks []*hclsyntax.Block
	for _, pattern := range []string{"examples/*/*.tf", "examples/*/*/*.tf", "docs/guides/*.md", "README.md"} {
		names, _ := fs.Glob(root, pattern)
		for _, name := range names {
			text, err := fs.ReadFile(root, name)
			if err != nil {
				t.Fatal(err)
			}
			sources := [][][]byte{{nil, text}}
			if path.Ext(name) == ".md" {
				sources = hclFence.FindAllSubmatch(text, -1)
			}
			for _, source := range sources {
				// A guide may elide parts, and what parses is enough.
				file, _ := hclsyntax.ParseConfig(source[1], name, hcl.InitialPos)
				blocks = append(blocks, file.Body.(*hclsyntax.Body).Blocks...)
			}
		}
	}
	return slices.DeleteFunc(blocks, func(block *hclsyntax.Block) bool { return block.Type != "resource" })
}

// specOf renames a configured value to its JSON keys. What is no constant becomes "?".
func specOf(field *spec.Field, value cty.Value) spec.Value {
	switch {
	case !value.IsKnown() || field.Type == spec.TypeJSON:
		return "?"
	case value.Type() == cty.String:
		return value.AsString()
	case value.Type() == cty.Bool:
		return value.True()
	case value.Type() == cty.Number:
		return json.Number(value.AsBigFloat().Text('f', -1))
	case field.Type == spec.TypeList:
		items := spec.List{}
		for _, item := range value.AsValueSlice() {
			items = append(items, specOf(field.Elem, item))
		}
		return items
	}
	object := spec.Object{}
	for name, child := range value.AsValueMap() {
		if field.Elem != nil {
			object[name] = specOf(field.Elem, child)
		}
		for _, member := range field.Fields {
			if !child.IsNull() && (name == member.Name || name == member.Name+codec.WriteOnlySuffix) {
				object[member.Key] = specOf(member, child)
			}
		}
	}
	return object
}

func TestNoDocumentedExampleBreaksARule(t *testing.T) {
	judged := 0
	for _, block := range documentedResources(t) {
		kinds := generated.Kinds()
		index := slices.IndexFunc(kinds, func(k *codec.Kind) bool { return "cozystack_"+k.TypeName == block.Labels[0] && k.Group == "" })
		if index < 0 {
			continue
		}
		k, values := kinds[index], map[string]cty.Value{}
		for name, attribute := range block.Body.Attributes {
			values[name], _ = attribute.Expr.Value(nil)
		}
		text := func(name string) string {
			if value, set := values[name]; set && value.IsKnown() {
				return value.AsString()
			}
			return ""
		}
		example := application{Kind: k.Name, Name: text("name"), Namespace: text("namespace")}
		example.Spec = json.RawMessage(spec.Encode(specOf(k.Spec(), cty.ObjectVal(values))))
		for index, release := range k.Releases {
			if index == 0 || !release.Preview {
				example.Release = release.Name
			}
		}
		for _, violation := range example.judge(t).violations {
			// The stand-in for a name that is no constant proves nothing.
			if violation.Rule.Subject == "" || text(violation.Rule.Subject) != "" {
				t.Errorf("%s: %s: %s", block.DefRange(), violation.Rule.ID, violation.Message)
			}
		}
		judged++
	}
	if t.Log("judged:", judged); judged == 0 {
		t.Error("no example was found")
	}
}
