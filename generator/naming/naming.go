// Package naming turns JSON keys into Terraform names, tells which sound like
// secrets, and finds the name that a misspelt one stands for.
package naming

import (
	"encoding/hex"
	"regexp"
	"strings"
)

var (
	// A run of capitals is one word. It keeps a plural s and a version, as in
	// IPs and IPv6, and otherwise gives its last letter to the word that follows.
	acronymEnding = regexp.MustCompile(`([A-Z]{2,})(s|v[0-9]+)([^a-z]|$)`)
	acronymEnd    = regexp.MustCompile(`([A-Z])([A-Z][a-z])`)
	wordStart     = regexp.MustCompile(`([a-z0-9])([A-Z])`)
	separators    = regexp.MustCompile(`[^A-Za-z0-9_]+`)
	identifier    = regexp.MustCompile(`^[a-z_][a-z0-9_]*$`)
)

// Attribute returns the name of the attribute for a JSON key. It is always [Valid].
func Attribute(key string) string {
	name := acronymEnding.ReplaceAllStringFunc(key, func(match string) string {
		parts := acronymEnding.FindStringSubmatch(match)
		// An s or v that stayed lower-case would look like the start of a word.
		return parts[1] + strings.ToUpper(parts[2]) + boundary(parts[3])
	})
	name = acronymEnd.ReplaceAllString(name, "${1} ${2}")
	name = wordStart.ReplaceAllString(name, "${1} ${2}")
	name = strings.TrimSpace(separators.ReplaceAllString(name, " "))
	name = strings.ToLower(strings.ReplaceAll(name, " ", "_"))
	switch {
	case strings.Trim(name, "_") == "":
		return "key_" + hex.EncodeToString([]byte(key))
	case !Valid(name):
		return "key_" + name
	}
	return name
}

func boundary(next string) string {
	if next >= "A" && next <= "Z" {
		return " " + next
	}
	return next
}

// Valid reports whether Terraform takes name for an attribute.
func Valid(name string) bool {
	return identifier.MatchString(name)
}

// TypeName returns the Terraform type for an API kind, without the provider's name.
func TypeName(kind string) string {
	return Attribute(strings.ToLower(kind))
}

// MetaArguments are the names that Terraform keeps for itself at the top of a block.
var MetaArguments = []string{"connection", "count", "depends_on", "for_each", "lifecycle", "provider", "provisioner"}
