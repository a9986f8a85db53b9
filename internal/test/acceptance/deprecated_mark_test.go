package acceptance_test

import (
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

// That the others would crash with the mark is held by TestOlderCLIsGenerateConfigurationForEveryKind.
func TestOnlyTheCLIsThatCrashOnItLoseTheDeprecatedMark(t *testing.T) {
	t.Parallel()
	keepsMark := map[string]map[string]bool{
		"tofu":      {"tofu-1.9.1": false},
		"terraform": {"terraform-1.5.7": false, "terraform-1.9.8": true, "terraform": true},
	}
	w := harness.New(t, sandbox.Options{FluxPaused: true}).Configure(`resource "cozystack_etcd" "etcd" { name = "etcd" }`)
	for name, want := range keepsMark[harness.CLIName()] {
		w.CLI = testenv.Program(t, name)
		output := w.Run("providers", "schema", "-json").OK().Output
		schemas := harness.Decode(t, output[strings.Index(output, `{"format_version"`):]).(spec.Object)
		backup := spec.Member[spec.Object](schemas, "provider_schemas", harness.Registry()+"/"+harness.Source, "resource_schemas", "cozystack_etcd", "block", "attributes", "backup")
		if got := spec.Member[bool](backup, "deprecated"); got != want || backup["nested_type"] == nil {
			t.Errorf("%s sees the mark: %t, want %t, on %v", name, got, want, backup)
		}
	}
}
