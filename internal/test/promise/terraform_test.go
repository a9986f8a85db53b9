package promise_test

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"pgregory.net/rapid"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/codec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

type attributes = map[string]tftypes.Value

// terraform is one resource block and its state. It checks every reply for canaries.
type terraform struct {
	t        *rapid.T
	server   tfprotov6.ProviderServer
	schemas  *tfprotov6.GetProviderSchemaResponse
	typeName string
	labels   map[string]string
	kind     *codec.Kind
	name     string
	// importPrefix starts the id of a type that has several kinds.
	importPrefix string
	state        tftypes.Value
	private      []byte
	warnings     []*tfprotov6.Diagnostic
}

func (tf *terraform) schema() *tfprotov6.Schema { return tf.schemas.ResourceSchemas[tf.typeName] }

func (tf *terraform) of() tftypes.Object { return tf.schema().ValueType().(tftypes.Object) }

func (tf *terraform) must(err error) {
	if err != nil {
		tf.t.Fatal(err)
	}
}

func (tf *terraform) encode(value tftypes.Value) *tfprotov6.DynamicValue {
	encoded, err := tfprotov6.NewDynamicValue(tf.of(), value)
	tf.must(err)
	return &encoded
}

func (tf *terraform) decode(encoded *tfprotov6.DynamicValue, private []byte) tftypes.Value {
	value, err := encoded.Unmarshal(tf.of())
	tf.must(err)
	if strings.Contains(value.String(), writeOnlyCanary) || strings.Contains(decodedPrivate(private), "canary") {
		tf.t.Fatalf("a secret is in state or a plan: %s\n%s", value, decodedPrivate(private))
	}
	tf.checkSensitivity(tf.schema().Block.Attributes, value)
	return value
}

func (tf *terraform) checkSensitivity(schema []*tfprotov6.SchemaAttribute, object tftypes.Value) {
	for _, attribute := range schema {
		value := membersOf(object)[attribute.Name]
		switch {
		case attribute.Sensitive || value.Type() == nil || !strings.Contains(value.String(), "canary"):
		case attribute.NestedType == nil:
			tf.t.Fatalf("%s is not sensitive, and holds %s", attribute.Name, value)
		case attribute.NestedType.Nesting == tfprotov6.SchemaObjectNestingModeSingle:
			tf.checkSensitivity(attribute.NestedType.Attributes, value)
		default:
			var items []tftypes.Value
			if value.As(&items) != nil {
				items = slices.Collect(maps.Values(membersOf(value)))
			}
			for _, item := range items {
				tf.checkSensitivity(attribute.NestedType.Attributes, item)
			}
		}
	}
}

func membersOf(value tftypes.Value) attributes {
	var members attributes
	_ = value.As(&members) // Null and unknown have none.
	return maps.Clone(members)
}

// passed keeps the warnings of a reply, and reports whether it has no error.
func (tf *terraform) passed(err error, diagnostics []*tfprotov6.Diagnostic) (passed bool) {
	tf.must(err)
	passed = true
	for _, d := range diagnostics {
		tf.t.Log(d.Summary, ": ", d.Detail)
		if strings.Contains(d.Summary+d.Detail, "canary") || strings.Contains(d.Detail, "report this") {
			tf.t.Fatalf("a diagnostic holds a secret, or tells of a bug: %s: %s", d.Summary, d.Detail)
		}
		if passed = passed && d.Severity != tfprotov6.DiagnosticSeverityError; d.Severity == tfprotov6.DiagnosticSeverityWarning {
			tf.warnings = append(tf.warnings, d)
		}
	}
	return passed
}

func text(value string) tftypes.Value { return tftypes.NewValue(tftypes.String, value) }

func textMap(entries map[string]string) tftypes.Value {
	values := attributes{}
	for key, entry := range entries {
		values[key] = text(entry)
	}
	return tftypes.NewValue(tftypes.Map{ElementType: tftypes.String}, values)
}

func nullMembers(of tftypes.Type) attributes {
	all := attributes{}
	for name, member := range of.(tftypes.Object).AttributeTypes {
		all[name] = tftypes.NewValue(member, nil)
	}
	return all
}

// block returns a block with a name and labels, which waits for nothing.
func (tf *terraform) block() attributes {
	all := nullMembers(tf.of())
	all["name"] = text(tf.name)
	if _, waits := all["wait_for_ready"]; waits {
		all["wait_for_ready"] = tftypes.NewValue(tftypes.Bool, false)
	}
	metadata := nullMembers(all["metadata"].Type())
	metadata["labels"] = textMap(tf.labels)
	all["metadata"] = tftypes.NewValue(all["metadata"].Type(), metadata)
	return all
}

func labelsOf(block tftypes.Value) map[string]string {
	labels := map[string]string{}
	if !block.IsNull() && !membersOf(block)["metadata"].IsNull() {
		for key, value := range membersOf(membersOf(membersOf(block)["metadata"])["labels"]) {
			var label string
			_ = value.As(&label) // A state holds no unknown.
			labels[key] = label
		}
	}
	return labels
}

// readDataSource reads the data source of a type, and checks its state for canaries.
func (tf *terraform) readDataSource(typeName string, keys attributes) {
	of := tf.schemas.DataSourceSchemas[typeName].ValueType()
	all := nullMembers(of)
	maps.Copy(all, keys)
	all["name"] = text(tf.name)
	config, err := tfprotov6.NewDynamicValue(of, tftypes.NewValue(of, all))
	tf.must(err)
	read, err := tf.server.ReadDataSource(context.Background(), &tfprotov6.ReadDataSourceRequest{TypeName: typeName, Config: &config})
	if !tf.passed(err, read.Diagnostics) {
		tf.t.Fatalf("the data source %s failed", typeName)
	}
	state, err := read.State.Unmarshal(of)
	if tf.must(err); strings.Contains(state.String(), writeOnlyCanary) {
		tf.t.Fatalf("a write-only secret is in the data source %s: %s", typeName, state)
	}
}

