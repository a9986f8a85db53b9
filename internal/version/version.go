// Package version tells a program which release it is.
package version

import (
	"runtime/debug"
	"strings"
)

// Of returns the version that the linker set, as a release's build and make do.
// Without one it returns the module's version, which `go install` records, or else "dev".
func Of(linked string) string {
	info, _ := debug.ReadBuildInfo()
	return choose(linked, info)
}

func choose(linked string, info *debug.BuildInfo) string {
	switch {
	case linked != "":
		return linked
	case info != nil && strings.HasPrefix(info.Main.Version, "v"):
		return info.Main.Version[1:]
	}
	return "dev"
}
