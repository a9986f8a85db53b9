package promise_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	k8slabels "k8s.io/apimachinery/pkg/labels"
	"pgregory.net/rapid"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/generated"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/codec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/provider"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
)

const release = "v1.6.2"

func TestMain(m *testing.M) {
	// These are defaults: the command line is parsed later.
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "80")
	_ = flag.Set("rapid.shrinktime", "10s")
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

// The ways in which the next write fails. Its reply quotes the request, as a server may.
const (
	works = iota
	isRefused
	landsAndFails
)

// platform is a sandbox behind a server whose next write can be made to fail.
type platform struct {
	sandbox   *sandbox.Server
	url       string
	nextWrite atomic.Int32
	schemas   map[string]*spec.Schema
}

func startPlatform(t *testing.T) *platform {
	server, err := sandbox.Start(sandbox.Options{Release: release, NoRequestLog: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Close)
	server.SetDelays(sandbox.EvenDelays(sandbox.AtOnce))
	p := &platform{sandbox: server, schemas: map[string]*spec.Schema{}}
	for _, chart := range server.Charts() {
		if p.schemas[chart.Kind], err = spec.ParseSchema(chart.Schema); err != nil {
			t.Fatal(err)
		}
	}
	front := httptest.NewServer(p)
	t.Cleanup(front.Close)
	p.url = front.URL
	return p
}

func (p *platform) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	r.Header.Set("Authorization", "Bearer "+p.sandbox.Token(r.URL.Path[1:strings.Index(r.URL.Path[1:], "/")+1]))
	r.URL.Path = r.URL.Path[strings.Index(r.URL.Path[1:], "/")+1:]
	fault := int32(works)
	if r.Method != http.MethodGet && strings.HasPrefix(r.URL.Path, "/apis/apps.") {
		fault = p.nextWrite.Swap(works)
	}
	if fault == works {
		p.sandbox.Handler().ServeHTTP(w, r)
		return
	}
	body, _ := io.ReadAll(r.Body)
	if r.Body = io.NopCloser(bytes.NewReader(body)); fault == landsAndFails {
		p.sandbox.Handler().ServeHTTP(httptest.NewRecorder(), r)
	}
	w.WriteHeader(http.StatusInternalServerError)
	_ = json.NewEncoder(w).Encode(map[string]string{"message": "cannot store " + string(body)})
}

// offline stands for the user of a provider whose host is not known yet.
const offline = ""

// connect configures a provider for a user, whose name starts each path.
func (p *platform) connect(t *testing.T, user string) (tfprotov6.ProviderServer, *tfprotov6.GetProviderSchemaResponse) {
	server := provider.NewServer(provider.Options{Kinds: generated.Kinds(), Objects: generated.Objects(), QuietPeriod: time.Millisecond, Retry: kube.RetryPolicy{Lag: time.Microsecond}})
	schemas, err := server.GetProviderSchema(t.Context(), &tfprotov6.GetProviderSchemaRequest{})
	if err != nil {
		t.Fatal(err)
	}
	of, settings := schemas.Provider.ValueType().(tftypes.Object), attributes{}
	for name, member := range of.AttributeTypes {
		settings[name] = tftypes.NewValue(member, nil)
	}
	for name, value := range map[string]string{"host": p.url + "/" + user, "namespace": sandbox.RootNamespace, "chart_rules": "warn"} {
		settings[name] = tftypes.NewValue(tftypes.String, value)
	}
	if user == offline {
		settings["host"] = tftypes.NewValue(tftypes.String, tftypes.UnknownValue)
	}
	config, _ := tfprotov6.NewDynamicValue(of, tftypes.NewValue(of, settings))
	if configured, err := server.ConfigureProvider(t.Context(), &tfprotov6.ConfigureProviderRequest{Config: &config}); err != nil || len(configured.Diagnostics) > 0 {
		t.Fatal(err, configured.Diagnostics)
	}
	return server, schemas
}

func TestNothingIsLostUnseenAndNoSecretShows(t *testing.T) {
	p := startPlatform(t)
	admin, schemas := p.connect(t, sandbox.Admin)
	tenant, _ := p.connect(t, sandbox.TenantSA)
	unconnected, _ := p.connect(t, offline)
	kinds := slices.DeleteFunc(generated.Kinds(), func(k *codec.Kind) bool { return p.schemas[k.Name] == nil })
	objects := 0
	rapid.Check(t, func(t *rapid.T) {
		k := kinds[rapid.IntRange(0, 1<<20).Draw(t, "kind")*7919%len(kinds)]
		objects++
		tf := &terraform{t: t, server: admin, typeName: "cozystack_" + k.TypeName, schemas: schemas, kind: k, name: fmt.Sprint("a", objects)}
		if rapid.Bool().Draw(t, "as a tenant") {
			tf.server = tenant
		}
		if k.Module {
			tf.name = k.TypeName
		}
		tf.state = tftypes.NewValue(tf.of(), nil)
		defer p.sandbox.Remove(k.Name, sandbox.RootNamespace, tf.name)
		t.Log("kind ", k.Name)
		run := &sequence{platform: p, tf: tf, unconnected: unconnected, fields: k.Spec(), schema: p.schemas[k.Name]}
		for range 5 {
			run.step(drawer{t: t, twins: true})
		}
	})
}

