package tools

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"golang.org/x/mod/semver"
)

// ProviderSource is this provider's address, without a registry's hostname.
const ProviderSource = "terraformprovidercozystack/cozystack"

// Registries are the hostnames with which OpenTofu and Terraform complete a source.
var Registries = []string{"registry.opentofu.org", "registry.terraform.io"}

// Mirror is a folder of unpacked providers, in which `init` looks before it
// asks a registry.
type Mirror string

// UserMirror returns the mirror that both CLIs search with no configuration.
// getenv describes the user, as [os.Getenv] does.
func UserMirror(getenv func(string) string) (Mirror, error) {
	variable, folder := "HOME", ".terraform.d"
	if runtime.GOOS == "windows" {
		variable, folder = "APPDATA", "terraform.d"
	}
	if getenv(variable) == "" {
		return "", fmt.Errorf("cannot find the plugin folder: %s is not set", variable)
	}
	return Mirror(filepath.Join(getenv(variable), folder, "plugins")), nil
}

// Add copies a provider's program into the mirror, and returns the copies: one
// for each of [Registries].
func (m Mirror) Add(source, version, program string) ([]string, error) {
	// init passes over a prerelease unless a constraint names it exactly.
	if tag := "v" + version; semver.Canonical(tag) != tag || semver.Prerelease(tag) != "" {
		return nil, fmt.Errorf("version %q is not of the form 1.2.3, so init would not select it", version)
	}
	content, err := os.ReadFile(program)
	if err != nil {
		return nil, err
	}
	namespace, name, _ := strings.Cut(source, "/")
	var copies []string
	for _, registry := range Registries {
		path := filepath.Join(string(m), registry, namespace, name, version, Platform,
			Executable("terraform-provider-"+name+"_v"+version))
		if err := replaceProgram(path, content); err != nil {
			return nil, err
		}
		copies = append(copies, path)
	}
	return copies, nil
}

// replaceProgram renames into place, since a running program cannot be overwritten.
func replaceProgram(path string, content []byte) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	partial := filepath.Join(dir, ".partial")
	defer os.Remove(partial)
	if err := os.WriteFile(partial, content, 0o755); err != nil {
		return err
	}
	return os.Rename(partial, path)
}