// configure returns the block that names a spec, and gives each twin its secret.
func (tf *terraform) configure(typed spec.Object, extra spec.Value) tftypes.Value {
	all := tf.block()
	maps.Copy(all, tf.kind.Flatten(typed, tf.of()))
	if extra == (spec.Unknown{}) {
		all["extra_spec"] = tftypes.NewValue(tftypes.String, tftypes.UnknownValue)
	} else if extra != nil {
		all["extra_spec"] = tftypes.NewValue(tftypes.String, spec.Encode(extra))
	}
	config := tftypes.NewValue(tf.of(), all)
	return tf.eachWriteOnly(config, func(version *tftypes.AttributePath, _ tftypes.Type) tftypes.Value {
		found, _, _ := tftypes.WalkAttributePath(config, version)
		var number *string
		if found.(tftypes.Value).As(&number) != nil || number == nil {
			return found.(tftypes.Value)
		}
		return tftypes.NewValue(tftypes.String, `{"k":"`+writeOnlyCanary+*number+`"}`)
	})
}

func (tf *terraform) eachWriteOnly(block tftypes.Value, set func(version *tftypes.AttributePath, of tftypes.Type) tftypes.Value) tftypes.Value {
	result, err := tftypes.Transform(block, func(at *tftypes.AttributePath, value tftypes.Value) (tftypes.Value, error) {
		if name, _ := at.LastStep().(tftypes.AttributeName); strings.HasSuffix(string(name), codec.WriteOnlySuffix) {
			return set(at.WithoutLastStep().WithAttributeName(string(name)+"_version"), value.Type()), nil
		}
		return value, nil
	})
	tf.must(err)
	return result
}

func (tf *terraform) refresh() bool {
	if tf.state.IsNull() {
		tf.private = nil
		return true
	}
	read, err := tf.server.ReadResource(context.Background(), &tfprotov6.ReadResourceRequest{
		TypeName: tf.typeName, CurrentState: tf.encode(tf.state), Private: tf.private})
	if !tf.passed(err, read.Diagnostics) {
		return false
	}
	tf.state, tf.private = tf.decode(read.NewState, read.Private), read.Private
	return true
}

func (tf *terraform) importObject() {
	imported, err := tf.server.ImportResourceState(context.Background(), &tfprotov6.ImportResourceStateRequest{TypeName: tf.typeName, ID: tf.importPrefix + tf.name})
	if tf.passed(err, imported.Diagnostics) {
		found := imported.ImportedResources[0]
		tf.state, tf.private = tf.decode(found.State, found.Private), found.Private
	}
}

// plan returns the request that would apply a configuration, or nil if the plan fails or replaces.
func (tf *terraform) plan(config tftypes.Value) *tfprotov6.ApplyResourceChangeRequest {
	proposed := membersOf(tf.eachWriteOnly(config, func(_ *tftypes.AttributePath, of tftypes.Type) tftypes.Value { return tftypes.NewValue(of, nil) }))
	for _, attribute := range tf.schema().Block.Attributes {
		if attribute.Computed && proposed[attribute.Name].IsNull() && !tf.state.IsNull() {
			proposed[attribute.Name] = membersOf(tf.state)[attribute.Name]
		}
	}
	planned, err := tf.server.PlanResourceChange(context.Background(), &tfprotov6.PlanResourceChangeRequest{
		TypeName: tf.typeName, PriorState: tf.encode(tf.state), PriorPrivate: tf.private,
		Config: tf.encode(config), ProposedNewState: tf.encode(tftypes.NewValue(tf.of(), proposed)),
	})
	if !tf.passed(err, planned.Diagnostics) || len(planned.RequiresReplace) > 0 {
		return nil
	}
	tf.decode(planned.PlannedState, planned.PlannedPrivate)
	return &tfprotov6.ApplyResourceChangeRequest{TypeName: tf.typeName, PriorState: tf.encode(tf.state), Config: tf.encode(config),
		PlannedState: planned.PlannedState, PlannedPrivate: planned.PlannedPrivate}
}

func (tf *terraform) apply(change *tfprotov6.ApplyResourceChangeRequest) {
	planned := tf.decode(change.PlannedState, nil)
	if planned.Equal(tf.state) {
		return
	}
	applied, err := tf.server.ApplyResourceChange(context.Background(), change)
	passed := tf.passed(err, applied.Diagnostics)
	tf.state, tf.private = tf.decode(applied.NewState, applied.Private), applied.Private
	if broken := brokenPromises(planned, tf.state); passed && len(broken) > 0 {
		tf.t.Fatalf("the result is inconsistent with the plan in %v", broken)
	}
}

// brokenPromises names the attributes that were wholly known and have changed, which the CLIs take for a bug.
func brokenPromises(earlier, later tftypes.Value) (names []string) {
	for name, value := range membersOf(earlier) {
		if value.IsFullyKnown() && !value.Equal(membersOf(later)[name]) {
			names = append(names, name)
		}
	}
	return names
}

// named returns the spec that a state or a plan shows.
func (tf *terraform) named(block tftypes.Value) spec.Object {
	if block.IsNull() {
		return nil
	}
	typed, err := tf.kind.Expand(membersOf(block))
	tf.must(err)
	var extraJSON string
	_ = membersOf(block)["extra_spec"].As(&extraJSON) // An unknown one names nothing.
	decoded, _ := spec.Decode([]byte(extraJSON))
	extra, _ := decoded.(spec.Object)
	all, _ := tf.kind.Spec().Join(typed, extra)
	return all
}
