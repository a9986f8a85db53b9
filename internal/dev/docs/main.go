// Docs renders the Registry's pages into docs/, from the provider's schemas,
// docs/templates and examples/. It runs from the top of the checkout, offline.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/generated"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/provider"
)

const providerName = "cozystack"

// rendered is what tfplugindocs owns in docs/. People write the rest.
var rendered = []string{"index.md", "resources", "data-sources", "ephemeral-resources", "list-resources", "actions"}

func main() {
	log.SetFlags(0)
	if err := render(context.Background(), "examples", "docs"); err != nil {
		log.Fatal(err)
	}
}

func render(ctx context.Context, examples, docs string) error {
	server := providerserver.NewProtocol6(provider.New(provider.Options{Kinds: generated.Kinds(), Objects: generated.Objects()}))()
	schemas, err := exportSchemas(ctx, server)
	if err != nil {
		return err
	}
	document, err := json.Marshal(schemas)
	if err != nil {
		return err
	}

	// tfplugindocs empties guides/ wherever it renders, so it renders elsewhere.
	// It takes only folders inside the checkout.
	if err := os.MkdirAll(".tools", 0o755); err != nil {
		return err
	}
	staging, err := os.MkdirTemp(".tools", "docs-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(staging)
	schemaFile := filepath.Join(staging, "schema.json")
	if err := os.WriteFile(schemaFile, document, 0o644); err != nil {
		return err
	}
	pages := filepath.Join(staging, "pages")
	// Unlike go tool, go run takes the build flags in GOFLAGS, and so shares the build cache.
	cmd := exec.CommandContext(ctx, "go", "run", "github.com/hashicorp/terraform-plugin-docs/cmd/tfplugindocs", "generate",
		"--provider-name", providerName, "--providers-schema", schemaFile, "--examples-dir", examples,
		"--website-source-dir", filepath.Join("docs", "templates"), "--rendered-website-dir", pages)
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("tfplugindocs: %w\n%s", err, output)
	}
	known, err := loadPreviews()
	if err != nil {
		return err
	}
	if err := known.markPages(pages); err != nil {
		return err
	}
	if err := listNotInPlace(pages); err != nil {
		return err
	}
	return publish(pages, docs)
}

// publish replaces the rendered pages in docs, so that a stale page goes too.
func publish(pages, docs string) error {
	for _, name := range rendered {
		if err := os.RemoveAll(filepath.Join(docs, name)); err != nil {
			return err
		}
	}
	return os.CopyFS(docs, os.DirFS(pages))
}
