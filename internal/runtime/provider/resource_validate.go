package provider

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// ValidateConfig checks what holds on every release. The plan checks the rest.
func (r *appResource) ValidateConfig(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	_, c := r.begin(ctx, &resp.Diagnostics)
	defer c.end()
	config := attributesOf(req.Config.Raw)
	validateNamespace(config["namespace"], c.diags)
	c.validateWaiting(config)
	c.validateMetadata(config)
	configured, ok := c.own(config)
	if !ok {
		return
	}
	for node := range c.fields().Walk(configured.typed) {
		if node.Field != nil {
			c.validateValue(node, configured.typed)
		}
	}
	for _, node := range c.fields().Immutables() {
		if value, ok := node.Path.Get(configured.extra); ok && value == nil {
			c.diags.AddAttributeError(path.Root("extra_spec"), "Invalid extra_spec",
				c.fields().Label(node.Path, nil)+" cannot change in place, so null cannot clear it. Leave the key out.")
		}
	}
	for key := range configured.extra {
		if strings.HasPrefix(key, "_") {
			c.diags.AddAttributeError(path.Root("extra_spec"), "Invalid extra_spec",
				fmt.Sprintf("The platform reserves top-level keys that start with an underscore. Remove %q.", key))
		}
	}
}

// validateNamespace keeps a replacement from destroying an object whose successor has nowhere to go.
func validateNamespace(namespace tftypes.Value, diags *diag.Diagnostics) {
	if name := textOf(namespace); namespace.IsKnown() && !namespace.IsNull() && len(validation.IsDNS1123Label(name)) > 0 {
		diags.AddAttributeError(path.Root("namespace"), "Invalid namespace", fmt.Sprintf(
			"%q is no namespace name: that has 1 to 63 lower-case letters, digits and inner dashes. Use null to leave it unset.", name))
	}
}

func (c *call) validateValue(node spec.Node, root spec.Object) {
	if twin, ok := node.Value.(spec.WriteOnly); ok && (twin.Secret == nil || twin.Version == nil) {
		label := c.fields().Label(node.Path, root)
		c.report(false, c.attributePath(node.Path[:len(node.Path)-1], root), "Incomplete write-only secret",
			fmt.Sprintf("Set both %[1]s_wo and %[1]s_wo_version, or neither.", label))
	}
	violation := node.Field.Violation(node.Value)
	if violation == "" {
		return
	}
	detail := c.fields().Label(node.Path, root) + " " + violation + "."
	if len(node.Field.Limits.Enum) > 0 {
		detail += " If your platform is newer than this provider and allows another value, set it through extra_spec."
	}
	c.report(false, c.attributePath(node.Path, root), "Invalid value", detail)
}

func (c *call) validateWaiting(config attributes) {
	check := func(at path.Path, values attributes, name string) {
		if !values[name].IsKnown() || values[name].IsNull() {
			return
		}
		if limit, err := time.ParseDuration(values.text(name)); err != nil || limit <= 0 {
			c.diags.AddAttributeError(at, "Invalid time limit", fmt.Sprintf(
				"%s must be a positive duration, such as 90s, 10m or 1h30m. It is %q.", at, values.text(name)))
		}
	}
	check(path.Root("wait_timeout"), config, "wait_timeout")
	limits := attributesOf(config["timeouts"])
	for name := range limits {
		check(path.Root("timeouts").AtName(name), limits, name)
	}
	if config.flag("wait_for_workloads", false) && config["wait_for_ready"].IsKnown() && !config.flag("wait_for_ready", true) {
		c.diags.AddAttributeError(path.Root("wait_for_workloads"), "Conflicting wait settings",
			"wait_for_workloads waits beyond Ready, so it cannot go with wait_for_ready = false.")
	}
}
