package chart

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/problem"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// served is the part of a group's OpenAPI v3 document that describes its kinds.
type served struct {
	Paths map[string]struct {
		Get struct {
			Action string           `json:"x-kubernetes-action"`
			Kind   groupVersionKind `json:"x-kubernetes-group-version-kind"`
		}
	}
	Components struct {
		Schemas map[string]struct {
			Kinds []groupVersionKind `json:"x-kubernetes-group-version-kind"`
		}
	}
}

type groupVersionKind struct{ Group, Version, Kind string }

// ReadOpenAPI returns the kinds of a document that a server gave at
// /openapi/v3/apis/<group>/<version>, by [Key]. The error lists every problem.
func ReadOpenAPI(file string) ([]Chart, error) {
	t := &tree{files: os.DirFS(filepath.Dir(file))}
	text, err := t.read(filepath.Base(file))
	var objects []Chart
	if err == nil {
		objects, err = parseOpenAPI(text)
	}
	if t.problems.Merge(file, err); err != nil {
		return nil, t.problems.Err()
	}
	for i := range objects {
		objects[i].File = file
	}
	return objects, nil
}

func parseOpenAPI(text []byte) ([]Chart, error) {
	whole, err := decode(text)
	if err != nil {
		return nil, err
	}
	var document served
	if err := json.Unmarshal(plainText(text), &document); err != nil {
		return nil, errors.New("it is no OpenAPI v3 document")
	}
	found, _ := spec.Path{"components", "schemas"}.Get(whole)
	schemas, _ := found.(spec.Object)
	dropZeroDefaults(schemas)

	var objects []Chart
	var problems problem.List
	for _, route := range slices.Sorted(maps.Keys(document.Paths)) {
		get := document.Paths[route].Get
		if get.Action != "get" || path.Base(route) != "{name}" {
			continue
		}
		if get.Kind.Group == kind.AppsGroup {
			return nil, errors.New("it describes applications, whose facts come from their charts")
		}
		c := Chart{Kind: get.Kind.Kind, Plural: path.Base(path.Dir(route)), Singular: strings.ToLower(get.Kind.Kind), API: API{
			Group: get.Kind.Group, Version: get.Kind.Version, ClusterScoped: !strings.Contains(route, "{namespace}"), Aggregated: true,
		}}
		err := errors.New("no schema describes " + c.Kind)
		for name, component := range document.Components.Schemas {
			if slices.Contains(component.Kinds, get.Kind) {
				// A copy, since the kind's schema will hold the components.
				own, _ := spec.Decode([]byte(spec.Encode(schemas[name])))
				err = c.setObjectSchema(own, spec.Object{"schemas": schemas})
			}
		}
		problems.Merge("", err)
		objects = append(objects, c)
	}
	if len(objects) == 0 {
		return nil, errors.New("it describes no kind: save what the server gives at /openapi/v3/apis/<group>/<version>")
	}
	slices.SortFunc(objects, func(a, b Chart) int { return cmp.Compare(a.Key(), b.Key()) })
	return objects, problems.Err()
}

// dropZeroDefaults removes the defaults that are only Go's zero values: the
// server gives them even to the fields that it requires.
func dropZeroDefaults(value spec.Value) {
	object, _ := value.(spec.Object)
	if slices.Contains([]string{`""`, "{}", "0", "false"}, spec.Encode(object["default"])) {
		delete(object, "default")
	}
	for _, child := range object {
		dropZeroDefaults(child)
	}
}
