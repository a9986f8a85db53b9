package provider

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/rules"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// UpgradeState opens the state of cozystack/cozystack, whose attributes have our names.
func (m *managedResource) UpgradeState(context.Context) map[int64]resource.StateUpgrader {
	return map[int64]resource.StateUpgrader{0: {StateUpgrader: m.upgradeHandWritten}}
}

func (m *managedResource) upgradeHandWritten(ctx context.Context, req resource.UpgradeStateRequest, resp *resource.UpgradeStateResponse) {
	old, err := decodeObject(req.RawState.JSON)
	ctx, r := m.cluster.begin(ctx, m.form, namesIn(old), &resp.Diagnostics)
	defer r.end()
	if err != nil {
		r.instance.Fail("read the state of", err)
		return
	}
	of := resp.State.Schema.Type().TerraformType(ctx)
	state := nullAttributes(of)
	for name := range state {
		// What we cannot hold stays stored, and the next refresh lists it as unmanaged.
		if state.setJSON(name, old[name]) != nil {
			r.add(rules.Finding{Rule: "upgrade", Title: "An attribute of " + m.form.typeName() + " has another type now",
				Text: name + " was left out of the upgraded state. Its stored value is kept."})
		}
	}
	if f, ordinary := m.form.(objectForm); ordinary {
		f.dropEmptyTexts(r, state, of)
	}
	resp.State.Raw = state.value(of)
}

func namesIn(object spec.Object) attributes {
	values := attributes{}
	for _, name := range []string{"kind", "namespace", "name"} {
		values.setText(name, spec.Member[string](object, name))
	}
	return values
}

// MoveState takes in a kubernetes_manifest, and moves between cozystack_application and the typed resources.
func (m *managedResource) MoveState(context.Context) []resource.StateMover {
	if _, ordinary := m.form.(objectForm); ordinary {
		return nil
	}
	return []resource.StateMover{{StateMover: m.move}}
}

// move gives the resource what its source named. The refresh that follows adds the rest.
func (m *managedResource) move(ctx context.Context, req resource.MoveStateRequest, resp *resource.MoveStateResponse) {
	read := m.cluster.stateReader(ctx, req.SourceTypeName)
	if read == nil || req.SourceRawState == nil {
		return
	}
	source, err := decodeObject(req.SourceRawState.JSON)
	if err == nil {
		source, err = read(source)
	}
	named := namesIn(source)
	ctx, r := m.cluster.begin(ctx, m.form, named, &resp.Diagnostics)
	defer r.end()
	if name := named.text("kind"); err == nil && name != r.ref.Kind {
		target := applicationTypeName
		if other, ok := m.cluster.kinds[name]; ok {
			target = other.typeName()
		}
		err = fmt.Errorf("it has kind %s, and %s manages kind %s. Move it to %s", name, m.form.typeName(), r.ref.Kind, target)
	}
	if err != nil {
		r.invalid("Cannot move this "+strings.TrimPrefix(req.SourceTypeName, "kubernetes_")+" to "+m.form.typeName(), err.Error(), "")
		return
	}

	of := resp.TargetState.Schema.Type().TerraformType(ctx)
	state := nullAttributes(of)
	for _, name := range kind.Reserved {
		if _, has := state[name]; has {
			_ = state.setJSON(name, source[name]) // What does not fit stays stored, and is not managed.
		}
	}
	m.form.flatten(r, state, of, spec.Member[spec.Object](source, "spec"))
	state.setText("id", m.form.id(r.ref))
	resp.TargetState.Raw = state.value(of)
	r.setIdentity(ctx, resp.TargetIdentity)
	if req.SourceTypeName != manifestTypeName && req.SourcePrivate != nil {
		record, _ := req.SourcePrivate.GetKey(ctx, privateKey)
		resp.Diagnostics.Append(resp.TargetPrivate.SetKey(ctx, privateKey, record)...)
	}
}

const manifestTypeName = "kubernetes_manifest"

// stateReader returns the function that reads the state of a type that can move to an application, or nil.
func (c *cluster) stateReader(ctx context.Context, typeName string) func(spec.Object) (spec.Object, error) {
	switch typeName {
	case manifestTypeName:
		return fromManifest
	case applicationTypeName:
		return fromApplication
	}
	for _, served := range c.kinds {
		if served.typeName() == typeName {
			return func(state spec.Object) (spec.Object, error) { return fromTyped(ctx, served, state) }
		}
	}
	return nil
}

// fromTyped returns the state of a typed resource in the shape that fromApplication gives.
// Its secrets stay stored, and are left out: the attribute spec is not sensitive.
func fromTyped(ctx context.Context, served *servedKind, state spec.Object) (spec.Object, error) {
	values := nullAttributes(typedForm{served}.resourceSchema(ctx).Type().TerraformType(ctx))
	for name := range values {
		if err := values.setJSON(name, state[name]); err != nil {
			return nil, fmt.Errorf("its attribute %s has another type than this provider's. Apply it once before you move it", name)
		}
	}
	typed, err := served.kind.Expand(values)
	extra, _ := spec.Decode([]byte(values.text("extra_spec"))) // A null extra_spec sets nothing.
	extraObject, _ := extra.(spec.Object)
	all, _ := served.fields().Join(typed, extraObject)
	state["kind"], state["spec"] = served.kind.Name, served.fields().ImportJSON(all, nil)
	return state, err
}

// fromApplication returns a state with its spec decoded.
func fromApplication(state spec.Object) (spec.Object, error) {
	state["spec"], _ = spec.Decode([]byte(spec.Member[string](state, "spec"))) // A null spec names nothing.
	return state, nil
}

// fromManifest returns a manifest in the shape that fromApplication gives.
func fromManifest(state spec.Object) (spec.Object, error) {
	manifest := spec.Member[spec.Object](state, "manifest", "value")
	if manifest == nil {
		return nil, errors.New("its state holds no manifest, as after an import. Apply it once before you move it")
	}
	if apiVersion := spec.Member[string](manifest, "apiVersion"); !strings.HasPrefix(apiVersion, kind.AppsGroup+"/") {
		return nil, fmt.Errorf("it has apiVersion %s and kind %s. Only applications of %s can move", apiVersion, manifest["kind"], kind.AppsGroup)
	}
	metadata := spec.Member[spec.Object](manifest, "metadata")
	result := spec.Object{"kind": manifest["kind"], "namespace": metadata["namespace"], "name": metadata["name"], "spec": manifest["spec"]}
	if metadata["labels"] != nil || metadata["annotations"] != nil {
		result["metadata"] = metadata
	}
	return result, nil
}

func decodeObject(text []byte) (spec.Object, error) {
	value, err := spec.Decode(text)
	if object, ok := value.(spec.Object); ok || err != nil {
		return object, err
	}
	return nil, errors.New("it is not a JSON object")
}
