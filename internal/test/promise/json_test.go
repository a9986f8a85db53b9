package promise_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"pgregory.net/rapid"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/generated"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/codec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
)

// plainTexts returns the paths of a kind's free-text fields that nothing marks as secret.
func plainTexts(field *spec.Field, at spec.Path, schema *spec.Schema) (paths []spec.Path) {
	for _, child := range field.Fields {
		property := schema.Properties[child.Key]
		switch {
		case property == nil || child.Sensitive || child.Replace:
		case child.Type == spec.TypeString && child.Limits == nil:
			paths = append(paths, at.Child(child.Key))
		case child.Type == spec.TypeObject:
			paths = append(paths, plainTexts(child, at.Child(child.Key), property)...)
		}
	}
	return paths
}

// A value of cozystack_application moves between spec and spec_wo, under a key whose name does not tell that it is a secret.
func TestWhatWasSentWriteOnlyReachesNoStateImportOrDataSource(t *testing.T) {
	p := startPlatform(t)
	admin, schemas := p.connect(t, sandbox.Admin)
	kinds := slices.DeleteFunc(generated.Kinds(), func(k *codec.Kind) bool {
		return p.schemas[k.Name] == nil || k.Module || len(plainTexts(k.Spec(), nil, p.schemas[k.Name])) == 0
	})
	objects, secretsStored := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		k := rapid.SampledFrom(kinds).Draw(t, "kind")
		at := rapid.SampledFrom(plainTexts(k.Spec(), nil, p.schemas[k.Name])).Draw(t, "path")
		objects++
		fresh := func(typeName, importPrefix string) *terraform {
			tf := &terraform{t: t, server: admin, schemas: schemas, typeName: typeName, importPrefix: importPrefix, name: fmt.Sprint("w", objects)}
			tf.state = tftypes.NewValue(tf.of(), nil)
			return tf
		}
		tf := fresh("cozystack_application", "")
		defer p.sandbox.Remove(k.Name, sandbox.RootNamespace, tf.name)
		for step := range 3 {
			block := tf.block()
			block["kind"] = text(k.Name)
			if rapid.Bool().Draw(t, "write-only") {
				block["spec_wo"], block["spec_wo_version"] = text(spec.Encode(at.Set(nil, fmt.Sprint(writeOnlyCanary, step)))), text(fmt.Sprint(step))
			} else {
				block["spec"] = text(spec.Encode(at.Set(nil, fmt.Sprint("plain", step))))
			}
			p.nextWrite.Store(rapid.SampledFrom([]int32{works, works, isRefused, landsAndFails}).Draw(t, "the write"))
			if tf.refresh() {
				if change := tf.plan(tftypes.NewValue(tf.of(), block)); change != nil {
					tf.apply(change)
				}
			}
			p.nextWrite.Store(works)
			stored, _ := p.sandbox.Stored(k.Name, sandbox.RootNamespace, tf.name)
			if !strings.Contains(spec.Encode(stored), writeOnlyCanary) {
				continue
			}
			secretsStored++
			for _, other := range []*terraform{fresh(tf.typeName, k.Name+"/"), fresh("cozystack_"+k.TypeName, "")} {
				other.importObject()
				other.refresh()
			}
			tf.readDataSource(tf.typeName, attributes{"kind": text(k.Name)})
			tf.readDataSource("cozystack_"+k.TypeName, nil)
		}
		tf.refresh()
	})
	if secretsStored == 0 {
		t.Error("no sequence stored a secret")
	}
}
