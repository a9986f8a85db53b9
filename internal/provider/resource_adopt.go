package provider

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/client"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/spec"
)

func (r *appResource) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	ctx, c := r.begin(ctx, &resp.Diagnostics)
	defer c.end()
	target := attributes{}
	if req.ID == "" && req.Identity != nil {
		target = attributesOf(req.Identity.Raw)
	} else if namespace, name, ok := strings.Cut(req.ID, "/"); ok && namespace != "" {
		target.setText("namespace", namespace)
		target.setText("name", name)
	} else {
		target.setText("name", req.ID)
	}
	name := target.text("name")
	if _, err := c.locate(target); name == "" || strings.Contains(name, "/") || errors.Is(err, errNoNamespace) {
		c.diags.AddError("Invalid import id", fmt.Sprintf("Expected namespace/name, such as tenant-root/example, "+
			"or a name alone where the provider sets namespace. Got %q.", cmp.Or(req.ID, name)))
		return
	}
	if live, ok := c.lookUp(ctx, target); ok {
		resp.State.Raw = c.imported(ctx, resp.State.Raw.Type(), live)
		setIdentity(ctx, resp.Identity, c.ref(live.Namespace, live.Name))
	}
}

// imported returns the state of an object that no configuration names yet.
func (c *call) imported(ctx context.Context, of tftypes.Type, live *client.App) tftypes.Value {
	state, ref := nullAttributes(of), c.ref(live.Namespace, live.Name)
	schema, err := c.clusterSchema(ctx)
	if err != nil {
		c.fail("read", ref, fmt.Errorf("%w\n\nWithout the cluster's defaults, an import cannot tell what was set", err))
		return state.value(of)
	}
	mine := c.fields().Import(live.Spec, schema.Schema)
	c.setSpec(state, of, mine)
	setStatus(state, ref, live)
	state.setTexts("unmanaged_fields", c.labels(c.unmanaged(mine, live.Spec, &private{}, schema), live.Spec))
	return state.value(of)
}

// UpgradeState opens the state of cozystack/cozystack, whose attributes have our names.
func (r *appResource) UpgradeState(context.Context) map[int64]resource.StateUpgrader {
	return map[int64]resource.StateUpgrader{0: {
		StateUpgrader: func(ctx context.Context, req resource.UpgradeStateRequest, resp *resource.UpgradeStateResponse) {
			old, err := decodeObject(req.RawState.JSON)
			if err != nil {
				resp.Diagnostics.AddError("Cannot read the state of "+r.typeName(), err.Error())
				return
			}
			of := resp.State.Schema.Type().TerraformType(ctx)
			state := nullAttributes(of)
			for name := range state {
				// What we cannot hold stays stored, and the next refresh lists it as unmanaged.
				if state.setJSON(name, old[name]) != nil {
					resp.Diagnostics.AddWarning("An attribute of "+r.typeName()+" has another type now",
						name+" was left out of the upgraded state. Its stored value is kept.")
				}
			}
			resp.State.Raw = state.value(of)
		},
	}}
}

// MoveState turns a kubernetes_manifest into the typed resource.
func (r *appResource) MoveState(context.Context) []resource.StateMover {
	return []resource.StateMover{{StateMover: r.moveManifest}}
}

func (r *appResource) moveManifest(ctx context.Context, req resource.MoveStateRequest, resp *resource.MoveStateResponse) {
	if req.SourceTypeName != "kubernetes_manifest" || req.SourceRawState == nil {
		return
	}
	source, err := decodeObject(req.SourceRawState.JSON)
	if err != nil {
		resp.Diagnostics.AddError("Cannot read the state of kubernetes_manifest", err.Error())
		return
	}
	// An imported manifest has only the object until its first apply.
	text := func(at ...string) string {
		configured, _ := append(spec.Path{"manifest", "value"}, at...).Get(source)
		applied, _ := append(spec.Path{"object", "value"}, at...).Get(source)
		first, _ := configured.(string)
		second, _ := applied.(string)
		return cmp.Or(first, second)
	}
	if !strings.HasPrefix(text("apiVersion"), "apps.cozystack.io/") || text("kind") != r.Name {
		resp.Diagnostics.AddError("Cannot move this manifest to "+r.typeName(), fmt.Sprintf(
			"It describes a %s of %s, and %s manages a %s of apps.cozystack.io.", text("kind"), text("apiVersion"), r.typeName(), r.Name))
		return
	}
	of := resp.TargetState.Schema.Type().TerraformType(ctx)
	state := nullAttributes(of)
	configured, _ := spec.Path{"manifest", "value", "spec"}.Get(source)
	mine, _ := configured.(spec.Object)
	r.setSpec(state, of, mine)
	ref := r.ref(text("metadata", "namespace"), text("metadata", "name"))
	state.setText("id", idOf(ref))
	state.setText("name", ref.Name)
	state.setText("namespace", ref.Namespace)
	resp.TargetState.Raw = state.value(of)
	setIdentity(ctx, resp.TargetIdentity, ref)
}

func decodeObject(text []byte) (spec.Object, error) {
	value, err := spec.Decode(text)
	if object, ok := value.(spec.Object); ok || err != nil {
		return object, err
	}
	return nil, errors.New("it is no JSON object")
}
