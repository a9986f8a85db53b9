package provider

import (
	"maps"
	"slices"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// redactor hides in a text the values of one request that must not be printed.
type redactor struct {
	// paths tells which values are secret.
	paths   spec.Secrets
	secrets spec.Redactor
	// freeText gives the label of each long configured value that the user may have marked sensitive.
	freeText map[string]string
}

// secretsOf tells which values of the request's object are secret.
func secretsOf(r *request) spec.Secrets {
	writeOnly := slices.Clone(r.instance.Record.WriteOnly)
	for _, live := range r.instance.Objects {
		writeOnly = append(writeOnly, live.WriteOnly...)
	}
	for _, owned := range r.configured {
		writeOnly = slices.Concat(writeOnly, r.served.fields().WriteOnlyPaths(owned.Typed), r.served.fields().WriteOnlyPaths(owned.Extra))
	}
	return spec.Secrets{Fields: r.served.fields(), WriteOnly: writeOnly}
}

func newRedactor(r *request) redactor {
	fields, secrets := r.served.fields(), secretsOf(r)
	var texts []string
	for _, owned := range r.configured {
		texts = append(append(texts, secrets.Texts(owned.Typed)...), secrets.Texts(owned.Extra)...)
	}
	for _, live := range r.instance.Objects {
		texts = append(texts, secrets.Texts(live.Spec)...)
	}
	c := redactor{paths: secrets, secrets: spec.NewRedactor(texts), freeText: map[string]string{}}
	for _, owned := range r.configured {
		for _, values := range []spec.Object{owned.Typed, owned.Extra} {
			for node := range fields.Walk(values) {
				for _, text := range node.Field.Texts(node.Value) {
					if len(text) >= spec.LongSecret && isFreeText(node.Field, text) && text != r.ref.Name && text != r.ref.Namespace {
						c.freeText[text] = r.instance.Names.Label(node.Path, values)
					}
				}
			}
		}
	}
	return c
}

// message redacts a text of the provider's own, which holds a secret only where that is also a key.
func (c redactor) message(text string) string { return c.hide(spec.LongSecret, text) }

// quote redacts a text from the cluster, which may repeat any value.
func (c redactor) quote(text string) string {
	if text == "" {
		return ""
	}
	text = c.hide(1, text)
	for _, value := range slices.SortedFunc(maps.Keys(c.freeText), spec.LongestFirst) {
		for _, form := range spec.Spellings(value) {
			text = strings.ReplaceAll(text, form, "(the value of "+c.freeText[value]+")")
		}
	}
	return text
}

func (c redactor) hide(shortest int, text string) string { return c.secrets.Hide(shortest, text) }
