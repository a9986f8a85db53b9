package provider

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/expr"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/lifecycle"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/objects"
)

// gap is an output, or one entry of it, that could not be read.
type gap struct {
	output output
	label  string
	err    error
}

// readOutputs sets the outputs that want selects. One that cannot be read keeps
// its value, so that what depends on it does not change; one that is gone becomes null.
func (r *request) readOutputs(ctx context.Context, values attributes, live *api.Object, freshness kube.Freshness, want func(output) bool) (gaps []gap) {
	for _, o := range r.form.outputs() {
		if !want(o) {
			continue
		}
		var reads readOrder
		in := r.served.input(neighbours{served: r.served, ctx: ctx, ref: r.ref, freshness: freshness, created: live.Created, reads: &reads})
		if in.Spec, in.Status = live.Spec, live.Status; r.served.kind.Object != nil {
			in = objects.Input(live)
		}
		missing := r.readOutput(o, values, in)
		if len(missing) == 0 && reads.foundSince && freshness == kube.Fresh {
			missing = r.readOutput(o, values, in)
		}
		gaps = append(gaps, missing...)
	}
	return gaps
}

func (r *request) readOutput(o output, values attributes, in expr.Input) (gaps []gap) {
	earlier := attributes{}
	_, isMap := values[o.Name].Type().(tftypes.Map)
	if isMap {
		earlier = attributesOf(values[o.Name])
	}
	value, err := o.program.Eval(in)
	missing, byEntry := errors.AsType[expr.MissingEntries](err)
	if err == nil || byEntry || o.mayLack(err, in) {
		err = values.setJSON(o.Name, o.withoutEchoes(value, isMap, r.rules.Record.WriteOnly))
	}
	if err != nil {
		if !provesNothing(err) {
			values.setNull(o.Name)
		}
		return []gap{{o, o.Name, err}}
	}
	for _, key := range slices.Sorted(maps.Keys(missing)) {
		entries := attributesOf(values[o.Name])
		if _, shown := entries[key]; !shown || o.mayLack(missing[key], in) {
			continue
		}
		if old, had := earlier[key]; had && provesNothing(missing[key]) {
			entries[key] = old
			values[o.Name] = entries.value(values[o.Name].Type())
		}
		gaps = append(gaps, gap{o, fmt.Sprintf("%s[%q]", o.Name, key), missing[key]})
	}
	return gaps
}

// awaitOutputs reads until no output is late, or patience runs out. An interrupt
// or the operation's limit ends the wait too. It returns what is still missing.
func (r *request) awaitOutputs(ctx context.Context, values attributes, live *api.Object, patience time.Duration, want func(output) bool) (gaps []gap) {
	deadline, logged, first := time.Now().Add(patience), "", true
	_ = kube.Poll(ctx, func() (bool, error) {
		if now := r.readOutputs(ctx, values, live, kube.Fresh, want); ctx.Err() == nil || first {
			gaps, first = now, false // A read that was cut short says nothing of the cause.
		}
		late := slices.IndexFunc(gaps, func(g gap) bool { return !errors.Is(g.err, api.ErrForbidden) })
		if late < 0 || !time.Now().Before(deadline) {
			return true, nil
		}
		if awaited := fmt.Sprintf("Its output %s is not there yet: %v", gaps[late].label, gaps[late].err); awaited != logged {
			logged = awaited
			r.rules.Log(awaited)
		}
		return false, nil
	})
	return gaps
}

// refreshOutputs reads every output that the provider's settings allow.
func (r *request) refreshOutputs(ctx context.Context, values attributes, live *api.Object, freshness kube.Freshness) {
	for _, o := range r.form.outputs() {
		if !o.storable(r.cluster) && !o.followsUnknownSetting(r.cluster) {
			values.setNull(o.Name)
		}
	}
	r.reportGaps(lifecycle.Warning, r.readOutputs(ctx, values, live, freshness, func(o output) bool {
		return o.storable(r.cluster) && !o.followsUnknownSetting(r.cluster)
	}))
}

func (r *request) reportGaps(severity lifecycle.Severity, gaps []gap) {
	for _, g := range gaps {
		f := lifecycle.Finding{Severity: severity, Rule: "output", Subject: g.output.Name, Title: "Output " + g.label + " is not available",
			Text: fmt.Sprintf("Output %s of %s could not be read:", g.label, r.ref), Quote: g.err.Error() + "."}
		if _, isLeftover := errors.AsType[leftover](g.err); !isLeftover && !provesNothing(g.err) {
			f.Advice = g.output.Cure
		}
		r.add(f)
	}
}