// sequence is the life of one object.
type sequence struct {
	platform *platform
	tf       *terraform
	// unconnected is a provider whose connection settings are unknown.
	unconnected tfprotov6.ProviderServer
	fields      *spec.Field
	schema      *spec.Schema
	configured  spec.Object
}

func (s *sequence) stored() (spec.Object, bool) {
	return s.platform.sandbox.Stored(s.tf.kind.Name, sandbox.RootNamespace, s.tf.name)
}

func (s *sequence) strangerWrites(d drawer) {
	stored, _ := s.stored()
	d = drawer{t: d.t, stranger: true}
	stored = d.blend(stored, d.object(s.fields, s.schema))
	d.t.Log("someone stores ", spec.Encode(stored))
	s.platform.sandbox.Store(s.tf.kind.Name, sandbox.RootNamespace, s.tf.name, stored)
	labels, annotations, _ := s.platform.sandbox.Metadata(s.tf.kind.Name, sandbox.RootNamespace, s.tf.name)
	labels = k8slabels.Merge(labels, d.labels())
	s.platform.sandbox.SetMetadata(s.tf.kind.Name, sandbox.RootNamespace, s.tf.name, labels, annotations)
}

func (s *sequence) labels() map[string]string {
	labels, _, _ := s.platform.sandbox.Metadata(s.tf.kind.Name, sandbox.RootNamespace, s.tf.name)
	return labels
}

// step is one run of plan and apply, with all that can come before and between them.
func (s *sequence) step(d drawer) {
	tf := s.tf
	if d.chance(2, "an edit before the plan") {
		s.strangerWrites(d)
	}
	if _, exists := s.stored(); exists && (d.chance(6, "import") || tf.state.IsNull() && !tf.kind.Module) {
		tf.importObject()
	}
	if fresh := d.object(s.fields, s.schema); s.configured == nil {
		s.configured = fresh
	} else {
		s.configured = d.blend(s.configured, fresh)
	}
	typed, extra := s.split(d)
	early, earlyExtra := typed, extra
	if d.chance(2, "unknown values") {
		early = d.obscureMembers(s.fields, typed)
		if extra != nil && d.chance(2, "unknown JSON") {
			earlyExtra = spec.Unknown{}
		}
	}
	d.t.Logf("configuration %s with %s, planned as %s", spec.Encode(typed), spec.Encode(extra), spec.Encode(early))

	tf.labels = d.labels()
	connected, way := tf.server, rapid.SampledFrom([]string{"usual", "usual", "no refresh", "no connection"}).Draw(d.t, "the plan")
	if way == "no connection" {
		tf.server = s.unconnected
	}
	var saved *tfprotov6.ApplyResourceChangeRequest
	if way == "no refresh" || tf.refresh() {
		tf.warnings = nil
		saved = tf.plan(tf.configure(early, earlyExtra))
	}
	tf.server = connected
	if saved == nil {
		return
	}
	shown := plan{fields: s.fields, prior: tf.named(tf.state), warnings: tf.warnings}
	if seen, existed := s.stored(); existed && d.chance(3, "an edit after the plan") {
		s.strangerWrites(d)
		shown.seen, shown.configured = seen, typed
	}
	// As the CLIs do, plan again with all values known, and stop if that breaks the saved plan.
	final := tf.plan(tf.configure(typed, extra))
	if final == nil {
		return
	}
	if broken := brokenPromises(tf.decode(saved.PlannedState, nil), tf.decode(final.PlannedState, nil)); slices.Equal(broken, []string{"adoption_digest"}) {
		return
	} else if len(broken) > 0 {
		d.t.Fatalf("the final plan is inconsistent in %v", broken)
	}
	before, _ := s.stored()
	labelsInState, labelsBefore := labelsOf(tf.state), s.labels()
	s.platform.nextWrite.Store(rapid.SampledFrom([]int32{works, works, works, isRefused, landsAndFails}).Draw(d.t, "the write"))
	tf.apply(final)
	s.platform.nextWrite.Store(works)
	after, _ := s.stored()
	shown.wantLabelsShown(d.t, labelsInState, labelsBefore, s.labels())
	// A pinned default cannot be seen with a tenant's rights, and the manual says so.
	for _, at := range lostLeaves(s.fields, nil, s.schema.StripDefaults(s.schema.WithDefaults(before)), s.schema.WithDefaults(after)) {
		if !shown.shows(at, before) {
			d.t.Fatalf("%v went unseen:\n%s became\n%s", at, spec.Encode(before), spec.Encode(after))
		}
	}
}

