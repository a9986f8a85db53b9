package fastpath

import (
	"os"
	"strings"
	"testing"
)

func TestLogsAreSilencedOnlyWhenNobodyAsksForThem(t *testing.T) {
	levels := []string{"TF_LOG_SDK", "TF_LOG_PROVIDER_COZYSTACK"}
	for asking, want := range map[string]string{"TF_INPUT": "off", "TF_LOG": "", "TF_LOG_PROVIDER": "", "TF_LOG_PATH": ""} {
		t.Run(asking, func(t *testing.T) {
			for _, variable := range append(os.Environ(), levels...) {
				if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "TF_LOG") {
					t.Setenv(name, "")
				}
			}
			t.Setenv(asking, "info")
			silenceUnreadLogs()
			for _, name := range levels {
				if got := os.Getenv(name); got != want {
					t.Errorf("%s = %q, want %q", name, got, want)
				}
			}
		})
	}
}

func TestTheHeapGrowsByAFixedAmountUntilItIsLarge(t *testing.T) {
	for mebibytes, want := range map[uint64]int{0: 400, 4: 400, 16: 100, 32: 50, 64: 25, 8192: 25} {
		if got := growthPercent(mebibytes << 20); got != want {
			t.Errorf("a heap of %d MiB grows by %d%%, want %d%%", mebibytes, got, want)
		}
	}
}
