package pipeline

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

// The catalog's kind sorts next to the one that the bump adds, and all three
// kinds have an enum in common, so any shared list would be in conflict.
func TestAForkWithACatalogMergesABump(t *testing.T) {
	tier := func(choices string) string { return withProperties(`"tier": {"enum": [` + choices + `]}`) }
	root := project(t)
	git := func(args ...string) string { return testenv.Git(t, root, args...) }
	commit := func() {
		git("add", "--all")
		git("commit", "--message=Generate")
	}
	git("init", "--initial-branch=upstream")
	generate(t, root, catalog(t, "v1.0.0", map[string]string{"Widget": tier(`"a"`)}))
	commit()

	git("switch", "--create", "fork")
	dir := t.TempDir()
	writeFile(t, dir, "packages/apps/game-server/values.schema.json", tier(`"a"`))
	writeFile(t, dir, "packages/core/platform/templates/kinds.yaml",
		"kind: ApplicationDefinition\nmetadata: {name: game-server}\nspec: {application: {kind: GameServer, plural: gameservers}}")
	generate(t, root, Fold{Dir: dir, Release: "acme_test", Catalog: true})
	commit()
	if changed := git("diff", "--name-status", "--diff-filter=a", "upstream"); changed != "" {
		t.Errorf("the catalog changed files that are not its own:\n%s", changed)
	}

	git("switch", "upstream")
	generate(t, root, catalog(t, "v1.1.0", map[string]string{"Widget": tier(`"a", "b"`), "Gadget": tier(`"a"`), "Gizmo": tier(`"a"`)}))
	commit()

	git("switch", "fork")
	git("merge", "--no-edit", "upstream")
	if changes := generate(t, root); len(changes.Written)+len(changes.Removed) > 0 {
		t.Errorf("the merge is not what the generator writes: %+v", changes)
	}
	if list := readFile(t, filepath.Join(root, "internal/generated/catalog.acme_test.kinds.go")); !strings.Contains(list, "gameserver.Kind") {
		t.Errorf("the catalog does not add its kind:\n%s", list)
	}
}
