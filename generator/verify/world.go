package verify

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"

	"sigs.k8s.io/yaml"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// WorldFile is the place of the [World] in the folder of overrides.
const WorldFile = "verify/world.yaml"

// World stands in for the cluster that Helm does not have.
type World struct {
	// Name and Namespace are those of every application whose kind gives no other.
	Name, Namespace string
	// APIVersions are served besides Kubernetes's own.
	APIVersions []string
	// Values are what the platform adds to every release.
	Values spec.Object
	Kinds  map[string]Setting
}

// Setting is what one kind needs before its chart renders at all.
type Setting struct {
	Name, Namespace string
	// Spec is the least spec, to which every case adds.
	Spec spec.Object
	// Finds holds, by API kind, the object that a template's lookup finds under any name.
	Finds map[string]spec.Object
	// Inner names the HelmReleases that are rendered in turn, each with its chart's folder in the tree.
	Inner map[string]string
}

// ReadWorld reads a world from a YAML file.
func ReadWorld(file string) (*World, error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	world := &World{}
	exactNumbers := func(d *json.Decoder) *json.Decoder { d.UseNumber(); return d }
	if err := yaml.UnmarshalStrict(text, world, exactNumbers); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	if world.Name == "" || world.Namespace == "" {
		return nil, fmt.Errorf("%s: needs a name and a namespace", file)
	}
	return world, nil
}

func (w *World) setting(kind string) Setting {
	s := w.Kinds[kind]
	s.Name, s.Namespace = cmp.Or(s.Name, w.Name), cmp.Or(s.Namespace, w.Namespace)
	return s
}
