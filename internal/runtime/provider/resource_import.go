package provider

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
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
func (c *call) imported(ctx context.Context, of tftypes.Type, live *kube.App) tftypes.Value {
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
