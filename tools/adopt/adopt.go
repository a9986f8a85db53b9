// Package adopt writes the configuration, and the import blocks, for what a
// namespace already holds. A block names exactly what the provider's import
// puts in state, so the first plan has imports alone. It only reads the cluster.
package adopt

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
)

// Options say what to adopt, and where the files go.
type Options struct {
	// Kubeconfig and Context may be empty, as the provider's settings may.
	Kubeconfig, Context string
	Namespace           string
	// Recursive takes in the namespaces of its tenants, at any depth.
	Recursive bool
	Folder    string
	// Kinds are those that the provider has types for.
	Kinds []*kind.Kind
	// Progress gets a line for each step.
	Progress io.Writer
}

// Result is what a run did.
type Result struct {
	// Files are the paths that were written.
	Files     []string
	Resources int
	// Notes say what was left out, and what the user has to do.
	Notes []string
	// Incomplete is set if a read failed that the caller had the right to.
	Incomplete bool
}

// Run writes all of its files, or none. The notes are valid with an error too.
func Run(ctx context.Context, options Options) (Result, error) {
	if !validNamespace(options.Namespace) {
		return Result{}, fmt.Errorf("%.64q is not the name of a namespace, such as tenant-root", options.Namespace)
	}
	existing, err := readFolder(options.Folder)
	if err != nil {
		return Result{}, err
	}
	client, err := kube.New(kube.Config{ConfigPath: options.Kubeconfig, ConfigContext: options.Context, UserAgent: "cozygen"})
	if err != nil {
		return Result{}, err
	}
	s := survey{client: client, options: options}
	namespaces, err := s.run(ctx)
	result := Result{Notes: s.notes, Incomplete: s.failed}
	if err != nil {
		return result, err
	}
	namespaces = slices.DeleteFunc(namespaces, func(n *namespace) bool { return len(n.resources) == 0 })
	if len(namespaces) == 0 {
		return result, fmt.Errorf("found nothing to import in namespace %s, so no file was written", options.Namespace)
	}

	files := map[string][]byte{}
	for _, n := range namespaces {
		for _, r := range n.resources {
			r.label = existing.addresses.claim(r.typeName(), labelOf(r))
		}
		files[n.name+".tf"], files[n.name+".imports.tf"] = resourcesFile(n), importsFile(n)
		result.Resources += len(n.resources)
	}
	if text := providerFile(existing, options); len(text) > 0 {
		files[providerName+".tf"] = text
	}
	if existing.hasTerraform && !existing.requiresProvider {
		result.Notes = append(result.Notes, fmt.Sprintf("Add %s = { source = %q } to required_providers in your terraform block.", providerName, providerSource))
	}
	result.Files, err = writeAll(options.Folder, files)
	return result, err
}
