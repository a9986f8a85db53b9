package sandbox

import (
	"encoding/json"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/structural"
)

// definitions are the schemas of the ordinary kinds' specs in one release.
type definitions struct {
	texts func() (map[schema.GroupKind]json.RawMessage, error)
}

func definitionsOf(string) *definitions {
	return &definitions{texts: sync.OnceValues(func() (map[schema.GroupKind]json.RawMessage, error) { return nil, nil })}
}

// schema gives nil, which takes any spec, for a kind that the ledger lacks.
func (d *definitions) schema(kind *ordinaryKind) (*structural.Schema, error) {
	texts, err := d.texts()
	if text := texts[kind.groupKind()]; text != nil {
		return structural.Parse(text)
	}
	return nil, err
}
