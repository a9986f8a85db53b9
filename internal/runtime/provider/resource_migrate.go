package provider

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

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

// moveManifest gives the resource what the manifest named. The refresh that follows adds the rest.
func (r *appResource) moveManifest(ctx context.Context, req resource.MoveStateRequest, resp *resource.MoveStateResponse) {
	if req.SourceTypeName != "kubernetes_manifest" || req.SourceRawState == nil {
		return
	}
	source, err := decodeObject(req.SourceRawState.JSON)
	if err != nil {
		resp.Diagnostics.AddError("Cannot read the state of kubernetes_manifest", err.Error())
		return
	}
	manifest := member[spec.Object](source, "manifest", "value")
	if err := r.checkManifest(manifest); err != nil {
		resp.Diagnostics.AddError("Cannot move this manifest to "+r.typeName(), err.Error())
		return
	}

	of := resp.TargetState.Schema.Type().TerraformType(ctx)
	state := nullAttributes(of)
	r.setSpec(state, of, member[spec.Object](manifest, "spec"))
	metadata := member[spec.Object](manifest, "metadata")
	if metadata["labels"] != nil || metadata["annotations"] != nil {
		_ = state.setJSON("metadata", metadata) // What does not fit stays stored, and is not managed.
	}
	ref := r.ref(member[string](metadata, "namespace"), member[string](metadata, "name"))
	state.setText("id", idOf(ref))
	state.setText("name", ref.Name)
	state.setText("namespace", ref.Namespace)
	resp.TargetState.Raw = state.value(of)
	setIdentity(ctx, resp.TargetIdentity, ref)
}

func (a *app) checkManifest(manifest spec.Object) error {
	const group = "apps.cozystack.io"
	apiVersion, name := member[string](manifest, "apiVersion"), member[string](manifest, "kind")
	if manifest == nil {
		return errors.New("its state holds no manifest, as after an import. Apply it once before you move it")
	}
	if !strings.HasPrefix(apiVersion, group+"/") {
		return fmt.Errorf("it has apiVersion %s and kind %s. Only applications of %s can move", apiVersion, name, group)
	}
	if name == a.Name {
		return nil
	}
	advice := "This provider has no resource for it"
	if other, ok := a.kinds[name]; ok {
		advice = "Move it to " + other.typeName()
	}
	return fmt.Errorf("it has kind %s, and %s manages kind %s. %s", name, a.typeName(), a.Name, advice)
}

// member returns the value at a path, or the zero value if there is none of that type.
func member[T string | spec.Object](root spec.Object, at ...string) T {
	value, _ := spec.Path(at).Get(root)
	result, _ := value.(T)
	return result
}

func decodeObject(text []byte) (spec.Object, error) {
	value, err := spec.Decode(text)
	if object, ok := value.(spec.Object); ok || err != nil {
		return object, err
	}
	return nil, errors.New("it is no JSON object")
}
