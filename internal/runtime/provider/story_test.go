package provider_test

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/generated"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/codec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/provider"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/faults"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

// storyLimit is the wait_timeout of a story. It is below Flux's own limit for an action.
const storyLimit = 8 * time.Minute

// story is one user's work on a sandbox, on the clock of testing/synctest and with the timings that the provider ships with.
type story struct {
	*sandbox.Server
	t    *testing.T
	user string
	// kinds and objectKinds are all that the provider is built with. Few of them keep a story quick.
	kinds, objectKinds []*codec.Kind

	mutex sync.Mutex
	// fault meets the requests that match.
	matches func(*http.Request) bool
	fault   faults.Fault
}

// storyKinds are the applications that a story's sandbox serves. A client recognises v1.6.5 by OpenBAO.
var storyKinds = []string{"Redis", "Tenant", "Info", "OpenBAO", "NATS", "Bucket", "SeaweedFS", "Kubernetes"}

func tell(t *testing.T, name, release, user string, run func(s *story)) {
	t.Run(name, func(t *testing.T) {
		synctest.Test(t, func(t *testing.T) {
			server, err := sandbox.Start(sandbox.Options{Release: release, NoListener: true, Delays: sandbox.Delays{
				Pickup: 200 * time.Millisecond, Notice: time.Second, Install: 3 * time.Second, Outputs: time.Second, Workloads: time.Second, Uninstall: time.Second,
			}})
			if err != nil {
				t.Fatal(err)
			}
			defer time.Sleep(time.Hour) // What the provider left to run in the background ends.
			defer server.Close()
			if err := server.UseCharts(slices.DeleteFunc(server.Charts(), func(c chart.Chart) bool { return !slices.Contains(storyKinds, c.Kind) })); err != nil {
				t.Fatal(err)
			}
			run(&story{Server: server, t: t, user: user, kinds: []*codec.Kind{kindNamed("Redis"), kindNamed("OpenBAO")}})
		})
	})
}

// intercept replaces the fault that requests meet. matches is called for one request at a time, and may be nil.
func (s *story) intercept(matches func(*http.Request) bool, fault faults.Fault) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.matches, s.fault = matches, fault
}

// RoundTrip is the provider's way to the sandbox.
func (s *story) RoundTrip(request *http.Request) (response *http.Response, err error) {
	if request.Context().Err() != nil {
		return nil, context.Cause(request.Context())
	}
	body, _ := io.ReadAll(cmp.Or[io.ReadCloser](request.Body, http.NoBody))
	request = request.Clone(request.Context())
	request.Body = io.NopCloser(bytes.NewReader(body))
	s.mutex.Lock()
	handle := faults.Before(func() {})
	if s.matches != nil && s.matches(request) {
		handle = s.fault
	}
	s.mutex.Unlock()
	defer func() {
		switch failure := recover(); failure {
		case nil:
		case http.ErrAbortHandler: // A fault has closed the connection.
			err = cmp.Or(context.Cause(request.Context()), io.ErrUnexpectedEOF)
		default:
			panic(failure)
		}
	}()
	reply := httptest.NewRecorder()
	handle(reply, request, s.Handler())
	return reply.Result(), nil
}

func kindNamed(name string) *codec.Kind {
	kinds := generated.Kinds()
	return kinds[slices.IndexFunc(kinds, func(k *codec.Kind) bool { return k.Name == name })]
}

// block is one resource of a story.
type block struct {
	*managed
	story *story
	// attributes are configured beside the spec.
	attributes map[string]tftypes.Value
}

func (s *story) block(kind, name string) block {
	k := kindNamed(kind)
	if kind != "Redis" {
		s.kinds = generated.Kinds() // Its rules may ask about any other kind.
	}
	return block{s.connect().resource(s.t, k, name), s, map[string]tftypes.Value{"name": text(name), "wait_timeout": text(storyLimit.String())}}
}

// limit sets the block's timeouts. An empty one is left unset.
func (b block) limit(create, update, destroy string) block {
	limits := map[string]tftypes.Value{}
	for operation, limit := range map[string]string{"create": create, "update": update, "delete": destroy} {
		if limits[operation] = text(limit); limit == "" {
			limits[operation] = tftypes.NewValue(tftypes.String, nil)
		}
	}
	b.attributes["timeouts"] = tftypes.NewValue(b.objectType().AttributeTypes["timeouts"], limits)
	return b
}

