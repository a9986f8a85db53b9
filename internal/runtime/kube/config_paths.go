package kube

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"k8s.io/client-go/util/homedir"
)

// pathSetting is an attribute or a variable that names kubeconfig files.
type pathSetting struct {
	name  string
	paths []string
}

func listVariable(name string) pathSetting {
	return pathSetting{name, filepath.SplitList(os.Getenv(name))}
}

// firstSetting returns the first that names a file, with ~ expanded.
func firstSetting(settings ...pathSetting) pathSetting {
	for _, setting := range settings {
		var paths []string
		for _, path := range setting.paths {
			if len(path) > 1 && path[0] == '~' && os.IsPathSeparator(path[1]) {
				path = filepath.Join(homedir.HomeDir(), path[1:])
			}
			if path != "" {
				paths = append(paths, path)
			}
		}
		if len(paths) > 0 {
			return pathSetting{setting.name, paths}
		}
	}
	return pathSetting{}
}

// mustExist names a missing file only if the whole setting looks like paths:
// a kubeconfig's text, cut at its colons, has parts that do.
func (s pathSetting) mustExist() error {
	if slices.ContainsFunc(s.paths, isNotAPath) {
		return s.notAPath()
	}
	for _, path := range s.paths {
		if _, err := os.Stat(path); err != nil {
			return fmt.Errorf("reading the kubeconfig of %s: %w", s.name, err)
		}
	}
	return nil
}

func (s pathSetting) notAPath() error {
	return fmt.Errorf("%s names no file. A path belongs there, not the content of a kubeconfig; "+
		"the value is not shown, as it may hold credentials", s.name)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func isNotAPath(text string) bool { return !exists(text) && !looksLikePath(text) }

var (
	// content matches YAML, JSON, PEM, a command line, and the long words of base64 and tokens.
	content        = regexp.MustCompile(`[\x00-\x1f{}"=]|: | -|[^/\\]{65}|.{300}`)
	kubeconfigName = regexp.MustCompile(`^[a-z_./-]{1,24}$|(?i:kube|config$|\.(ya?ml|json|conf)$)`)
	programName    = regexp.MustCompile(`^[\w.-]{1,40}$`)
)

// looksLikePath reports whether text that names no file is safe to print. It
// needs positive evidence, since a short token is also a valid file name.
func looksLikePath(text string) bool {
	if content.MatchString(text) {
		return false
	}
	for folder := filepath.Dir(text); folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if exists(folder) {
			return true
		}
	}
	return kubeconfigName.MatchString(text)
}
