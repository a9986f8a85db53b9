package provider

import (
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/codec"
)

// withWriteOnly adds to a plan the values that only the configuration holds. The
// rest of the configuration is not what was planned: it lacks ignore_changes.
func withWriteOnly(plan, config tftypes.Value) tftypes.Value {
	result, _ := addWriteOnly(plan, config)
	return result
}

// addWriteOnly copies only the objects and maps that gain a value. No list holds a write-only attribute.
func addWriteOnly(plan, config tftypes.Value) (result tftypes.Value, gained bool) {
	_, isObject := plan.Type().(tftypes.Object)
	if _, isMap := plan.Type().(tftypes.Map); !isObject && !isMap || plan.IsNull() || config.IsNull() {
		return plan, false
	}
	var members attributes
	configured := as[map[string]tftypes.Value](config)
	for name, member := range as[map[string]tftypes.Value](plan) {
		next, changed := configured[name], isObject && strings.HasSuffix(name, codec.WriteOnlySuffix) && !configured[name].IsNull()
		if !changed {
			next, changed = addWriteOnly(member, configured[name])
		}
		if changed && members == nil {
			members = attributesOf(plan)
		}
		if changed {
			members[name] = next
		}
	}
	if members == nil {
		return plan, false
	}
	return members.value(plan.Type()), true
}

// withUnknownEntries makes each map entry that the configuration does not know
// yet unknown in the plan too. The CLIs turn it into an object, which cannot
// turn out null. Only an entry with a write-only attribute stays an object, because that attribute must be null.
func withUnknownEntries(plan, config tftypes.Value) tftypes.Value {
	if config.IsFullyKnown() {
		return plan
	}
	result, _ := tftypes.Transform(plan, func(at *tftypes.AttributePath, value tftypes.Value) (tftypes.Value, error) {
		if _, isEntry := at.LastStep().(tftypes.ElementKeyString); isEntry {
			if configured, _, err := tftypes.WalkAttributePath(config, at); err == nil && !configured.(tftypes.Value).IsKnown() {
				return unknownExceptWriteOnly(value.Type()), nil
			}
		}
		return value, nil
	})
	return result
}

func unknownExceptWriteOnly(of tftypes.Type) tftypes.Value {
	if !codec.HasWriteOnly(of) {
		return tftypes.NewValue(of, tftypes.UnknownValue)
	}
	members := nullAttributes(of)
	for name, member := range members {
		if !strings.HasSuffix(name, codec.WriteOnlySuffix) {
			members[name] = unknownExceptWriteOnly(member.Type())
		}
	}
	return members.value(of)
}
