package version

import (
	"runtime/debug"
	"testing"
)

func TestTheLinkerOutranksTheModule(t *testing.T) {
	for _, test := range []struct{ linked, module, want string }{
		{"0.3.0", "v0.2.0", "0.3.0"},
		{"", "v0.3.0", "0.3.0"},
		{"", "v0.3.1-0.20261231120000-0123456789ab", "0.3.1-0.20261231120000-0123456789ab"},
		{"", "(devel)", "dev"},
		{"", "", "dev"},
	} {
		if got := choose(test.linked, &debug.BuildInfo{Main: debug.Module{Version: test.module}}); got != test.want {
			t.Errorf("%+v: got %q", test, got)
		}
	}
	if got := choose("", nil); got != "dev" {
		t.Errorf("without build information: got %q", got)
	}
}
