// Package outputs makes placeholders for what a chart and its operators would
// create: Secrets, Services and the like, with the real names and keys.
//
// What differs between kinds is in kinds/, which README.md explains.
package outputs

import (
	"embed"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"sync"

	"sigs.k8s.io/yaml"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/version"
)

// ExposedLabel is "true" on a Secret that a tenant may read as a tenant secret.
const ExposedLabel = "internal.cozystack.io/tenantresource"

// Input is what templates know about an installed application.
type Input struct {
	// Version is the release of the platform. Templates call its AtLeast.
	version.Version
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
	// WorkloadsHang says that WorkloadsReady never becomes true.
	WorkloadsHang bool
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
	Kind string
	Name string
	// Flag is the tenant's field that asks for it. Without one, every tenant has it.
	Flag string
}

// On says whether a tenant with these values has the module.
func (m Module) On(tenant spec.Object) bool {
	return m.Flag == "" || tenant[m.Flag] == true
}

// Modules gives the applications that a tenant can make.
func Modules() []Module {
	return []Module{
		{Kind: "Info", Name: "info"},
		{Kind: "Etcd", Name: "etcd", Flag: "etcd"},
		{Kind: "Ingress", Name: "ingress", Flag: "ingress"},
		{Kind: "Monitoring", Name: "monitoring", Flag: "monitoring"},
		{Kind: "SeaweedFS", Name: "seaweedfs", Flag: "seaweedfs"},
		{Kind: "ComputePlane", Name: "computeplane", Flag: "computeplane"},
	}
}

// kindFile is one file of kinds/.
type kindFile struct {
	Kind              string       `json:"kind"`
	Workloads         bool         `json:"workloads"`
	WorkloadsHangWhen string       `json:"workloadsHangWhen"`
	Inner             bool         `json:"inner"`
	HangsWhen         string       `json:"hangsWhen"`
	Fails             []refusal    `json:"fails"`
	Invalid           refusal      `json:"invalid"`
	Objects           []definition `json:"objects"`
}

type refusal struct{ When, Message string }

//go:embed kinds/*.yaml
var files embed.FS

// load gives the files of kinds/ by their kinds.
var load = sync.OnceValue(func() map[string]kindFile {
	kinds := map[string]kindFile{}
	paths, _ := fs.Glob(files, "kinds/*.yaml")
	for _, path := range paths {
		var parsed kindFile
		source, _ := files.ReadFile(path)
		if err := yaml.UnmarshalStrict(source, &parsed); err != nil {
			panic(fmt.Sprintf("outputs: %s: %v", path, err))
		}
		kinds[parsed.Kind] = parsed
	}
	return kinds
})

// Render gives a release's objects. A kind with no file in kinds/ has none.
func Render(release Input) (Rendered, error) {
	kind := load()[release.Kind]
	root := scope{Input: release, state: &state{passwords: map[string]string{}}}
	for _, failure := range kind.Fails {
		if root.holds(failure.When) {
			return Rendered{}, errors.New("execution error: " + root.expand(failure.Message))
		}
	}
	rendered := Rendered{
		Workloads: kind.Workloads, WorkloadsHang: root.holds(kind.WorkloadsHangWhen), Inner: kind.Inner,
		Hangs: root.holds(kind.HangsWhen), Passwords: root.state.passwords,
	}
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
