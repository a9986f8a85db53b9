package provider_test

import (
	"context"
	"maps"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/generated"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/codec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/provider"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
)

// failer is what testing.T and rapid.T share.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// plugin plays Terraform's part of the protocol, which is far quicker than a CLI.
type plugin struct {
	server  tfprotov6.ProviderServer
	schemas map[string]*tfprotov6.Schema
}

func connect(t testing.TB, server *sandbox.Server) *plugin {
	return configure(t, provider.Options{Kinds: generated.Kinds(), QuietPeriod: time.Millisecond}, map[string]tftypes.Value{
		"host": text(server.URL), "token": text(server.Token(sandbox.Admin)), "cluster_ca_certificate": text(string(server.CA)),
		"namespace": text(sandbox.RootNamespace), "chart_rules": text("warn"),
	})
}

func configure(t testing.TB, options provider.Options, settings map[string]tftypes.Value) *plugin {
	p := &plugin{server: provider.NewServer(options)}
	schemas, err := p.server.GetProviderSchema(t.Context(), &tfprotov6.GetProviderSchemaRequest{})
	succeed(t, err, schemas.Diagnostics)
	p.schemas = schemas.ResourceSchemas
	configured, err := p.server.ConfigureProvider(t.Context(), &tfprotov6.ConfigureProviderRequest{Config: encode(t, schemas.Provider, settings)})
	succeed(t, err, configured.Diagnostics)
	return p
}

func text(value string) tftypes.Value { return tftypes.NewValue(tftypes.String, value) }

func succeed(t failer, err error, diagnostics []*tfprotov6.Diagnostic) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
	if d := firstError(diagnostics); d != nil {
		t.Fatalf("%s: %s", d.Summary, d.Detail)
	}
}

// encode returns an object with the given attributes, or null for nil.
func encode(t failer, schema *tfprotov6.Schema, given map[string]tftypes.Value) *tfprotov6.DynamicValue {
	of := schema.ValueType().(tftypes.Object)
	value := tftypes.NewValue(of, nil)
	if given != nil {
		all := map[string]tftypes.Value{}
		for name, member := range of.AttributeTypes {
			all[name] = tftypes.NewValue(member, nil)
		}
		maps.Copy(all, given)
		value = tftypes.NewValue(of, all)
	}
	encoded, err := tfprotov6.NewDynamicValue(of, value)
	succeed(t, err, nil)
	return &encoded
}

// managed is one resource block and its state.
type managed struct {
	*plugin
	t              failer
	kind           *codec.Kind
	typeName, name string
	state          *tfprotov6.DynamicValue
	private        []byte
}

func (p *plugin) resource(t failer, k *codec.Kind, name string) *managed {
	typeName := "cozystack_" + k.TypeName
	return &managed{plugin: p, t: t, kind: k, typeName: typeName, name: name, state: encode(t, p.schemas[typeName], nil)}
}

func (m *managed) decode(value *tfprotov6.DynamicValue) tftypes.Value {
	decoded, err := value.Unmarshal(m.schemas[m.typeName].ValueType())
	succeed(m.t, err, nil)
	return decoded
}

func (m *managed) objectType() tftypes.Object {
	return m.schemas[m.typeName].ValueType().(tftypes.Object)
}

// plan is propose for a spec that is not waited for, and must be accepted.
func (m *managed) plan(values spec.Object) *tfprotov6.ApplyResourceChangeRequest {
	config := m.kind.Flatten(values, m.objectType())
	config["name"], config["wait_for_ready"] = text(m.name), tftypes.NewValue(tftypes.Bool, false)
	change, diagnostics := m.propose(config)
	succeed(m.t, nil, diagnostics)
	return change
}

// propose refreshes, and plans a configuration or with nil a destroy.
// It returns the request that would apply the plan, or nil after an error or with nothing left to destroy.
func (m *managed) propose(config map[string]tftypes.Value) (*tfprotov6.ApplyResourceChangeRequest, []*tfprotov6.Diagnostic) {
	ctx, schema := context.Background(), m.schemas[m.typeName]
	if !m.decode(m.state).IsNull() {
		read, err := m.server.ReadResource(ctx, &tfprotov6.ReadResourceRequest{TypeName: m.typeName, CurrentState: m.state, Private: m.private})
		if succeed(m.t, err, nil); firstError(read.Diagnostics) != nil {
			return nil, read.Diagnostics
		}
		m.state, m.private = read.NewState, read.Private
	}
	proposed := maps.Clone(config)
	if m.decode(m.state).IsNull() {
		if m.private = nil; config == nil {
			return nil, nil
		}
	} else if config != nil {
		var prior map[string]tftypes.Value
		succeed(m.t, m.decode(m.state).As(&prior), nil)
		for _, attribute := range schema.Block.Attributes {
			if attribute.Computed && proposed[attribute.Name].IsNull() {
				proposed[attribute.Name] = prior[attribute.Name]
			}
		}
	}
	planned, err := m.server.PlanResourceChange(ctx, &tfprotov6.PlanResourceChangeRequest{
		TypeName: m.typeName, PriorState: m.state, PriorPrivate: m.private,
		Config: encode(m.t, schema, config), ProposedNewState: encode(m.t, schema, proposed),
	})
	if succeed(m.t, err, nil); firstError(planned.Diagnostics) != nil {
		return nil, planned.Diagnostics
	}
	if len(planned.RequiresReplace) > 0 && !m.decode(m.state).IsNull() {
		m.t.Fatalf("the plan replaces for %v", planned.RequiresReplace)
	}
	return &tfprotov6.ApplyResourceChangeRequest{
		TypeName: m.typeName, PriorState: m.state, Config: encode(m.t, schema, config),
		PlannedState: planned.PlannedState, PlannedPrivate: planned.PlannedPrivate,
	}, planned.Diagnostics
}

func (m *managed) changes(change *tfprotov6.ApplyResourceChangeRequest) bool {
	return !m.decode(change.PlannedState).Equal(m.decode(change.PriorState))
}

func (m *managed) carryOut(change *tfprotov6.ApplyResourceChangeRequest) []*tfprotov6.Diagnostic {
	applied, err := m.server.ApplyResourceChange(context.Background(), change)
	succeed(m.t, err, nil)
	if applied.NewState != nil {
		m.state, m.private = applied.NewState, applied.Private
	}
	return applied.Diagnostics
}

func (m *managed) plansChange(values spec.Object) bool { return m.changes(m.plan(values)) }

func (m *managed) apply(values spec.Object) { succeed(m.t, nil, m.carryOut(m.plan(values))) }
