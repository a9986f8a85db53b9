package provider

import (
	"cmp"
	"encoding/base64"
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

// guard makes the secrets of a spec known to redact.
func (c *call) guard(values spec.Object) { c.specs = append(c.specs, values) }

// redact hides every secret in a text that comes from the cluster.
func (c *call) redact(text string) string { return c.redactFrom(1, text) }

// redactFrom hides the secrets of at least that length, short ones as whole words only.
func (c *call) redactFrom(length int, text string) string {
	var forms []string
	for _, values := range c.specs {
		for _, secret := range c.fields().Secrets(values) {
			forms = append(forms, quotedForms(secret)...)
		}
	}
	slices.SortFunc(forms, func(a, b string) int { return cmp.Or(cmp.Compare(len(b), len(a)), cmp.Compare(a, b)) })
	for _, form := range slices.Compact(forms) {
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
