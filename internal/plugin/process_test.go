package plugin

import (
	"os"
	"runtime/debug"
	"strings"
	"testing"
)

func TestTuneYieldsToTheUser(t *testing.T) {
	for name, test := range map[string]struct {
		variable, value, wantLevel string
		wantPercent                int
	}{
		"nothing set":       {"TF_LOG", "", "off", gcPercent},
		"all logs":          {"TF_LOG", "info", "", gcPercent},
		"provider logs":     {"TF_LOG_PROVIDER", "info", "", gcPercent},
		"only a file":       {"TF_LOG_PATH", "log.txt", "", gcPercent},
		"its own collector": {"GOGC", "100", "off", 100},
	} {
		t.Run(name, func(t *testing.T) {
			for _, variable := range append(os.Environ(), "TF_LOG_SDK", "TF_LOG_PROVIDER_COZYSTACK", "GOGC", "GOMEMLIMIT") {
				if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "TF_LOG") || strings.HasPrefix(name, "GO") {
					t.Setenv(name, "")
				}
			}
			t.Setenv(test.variable, test.value)
			defer debug.SetGCPercent(debug.SetGCPercent(100))
			defer debug.SetMemoryLimit(debug.SetMemoryLimit(-1))

			Tune()
			for _, name := range []string{"TF_LOG_SDK", "TF_LOG_PROVIDER_COZYSTACK"} {
				if got := os.Getenv(name); got != test.wantLevel {
					t.Errorf("%s = %q, want %q", name, got, test.wantLevel)
				}
			}
			if got := debug.SetGCPercent(100); got != test.wantPercent {
				t.Errorf("GC percent = %d, want %d", got, test.wantPercent)
			}
		})
	}
}
