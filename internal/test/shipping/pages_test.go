package shipping

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/examples"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

// Each code block is planned together with the blocks above it that it refers
// to, none of which exists yet. What the page leaves out is an unknown value.
func TestTheCodeOfEveryPagePlansWithNoWarning(t *testing.T) {
	t.Parallel()
	pages, err := filepath.Glob(filepath.Join(testenv.Root(t), "docs", "guides", "*.md"))
	if err != nil || len(pages) == 0 {
		t.Fatalf("there are no guides: %v", err)
	}
	for _, page := range append(pages, filepath.Join(testenv.Root(t), "README.md")) {
		above := map[string]resourceBlock{}
		for _, shown := range examples.OnPage(t, page) {
			own := resourcesOf(shown)
			if len(own) == 0 {
				continue
			}
			maps.Copy(above, own)
			needed := withReferences(own, above)
			t.Run(fmt.Sprintf("%s:%d", filepath.Base(page), shown.Blocks[0].Range().Start.Line), func(t *testing.T) {
				t.Parallel()
				for _, release := range releasesFor(t, shown) {
					w := harness.New(t, sandbox.Options{Release: release})
					furnish(w.Sandbox)
					plan := w.Configure(configurationOf(needed)).Plan()
					if plan.ExitCode != 0 || len(plan.Diagnostics) > 0 {
						t.Errorf("on %s:\n%s", release, plan)
					}
				}
			})
		}
	}
}

// resourceBlock is one resource of the provider, and the example that it is part of.
type resourceBlock struct {
	*hclsyntax.Block
	source []byte
}

// resourcesOf returns the provider's resources by address. It leaves out those that are
// there only for some values, and restores, which need a backup and rightly warn.
// The folders of examples/ try both.
func resourcesOf(shown examples.Example) map[string]resourceBlock {
	found := map[string]resourceBlock{}
	for _, block := range shown.Blocks {
		conditional := block.Body.Attributes["count"] != nil || block.Body.Attributes["for_each"] != nil
		if block.Type == "resource" && examples.KindOf(block) != nil && !conditional && block.Labels[0] != restoreType {
			found[strings.Join(block.Labels, ".")] = resourceBlock{block, shown.Text}
		}
	}
	return found
}

// arguments leaves out another provider block, and extra_spec, which is for a cluster newer than any that is known.
func (b resourceBlock) arguments() []*hclsyntax.Attribute {
	return slices.DeleteFunc(slices.Collect(maps.Values(b.Body.Attributes)), func(a *hclsyntax.Attribute) bool {
		return a.Name == "provider" || a.Name == "extra_spec"
	})
}

// addressOf returns the resource that a reference starts with, if it is one.
func addressOf(reference hcl.Traversal) string {
	if len(reference) > 1 {
		if name, ok := reference[1].(hcl.TraverseAttr); ok {
			return reference.RootName() + "." + name.Name
		}
	}
	return ""
}

// withReferences adds the known resources that some refer to, directly or not.
func withReferences(some, known map[string]resourceBlock) map[string]resourceBlock {
	all := maps.Clone(some)
	for _, block := range some {
		for _, argument := range block.arguments() {
			for _, reference := range argument.Expr.Variables() {
				if other, ok := known[addressOf(reference)]; ok {
					all[addressOf(reference)] = other
				}
			}
		}
	}
	if len(all) == len(some) {
		return all
	}
	return withReferences(all, known)
}

func configurationOf(resources map[string]resourceBlock) string {
	text := `resource "terraform_data" "left_out" { input = jsondecode(terraform_data.unknown.id) }
	resource "terraform_data" "unknown" {}
	`
	for _, block := range resources {
		text += fmt.Sprintf("resource %q %q {\n", block.Labels[0], block.Labels[1])
		for _, argument := range block.arguments() {
			if argument.Name != "depends_on" {
				text += argument.Name + " = " + block.expression(argument.Expr, resources) + "\n"
			} else if kept := present(argument.Expr.Variables(), resources); kept != nil {
				text += "depends_on = [" + strings.Join(kept, ", ") + "]\n"
			}
		}
		text += "}\n"
	}
	return text
}

func present(references []hcl.Traversal, resources map[string]resourceBlock) (addresses []string) {
	for _, reference := range references {
		if _, ok := resources[addressOf(reference)]; ok {
			addresses = append(addresses, addressOf(reference))
		}
	}
	return addresses
}

// expression returns the text of an expression, with an unknown value for each reference to what is not planned.
func (b resourceBlock) expression(expression hclsyntax.Expression, planned map[string]resourceBlock) (text string) {
	references := expression.Variables()
	slices.SortFunc(references, func(a, b hcl.Traversal) int { return a.SourceRange().Start.Byte - b.SourceRange().Start.Byte })
	at := expression.Range().Start.Byte
	for _, reference := range references {
		if _, ok := planned[addressOf(reference)]; !ok {
			text += string(b.source[at:reference.SourceRange().Start.Byte]) + "terraform_data.left_out.output"
			at = reference.SourceRange().End.Byte
		}
	}
	return text + string(b.source[at:expression.Range().End.Byte])
}
