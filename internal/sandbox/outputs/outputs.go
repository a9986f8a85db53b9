// Package outputs makes placeholders for what a chart and its operators would
// create: Secrets, Services and the like, with the real names and keys.
//
// What differs between kinds is in kinds.yaml.
package outputs

import (
	_ "embed"
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"sync"

	"sigs.k8s.io/yaml"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// ExposedLabel is "true" on a Secret that a tenant may read as a tenant secret.
const ExposedLabel = "internal.cozystack.io/tenantresource"

// Input is what templates know about an installed application.
type Input struct {
	Kind, Release, Namespace string
	// Host is the tenant's domain.
	Host string
	// Revision is 1 for the first install.
	Revision int
	// Spec has its defaults filled in.
	Spec spec.Object
	// Labels go on every object.
	Labels map[string]string
	// Passwords are those of the previous revision.
	Passwords map[string]string
}

// Rendered is what a release installs.
type Rendered struct {
	Objects []spec.Object
	// Workloads says whether the kind reports WorkloadsReady.
	Workloads bool
	// Passwords are the ones in use, to be passed on to the next revision.
	Passwords map[string]string
}

// Module is an application that a tenant makes in its namespace.
type Module struct {
	Kind string `json:"kind"`
	Name string `json:"name"`
	// Flag is the tenant's field that asks for it. Without one, every tenant has it.
	Flag string `json:"flag"`
}

type file struct {
	Modules []Module `json:"modules"`
	Kinds   map[string]struct {
		Workloads bool         `json:"workloads"`
		Objects   []definition `json:"objects"`
	} `json:"kinds"`
}

//go:embed kinds.yaml
var source []byte

var load = sync.OnceValue(func() file {
	var parsed file
	if err := yaml.UnmarshalStrict(source, &parsed); err != nil {
		panic(fmt.Sprintf("outputs: kinds.yaml: %v", err))
	}
	return parsed
})

// Modules gives the applications that a tenant can make.
func Modules() []Module {
	return load().Modules
}

// Render gives a release's objects. A kind that is not in kinds.yaml has none.
func Render(release Input) (Rendered, error) {
	kind := load().Kinds[release.Kind]
	root := scope{Input: release, state: &state{passwords: map[string]string{}}}
	var objects []spec.Object
	for _, defined := range kind.Objects {
		for _, entry := range root.each(defined.Each) {
			if defined.When == "" || entry.holds(defined.When) {
				objects = append(objects, defined.build(entry)...)
			}
		}
	}
	return Rendered{Objects: objects, Workloads: kind.Workloads, Passwords: root.state.passwords}, root.state.err
}

// SecretData encodes plain text as the data of a Secret.
func SecretData(plain map[string]string) spec.Object {
	data := spec.Object{}
	for key, text := range plain {
		data[key] = base64.StdEncoding.EncodeToString([]byte(text))
	}
	return data
}

// each gives a scope for every entry of a map or list of the spec, or the scope itself for "".
func (s scope) each(field string) []scope {
	if field == "" {
		return []scope{s}
	}
	var scopes []scope
	switch entries := s.Spec[field].(type) {
	case spec.Object:
		for _, key := range slices.Sorted(maps.Keys(entries)) {
			s.Key, s.Item = key, entries[key]
			scopes = append(scopes, s)
		}
	case spec.List:
		for s.Index, s.Item = range entries {
			scopes = append(scopes, s)
		}
	}
	return scopes
}
