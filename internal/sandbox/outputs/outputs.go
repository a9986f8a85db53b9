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
	// First is the Spec of the first revision.
	First spec.Object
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
	// Inner says whether the chart installs a release of its own, and waits for it.
	Inner bool
	// Invalid is Kubernetes's refusal of one of the objects, if there is one.
	Invalid string
	// Hangs says that what was applied never becomes healthy.
	Hangs bool
	// Outliving names the Secrets that stay after an uninstall.
	Outliving []string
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

// On says whether a tenant with these values has the module.
func (m Module) On(tenant spec.Object) bool {
	return m.Flag == "" || tenant[m.Flag] == true
}

type file struct {
	Modules []Module `json:"modules"`
	Kinds   map[string]struct {
		Workloads bool                           `json:"workloads"`
		Inner     bool                           `json:"inner"`
		HangsWhen string                         `json:"hangsWhen"`
		Invalid   struct{ When, Message string } `json:"invalid"`
		Objects   []definition                   `json:"objects"`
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
	rendered := Rendered{Workloads: kind.Workloads, Inner: kind.Inner, Hangs: root.holds(kind.HangsWhen), Passwords: root.state.passwords}
	if root.holds(kind.Invalid.When) {
		rendered.Invalid = root.expand(kind.Invalid.Message)
	}
	for _, defined := range kind.Objects {
		for _, entry := range root.each(defined.Each) {
			if defined.When != "" && !entry.holds(defined.When) {
				continue
			}
			rendered.Objects = append(rendered.Objects, defined.build(entry)...)
			if defined.Outlives {
				rendered.Outliving = append(rendered.Outliving, entry.expand(defined.Secret))
			}
		}
	}
	return rendered, root.state.err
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
