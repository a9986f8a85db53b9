package expr_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/generated"
)

func TestEveryWarningHasAShortTitle(t *testing.T) {
	const longest = 100
	for _, k := range slices.Concat(generated.Kinds(), generated.Objects()) {
		for _, rule := range k.Rules {
			if rule.Warn && rule.Title == "" {
				t.Errorf("%s: %s warns and has no title", k.TypeName, rule.ID)
			}
			if len(rule.Title) > longest || strings.HasSuffix(rule.Title, ".") {
				t.Errorf("%s: the title of %s must have at most %d characters and no full stop", k.TypeName, rule.ID, longest)
			}
		}
	}
}
