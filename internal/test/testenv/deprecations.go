package testenv

import (
	"regexp"

	"golang.org/x/mod/semver"
)

var deprecatedIn = regexp.MustCompile(`Deprecated in (?:preview )?(\S+): it still works`)

// DeprecatedAfterBaseline reports whether a warning is about a field that only a preview, or a release
// after [Baseline], deprecates. Tests ignore those, so that a bump needs no edit of them.
func DeprecatedAfterBaseline(warning string) bool {
	match := deprecatedIn.FindStringSubmatch(warning)
	return match != nil && (!semver.IsValid(match[1]) || semver.Compare(match[1], Baseline) > 0)
}
