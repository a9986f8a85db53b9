// Package version says which of the platform's changes a release has.
package version

import "golang.org/x/mod/semver"

// Version is a release of the platform, such as v1.6.2. A line alone, such as v1.7, stands for its last release.
type Version string

// AtLeast reports whether the release has a change, given the first release with it on each line that got it.
// A line later than all of those has the change from its start.
func (v Version) AtLeast(firsts ...string) bool {
	line := semver.MajorMinor(string(v))
	later := len(firsts) > 0
	for _, first := range firsts {
		if semver.MajorMinor(first) == line {
			return string(v) == line || semver.Compare(string(v), first) >= 0
		}
		later = later && semver.Compare(line, first) > 0
	}
	return later
}
