package provider

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/rules"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// ValidateConfig checks what holds on every release. The plan checks the rest.
func (m *managedResource) ValidateConfig(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	config := attributesOf(req.Config.Raw)
	_, r := m.cluster.begin(ctx, m.form, config, &resp.Diagnostics)
	defer r.end()
	r.validates = true
	if fault := namespaceFault(config["namespace"]); fault != "" {
		r.invalid("Invalid namespace", fault, "namespace")
	}
	validateWaiting(r, config)
	validateMetadata(r, config)
	if version := config["spec_wo_version"]; version.IsKnown() && config["spec_wo"].IsKnown() && version.IsNull() != config["spec_wo"].IsNull() {
		r.invalid("Incomplete write-only secret", "Set both spec_wo and spec_wo_version, or neither.", "spec_wo")
	}
	configured, fields := r.owned(config), r.served.fields()
	for node := range fields.Walk(configured.Typed) {
		if node.Field != nil {
			validateValue(r, node, configured.Typed)
		}
	}
	json := m.form.jsonAttribute()
	for _, node := range fields.Immutables(nil) {
		if value, ok := node.Path.Get(configured.Extra); ok && value == nil {
			r.invalid("Invalid "+json, r.instance.Names.Label(node.Path, nil)+" cannot change in place, so null cannot clear it. Leave the key out.", json)
		}
	}
	for key := range configured.Extra {
		if strings.HasPrefix(key, "_") {
			r.invalid("Invalid "+json, fmt.Sprintf("The platform reserves top-level keys that start with an underscore. Remove %q.", key), json)
		}
	}
}

// namespaceFault keeps a replacement from destroying an object whose replacement could not be created.
func namespaceFault(namespace tftypes.Value) string {
	if name := textOf(namespace); namespace.IsKnown() && !namespace.IsNull() && len(validation.IsDNS1123Label(name)) > 0 {
		return fmt.Sprintf("%q is not a valid namespace name, which has 1 to 63 lower-case letters, digits and inner dashes. Use null to leave it unset.", name)
	}
	return ""
}

func validateValue(r *request, node spec.Node, root spec.Object) {
	f := rules.Finding{Severity: rules.Error, Rule: "invalid", Path: node.Path, Root: root}
	if writeOnly, ok := node.Value.(spec.WriteOnly); ok && (writeOnly.Secret == nil || writeOnly.Version == nil) {
		incomplete := f
		incomplete.Path, incomplete.Title = node.Path[:len(node.Path)-1], "Incomplete write-only secret"
		incomplete.Text = fmt.Sprintf("Set both %[1]s_wo and %[1]s_wo_version, or neither.", r.instance.Names.Label(node.Path, root))
		r.add(incomplete)
	}
	if violation := node.Field.Violation(node.Value); violation != "" {
		f.Title, f.Text = "Invalid value", r.instance.Names.Label(node.Path, root)+" "+violation+"."
		// Validation has no cluster, and a later release may allow more. No release changes what a quantity is.
		if node.Field.Type != spec.TypeQuantity {
			f.Severity, f.Title = rules.Warning, "No known release accepts this value"
			f.Text = "On every Cozystack release that this provider knows, " + f.Text + " The plan fails unless the cluster's own schema allows it."
		}
		r.add(f)
	}
}

func validateWaiting(r *request, config attributes) {
	check := func(value tftypes.Value, steps ...string) {
		if limit, err := time.ParseDuration(textOf(value)); value.IsKnown() && !value.IsNull() && (err != nil || limit <= 0) {
			r.invalid("Invalid time limit", fmt.Sprintf("%s must be a positive duration, such as 90s, 10m or 1h30m. It is %q.",
				strings.Join(steps, "."), textOf(value)), strings.Join(steps, subjectSeparator))
		}
	}
	check(config["wait_timeout"], "wait_timeout")
	for name, limit := range attributesOf(config["timeouts"]) {
		check(limit, "timeouts", name)
	}
	if config.flag("wait_for_workloads", false) && config["wait_for_ready"].IsKnown() && !config.flag("wait_for_ready", true) {
		r.invalid("Conflicting wait settings", "wait_for_workloads waits beyond Ready, so it cannot go with wait_for_ready = false.", "wait_for_workloads")
	}
}
