package fastpath_test

import (
	"context"
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	fwprovider "github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/identityschema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/generated"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/fastpath"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/provider"
)

// effects are the parts of a response that Read and ModifyPlan can change.
type effects struct {
	value    *tftypes.Value
	identity *tfsdk.ResourceIdentity
	diags    *diag.Diagnostics
	replace  *path.Paths
	private  interface {
		SetKey(ctx context.Context, key string, value []byte) diag.Diagnostics
	}
}

// thing is a resource that does what a test tells it to.
type thing struct {
	resource.Resource
	act   func(context.Context, effects)
	calls int
	// computed makes its one attribute computed.
	computed bool
}

func (*thing) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "test_thing"
}

func (r *thing) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{Version: 1, Attributes: map[string]schema.Attribute{"name": schema.StringAttribute{Optional: true, Computed: r.computed}}}
}

func (*thing) IdentitySchema(_ context.Context, _ resource.IdentitySchemaRequest, resp *resource.IdentitySchemaResponse) {
	resp.IdentitySchema.Attributes = map[string]identityschema.Attribute{"name": identityschema.StringAttribute{RequiredForImport: true}}
}

func (r *thing) Read(ctx context.Context, _ resource.ReadRequest, resp *resource.ReadResponse) {
	if !fastpath.Replay(ctx, resp) {
		r.calls++
		resp.Identity.Raw = named("a")
		r.act(ctx, effects{&resp.State.Raw, resp.Identity, &resp.Diagnostics, new(path.Paths), resp.Private})
	}
}

func (r *thing) ModifyPlan(ctx context.Context, _ resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if !fastpath.Replay(ctx, resp) {
		r.calls++
		r.act(ctx, effects{&resp.Plan.Raw, resp.Identity, &resp.Diagnostics, &resp.RequiresReplace, resp.Private})
	}
}

func (*thing) ValidateConfig(context.Context, resource.ValidateConfigRequest, *resource.ValidateConfigResponse) {
}

func (r *thing) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	if !fastpath.Replay(ctx, resp) {
		r.calls++
		resp.State.Raw, resp.Identity.Raw = req.Plan.Raw, named("a")
		r.act(ctx, effects{&resp.State.Raw, resp.Identity, &resp.Diagnostics, new(path.Paths), resp.Private})
	}
}

type thingProvider struct {
	fwprovider.Provider
	thing *thing
}

func (thingProvider) Metadata(context.Context, fwprovider.MetadataRequest, *fwprovider.MetadataResponse) {
}

func (thingProvider) DataSources(context.Context) []func() datasource.DataSource { return nil }

func (p thingProvider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return p.thing }}
}

func framework(r *thing) fastpath.Protocol {
	return providerserver.NewProtocol6(thingProvider{thing: r})().(fastpath.Protocol)
}

var thingType = tftypes.Object{AttributeTypes: map[string]tftypes.Type{"name": tftypes.String}}

func named(name string) tftypes.Value {
	return tftypes.NewValue(thingType, map[string]tftypes.Value{"name": tftypes.NewValue(tftypes.String, name)})
}

func encode(value tftypes.Value) *tfprotov6.DynamicValue {
	encoded, err := tfprotov6.NewDynamicValue(thingType, value)
	if err != nil {
		panic(err)
	}
	return &encoded
}

// request is what both a read and a plan are made from.
type request struct {
	typeName        string
	state, proposed *tfprotov6.DynamicValue
	identity        *tfprotov6.ResourceIdentityData
	private         []byte
}

func usualRequest() request {
	return request{"test_thing", encode(named("a")), encode(named("a")),
		&tfprotov6.ResourceIdentityData{IdentityData: encode(named("a"))}, []byte(`{"key":"MQ=="}`)}
}

type answers struct {
	Read   *tfprotov6.ReadResourceResponse
	Plan   *tfprotov6.PlanResourceChangeResponse
	Create *tfprotov6.ApplyResourceChangeResponse
}

func (r request) send(t *testing.T, server fastpath.Protocol) (a answers) {
	var err error
	if a.Read, err = server.ReadResource(t.Context(), &tfprotov6.ReadResourceRequest{
		TypeName: r.typeName, CurrentState: r.state, CurrentIdentity: r.identity, Private: r.private,
	}); err != nil {
		t.Fatal(err)
	}
	if a.Plan, err = server.PlanResourceChange(t.Context(), &tfprotov6.PlanResourceChangeRequest{
		TypeName: r.typeName, PriorState: r.state, ProposedNewState: r.proposed, Config: r.proposed,
		PriorIdentity: r.identity, PriorPrivate: r.private,
	}); err != nil {
		t.Fatal(err)
	}
	if a.Create, err = server.ApplyResourceChange(t.Context(), &tfprotov6.ApplyResourceChangeRequest{
		TypeName: r.typeName, PriorState: encode(tftypes.NewValue(thingType, nil)), PlannedState: encode(named("a")), Config: encode(named("a")),
	}); err != nil {
		t.Fatal(err)
	}
	return a
}

func nothing(context.Context, effects) {}

