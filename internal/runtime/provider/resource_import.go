package provider

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
)

func (m *managedResource) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	target := parseID(req.ID, m.form.keys())
	if req.ID == "" && req.Identity != nil {
		target = attributesOf(req.Identity.Raw)
	}
	ctx, r := m.cluster.begin(ctx, m.form, target, &resp.Diagnostics)
	defer r.end()
	name := target.text("name")
	keys := strings.Join(append(m.form.keys(), ""), "/")
	if r.ref.ClusterScoped && (name == "" || target.text("namespace") != "") {
		r.invalid("Invalid import id", fmt.Sprintf("Expected %sname, since this kind is in no namespace. Got %q.", keys, req.ID), "")
		return
	}
	if name == "" || strings.Contains(name, "/") || errors.Is(r.locate(target), errNoNamespace) {
		r.invalid("Invalid import id", fmt.Sprintf("Expected %snamespace/name, with a namespace such as tenant-root, "+
			"or %[1]sname where the provider sets namespace. Got %q.", keys, cmp.Or(req.ID, name)), "")
		return
	}
	if live := r.lookUp(ctx, target); live != nil {
		resp.State.Raw = r.imported(ctx, resp.State.Raw.Type(), live)
		r.setIdentity(ctx, resp.Identity)
		recommendTyped(r)
	}
}

// parseID reads the keys of a form, then namespace/name or a name alone.
func parseID(id string, keys []string) attributes {
	target := attributes{}
	for _, key := range keys {
		var value string
		value, id, _ = strings.Cut(id, "/")
		target.setText(key, value)
	}
	if namespace, name, ok := strings.Cut(id, "/"); ok && namespace != "" {
		target.setText("namespace", namespace)
		id = name
	}
	target.setText("name", id)
	return target
}

// imported returns the state of an object that no configuration names yet.
func (r *request) imported(ctx context.Context, of tftypes.Type, live *api.Object) tftypes.Value {
	state := nullAttributes(of)
	asJSON := r.form.jsonAttribute() == "spec" && len(r.instance.Names.Fields) == 0
	if owned := r.instance.Import(ctx, live, asJSON); owned != nil {
		values := owned.Typed
		if asJSON {
			values = owned.Extra
		}
		r.form.flatten(r, state, of, values)
		r.setStatus(state, live)
		state.setFlag("deletion_protection", owned.Protected)
		state.setTexts("unmanaged_fields", owned.Unmanaged)
	}
	return state.value(of)
}
