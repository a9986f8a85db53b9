package catalog

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/codec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
)

var userSecretLabel = map[string]string{"apps.cozystack.io/user-secret": "true"}

// labelled are the fixtures' Secrets to which the charts give userSecretLabel.
var labelled = []string{
	"bucket-demo-app-credentials",
	"bucket-demo-viewer-credentials",
	"harbor-demo-credentials",
	"rabbitmq-demo-app-credentials",
	"rabbitmq-demo-order-service-credentials",
}

// exposes reports whether the definition lets a tenant read a fixture's Secret.
func (d definition) exposes(secret string) bool {
	template := strings.NewReplacer("{{ .name }}", appName, "{{ .namespace }}", namespace)
	return slices.ContainsFunc(d.Secrets.Include, func(s selector) bool {
		if s.MatchLabels != nil {
			return maps.Equal(s.MatchLabels, userSecretLabel) && slices.Contains(labelled, secret)
		}
		return slices.ContainsFunc(s.ResourceNames, func(name string) bool { return template.Replace(name) == secret })
	})
}

func TestTenantsMayReadTheSecretsOfOutputs(t *testing.T) {
	checked := 0
	eachOutput(t, func(t *testing.T, f fixture, d definition, k *codec.Kind, output kind.Output) {
		if !declaresAll(t, d, f) {
			return
		}
		_, secrets, _ := f.evaluate(k, output, d.withDefaults(t, f.Spec))
		for _, secret := range secrets {
			checked++
			if !d.exposes(secret) {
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
