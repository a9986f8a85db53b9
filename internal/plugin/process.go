package plugin

import (
	"os"
	"runtime/debug"
	"slices"
	"strings"
)

// Address is the provider's full source address.
const Address = "registry.terraform.io/terraformprovidercozystack/cozystack"

const gcPercent = 400

// Tune sets up a process that does nothing but serve the plugin.
func Tune() {
	// The SDK formats a trace of every call unless told otherwise, and the CLI parses it only to drop it.
	if !slices.ContainsFunc(os.Environ(), asksForLogs) {
		for _, name := range []string{"TF_LOG_SDK", "TF_LOG_PROVIDER_COZYSTACK"} {
			_ = os.Setenv(name, "off") // It fails only for a malformed name.
		}
	}
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
}

func asksForLogs(variable string) bool {
	name, value, _ := strings.Cut(variable, "=")
	return strings.HasPrefix(name, "TF_LOG") && value != ""
}
