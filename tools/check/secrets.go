package check

import (
	"slices"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// shortestHidden keeps a password such as "a" from garbling every message.
const shortestHidden = 4

// hideSecrets takes an application's secrets out of its findings. No finding
// sets out to print a stored value, but a schema's or a rule's text may quote one.
func hideSecrets(app *application, results []Application) {
	if !slices.ContainsFunc(results, func(a Application) bool { return len(a.Findings) > 0 }) {
		return
	}
	paths := slices.Concat(app.live.WriteOnly, app.kind.fields.LikelySecrets(app.stored))
	redactor := spec.NewRedactor(spec.Secrets{Fields: app.kind.fields, WriteOnly: paths}.Texts(app.stored))
	for _, result := range results {
		for index, f := range result.Findings {
			if f.Category == Refused && app.isSecret(f.Path, app.stored) {
				// The validator may quote the value in a spelling of its own.
				f.Message = "The release's schema refuses this sensitive value (" + f.Rule + "), so the application's Helm upgrade will fail."
			}
			result.Findings[index].Message = redactor.Hide(shortestHidden, f.Message)
		}
	}
}

// isSecret reports whether the value at a path is, holds or lies inside a secret.
func (app *application) isSecret(at spec.Path, values spec.Object) bool {
	if len(at) == 0 {
		return false
	}
	value, _ := at.Get(values)
	return spec.Secrets{Fields: app.kind.fields, WriteOnly: app.live.WriteOnly}.Covers(at, value)
}