// split may move a key that holds no secret into extra_spec, or set it to null there.
func (s *sequence) split(d drawer) (typed spec.Object, extra spec.Value) {
	typed = maps.Clone(s.configured)
	if len(typed) == 0 || !d.chance(3, "extra_spec") {
		return typed, nil
	}
	key := rapid.SampledFrom(sortedKeys(typed)).Draw(d.t, "key")
	value := typed[key]
	if delete(typed, key); (spec.Secrets{Fields: s.fields}).Covers(spec.Path{key}, value) || d.chance(3, "null") {
		value = nil
	}
	return typed, spec.Object{key: value, "undeclared": nil}
}

// lostLeaves shares no code with the provider's own answer. Items of a list may change places.
func lostLeaves(field *spec.Field, at spec.Path, before, after spec.Value) (lost []spec.Path) {
	switch before := before.(type) {
	case spec.Object:
		next, stays := after.(spec.Object)
		for key, child := range before {
			lost = append(lost, lostLeaves(field.Child(key, child), at.Child(key), child, next[key])...)
		}
		if stays || len(before) > 0 || field != nil && (field.Fill != "" || len(field.Fields) > 0 && field.Key != "") {
			return lost
		}
	case spec.List:
		next, _ := after.(spec.List)
		for index, item := range before {
			step := at.Child(fmt.Sprint(index))
			if !slices.ContainsFunc(next, func(other spec.Value) bool { return lostLeaves(field.Child("", item), step, item, other) == nil }) {
				lost = append(lost, lostLeaves(field.Child("", item), step, item, nil)...)
			}
		}
		return lost
	default:
		if before == nil || field.Equal(before, after) || field != nil && field.Fill == spec.Encode(before) {
			return nil
		}
	}
	return []spec.Path{at}
}

// plan is what a user saw.
type plan struct {
	fields   *spec.Field
	prior    spec.Object
	warnings []*tfprotov6.Diagnostic
	// seen and configured are set where someone wrote after the plan.
	seen, configured spec.Object
}

// shows reports whether the diff has the value that goes, or a warning names it or what holds it.
func (p plan) shows(at spec.Path, stored spec.Object) bool {
	value, _ := at.Get(stored)
	if strings.Contains(spec.Encode(value), writeOnlyCanary) {
		return true // It is ours, and no diff may have it.
	}
	for depth := len(at); depth > 0; depth-- {
		outer := at[:depth]
		old, owned := outer.Get(p.prior)
		_, isTwin := old.(spec.WriteOnly)
		if current, _ := outer.Get(stored); isTwin || owned && depth == len(at) && p.fieldAt(outer, stored).Equal(old, current) {
			return true
		}
		// No record may tell one secret from another, so apply cannot see that one which the plan sets has changed.
		_, wasThere := outer.Get(p.seen)
		if _, isSet := outer.Get(p.configured); wasThere && isSet && p.fieldAt(outer, stored) != nil && p.fieldAt(outer, stored).Sensitive {
			return true
		}
		if p.warnsOf(p.fields.Label(outer, stored)) {
			return true
		}
	}
	return false
}

// warnsOf reports whether a warning says that the value under a label may be lost. One about a module that could not be read covers all.
func (p plan) warnsOf(label string) bool {
	named := regexp.MustCompile(`(^|[ (])` + regexp.QuoteMeta(label) + `([,:) ]|\.? |\.?$)`)
	return slices.ContainsFunc(p.warnings, func(d *tfprotov6.Diagnostic) bool {
		return strings.Contains(d.Summary, "stored value") && (named.MatchString(d.Detail) || strings.HasPrefix(d.Summary, "Creating"))
	})
}

func (p plan) wantLabelsShown(t *rapid.T, inState, before, after map[string]string) {
	for key, value := range before {
		if after[key] != value && inState[key] != value && !p.warnsOf("metadata.labels."+key) {
			t.Fatalf("the label %s went unseen: %v became %v", key, before, after)
		}
	}
}

func (p plan) fieldAt(at spec.Path, root spec.Object) *spec.Field {
	if fields := p.fields.Trace(at, root); len(fields) == len(at) {
		return fields[len(at)-1]
	}
	return nil
}

// decodedPrivate undoes the base64 in which the framework keeps each entry.
func decodedPrivate(private []byte) string {
	var entries map[string][]byte
	_ = json.Unmarshal(private, &entries) // No private state has no entries.
	return string(bytes.Join(slices.Collect(maps.Values(entries)), nil))
}
