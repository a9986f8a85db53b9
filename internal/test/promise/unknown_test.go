package promise_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"pgregory.net/rapid"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/generated"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

var blocksPerKind = flag.Int("blocks", 6, "how many blocks of each kind the CLI plans")

// Only a CLI can say whether a plan is valid, so this plans many drawn blocks in one run.
func TestAPlanWithUnknownValuesAtAnyDepthIsValid(t *testing.T) {
	w := harness.New(t)
	w.Settings += "\nchart_rules = \"warn\""
	resources := spec.Object{"terraform_data": spec.Object{"later": spec.Object{}}}
	for _, chart := range w.Sandbox.Charts() {
		schema, err := spec.ParseSchema(chart.Schema)
		if err != nil {
			t.Fatal(err)
		}
		for _, k := range generated.Kinds() {
			if k.Name != chart.Kind {
				continue
			}
			fields, of := k.Spec(), k.ResourceSchema(t.Context()).Type().TerraformType(t.Context()).(tftypes.Object)
			specs := rapid.Custom(func(t *rapid.T) spec.Object {
				d := drawer{t: t}
				d.chance(2, "a kind with no fields draws nothing else")
				return d.obscureMembers(fields, d.object(fields, schema))
			})
			blocks := spec.Object{}
			for seed := range *blocksPerKind {
				block := spec.Object{"name": fmt.Sprint("a", seed)}
				for name, value := range k.Flatten(specs.Example(seed), of) {
					if !value.IsNull() {
						block[name] = asJSONSyntax(value)
					}
				}
				blocks[fmt.Sprint("a", seed)] = block
			}
			resources["cozystack_"+k.TypeName] = blocks
		}
	}
	w.WriteFile("drawn.tf.json", spec.Encode(spec.Object{"resource": resources}))
	planned := w.Configure("").Plan()
	for _, d := range planned.Diagnostics {
		// The cluster's schema may refuse a drawn value, and that block alone goes unplanned.
		if d.Severity == "error" && !strings.HasPrefix(d.Summary, "This cluster does not support") {
			t.Errorf("%s: %s: %s", d.Address, d.Summary, d.Detail)
		}
	}
	if len(planned.Actions) < 20**blocksPerKind {
		t.Errorf("only %d blocks were planned", len(planned.Actions))
	}
}

func asJSONSyntax(value tftypes.Value) spec.Value {
	var items []tftypes.Value
	var text string
	var on bool
	switch {
	case !value.IsKnown():
		return "${jsondecode(terraform_data.later.id)}"
	case value.As(&text) == nil:
		return text
	case value.As(&on) == nil:
		return on
	case value.Type().Is(tftypes.Number):
		number := new(big.Float)
		_ = value.As(number) // It is one.
		return json.Number(number.Text('f', -1))
	case value.As(&items) == nil:
		list := spec.List{}
		for _, item := range items {
			list = append(list, asJSONSyntax(item))
		}
		return list
	}
	members := spec.Object{}
	for name, member := range membersOf(value) {
		if !member.IsNull() {
			members[name] = asJSONSyntax(member)
		}
	}
	return members
}