func TestShortcutsAnswerAsTheFrameworkDoes(t *testing.T) {
	null := tftypes.NewValue(thingType, nil)
	acts := map[string]func(context.Context, effects){
		"nothing":          nothing,
		"changes":          func(_ context.Context, e effects) { *e.value = named("b") },
		"removes":          func(_ context.Context, e effects) { *e.value = null },
		"warns":            func(_ context.Context, e effects) { e.diags.AddAttributeWarning(path.Root("name"), "Mind", "this") },
		"fails":            func(_ context.Context, e effects) { e.diags.AddError("Cannot", "do it") },
		"replaces":         func(_ context.Context, e effects) { e.replace.Append(path.Root("name")) },
		"changes identity": func(_ context.Context, e effects) { e.identity.Raw = named("b") },
		"drops identity":   func(_ context.Context, e effects) { e.identity.Raw = null },
		"remembers":        func(ctx context.Context, e effects) { e.private.SetKey(ctx, "key", []byte("2")) },
		"forgets":          func(ctx context.Context, e effects) { e.private.SetKey(ctx, "key", nil) },
	}
	requests := map[string]func(*request){
		"usual":             func(*request) {},
		"no identity":       func(r *request) { r.identity = nil },
		"no private state":  func(r *request) { r.private = nil },
		"just imported":     func(r *request) { r.private = []byte(`{".import_before_read":"dHJ1ZQ=="}`) },
		"bad private state": func(r *request) { r.private = []byte("{") },
		"bad state":         func(r *request) { r.state.MsgPack, r.proposed.MsgPack = []byte{1}, []byte{1} },
		"create":            func(r *request) { r.state = encode(null) },
		"update":            func(r *request) { r.proposed = encode(named("c")) },
		"destroy":           func(r *request) { r.proposed = encode(null) },
		"other type":        func(r *request) { r.typeName = "test_other" },
	}
	for actName, act := range acts {
		for requestName, alter := range requests {
			t.Run(actName+"/"+requestName, func(t *testing.T) {
				r := usualRequest()
				alter(&r)
				plain, wrapped := &thing{act: act}, &thing{act: act}
				want := r.send(t, framework(plain))
				got := r.send(t, fastpath.WithShortcuts(framework(wrapped), thingProvider{thing: wrapped}, "key"))
				if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
					t.Errorf("answers (-framework +shortcuts):\n%s", diff)
				}
				if wrapped.calls != plain.calls {
					t.Errorf("the resource worked %d times, want %d", wrapped.calls, plain.calls)
				}
			})
		}
	}
}

func TestAReadThatMovesOnlyWhatIsComputedNeedsNoFramework(t *testing.T) {
	r, usual := &thing{computed: true, act: func(ctx context.Context, e effects) {
		*e.value = named("b")
		e.private.SetKey(ctx, "key", []byte("2"))
	}}, usualRequest()
	req := &tfprotov6.ReadResourceRequest{TypeName: usual.typeName, CurrentState: usual.state, CurrentIdentity: usual.identity, Private: usual.private}
	want, _ := framework(r).ReadResource(t.Context(), req)
	got, err := fastpath.WithShortcuts(nil, thingProvider{thing: r}, "key").ReadResource(t.Context(), req)
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" || err != nil {
		t.Errorf("%v (-framework +shortcuts):\n%s", err, diff)
	}
}

func TestShortcutsUpgradeAsTheFrameworkDoes(t *testing.T) {
	r := &thing{}
	for _, state := range []string{`{"name":"a"}`, `{}`, `{"name":"a","gone":1}`, `{"name":[]}`, `{`} {
		for version := range int64(3) {
			req := &tfprotov6.UpgradeResourceStateRequest{TypeName: "test_thing", Version: version, RawState: &tfprotov6.RawState{JSON: []byte(state)}}
			want, _ := framework(r).UpgradeResourceState(t.Context(), req)
			got, err := fastpath.WithShortcuts(framework(r), thingProvider{thing: r}, "key").UpgradeResourceState(t.Context(), req)
			if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" || err != nil {
				t.Errorf("%s at version %d: %v (-framework +shortcuts):\n%s", state, version, err, diff)
			}
		}
	}
}

func TestAnUnchangedResourceNeedsNoFramework(t *testing.T) {
	r := &thing{act: nothing}
	usualRequest().send(t, fastpath.WithShortcuts(nil, thingProvider{thing: r}, "key"))
	if r.calls != 3 {
		t.Errorf("the resource worked %d times, want once each for the read, the plan and the create", r.calls)
	}
}

func TestResourcesUseNothingThatShortcutsSkip(t *testing.T) {
	for _, newResource := range provider.New(provider.Options{Kinds: generated.Kinds(), Objects: generated.Objects()}).Resources(t.Context()) {
		r := newResource()
		var metadata resource.MetadataResponse
		r.Metadata(t.Context(), resource.MetadataRequest{}, &metadata)
		var declared resource.SchemaResponse
		r.Schema(t.Context(), resource.SchemaRequest{}, &declared)
		if _, configures := r.(resource.ResourceWithConfigure); configures || len(declared.Schema.Blocks) > 0 {
			t.Errorf("%s has Configure or blocks", metadata.TypeName)
		}
		refuseModifiers(t, metadata.TypeName, reflect.ValueOf(declared.Schema))
	}
}

// refuseModifiers follows the fields that every type of attribute names alike.
func refuseModifiers(t *testing.T, at string, node reflect.Value) {
	for _, name := range []string{"Default", "PlanModifiers"} {
		if field := node.FieldByName(name); field.IsValid() && !field.IsZero() {
			t.Errorf("%s has %s", at, name)
		}
	}
	if nested := node.FieldByName("NestedObject"); nested.IsValid() {
		refuseModifiers(t, at, nested)
	}
	if attributes := node.FieldByName("Attributes"); attributes.IsValid() {
		for name, attribute := range attributes.Seq2() {
			configured := node.FieldByName("Optional").IsValid() && !node.FieldByName("Computed").Bool() || node.Type().Name() == "NestedAttributeObject"
			if configured && attribute.Elem().FieldByName("Computed").Bool() {
				t.Errorf("%s.%s is computed", at, name)
			}
			refuseModifiers(t, at+"."+name.String(), attribute.Elem())
		}
	}
}
