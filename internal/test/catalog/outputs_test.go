package catalog

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/generated"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/codec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// eachOutput runs check on every output of every fixture, once for each release that has the kind.
func eachOutput(t *testing.T, check func(*testing.T, fixture, definition, *codec.Kind, kind.Output)) {
	all := fixtures(t)
	for _, release := range releases {
		t.Run(release, func(t *testing.T) {
			byKind := definitions(t, release)
			for _, f := range all {
				d, served := byKind[f.Kind]
				if !served || f.Releases != nil && !slices.Contains(f.Releases, release) {
					continue
				}
				k := kindNamed(t, f.Kind)
				for _, output := range k.Outputs {
					t.Run(strings.Join([]string{f.Kind, f.About, output.Name}, "/"), func(t *testing.T) {
						check(t, f, d, k, output)
					})
				}
			}
		})
	}
}

func TestOutputValues(t *testing.T) {
	eachOutput(t, func(t *testing.T, f fixture, d definition, k *codec.Kind, output kind.Output) {
		got, _, err := f.evaluate(k, output, d.withDefaults(t, f.Spec))
		if pending := slices.Contains(f.Pending, output.Name); pending != (err != nil) {
			t.Fatalf("got %s, %v; want it pending: %t", spec.Encode(got), err, pending)
		}
		if diff := cmp.Diff(f.Want[output.Name], got); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	})
}

func TestEveryOutputHasAFixtureOfItsType(t *testing.T) {
	tested := map[string]bool{}
	for _, f := range fixtures(t) {
		k := kindNamed(t, f.Kind)
		attributes := k.ResourceSchema(t.Context()).Attributes
		for name, want := range f.Want {
			tested[k.Name+" "+outputNamed(t, k, name).Name] = true
			declared := attributes[name].GetType().TerraformType(t.Context())
			if _, err := tftypes.ValueFromJSONWithOpts([]byte(spec.Encode(want)), declared, tftypes.ValueFromJSONOpts{}); err != nil {
				t.Errorf("%s %s is no %s: %v", k.Name, name, declared, err)
			}
		}
	}
	for _, k := range generated.Kinds() {
		for _, output := range k.Outputs {
			if !tested[k.Name+" "+output.Name] {
				t.Errorf("no fixture gives a value for %s %s", k.Name, output.Name)
			}
		}
	}
}

// An output stays known in a plan unless one of its ChangesWith paths changes,
// so it must need no other part of the spec.
func TestOutputsReadOnlyWhatTheyChangeWith(t *testing.T) {
	eachOutput(t, func(t *testing.T, f fixture, d definition, k *codec.Kind, output kind.Output) {
		live, listed := d.withDefaults(t, f.Spec), spec.Object{}
		for _, path := range output.ChangesWith {
			if len(path) == 0 {
				listed = live
			} else if value, ok := path.Get(live); ok {
				listed = path.Set(listed, value)
			}
		}
		got, _, _ := f.evaluate(k, output, listed)
		if diff := cmp.Diff(f.Want[output.Name], got); diff != "" {
			t.Errorf("with only %v (-want +got):\n%s", output.ChangesWith, diff)
		}
	})
}

// Fixtures spell every secret value with this word.
const secretWord = "hush"

func TestOutputsWithSecretsAreSensitive(t *testing.T) {
	for _, f := range fixtures(t) {
		k := kindNamed(t, f.Kind)
		inputs, reports := resourceAttributes(t, k), dataSourceAttributes(t, k)
		for name, want := range f.Want {
			guarded := outputNamed(t, k, name).Sensitive && inputs[name].IsSensitive() && reports[name].IsSensitive()
			if secret := strings.Contains(spec.Encode(want), secretWord); secret != guarded {
				t.Errorf("%s %s: holds a secret: %t, is sensitive: %t", k.Name, name, secret, guarded)
			}
		}
	}
}
