package kube

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
)

// specSchemas holds the schema of each kind's spec, by kind.
type specSchemas map[string]json.RawMessage

// Schema returns the schema of a kind's spec from the cluster's OpenAPI
// document, which is fetched once. The caller must not change the result.
func (c *Client) Schema(ctx context.Context, resource api.Resource) (json.RawMessage, error) {
	kind := resource.Kind
	return locate(ctx, c, endpointOf(resource), func(at endpoint) (json.RawMessage, error) {
		path := openAPIPath(at)
		schemas, err := c.schemas.get(ctx, path, func(ctx context.Context) (specSchemas, error) {
			document, err := fetch(ctx, c, path)
			if err != nil {
				return nil, err
			}
			return extractSchemas(document, at.group)
		})
		if err == nil && schemas[kind] == nil {
			// A 404 makes locate ask discovery whether the kind has moved, is gone, or only lacks a schema.
			err = &requestError{request: fmt.Sprintf("%s in %s", kind, path), code: http.StatusNotFound}
		}
		return schemas[kind], err
	})
}

// HasSchema reports whether a kind is in a document that [Client.Schema] has fetched. It makes no request.
func (c *Client) HasSchema(resource api.Resource) bool {
	at := cmp.Or(c.discovered.peek(resource.Group)[resource.Kind], endpointOf(resource))
	return c.schemas.peek(openAPIPath(at))[resource.Kind] != nil
}

func openAPIPath(at endpoint) string { return "/openapi/v3/apis/" + at.apiVersion() }

type components struct {
	Schemas map[string]struct {
		Kinds      []struct{ Group, Kind string } `json:"x-kubernetes-group-version-kind"`
		Properties struct{ Spec json.RawMessage }
	}
}

func extractSchemas(document []byte, group string) (specSchemas, error) {
	whole, err := decode[struct{ Components components }](document)
	return whole.Components.specs(group), err
}

func (c components) specs(group string) specSchemas {
	schemas := specSchemas{}
	for name, component := range c.Schemas {
		if component.Properties.Spec == nil {
			continue
		}
		for _, marked := range component.Kinds {
			if marked.Group == group {
				schemas[marked.Kind] = component.Properties.Spec
			}
		}
		if kind := name[strings.LastIndex(name, ".")+1:]; len(component.Kinds) == 0 && schemas[kind] == nil {
			schemas[kind] = component.Properties.Spec
		}
	}
	return schemas
}
