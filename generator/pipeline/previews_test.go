package pipeline

import (
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
)

func TestAPreviewDoesNotTakeItsRulesFromTheReleaseThatFollowedIt(t *testing.T) {
	grown := map[string]string{"Widget": withProperties(`"size": {"type": "integer"}, "zone": {"type": "string"}`)}
	root := project(t)
	rules := func(release string) {
		writeFile(t, root, "overrides/widget.yaml", "kind: Widget\nrules:\n"+
			`  - {id: added, require: "true", message: M, since: `+release+"}\n"+
			`  - {id: lifted, require: "true", message: M, except: [`+release+"]}\n"+
			`  - {id: other, require: "true", message: M}`)
	}
	rules("main")
	generate(t, root, catalog(t, "v1.0.0", widget), catalog(t, "main", grown), catalog(t, "main", grown), catalog(t, "v1.1.0", grown))

	_, err := Build(t.Context(), Options{Root: root, Folds: []Fold{catalog(t, "main", grown)}})
	for _, want := range []string{"widget.yaml:3: added: it names main", "widget.yaml:4: lifted: it names main", "no longer hold for v1.1.0"} {
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "other") {
			t.Errorf("got %v, want %q", err, want)
		}
	}

	rules("v1.1.0")
	if files := build(t, root, catalog(t, "main", grown)).Files; !strings.Contains(string(files[ledger.Folder+"/_releases.yaml"]), "main: v1.1.0") {
		t.Error("main does not descend from the new release")
	}
}
