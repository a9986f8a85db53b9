// Package openapi builds the apps group's OpenAPI v3 document.
//
// It has the real document's shape and about its size, most of which is paths,
// so that a client pays here what it pays on a cluster to find one schema.
package openapi

import (
	"crypto/sha512"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

const (
	metaPrefix = "io.k8s.apimachinery.pkg.apis.meta.v1."
	kindKey    = "x-kubernetes-group-version-kind"
)

// Document is an encoded document and the hash that the index and the ETag give for it.
type Document struct {
	JSON []byte
	Hash string
}

// Build describes the charts' kinds.
func Build(group, version string, charts []chart.Chart) (Document, error) {
	root := "/apis/" + group + "/" + version + "/"
	paths := spec.Object{root: spec.Object{"get": spec.Object{"operationId": "getAPIResources", "responses": responses(metaPrefix + "APIResourceList")}}}
	components := spec.Object{}
	for _, name := range []string{"APIResourceList", "Condition", "ListMeta", "ObjectMeta", "Status", "WatchEvent"} {
		components[metaPrefix+name] = spec.Object{"type": "object", "x-kubernetes-preserve-unknown-fields": true}
	}
	for _, source := range charts {
		described := kind{source, group, version}
		if err := described.addComponents(components); err != nil {
			return Document{}, fmt.Errorf("the schema of %s: %w", source.Kind, err)
		}
		described.addPaths(paths, root)
	}
	// A struct keeps the real order, in which a reader meets the paths first.
	text, err := json.Marshal(struct {
		OpenAPI    string      `json:"openapi"`
		Info       spec.Object `json:"info"`
		Paths      spec.Object `json:"paths"`
		Components spec.Object `json:"components"`
	}{"3.0.0", spec.Object{"title": "Cozy", "version": "0.1"}, paths, spec.Object{"schemas": components}})
	return Document{JSON: text, Hash: fmt.Sprintf("%X", sha512.Sum512(text))}, err
}

type kind struct {
	chart.Chart
	group, version string
}

func (k kind) component(suffix string) string {
	return "com.github.cozystack.cozystack.pkg.apis.apps." + k.version + "." + k.Kind + suffix
}

func (k kind) identity(suffix string) spec.Object {
	return spec.Object{"group": k.group, "version": k.version, "kind": k.Kind + suffix}
}

func (k kind) addComponents(components spec.Object) error {
	decoded, err := spec.Decode(k.Schema)
	if err != nil {
		return err
	}
	values, ok := decoded.(spec.Object)
	if !ok {
		return errors.New("it is not a JSON object")
	}
	values["x-kubernetes-preserve-unknown-fields"] = true
	if properties, _ := values["properties"].(spec.Object); len(properties) == 0 {
		delete(values, "properties")
	}
	text := spec.Object{"type": "string"}
	components[k.component("")] = spec.Object{"type": "object", kindKey: spec.List{k.identity("")}, "properties": spec.Object{
		"apiVersion": text, "appVersion": text, "kind": text, "metadata": embedded(metaPrefix + "ObjectMeta"),
		"spec": values, "status": embedded(k.component("Status")),
	}}
	components[k.component("List")] = spec.Object{"type": "object", kindKey: spec.List{k.identity("List")}, "required": spec.List{"items"}, "properties": spec.Object{
		"apiVersion": text, "kind": text, "metadata": embedded(metaPrefix + "ListMeta"),
		"items": spec.Object{"type": "array", "items": embedded(k.component(""))},
	}}
	components[k.component("Status")] = spec.Object{"type": "object", "properties": spec.Object{
		"conditions":       spec.Object{"type": "array", "items": embedded(metaPrefix + "Condition")},
		"externalIPsCount": spec.Object{"type": "integer", "format": "int32"},
		"namespace":        text, "version": text,
	}}
	return nil
}

func reference(component string) spec.Object {
	return spec.Object{"$ref": "#/components/schemas/" + component}
}

func embedded(component string) spec.Object {
	return spec.Object{"default": spec.Object{}, "allOf": spec.List{reference(component)}}
}
