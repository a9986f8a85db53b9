package resolve

import (
	"slices"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/naming"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// signs returns those that this kind's schema can show. Their paths are not
// checked: a sign may come from a release that the ledger does not have.
func (r *kindResolver) signs() []kind.Sign {
	var signs []kind.Sign
	for _, sign := range r.common.Signs {
		if sign.Kind == r.recorded.Name && r.recorded.Group == "" {
			signs = append(signs, sign.Sign)
		}
	}
	return signs
}

// patchThatAdds returns the patch of a final release that is known, by a sign, to add a field, or "".
// Until that patch is folded in, the ledger has the field only from a preview.
func (r *kindResolver) patchThatAdds(path spec.Path) string {
	for _, sign := range r.signs() {
		onItsLine := func(release string) bool { return !r.preview[release] && r.line(release) == r.line(sign.Version) }
		if !sign.Removed && sign.Default == "" && slices.Equal(sign.Path, path) && slices.ContainsFunc(r.all, onItsLine) {
			return sign.Version
		}
	}
	return ""
}

func (r *resolver) checkSigns() {
	var names []string
	for _, recorded := range r.ledger.Kinds() {
		names = append(names, recorded.Name)
	}
	for _, sign := range r.common.Signs {
		if !slices.Contains(names, sign.Kind) {
			r.failAt(sign.Source, "signs", "no release has the application kind %q%s", sign.Kind, naming.Hint(sign.Kind, names))
		}
	}
}
