package adopt

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/tools/internal/hclvalue"
)

const (
	providerName   = "cozystack"
	providerSource = "terraformprovidercozystack/" + providerName
	// anyKindType is the resource for the kinds that have none of their own.
	anyKindType = providerName + "_application"
)

func (r *resource) typeName() string {
	if r.source.kind.TypeName == "" {
		return anyKindType
	}
	return providerName + "_" + r.source.kind.TypeName
}

func (r *resource) importID() string {
	id := r.in.name + "/" + r.live.Name
	if r.typeName() == anyKindType {
		return r.source.Kind + "/" + id
	}
	return id
}

func (r *resource) address() hcl.Traversal {
	return hcl.Traversal{hcl.TraverseRoot{Name: r.typeName()}, hcl.TraverseAttr{Name: r.label}}
}

// reference returns the namespace as its tenant's output, so that Terraform knows their order.
func (n *namespace) reference() hclwrite.Tokens {
	if n.owner != nil {
		k := n.owner.source.kind
		output := "status_" + strings.Join(k.OwnNamespace, "_")
		if slices.ContainsFunc(k.Outputs, func(o kind.Output) bool { return o.Name == output }) {
			return hclwrite.TokensForTraversal(append(n.owner.address(), hcl.TraverseAttr{Name: output}))
		}
	}
	return hclvalue.Text(n.name)
}

func resourcesFile(n *namespace) []byte {
	file := hclwrite.NewEmptyFile()
	for _, r := range n.resources {
		body := newBlock(file, "resource", r.typeName(), r.label)
		values := hclvalue.Members(r.source.fields, r.values)
		if r.typeName() == anyKindType {
			body.SetAttributeRaw("kind", hclvalue.Text(r.source.Kind))
			if values = nil; len(r.values) > 0 {
				values = []hclvalue.Member{{Name: "spec", Value: hclvalue.JSON(r.values)}}
			}
		}
		body.SetAttributeRaw("name", hclvalue.Text(r.live.Name))
		body.SetAttributeRaw("namespace", n.reference())
		if r.live.Protected {
			values = append(values, hclvalue.Member{Name: "deletion_protection", Value: hclwrite.TokensForValue(cty.True)})
		}
		for i, m := range values {
			if i == 0 || m.IsLong() || values[i-1].IsLong() {
				body.AppendNewline()
			}
			body.SetAttributeRaw(m.Name, m.Value)
		}
		// A tenant that lies in its own namespace is the root of the platform.
		if r.ownNamespace() == n.name {
			body.AppendNewline()
			body.AppendNewBlock("lifecycle", nil).Body().SetAttributeValue("prevent_destroy", cty.True)
		}
	}
	return finish(file)
}

func importsFile(n *namespace) []byte {
	file := hclwrite.NewEmptyFile()
	for _, r := range n.resources {
		body := newBlock(file, "import")
		body.SetAttributeTraversal("to", r.address())
		body.SetAttributeRaw("id", hclvalue.Text(r.importID()))
	}
	return append([]byte("# Delete this file after the first apply.\n\n"), finish(file)...)
}

// providerFile holds the blocks that the folder lacks.
func providerFile(existing *folder, options Options) []byte {
	file := hclwrite.NewEmptyFile()
	if !existing.hasTerraform {
		newBlock(file, "terraform").AppendNewBlock("required_providers", nil).Body().
			SetAttributeValue(providerName, cty.ObjectVal(map[string]cty.Value{"source": cty.StringVal(providerSource)}))
	}
	if !existing.hasProvider {
		body := newBlock(file, "provider", providerName)
		if options.Kubeconfig != "" {
			body.SetAttributeRaw("config_path", hclvalue.Text(portablePath(options.Kubeconfig)))
		}
		if options.Context != "" {
			body.SetAttributeRaw("config_context", hclvalue.Text(options.Context))
		}
	}
	return finish(file)
}

// portablePath returns a path that holds in any folder, and where it can for any user.
func portablePath(path string) string {
	if absolute, err := filepath.Abs(path); err == nil && !strings.HasPrefix(path, "~") {
		path = absolute
	}
	if home, err := os.UserHomeDir(); err == nil {
		if below, err := filepath.Rel(home, path); err == nil && filepath.IsLocal(below) {
			path = filepath.Join("~", below)
		}
	}
	return filepath.ToSlash(path)
}

func newBlock(file *hclwrite.File, blockType string, labels ...string) *hclwrite.Body {
	file.Body().AppendNewline()
	return file.Body().AppendNewBlock(blockType, labels).Body()
}

func finish(file *hclwrite.File) []byte { return bytes.TrimLeft(hclwrite.Format(file.Bytes()), "\n") }
