package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

const (
	hidden = "(sensitive value)"
	// shortestHidden keeps a password such as "a" from garbling every message.
	shortestHidden = 4
)

// hideSecrets takes an application's secrets out of its findings. No finding
// sets out to print a stored value, but a schema's or a rule's text may quote one.
func hideSecrets(app *application, results []Application) {
	if !slices.ContainsFunc(results, func(a Application) bool { return len(a.Findings) > 0 }) {
		return
	}
	paths := slices.Concat(app.live.WriteOnly, app.kind.fields.LikelySecrets(app.stored))
	secrets := spec.Secrets{Fields: app.kind.fields, WriteOnly: paths}.Texts(app.stored)
	// The longest goes first, so that a secret which holds another is hidden whole.
	slices.SortFunc(secrets, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	var pairs []string
	for _, text := range secrets {
		if len(text) >= shortestHidden {
			pairs = append(pairs, text, hidden)
		}
	}
	replacer := strings.NewReplacer(pairs...)
	for _, result := range results {
		for index, f := range result.Findings {
			if f.Category == Refused && app.isSecret(f.Path, app.stored) {
				// The validator may quote the value in a spelling of its own.
				f.Message = "The release's schema refuses this sensitive value (" + f.Rule + "), so the application's Helm upgrade will fail."
			}
			result.Findings[index].Message = replacer.Replace(f.Message)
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
