package kube

import (
	"context"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Freshness says whether a read may come from a list that other reads share.
// No single object comes from a list that is older than this client's last write.
type Freshness int

const (
	// Fresh makes a GET. It is the one to poll with.
	Fresh Freshness = iota
	// Shared may use a list, and confirms an absence with a GET.
	Shared
	// Listed is Shared for a refresh, whose next run corrects it: it trusts an absence
	// from a list, and does not keep asking for a type that is forbidden or not served.
	Listed
)

var tenantSecrets = endpoint{"core.cozystack.io", firstVersion, "tenantsecrets", "TenantSecret"}

// Secret is a Secret with its values decoded.
type Secret struct {
	Type, UID    string
	Labels, Data map[string]string
	Created      time.Time
	// WriteOnly are the paths that Terraform sent write-only, which must reach no state.
	WriteOnly []spec.Path
}

// Secret reads a Secret with a tenant's rights, through tenantsecrets.
func (c *Client) Secret(ctx context.Context, namespace, name string, freshness Freshness) (*Secret, error) {
	body, err := c.read(ctx, collection{endpoint: tenantSecrets, namespace: namespace}, name, freshness)
	if err != nil {
		return nil, err
	}
	wire, err := decode[struct {
		Metadata struct {
			UID                 string
			Labels, Annotations map[string]string
			CreationTimestamp   time.Time
		}
		Type string
		Data map[string][]byte
	}](body)
	if err != nil {
		return nil, fmt.Errorf("reading Secret %s/%s: %w", namespace, name, err)
	}
	secret := &Secret{Type: wire.Type, UID: wire.Metadata.UID, Labels: wire.Metadata.Labels, Created: wire.Metadata.CreationTimestamp, Data: make(map[string]string, len(wire.Data))}
	secret.WriteOnly = writeOnlyPaths(wire.Metadata.Annotations)
	for key, value := range wire.Data {
		secret.Data[key] = string(value)
	}
	return secret, nil
}

// Object reads any object, such as a Service, at exactly that API version. An
// empty namespace is for a kind that has none.
func (c *Client) Object(ctx context.Context, apiVersion, plural, namespace, name string, freshness Freshness) (spec.Object, error) {
	served, err := schema.ParseGroupVersion(apiVersion)
	if err != nil {
		return nil, err
	}
	at := endpoint{group: served.Group, version: served.Version, plural: plural}
	body, err := c.read(ctx, collection{endpoint: at, namespace: namespace, clusterScoped: namespace == ""}, name, freshness)
	if err != nil {
		return nil, err
	}
	object := objectOf(body)
	if len(object) == 0 {
		return nil, fmt.Errorf("reading %s %s/%s: %w", plural, namespace, name, errUnreadable)
	}
	return object, nil
}

func (c *Client) read(ctx context.Context, in collection, name string, freshness Freshness) ([]byte, error) {
	if freshness != Fresh {
		switch items, err := c.sharedList(ctx, in, name); {
		case items[name] != nil:
			return items[name], nil
		case freshness == Listed && items != nil:
			return nil, fmt.Errorf("%s %s/%s: %w", in.plural, in.namespace, name, api.ErrNotFound)
		case freshness == Listed && api.OutOfReach(err) && c.lists.allForbidden(in):
			return nil, err
		}
	}
	body, err := c.get(ctx, in, name)
	c.lists.record(in, err)
	return body, err
}
