package version

import "testing"

func TestAChangeCountsFromItsFirstReleaseOnEachLine(t *testing.T) {
	for release, want := range map[Version]bool{
		"": false, "v1.5.9": false, "v1.6.5": false, "v1.6.6": true, "v1.7.1": false, "v1.7.2": true, "v1.7": true, "v1.8.0": true,
	} {
		if got := release.AtLeast("v1.6.6", "v1.7.2"); got != want {
			t.Errorf("%q: got %v, want %v", release, got, want)
		}
	}
}
