package fastpath

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"strings"
)

// Address is the provider's full source address.
const Address = "registry.terraform.io/terraformprovidercozystack/cozystack"

// Tune configures a process that does nothing but serve the plugin. It leaves logging
// alone if a TF_LOG variable is set, and garbage collection if GOGC is.
func Tune() {
	silenceUnreadLogs()
	if os.Getenv("GOGC") == "" {
		paceCollector()
	}
}

// silenceUnreadLogs stops the SDK from formatting a trace of every call, which
// the CLI would parse only to drop it.
func silenceUnreadLogs() {
	if slices.ContainsFunc(os.Environ(), asksForLogs) {
		return
	}
	for _, name := range []string{"TF_LOG_SDK", "TF_LOG_PROVIDER_COZYSTACK"} {
		_ = os.Setenv(name, "off") // It fails only for a malformed name.
	}
}

func asksForLogs(variable string) bool {
	name, value, _ := strings.Cut(variable, "=")
	return strings.HasPrefix(name, "TF_LOG") && value != ""
}

// paceCollector recomputes the GC percentage after each collection. No fixed one suits
// both a small heap, which would be collected all the time, and a heap that holds a
// large list. A memory limit would cause constant collections once the live heap neared it.
func paceCollector() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(growthPercent(live[0].Value.Uint64()))
	runtime.AddCleanup(new(*byte), func(struct{}) { paceCollector() }, struct{}{})
}

// growthPercent lets a heap grow by 16 MiB, or by a quarter if that is more.
func growthPercent(liveBytes uint64) int {
	const headroom, smallestHeap = 16 << 20, 4 << 20
	return max(25, int(100*headroom/max(liveBytes, smallestHeap)))
}
