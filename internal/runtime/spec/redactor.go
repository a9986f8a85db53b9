package spec

import (
	"cmp"
	"encoding/base64"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	// Hidden stands in a text for a secret.
	Hidden = "(sensitive value)"
	// LongSecret is the length from which a secret is not also an ordinary word.
	// Hiding "app" in a sentence of our own would give that password away.
	LongSecret = 12
)

// Redactor finds secrets in a text, however a server or a chart has quoted or encoded them.
type Redactor struct {
	short []spelling
	// long has the spellings by their first bytes, since a wide object has as many messages as secrets.
	long map[string][]spelling
}

// spelling is one way to write a secret.
type spelling struct {
	text string
	// isFragment marks a piece of a longer encoded text, which has no word boundaries around it.
	isFragment bool
}

// NewRedactor returns the redactor of some secrets, such as those of [Secrets.Texts].
func NewRedactor(secrets []string) Redactor {
	r, seen := Redactor{long: map[string][]spelling{}}, map[spelling]bool{{}: true}
	add := func(texts []string, isFragment bool) {
		for _, text := range texts {
			switch s := (spelling{text, isFragment}); {
			case seen[s]:
			case len(text) < LongSecret:
				r.short, seen[s] = append(r.short, s), true
			default:
				r.long[text[:LongSecret]], seen[s] = append(r.long[text[:LongSecret]], s), true
			}
		}
	}
	for _, secret := range secrets {
		add(Spellings(secret), false)
		if len(secret) >= shortestInnerSecret {
			add(base64Fragments(secret), true)
		}
	}
	return r
}

// Spellings returns the ways in which servers and charts repeat a whole value.
func Spellings(value string) []string {
	quoted, encoded := strconv.Quote(value), Encode(value)
	all := []string{
		value, quoted[1 : len(quoted)-1], encoded[1 : len(encoded)-1], base64.StdEncoding.EncodeToString([]byte(value)),
		url.QueryEscape(value), url.PathEscape(value), url.User(value).String(),
	}
	for line := range strings.Lines(value) {
		// Every PEM block of a type starts and ends with the same lines.
		if line = strings.TrimSpace(line); len(line) >= LongSecret && !strings.HasPrefix(line, "-----") {
			all = append(all, line)
		}
	}
	return all
}

// base64Fragments returns the characters that a secret alone decides in the base64 of a longer text,
// such as user:password. They depend on where it starts within a group of three bytes.
func base64Fragments(secret string) (fragments []string) {
	for offset := range 3 {
		padded := append(make([]byte, offset), secret...)
		first, end := (offset*8+5)/6, len(padded)*8/6
		fragments = append(fragments, base64.RawStdEncoding.EncodeToString(padded)[first:end], base64.RawURLEncoding.EncodeToString(padded)[first:end])
	}
	return fragments
}

// spellingsIn returns the spellings that a text contains, longest first, so that a secret which holds another is hidden whole.
func (r Redactor) spellingsIn(text string) []spelling {
	var found []spelling
	for _, s := range r.short {
		if strings.Contains(text, s.text) {
			found = append(found, s)
		}
	}
	for start := 0; start+LongSecret <= len(text); start++ {
		for _, s := range r.long[text[start:start+LongSecret]] {
			if strings.HasPrefix(text[start:], s.text) {
				found = append(found, s)
			}
		}
	}
	slices.SortFunc(found, func(a, b spelling) int { return LongestFirst(a.text, b.text) })
	return slices.Compact(found)
}

// LongestFirst orders texts for replacement.
func LongestFirst(a, b string) int { return cmp.Or(cmp.Compare(len(b), len(a)), cmp.Compare(a, b)) }

// Finds reports whether a text is a secret, or contains one that is too long to be there by chance.
func (r Redactor) Finds(text string) bool {
	return slices.ContainsFunc(r.spellingsIn(text), func(s spelling) bool { return s.text == text || len(s.text) >= shortestInnerSecret })
}

var wordLike = regexp.MustCompile(`^\w+$`)

// Hide replaces the secrets of at least that length, short ones as whole words only.
func (r Redactor) Hide(shortest int, text string) string {
	for _, s := range r.spellingsIn(text) {
		switch {
		case len(s.text) < shortest:
		case len(s.text) < LongSecret && !s.isFragment && wordLike.MatchString(s.text):
			text = regexp.MustCompile(`\b`+s.text+`\b`).ReplaceAllLiteralString(text, Hidden)
		default:
			text = strings.ReplaceAll(text, s.text, Hidden)
		}
	}
	return text
}
