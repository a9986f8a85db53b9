package testenv

import "testing"

func TestOnlyALaterDeprecationIsIgnored(t *testing.T) {
	for start, want := range map[string]bool{
		"Deprecated": false, "Deprecated in " + Baseline: false, "Deprecated in v100.0.0": true, "Deprecated in preview main": true,
	} {
		if got := DeprecatedAfterBaseline(start + ": it still works, but a later release may drop it."); got != want {
			t.Errorf("%s: got %t", start, got)
		}
	}
}
