package provider

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/expr"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

type output struct {
	kind.Output
	program *expr.Output
}

func newOutputs(declared []kind.Output) []output {
	outputs := make([]output, len(declared))
	for index, o := range declared {
		outputs[index] = output{o, expr.NewOutput(o)}
	}
	return outputs
}

func (o output) followsSpec() bool { return len(o.ChangesWith) > 0 || len(o.Echoes) > 0 }

func (o output) alteredBy(changes []spec.Change) bool {
	return slices.ContainsFunc(changes, func(change spec.Change) bool {
		overlaps := func(at spec.Path) bool {
			return change.Path.HasPrefix(at) || !change.Block && at.HasPrefix(change.Path)
		}
		return slices.ContainsFunc(o.ChangesWith, overlaps) || change.Path.Matches(o.Echoes)
	})
}

// mayLack reports whether an output that could not be read is simply null.
func (o output) mayLack(err error, in expr.Input) bool {
	return o.Optional && !isFailure(err) && (errors.Is(err, kube.ErrForbidden) || !o.program.Awaited(in))
}

// withoutEchoes leaves out what would repeat a write-only secret.
func (o output) withoutEchoes(value spec.Value, isMap bool, writeOnly []spec.Path) spec.Value {
	for _, at := range writeOnly {
		if !at.Matches(o.Echoes) {
			continue
		}
		entries, ok := value.(spec.Object)
		wildcard := slices.Index(o.Echoes, spec.Wildcard)
		if !ok || !isMap || wildcard < 0 {
			return nil
		}
		entries = maps.Clone(entries)
		delete(entries, at[wildcard])
		value = entries
	}
	return value
}

// reading is one look at some outputs of an object.
type reading struct {
	*call
	live      *kube.App
	writeOnly []spec.Path
	// missing holds the error of each output that could not be read.
	missing map[string]error
}

// read sets the outputs that want selects, and leaves the missing ones as they were.
func (r *reading) read(ctx context.Context, values attributes, freshness kube.Freshness, want func(output) bool) {
	r.missing = map[string]error{}
	for _, o := range r.outputs() {
		if !want(o) {
			continue
		}
		reads := freshness
		if o.Optional && reads == kube.Shared {
			reads = kube.Listed // Absence is usual here, and not worth a request an object.
		}
		in := r.exprInput(ctx, r.ref(r.live.Namespace, r.live.Name), reads)
		in.Spec, in.Status = r.live.Spec, r.live.Status
		value, err := o.program.Eval(in)
		if err == nil || o.mayLack(err, in) {
			_, isMap := values[o.Name].Type().(tftypes.Map)
			err = values.setJSON(o.Name, o.withoutEchoes(value, isMap, r.writeOnly))
		}
		if err != nil {
			r.missing[o.Name] = err
		}
	}
}

// await reads until no output is late, or patience runs out.
func (r *reading) await(ctx context.Context, values attributes, patience time.Duration, want func(output) bool) {
	deadline := time.Now().Add(patience)
	// An interrupt or the operation's limit ends the wait, and what is missing is reported.
	_ = kube.Poll(ctx, func() (bool, error) {
		earlier := r.missing
		if r.read(ctx, values, kube.Fresh, want); ctx.Err() != nil && earlier != nil {
			maps.DeleteFunc(earlier, func(name string, _ error) bool { return r.missing[name] == nil })
			r.missing = earlier
		}
		for name, err := range r.missing {
			if !errors.Is(err, kube.ErrForbidden) && time.Now().Before(deadline) {
				tflog.Info(ctx, fmt.Sprintf("Waiting for output %s of %s/%s", name, r.live.Namespace, r.live.Name))
				return false, nil
			}
		}
		return true, nil
	})
}

func (r *reading) reportMissing(warn bool) {
	for _, name := range slices.Sorted(maps.Keys(r.missing)) {
		r.report(warn, path.Root(name), "Output "+name+" is not available", fmt.Sprintf(
			"Output %s of %s could not be read: %v.", name, title(r.ref(r.live.Namespace, r.live.Name)), r.missing[name]))
	}
}

// isFailure tells a request that failed from an object that is absent or hidden.
func isFailure(err error) bool {
	_, failed := errors.AsType[requestError](err)
	return failed
}

// storable reports whether an output may go into state.
func (p *platform) storable(o output) bool { return p.storeSecrets || !o.Sensitive }

// refreshOutputs reads every output. One that we cannot read keeps its value,
// so that what depends on it does not change; one that is gone becomes null.
func (c *call) refreshOutputs(ctx context.Context, values attributes, live *kube.App, writeOnly []spec.Path) {
	r := &reading{call: c, live: live, writeOnly: writeOnly}
	r.read(ctx, values, kube.Shared, c.storable)
	for _, o := range c.outputs() {
		if err := r.missing[o.Name]; !c.storable(o) || err != nil && !isFailure(err) && !errors.Is(err, kube.ErrForbidden) {
			values.setNull(o.Name)
		}
	}
	r.reportMissing(true)
}

// awaitOutputs reads the outputs that the plan left unknown.
func (w *write) awaitOutputs(ctx context.Context, values attributes, live *kube.App, patience time.Duration) {
	r := &reading{call: w.call, live: live, writeOnly: w.private.WriteOnly}
	r.await(ctx, values, patience, func(o output) bool { return w.storable(o) && !w.plan[o.Name].IsKnown() })
	r.reportMissing(true)
}

// outputPatience is how long apply waits for outputs after Ready.
func (w *write) outputPatience() time.Duration {
	operation := "update"
	if len(w.state) == 0 {
		operation = "create"
	}
	return cmp.Or(configuredLimit(w.plan, operation), defaultOutputPatience)
}
