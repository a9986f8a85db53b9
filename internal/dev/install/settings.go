package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/dev/tools"
)

// settingsFiles returns the files from which either CLI may take its configuration.
func settingsFiles(mirror tools.Mirror, getenv func(string) string) []string {
	if file := cmp.Or(getenv("TF_CLI_CONFIG_FILE"), getenv("TERRAFORM_CONFIG")); file != "" {
		return []string{file}
	}
	folders := []string{filepath.Dir(string(mirror))}
	var files []string
	for _, name := range []string{".terraformrc", ".tofurc", "terraform.rc", "tofu.rc"} {
		files = append(files, filepath.Join(filepath.Dir(folders[0]), name))
	}
	if base := getenv("XDG_CONFIG_HOME"); base != "" {
		folders = append(folders, filepath.Join(base, "opentofu"))
	}
	for _, folder := range folders {
		entries, _ := os.ReadDir(folder) // Most users have neither folder.
		for _, entry := range entries {
			if name := entry.Name(); name == "tofurc" || filepath.Ext(strings.TrimSuffix(name, ".json")) == ".tfrc" {
				files = append(files, filepath.Join(folder, name))
			}
		}
	}
	return files
}

// hidesMirror reports whether settings have a provider_installation block, which
// turns the default mirrors off, and do not name ours. The file is in the first
// version of HCL, so only the lexer of the second applies.
func hidesMirror(settings []byte, mirror tools.Mirror) bool {
	tokens, _ := hclsyntax.LexConfig(settings, "", hcl.InitialPos)
	has := func(word string) bool {
		return slices.ContainsFunc(tokens, func(token hclsyntax.Token) bool { return strings.TrimSuffix(string(token.Bytes), "/") == word })
	}
	return has("provider_installation") && !has(filepath.ToSlash(string(mirror)))
}

// advice says what to add to the settings that keep init from looking in the mirror.
func advice(mirror tools.Mirror, getenv func(string) string) string {
	files := slices.DeleteFunc(settingsFiles(mirror, getenv), func(file string) bool {
		settings, err := os.ReadFile(file)
		return err != nil || !hidesMirror(settings, mirror)
	})
	if len(files) == 0 {
		return ""
	}
	var sources []cty.Value
	for _, registry := range tools.Registries {
		sources = append(sources, cty.StringVal(registry+"/"+tools.ProviderSource))
	}
	return fmt.Sprintf(`
The provider_installation block in %s keeps init from looking there.
Add this inside the block, after any dev_overrides:

  filesystem_mirror {
    path    = %s
    include = %s
  }

and this to each direct and network_mirror block in it:

    exclude = %[3]s
`, strings.Join(files, " and "),
		hclwrite.TokensForValue(cty.StringVal(filepath.ToSlash(string(mirror)))).Bytes(),
		hclwrite.TokensForValue(cty.ListVal(sources)).Bytes())
}
