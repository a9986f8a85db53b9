package provider_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/generated"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/codec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/provider"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
)

var interleavings = flag.Uint64("interleavings", 20, "how many seeds TestSuccessMeansDone tries for each user")

// Whatever other writers, slow and failing actions and failed reads do meanwhile, an apply that
// passes has its values installed, and a destroy that passes has left nothing running. Once they
// stop, both pass. The provider has the timings that it ships with.
func TestSuccessMeansDone(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	used := []string{"Redis", "Qdrant", "Tenant", "Etcd"} // Ours are the first two: one with an inner release, one without.
	server, err := sandbox.Start(sandbox.Options{Release: "v1.6.2", NoListener: true})
	if err != nil {
		t.Fatal(err)
	}
	charts := slices.DeleteFunc(server.Charts(), func(c chart.Chart) bool { return !slices.Contains(used, c.Kind) })
	server.Close()

	for _, user := range []string{sandbox.Admin, sandbox.TenantSA} {
		endings := map[string]int{}
		for seed := range *interleavings {
			t.Run(fmt.Sprint(user, "/", seed), func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) {
					w := newWorld(t, seed, charts, used[seed%2])
					defer w.Close()
					newOperator(w, user, endings).work()
					time.Sleep(time.Hour) // What the provider left to run in the background ends.
				})
			})
		}
		t.Logf("%s: %v", user, endings)
	}
}

// operator runs Terraform's commands on one resource of a world, each with a new provider.
type operator struct {
	world    *world
	user     string
	kind     *codec.Kind
	resource *managed
	tainted  bool
	endings  map[string]int
}

func newOperator(w *world, user string, endings map[string]int) *operator {
	kinds := generated.Kinds()
	o := &operator{world: w, user: user, endings: endings}
	o.kind = kinds[slices.IndexFunc(kinds, func(k *codec.Kind) bool { return k.Name == w.kind.Kind })]
	o.resource = o.connect().resource(w.t, o.kind, worldApp)
	return o
}

func (o *operator) connect() *plugin {
	return configure(o.world.t, provider.Options{Kinds: []*codec.Kind{o.kind}, Transport: o.world}, map[string]tftypes.Value{
		"host": text("https://sandbox.invalid"), "token": text(o.world.Token(o.user)), "namespace": text(worldNamespace),
	})
}

func (o *operator) work() {
	w := o.world
	go w.meddle()
	replicas := 1
	for range 10 {
		time.Sleep(w.between(0, []time.Duration{time.Second, 20 * time.Second, 3 * time.Minute}[w.roll(3)]))
		limit := []string{"5s", "40s", "3m", "45m", "45m"}[w.roll(5)]
		switch luck := w.roll(8); {
		case luck < 2:
			o.destroy(limit)
		case luck < 6:
			replicas = 1 + w.roll(4)
			fallthrough
		default:
			o.apply(replicas, limit)
		}
	}
	w.calmDown()
	w.EditRelease(o.kind.Name, worldNamespace, worldApp, sandbox.ReleaseEdit{Suspend: new(false)})
	time.Sleep(11 * time.Minute) // The last hang ends.
	if !o.apply(min(replicas, 3), "45m") || !o.destroy("45m") {
		w.fail("that failed with nothing in its way")
	}
}

func (o *operator) apply(replicas int, limit string) bool {
	w, wanted := o.world, json.Number(fmt.Sprint(replicas))
	if o.tainted && !o.destroy(limit) {
		return false
	}
	w.note("APPLY %d replicas within %s", replicas, limit)
	config := o.kind.Flatten(spec.Object{"replicas": wanted}, o.resource.objectType())
	config["name"], config["wait_timeout"] = text(worldApp), text(limit)
	if !o.run("apply", config) {
		return false
	}
	applied := w.Applied(o.kind.Name, worldNamespace, worldApp)
	if len(applied) == 0 || slices.ContainsFunc(applied, func(values spec.Object) bool { return values["replicas"] != wanted }) {
		w.fail("but the cluster has %s", spec.Encode(applied))
	}
	return true
}

func (o *operator) destroy(limit string) bool {
	w, r := o.world, o.resource
	if r.decode(r.state).IsNull() {
		return true
	}
	w.note("DESTROY within %s", limit)
	var state map[string]tftypes.Value
	succeed(w.t, r.decode(r.state).As(&state), nil)
	state["wait_timeout"] = text(limit)
	r.state = encode(w.t, r.schemas[r.typeName], state)
	if !o.run("destroy", nil) {
		if r.decode(r.state).IsNull() {
			w.fail("but it left the state")
		}
		return false
	}
	if w.Running(o.kind.Name, worldNamespace, worldApp) {
		w.fail("but it still runs")
	}
	return true
}

// run refreshes, plans and applies a configuration, or with nil a destroy. It reports whether all passed.
func (o *operator) run(command string, config map[string]tftypes.Value) bool {
	r := o.resource
	r.plugin = o.connect()
	o.world.maySuspend.Store(o.user == sandbox.Admin)
	change, diagnostics := r.propose(maps.Clone(config))
	if change != nil && r.changes(change) {
		created := r.decode(r.state).IsNull()
		diagnostics = r.carryOut(change)
		o.tainted = !r.decode(r.state).IsNull() && (o.tainted || created && firstError(diagnostics) != nil)
	}
	o.tainted = o.tainted && !r.decode(r.state).IsNull()
	ending := command + " passed"
	if failure := firstError(diagnostics); failure != nil {
		ending = command + " failed"
		o.world.note("%s: %s: %.200q", ending, failure.Summary, failure.Detail)
	} else {
		o.world.note("%s", ending)
		o.world.maySuspend.Store(true)
	}
	o.endings[ending]++
	return firstError(diagnostics) == nil
}

func firstError(diagnostics []*tfprotov6.Diagnostic) *tfprotov6.Diagnostic {
	for _, d := range diagnostics {
		if d.Severity == tfprotov6.DiagnosticSeverityError {
			return d
		}
	}
	return nil
}
