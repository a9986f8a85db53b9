package catalog

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/codec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

// exposes reports whether the definition lets a tenant read a fixture's Secret.
func (d definition) exposes(f fixture, secret string) bool {
	template := strings.NewReplacer("{{ .name }}", appName, "{{ .namespace }}", namespace)
	return slices.ContainsFunc(d.Secrets.Include, func(s selector) bool {
		if s.MatchLabels != nil {
			return maps.Equal(s.MatchLabels, f.Labels[secret])
		}
		return slices.ContainsFunc(s.ResourceNames, func(name string) bool { return template.Replace(name) == secret })
	})
}

func TestTenantsMayReadTheSecretsOfOutputs(t *testing.T) {
	testenv.Shared(t, "cozystack/"+baseline) // Without it every subtest would skip, and nothing be checked.
	checked := 0
	eachOutput(t, func(t *testing.T, f fixture, d definition, k *codec.Kind, output kind.Output) {
		if !declaresAll(t, d, f) {
			return
		}
		_, secrets, _ := f.evaluate(k, output, d.withDefaults(t, f.Spec))
		for _, secret := range secrets {
			checked++
			if !d.exposes(f, secret) {
				t.Errorf("the Secret %s is not among %+v", secret, d.Secrets.Include)
			}
		}
	})
	if checked == 0 {
		t.Error("no output read a Secret")
	}
}

// declaresAll reports whether a release has the fields that a fixture sets. An
// older one lacks the Secrets that come with newer fields.
func declaresAll(t *testing.T, d definition, f fixture) bool {
	leaves := d.leaves(t)
	for key := range f.Spec {
		if !slices.ContainsFunc(leaves, func(leaf string) bool { return strings.HasPrefix(leaf+".", key+".") }) {
			return false
		}
	}
	return true
}
