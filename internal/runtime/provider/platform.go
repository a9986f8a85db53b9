package provider

import (
	"errors"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
)

// platform is what one provider block says about its cluster.
type platform struct {
	options Options
	kinds   map[string]*app

	// client is nil while a connection setting is unknown.
	client        *kube.Client
	namespace     tftypes.Value
	clusterDomain string
	storeSecrets  bool
	rulesWarn     bool
	// outputsKnown is false while a setting that shapes outputs is unknown.
	outputsKnown bool

	// refreshed holds, by kube.Ref, the live spec that a refresh saw, until the plan
	// of that resource takes it.
	refreshed sync.Map
}

var (
	errNotConnected = errors.New("the provider's connection settings are not known yet. " +
		"Apply the resources that they come from first, or add depends_on so that this waits for them")
	errNoNamespace = errors.New("set namespace here or in the provider block")
)

// locate returns the namespace of a block that is read now.
func (p *platform) locate(config attributes) (string, error) {
	if p.client == nil {
		return "", errNotConnected
	}
	for _, namespace := range []string{config.text("namespace"), textOf(p.namespace)} {
		if namespace != "" {
			return namespace, nil
		}
	}
	return "", errNoNamespace
}