func (b block) inState() bool { return !b.decode(b.state).IsNull() }

func (b block) attribute(name string) tftypes.Value {
	var all map[string]tftypes.Value
	succeed(b.t, b.decode(b.state).As(&all), nil)
	return all[name]
}

func (s *story) connect() *plugin {
	return configure(s.t, provider.Options{Kinds: s.kinds, Objects: s.objectKinds, Transport: s}, map[string]tftypes.Value{
		"host": text("https://sandbox.invalid"), "token": text(s.Token(s.user)), "namespace": text(sandbox.RootNamespace),
	})
}

// ending is how a plan and its apply went.
type ending struct {
	t               *testing.T
	failure, warned string
	took            time.Duration
	// applied is false where the plan failed or was empty.
	applied bool
}

// apply plans and applies a spec given as JSON, with the named attributes set to true.
func (b block) apply(values string, switches ...string) ending {
	return b.run(b.config(values, switches...), func() {})
}

func (b block) config(values string, switches ...string) map[string]tftypes.Value {
	exact, err := spec.Decode([]byte(values))
	if err != nil {
		b.story.t.Fatal(err)
	}
	config := b.kind.Flatten(exact.(spec.Object), b.objectType())
	maps.Copy(config, b.attributes)
	for _, name := range switches {
		config[name] = tftypes.NewValue(tftypes.Bool, true)
	}
	return config
}

func (b block) destroy() ending { return b.run(nil, func() {}) }

// run plans a configuration, or with nil a destroy, and applies the plan if there is anything to do.
func (b block) run(config map[string]tftypes.Value, beforeApply func()) ending {
	b.plugin = b.story.connect()
	e, start := ending{t: b.story.t}, time.Now()
	change, diagnostics := b.propose(config)
	if change != nil && b.changes(change) {
		beforeApply()
		e.applied = true
		diagnostics = append(diagnostics, b.carryOut(change)...)
	}
	for _, d := range diagnostics {
		if said := d.Summary + ": " + d.Detail + "\n"; d == firstError(diagnostics) {
			e.failure = said
		} else if !testenv.DeprecatedAfterBaseline(said) {
			e.warned += said
		}
	}
	e.took = time.Since(start)
	return e
}

func (e ending) passes() ending {
	e.t.Helper()
	if e.failure != "" {
		e.t.Fatalf("after %s: %s", e.took, e.failure)
	}
	return e
}

func (e ending) says(what, said string, fragments []string) ending {
	e.t.Helper()
	for rest := said; len(fragments) > 0; fragments = fragments[1:] {
		var found bool
		if _, rest, found = strings.Cut(rest, fragments[0]); !found {
			e.t.Fatalf("after %s, the %s lacks %q at its place:\n%s", e.took, what, fragments[0], said)
		}
	}
	return e
}

// fails expects the fragments in the given order.
func (e ending) fails(fragments ...string) ending {
	e.t.Helper()
	return e.says("error", e.failure, fragments)
}

func (e ending) warns(fragments ...string) ending {
	e.t.Helper()
	return e.says("warning", e.warned, fragments)
}

// endsEarly expects an end after the two minutes that a permanent cause must stand, or else at the limit.
func (e ending) endsEarly(early bool) ending {
	e.t.Helper()
	if early && (e.took < 2*time.Minute || e.took > 200*time.Second) || !early && e.took < storyLimit {
		e.t.Fatalf("want an early end: %t, and it took %s: %s", early, e.took, e.failure)
	}
	return e
}

func (s *story) count(method, plural string) (count int) {
	for _, request := range s.Requests() {
		if request.Method == method && strings.Contains(request.Path, "/"+plural) {
			count++
		}
	}
	return count
}

func (s *story) wantStored(kind, name, want string) {
	s.t.Helper()
	if values, found := s.Stored(kind, sandbox.RootNamespace, name); !found || spec.Encode(values) != want {
		s.t.Errorf("%s %s: found %t with %s, want %s", kind, name, found, spec.Encode(values), want)
	}
}

func (s *story) wantUninstalled(kind, name string) {
	s.t.Helper()
	if _, found := s.Stored(kind, sandbox.RootNamespace, name); found || s.Running(kind, sandbox.RootNamespace, name) {
		s.t.Errorf("%s %s is still there", kind, name)
	}
}
