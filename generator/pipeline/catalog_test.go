package pipeline

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestACatalogAddsFilesAndChangesOnlyTheListOfKinds(t *testing.T) {
	root, dir := project(t), t.TempDir()
	generate(t, root, catalog(t, "v1.0.0", widget))
	writeFile(t, dir, "packages/apps/game-server/values.schema.json", withProperties(`"slots": {"type": "integer"}`))
	writeFile(t, dir, "packages/core/platform/templates/kinds.yaml",
		"kind: ApplicationDefinition\nmetadata: {name: game-server}\nspec: {application: {kind: GameServer, plural: gameservers}}")

	changes := generate(t, root, Fold{Dir: dir, Release: "acme", Catalog: true})
	var others []string
	for _, name := range append(changes.Written, changes.Removed...) {
		if !strings.HasPrefix(name, "internal/generated/gameserver/") {
			others = append(others, name)
		}
	}
	if diff := cmp.Diff([]string{"internal/generated/kinds.go", "schemas/_catalog.acme.yaml", "schemas/gameserver.yaml"}, others); diff != "" || len(changes.Written) == len(others) {
		t.Errorf("%v\n%s", changes, diff)
	}
}
