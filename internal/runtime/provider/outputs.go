package provider

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/expr"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/objects"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/outputs"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/rules"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// outputAttributes lets package outputs set attributes.
type outputAttributes attributes

func (a outputAttributes) IsMap(name string) bool {
	_, isMap := a[name].Type().(tftypes.Map)
	return isMap
}

func (a outputAttributes) Set(name string, value spec.Value, keep []string) error {
	earlier := a[name]
	if err := attributes(a).setJSON(name, value); err != nil || len(keep) == 0 {
		return err
	}
	entries, old := attributesOf(a[name]), attributesOf(earlier)
	for _, key := range keep {
		if entry, had := old[key]; had {
			entries[key] = entry
		}
	}
	a[name] = entries.value(earlier.Type())
	return nil
}

// outputReader reads the outputs of a live object into some attributes.
func (r *request) outputReader(ctx context.Context, values attributes, live *api.Object) outputs.Reader {
	input := func(freshness kube.Freshness, reads *outputs.Reads) expr.Input {
		if r.served.kind.Object != nil {
			return objects.Input(live)
		}
		in := r.served.input(neighbours{served: r.served, ctx: ctx, ref: r.ref, freshness: freshness, created: live.Created, reads: reads})
		in.Spec, in.Status = live.Spec, live.Status
		return in
	}
	secrets := spec.Secrets{Fields: r.served.fields(), WriteOnly: r.instance.Record.WriteOnly}
	return outputs.Reader{Input: input, Secrets: secrets, Into: outputAttributes(values), Log: r.instance.Log}
}

func outputsWhere(f form, wanted func(outputs.Output) bool) []outputs.Output {
	return slices.DeleteFunc(slices.Clone(f.outputs()), func(o outputs.Output) bool { return !wanted(o) })
}

// refreshOutputs reads every output that the provider's settings allow, and returns those that it could not.
func (r *request) refreshOutputs(ctx context.Context, values attributes, live *api.Object, freshness kube.Freshness) []outputs.Missing {
	settings := r.cluster.outputSettings
	var wanted []outputs.Output
	for _, o := range r.form.outputs() {
		switch {
		case o.DependsOnUnknown(settings):
		case o.Storable(settings):
			wanted = append(wanted, o)
		default:
			values.setNull(o.Name)
		}
	}
	return r.outputReader(ctx, values, live).Read(wanted, freshness)
}

// reportMissing reports outputs that could not be read.
func (r *request) reportMissing(severity rules.Severity, missing ...outputs.Missing) {
	for _, m := range missing {
		f := rules.Finding{Severity: severity, Rule: "output", Subject: m.Output.Name, Title: "Output " + m.Label + " is not available",
			Text: fmt.Sprintf("Output %s of %s could not be read:", m.Label, r.ref), Quote: m.Err.Error() + "."}
		if _, isLeftover := errors.AsType[leftover](m.Err); !isLeftover && !m.MayExist() {
			f.Advice = m.Output.Cure
		}
		r.add(f)
	}
}

// reportMissingAtRefresh warns only once in a run of outputs that the caller may not read.
// A plan with read-only rights meets that for every secret, and loses nothing by it.
func (r *request) reportMissingAtRefresh(missing []outputs.Missing) {
	for _, m := range missing {
		if !errors.Is(m.Err, api.ErrForbidden) {
			r.reportMissing(rules.Warning, m)
		} else if r.cluster.run.warnedOfForbiddenOutputs.CompareAndSwap(false, true) {
			r.add(rules.Finding{Rule: "output", Subject: m.Output.Name, Title: "Outputs that you may not read are not refreshed",
				Text: fmt.Sprintf("They keep the values that state has, in this and every other resource. Output %s of %s could not be read:", m.Label, r.ref), Quote: m.Err.Error() + "."})
		}
	}
}

// plannedOutput returns the value of an output in a plan: that of the state, but for what the change alters.
func plannedOutput(prior tftypes.Value, effect outputs.Effect) tftypes.Value {
	if !effect.Unknown && len(effect.UnknownEntries)+len(effect.RemovedEntries) == 0 {
		return prior
	}
	of, isMap := prior.Type().(tftypes.Map)
	if effect.Unknown || !isMap || prior.IsNull() {
		return tftypes.NewValue(prior.Type(), tftypes.UnknownValue)
	}
	entries := attributesOf(prior)
	if slices.ContainsFunc(effect.UnsureEntries, func(key string) bool { return entries[key].Type() == nil }) {
		return tftypes.NewValue(of, tftypes.UnknownValue) // The plan at apply must not lack a key of this one.
	}
	for _, key := range effect.RemovedEntries {
		delete(entries, key)
	}
	for _, key := range effect.UnknownEntries {
		entries[key] = tftypes.NewValue(of.ElementType, tftypes.UnknownValue)
	}
	if len(entries) == 0 {
		return tftypes.NewValue(of, tftypes.UnknownValue) // It may turn out empty or null.
	}
	return entries.value(of)
}

// filledIn returns a planned value with its unknown parts taken from what was read, or null where nothing was.
func filledIn(planned, read tftypes.Value) tftypes.Value {
	switch _, isMap := planned.Type().(tftypes.Map); {
	case planned.IsKnown() && isMap && !planned.IsFullyKnown():
		entries, found := attributesOf(planned), attributesOf(read)
		for key, entry := range entries {
			entries[key] = filledIn(entry, found[key])
		}
		return entries.value(planned.Type())
	case planned.IsKnown():
		return planned
	case read.Type() == nil || !read.IsKnown():
		return tftypes.NewValue(planned.Type(), nil)
	}
	return read
}
