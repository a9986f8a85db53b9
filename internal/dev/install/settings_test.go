package main

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/dev/playground"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/dev/tools"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
}

func TestSettingsThatHideTheMirrorAreNamed(t *testing.T) {
	const block = "provider_installation {\n  dev_overrides { \"a/b\" = \"/c\" }\n  direct {}\n}\n"
	for _, test := range []struct {
		file, text, variable, value string
		hides                       bool
	}{
		{file: ".terraformrc", text: block, hides: true},
		{file: ".tofurc", text: "\uFEFF" + strings.ReplaceAll(block, "\n", "\r\n"), hides: true},
		{file: ".terraform.d/work.tfrc.json", text: `{"provider_installation": [{"direct": [{}]}]}`, hides: true},
		{file: "xdg/opentofu/tofurc", text: block, variable: "XDG_CONFIG_HOME", value: "xdg", hides: true},
		{file: "own", text: block, variable: "TF_CLI_CONFIG_FILE", value: "own", hides: true},
		{file: ".terraformrc", text: block, variable: "TF_CLI_CONFIG_FILE", value: "own"},
		{file: ".terraformrc", text: "# provider_installation {}\n/*\n" + block + "*/\nplugin_cache_dir = \"/c\""},
	} {
		home := t.TempDir()
		write(t, filepath.Join(home, test.file), test.text)
		got := advice(tools.Mirror(filepath.Join(home, ".terraform.d", "plugins")), func(name string) string {
			return map[string]string{test.variable: filepath.Join(home, test.value)}[name]
		})
		if strings.Contains(got, filepath.Join(home, test.file)) != test.hides {
			t.Errorf("%+v: %q", test, got)
		}
	}
}

func TestTheAdviceMakesInitWork(t *testing.T) {
	for _, name := range []string{"tofu", "terraform"} {
		cli, home, dir := testenv.Program(t, name), t.TempDir(), t.TempDir()
		user, err := playground.New(home)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := user.Mirror.Add(tools.ProviderSource, "1.2.3", "main.go"); err != nil {
			t.Fatal(err)
		}
		write(t, filepath.Join(dir, "main.tf"), "terraform {\nrequired_providers {\ncozystack = { source = \""+tools.ProviderSource+"\" }\n}\n}\n")
		settings := "provider_installation {\nfilesystem_mirror {\npath = \"" + filepath.ToSlash(t.TempDir()) + "\"\n}\n"
		write(t, filepath.Join(home, ".terraformrc"), settings+"}\n")
		if user.Command(t.Context(), dir, cli, "init").Run() == nil {
			t.Errorf("%s found the provider with no advice", name)
		}

		noVariables := func(string) string { return "" }
		write(t, filepath.Join(home, ".terraformrc"), settings+regexp.MustCompile(`filesystem_mirror \{[^}]*\}\n`).FindString(advice(user.Mirror, noVariables))+"}\n")
		if output, err := user.Command(t.Context(), dir, cli, "init").CombinedOutput(); err != nil {
			t.Errorf("%s init: %v\n%s", name, err, output)
		}
		if again := advice(user.Mirror, noVariables); again != "" {
			t.Errorf("the advice is repeated: %s", again)
		}
	}
}
