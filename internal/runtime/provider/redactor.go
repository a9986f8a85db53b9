package provider

import (
	"cmp"
	"encoding/base64"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

const (
	hidden = "(sensitive value)"
	// longSecret is the length from which a secret is not also an ordinary word.
	// Hiding "app" in a sentence of our own would give that password away.
	longSecret = 12
)

// redactor hides in a text the values of one request that must not be printed.
type redactor struct {
	// paths tells which values are secret.
	paths spec.Secrets
	// secrets are every form of each sensitive value, longest first.
	secrets []string
	// byStart has the long secrets by their first bytes, since a wide object has as many messages as secrets.
	byStart map[string][]string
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
	c := redactor{paths: secrets, byStart: map[string][]string{}, freeText: map[string]string{}}
	var specs []spec.Object
	for _, owned := range r.configured {
		specs = append(specs, owned.Typed, owned.Extra)
	}
	for _, live := range r.instance.Objects {
		specs = append(specs, live.Spec)
	}
	for _, values := range specs {
		for _, secret := range secrets.Texts(values) {
			c.secrets = append(c.secrets, quotedForms(secret)...)
		}
	}
	slices.SortFunc(c.secrets, longestFirst)
	c.secrets = slices.Compact(c.secrets)
	for _, form := range c.secrets {
		if len(form) >= longSecret {
			c.byStart[form[:longSecret]] = append(c.byStart[form[:longSecret]], form)
		}
	}
	for _, owned := range r.configured {
		for _, values := range []spec.Object{owned.Typed, owned.Extra} {
			for node := range fields.Walk(values) {
				for _, text := range node.Field.Texts(node.Value) {
					if len(text) >= longSecret && isFreeText(node.Field, text) && text != r.ref.Name && text != r.ref.Namespace {
						c.freeText[text] = r.instance.Names.Label(node.Path, values)
					}
				}
			}
		}
	}
	return c
}

func longestFirst(a, b string) int { return cmp.Or(cmp.Compare(len(b), len(a)), cmp.Compare(a, b)) }

// message redacts a text of the provider's own, which holds a secret only where that is also a key.
func (c redactor) message(text string) string {
	var candidates redactor
	for end := longSecret; end <= len(text); end++ {
		candidates.secrets = append(candidates.secrets, c.byStart[text[end-longSecret:end]]...)
	}
	slices.SortFunc(candidates.secrets, longestFirst)
	return candidates.hide(longSecret, text)
}

// quote redacts a text from the cluster, which may repeat any value.
func (c redactor) quote(text string) string {
	if text == "" {
		return ""
	}
	text = c.hide(1, text)
	for _, value := range slices.SortedFunc(maps.Keys(c.freeText), longestFirst) {
		for _, form := range quotedForms(value) {
			text = strings.ReplaceAll(text, form, "(the value of "+c.freeText[value]+")")
		}
	}
	return text
}

// hide hides the secrets of at least that length, short ones as whole words only.
func (c redactor) hide(length int, text string) string {
	for _, form := range c.secrets {
		switch {
		case len(form) < length || !strings.Contains(text, form):
		case len(form) < longSecret && wordLike.MatchString(form):
			text = regexp.MustCompile(`\b`+regexp.QuoteMeta(form)+`\b`).ReplaceAllLiteralString(text, hidden)
		default:
			text = strings.ReplaceAll(text, form, hidden)
		}
	}
	return text
}

var wordLike = regexp.MustCompile(`^\w+$`)

// quotedForms are the ways in which servers and Helm repeat a value.
func quotedForms(secret string) []string {
	quoted, encoded := strconv.Quote(secret), spec.Encode(secret)
	forms := []string{secret, quoted[1 : len(quoted)-1], encoded[1 : len(encoded)-1], base64.StdEncoding.EncodeToString([]byte(secret))}
	for line := range strings.Lines(secret) {
		if line = strings.TrimSpace(line); len(line) >= longSecret {
			forms = append(forms, line)
		}
	}
	return forms
}
