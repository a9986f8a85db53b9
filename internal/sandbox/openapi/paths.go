package openapi

import (
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

const (
	listOptions   = "allowWatchBookmarks continue fieldSelector labelSelector limit resourceVersion resourceVersionMatch sendInitialEvents timeoutSeconds watch"
	writeOptions  = "dryRun fieldManager fieldValidation"
	deleteOptions = "dryRun gracePeriodSeconds orphanDependents propagationPolicy"
)

// filler stands where the real document explains a parameter, at about the same length.
var filler = strings.Repeat("See the Kubernetes API reference for this parameter. ", 12)

func (k kind) addPaths(paths spec.Object, root string) {
	one, many, event := k.component(""), k.component("List"), metaPrefix+"WatchEvent"
	namespaced := "namespaces/{namespace}/" + k.Plural
	add := func(path, inPath string, operations spec.Object) {
		operations["parameters"] = append(parameters("path", inPath), parameters("query", "pretty")...)
		paths[root+path] = operations
	}
	add(k.Plural, "", spec.Object{"get": k.operation("list", "ForAllNamespaces", listOptions, many)})
	add(namespaced, "namespace", spec.Object{
		"get":  k.operation("list", "", listOptions, many),
		"post": k.operation("post", "", writeOptions, one),
	})
	add(namespaced+"/{name}", "name namespace", spec.Object{
		"get":    k.operation("get", "", "", one),
		"put":    k.operation("put", "", writeOptions, one),
		"patch":  k.operation("patch", "", writeOptions+" force", one),
		"delete": k.operation("delete", "", deleteOptions, metaPrefix+"Status"),
	})
	add("watch/"+k.Plural, "", spec.Object{"get": k.operation("watchlist", "ForAllNamespaces", listOptions, event)})
	add("watch/"+namespaced, "namespace", spec.Object{"get": k.operation("watchlist", "", listOptions, event)})
	add("watch/"+namespaced+"/{name}", "name namespace", spec.Object{"get": k.operation("watch", "", listOptions, event)})
}

func (k kind) operation(action, scope, options, result string) spec.Object {
	return spec.Object{
		"operationId": action + k.Kind + scope, "parameters": parameters("query", options), "responses": responses(result),
		"x-kubernetes-action": action, kindKey: k.identity(""),
	}
}

func parameters(place, names string) spec.List {
	list := spec.List{}
	for name := range strings.FieldsSeq(names) {
		list = append(list, spec.Object{
			"name": name, "in": place, "required": place == "path", "description": filler,
			"schema": spec.Object{"type": "string", "uniqueItems": true},
		})
	}
	return list
}

func responses(component string) spec.Object {
	body := spec.Object{"schema": reference(component)}
	return spec.Object{"200": spec.Object{"description": "OK", "content": spec.Object{"application/json": body, "application/yaml": body}}}
}
