package harness

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Instance is a resource instance of the state file.
type Instance struct {
	Attributes spec.Object
	Tainted    bool
	Private    []byte
}

// State returns the instances of the state file by address.
func (w *Workspace) State() map[string]Instance {
	w.tb.Helper()
	var file struct {
		Resources []struct {
			Mode, Type, Name string
			Instances        []struct {
				IndexKey   json.RawMessage `json:"index_key"`
				Status     string
				Attributes json.RawMessage
				Private    []byte
			}
		}
	}
	text, err := os.ReadFile(w.Path("terraform.tfstate"))
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(text) == 0 {
		return nil
	}
	if err = errors.Join(err, json.Unmarshal(text, &file)); err != nil {
		w.tb.Fatal(err)
	}
	instances := map[string]Instance{}
	for _, resource := range file.Resources {
		for _, instance := range resource.Instances {
			address := strings.TrimPrefix(resource.Mode+"."+resource.Type+"."+resource.Name, "managed.")
			if instance.IndexKey != nil {
				address += fmt.Sprintf("[%s]", instance.IndexKey)
			}
			attributes := Decode(w.tb, string(instance.Attributes)).(spec.Object)
			instances[address] = Instance{attributes, instance.Status == "tainted", instance.Private}
		}
	}
	return instances
}

// Attribute returns a value of the state file. Its path is written with dots.
func (w *Workspace) Attribute(address, path string) spec.Value {
	w.tb.Helper()
	instance, ok := w.State()[address]
	if !ok {
		w.tb.Fatalf("%s is not in state", address)
	}
	value, ok := spec.Path(strings.Split(path, ".")).Get(instance.Attributes)
	if !ok {
		w.tb.Fatalf("%s has no %s in state", address, path)
	}
	return value
}

// WantState asserts a value of the state file.
func (w *Workspace) WantState(address, path, valueJSON string) {
	w.tb.Helper()
	WantJSON(w.tb, address+"."+path, w.Attribute(address, path), valueJSON)
}
