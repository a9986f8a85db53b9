package chart

import "regexp"

// deprecationMark starts a sentence with the word in capitals, or with the word
// as a label. A description that only speaks of deprecated things has neither.
var deprecationMark = regexp.MustCompile(`(^|[.!?]\s|\n)[\s*_(\[]*(DEPRECATED\b|(?i:deprecated)([*_]*([.,:;!)\]]|$)| (since|in|as of)\b))`)

// isDeprecated reads JSON Schema's keyword, or else the mark that charts use in its place.
func isDeprecated(raw keywords) bool {
	if deprecated, isSet := raw["deprecated"].(bool); isSet {
		return deprecated
	}
	description, _ := raw["description"].(string)
	return deprecationMark.MatchString(description)
}
