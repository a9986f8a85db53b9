package shipping

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/examples"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

// registryExamples returns the files of one of the Registry's folders.
func registryExamples(t *testing.T, folder string) []examples.Example {
	t.Helper()
	// The examples of any kind need one that no release has, so the acceptance tests apply them.
	found := slices.Concat(examples.Files(t, folder+"/*/*.tf"), examples.Files(t, folder+"/*/*.tfquery.hcl"))
	return slices.DeleteFunc(found, func(e examples.Example) bool { return typeOf(e) == "cozystack_application" })
}

// tryRegistryExamples applies the examples of all types that are for a release, as one configuration.
func tryRegistryExamples(t *testing.T, u user, cli string) {
	release := u.release
	resources := registryExamples(t, "resources")
	tried := slices.DeleteFunc(slices.Clone(resources), func(e examples.Example) bool { return !slices.Contains(releasesFor(t, e), release) })
	// The other examples read what their type's resource made, if it has one.
	readers := func(folder string) []examples.Example {
		return slices.DeleteFunc(registryExamples(t, folder), func(e examples.Example) bool {
			sameType := func(other examples.Example) bool { return typeOf(other) == typeOf(e) }
			return !slices.Contains(releasesFor(t, e), release) || slices.ContainsFunc(resources, sameType) && !slices.ContainsFunc(tried, sameType)
		})
	}
	server := u.startSandbox(t, sandbox.Options{})
	dir := copyExample(t, "provider")
	add := func(added []examples.Example) {
		for _, e := range added {
			must(t, os.WriteFile(filepath.Join(dir, typeOf(e)+"-"+filepath.Base(e.Path)), e.Text, 0o644))
		}
	}
	u.run(t, dir, cli, "init")

	// The examples of ordinary kinds name applications of other pages, and so cannot depend on them.
	add(slices.DeleteFunc(slices.Clone(tried), isOrdinary))
	u.apply(t, dir, cli)
	add(tried)
	u.apply(t, dir, cli)
	// The next refresh warns once of what the restore stored in its target.
	u.run(t, dir, cli, "apply", "-auto-approve", "-refresh-only")

	add(readers("data-sources"))
	add(readers("ephemeral-resources"))
	wantText(t, u.apply(t, dir, cli), "0 added, 0 changed, 0 destroyed") // Their outputs are new, so a plan is not empty.

	if strings.HasPrefix(filepath.Base(cli), "terraform") {
		queries := readers("list-resources")
		add(queries)
		found := u.run(t, dir, cli, "query")
		for _, query := range queries {
			wantText(t, found, "list."+typeOf(query)+".all ")
		}

		actions := readers("actions")
		add(actions)
		for _, action := range actions {
			invoked := u.run(t, dir, cli, "apply", "-auto-approve", "-invoke=action."+strings.Join(action.Blocks[0].Labels, "."))
			wantNoWarning(t, invoked)
			wantText(t, invoked, "1 invoked")
		}
	}

	imports := importBlocks(t, tried)
	must(t, os.WriteFile(filepath.Join(dir, "imports.tf"), []byte(strings.Join(imports, "")), 0o644))
	state := filepath.Join(dir, "terraform.tfstate")
	must(t, os.Rename(state, state+".kept"))
	wantText(t, u.run(t, dir, cli, "plan"), fmt.Sprintf("Plan: %d to import", len(imports)))

	if release == testenv.Baseline {
		must(t, errors.Join(os.Rename(state+".kept", state), os.Remove(filepath.Join(dir, "imports.tf")), server.UseRelease(testenv.Current(t, "v1.7"))))
		// Outputs may change, and what the upgrade dropped warns.
		if _, actions, planned := strings.Cut(u.run(t, dir, cli, "plan"), "will perform the following actions"); planned {
			t.Errorf("after the platform's upgrade, the plan has actions%s", actions)
		}
	}
}

// importBlocks turns the import commands beside some examples into blocks, so that one run tries them all.
func importBlocks(t *testing.T, resources []examples.Example) (blocks []string) {
	t.Helper()
	for _, e := range resources {
		script := filepath.Join(filepath.Dir(e.Path), "import.sh")
		if _, err := os.Stat(script); err != nil {
			continue // The page then shows a command of the template's.
		}
		var address, id string
		if _, err := fmt.Sscanf(string(read(t, script)), "terraform import %s %s", &address, &id); err != nil {
			t.Fatalf("%s: %v", script, err)
		}
		if block := fmt.Sprintf("import {\n  to = %s\n  id = %q\n}\n", address, id); !slices.Contains(blocks, block) {
			blocks = append(blocks, block)
		}
	}
	return blocks
}

func isOrdinary(e examples.Example) bool {
	return slices.ContainsFunc(e.Blocks, func(block *hclsyntax.Block) bool {
		k := examples.KindOf(block)
		return k != nil && k.Object != nil
	})
}

func typeOf(e examples.Example) string { return filepath.Base(filepath.Dir(e.Path)) }
