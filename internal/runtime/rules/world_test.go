package rules_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"sync"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/expr"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/lifecycle"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/rules"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

const schemaText = `{"properties": {
	"replicas": {"type": "integer", "default": 2, "minimum": 1},
	"version": {"type": "string", "default": "v2", "enum": ["v1", "v2"]},
	"host": {"type": "string", "pattern": "^(?!www)"},
	"class": {"type": "string", "default": ""},
	"zone": {"type": "string", "x-kubernetes-validations": [{"rule": "self == oldSelf"}]},
	"keys": {"type": "object", "additionalProperties": {"type": "string"}},
	"plugins": {"type": "array", "items": {"type": "string"}},
	"users": {"type": "object", "default": {}, "additionalProperties": {"type": "object", "required": ["quota"], "properties": {
		"password": {"type": "string"}, "quota": {"type": "integer", "default": 5}}}},
	"topics": {"type": "array", "default": [], "items": {"type": "object", "properties": {"name": {"type": "string"}, "parts": {"type": "integer"}}}}
}}`

func field(key string, of spec.Type) *spec.Field { return &spec.Field{Key: key, Name: key, Type: of} }

var store = rules.NewKind(&kind.Kind{
	Name: "Store", WriteAccess: "Only the keeper may write.", Releases: []kind.Release{{Name: "v1"}, {Name: "next", Preview: true}},
	Spec: func() *spec.Field {
		return &spec.Field{Type: spec.TypeObject, Fields: []*spec.Field{
			field("replicas", spec.TypeInteger), field("host", spec.TypeString),
			{Key: "version", Name: "version", Type: spec.TypeString, Limits: &spec.Limits{Enum: []spec.Choice{
				{Value: `"v1"`}, {Value: `"v2"`}, {Value: `"v3"`, Releases: []string{"next"}}}}},
			{Key: "shards", Name: "shards", Type: spec.TypeInteger, Releases: []string{"next"}},
			{Key: "keys", Name: "keys", Type: spec.TypeMap, Sensitive: true, Elem: field("", spec.TypeString)},
			{Key: "plugins", Name: "plugins", Type: spec.TypeList, Elem: &spec.Field{Type: spec.TypeString, Quote: "-"}},
			{Key: "token", Name: "token", Type: spec.TypeString, Sensitive: true, Releases: []string{"v0"}, ReplacedBy: "Read it from the output."},
			{Key: "class", Name: "class", Type: spec.TypeString, Replace: true},
			{Key: "users", Name: "users", Type: spec.TypeMap, Elem: &spec.Field{Type: spec.TypeObject, WarnOnRemove: "The user is dropped.", Fields: []*spec.Field{
				{Key: "password", Name: "password", Type: spec.TypeString, Sensitive: true}, field("quota", spec.TypeInteger)}}},
			{Key: "topics", Name: "topics", Type: spec.TypeList, Elem: &spec.Field{Type: spec.TypeObject, Fields: []*spec.Field{
				field("name", spec.TypeString), field("parts", spec.TypeInteger)}}},
		}}
	},
	Rules: []kind.Rule{
		{ID: "few", Require: "spec.replicas < 9", At: spec.Path{"replicas"}, Message: "Too many replicas."},
		{ID: "odd", Require: "spec.replicas != 7", Message: "Not seven.", Releases: []string{"next"}},
		{ID: "quota", Each: spec.Path{"users", "*"}, Require: "self.quota > 0", Warn: true, Message: "No quota."},
		{ID: "costly", Require: "spec.replicas == 8 ? lists.range(2000).all(a, lists.range(2000).all(b, a >= -b)) : true", Message: "Never."},
		{ID: "young", Trigger: kind.OnCreate, Require: "spec.version != 'v1'", Warn: true, Message: "Start on v2."},
		{ID: "shrink", Trigger: kind.OnUpdate, Require: "spec.replicas > 1 || old.replicas == 1", Warn: true, Message: "One replica keeps one copy."},
		{ID: "gone", Trigger: kind.OnDestroy, Require: "size(spec.users) == 0", Warn: true, Message: "The users go."},
		{ID: "in-use", Trigger: kind.OnDestroy, GuardsData: true, Require: "spec.version != 'v1' || !has(cluster.app('Store', 'other').uses)", Message: "Another store uses it."},
		{ID: "busy", Trigger: kind.OnUpdate, GuardsData: true, Title: "{object} is busy",
			Require: "spec.replicas != 6 || !has(cluster.app('Store', 'other').uses)", Message: "Another store uses it."},
		{ID: "costly-guard", GuardsData: true, Require: "spec.?host.orValue('') == 'huge' ? lists.range(2000).all(a, lists.range(2000).all(b, a >= -b)) : true", Message: "Never."},
		{ID: "no-way-back", Trigger: kind.OnUpdate, Require: "old.replicas != 6 || spec.replicas == 6", Message: "Six stay six."},
	},
})

var servedSchema = sync.OnceValue(func() *rules.Schema {
	schema, err := spec.ParseSchema([]byte(schemaText))
	if err != nil {
		panic(err)
	}
	return &rules.Schema{Schema: schema, FromCluster: true, Checker: sync.OnceValue(func() *spec.Checker { return spec.NewChecker([]byte(schemaText)) })}
})

var ref = api.Ref{Resource: api.Resource{Kind: "Store"}, Namespace: "ns", Name: "s"}

// object decodes a spec, in which "?" is unknown and "wo:<version>:<secret>" is a write-only value.
func object(text string) spec.Object {
	if text == "" {
		return nil
	}
	value, err := spec.Decode([]byte(text))
	if err != nil {
		panic(fmt.Sprint(err, " in ", text))
	}
	return mark(value).(spec.Object)
}

func mark(value spec.Value) spec.Value {
	switch value := value.(type) {
	case spec.Object:
		for key, child := range value {
			value[key] = mark(child)
		}
	case spec.List:
		for index, item := range value {
			value[index] = mark(item)
		}
	case string:
		if parts := strings.Split(value, ":"); parts[0] == "wo" {
			return spec.WriteOnly{Version: parts[1], Secret: parts[2]}
		}
		if value == "?" {
			return spec.Unknown{}
		}
	}
	return value
}

// world is a server that holds one object, and the Terraform state that is about it.
type world struct {
	// stored is nil while there is no object.
	stored       *api.Content
	uid, version int
	ready        string
	deleting     bool
	// module makes the object the platform's, and exact lets the caller see what is stored.
	module, exact bool
	releases      []string
	policy        rules.Policy
	// newer makes the cluster one that the provider does not know.
	newer bool
	// other is the spec of another application, unless otherErr fails its read.
	other    spec.Object
	otherErr error
	// beforeWrite runs once between an update's read and its write, which then meets a conflict.
	beforeWrite func()
	// Each error fails the calls of that name, and lostReply fails a write after it has landed.
	schemaErr, readErr, writeErr, lostReply, settleErr error
	duringWait                                         func()
	writes, waits                                      int

	state    *rules.Owned
	record   []byte
	findings []rules.Finding
}

func (w *world) Schema(context.Context) (*rules.Schema, error) {
	if w.schemaErr != nil {
		return &rules.Schema{Schema: store.Fields.Schema()}, w.schemaErr
	}
	return servedSchema(), nil
}

func (w *world) Releases(context.Context) []string {
	if w.releases == nil {
		return []string{"v1"}
	}
	return w.releases
}

func (w *world) ServesKnownSchema(context.Context) bool { return !w.newer }

func (w *world) Input(_ context.Context, ref api.Ref, _ bool) expr.Input {
	return expr.Input{Name: ref.Name, Cluster: neighbour{w: w}}
}

// neighbour answers for the one other application, and for nothing else.
type neighbour struct {
	expr.Cluster
	w *world
}

func (n neighbour) App(_, _ string) (spec.Object, error) { return n.w.other, n.w.otherErr }

func (*world) NeedsReplacement(before, after spec.Object) bool {
	return before["host"] == "fixed" && after["host"] != "fixed"
}

func (*world) Job() lifecycle.Job               { return lifecycle.NoJob }
func (*world) JobHistory() lifecycle.JobHistory { return nil }

func (*world) Complete(values spec.Object, s *spec.Schema) spec.Object  { return s.FillRequired(values) }
func (*world) Effective(stored spec.Object, s *spec.Schema) spec.Object { return s.HelmValues(stored) }
func (w *world) Adopts(live *api.Object) bool                           { return w.module && live.CreateID == "" }
func (*world) Review(context.Context, lifecycle.Intent) []rules.Finding { return nil }

func (w *world) Read(context.Context, api.Ref, string) (*api.Object, error) {
	if w.readErr != nil {
		return nil, w.readErr
	}
	if w.stored == nil {
		return nil, api.ErrNotFound
	}
	live := &api.Object{Content: *w.stored, Name: ref.Name, UID: strconv.Itoa(w.uid), ResourceVersion: strconv.Itoa(w.version), Deleting: w.deleting}
	live.Spec = servedSchema().WithDefaults(w.stored.Spec)
	live.Conditions = []api.Condition{{Type: "Ready", Status: w.ready, Message: "the chart's words"}}
	return live, nil
}

func (w *world) Stored(context.Context, *api.Object) (spec.Object, error) {
	if !w.exact {
		return nil, nil
	}
	return w.stored.Spec, nil
}

func (w *world) write(ctx context.Context, content api.Content) (lifecycle.Write, error) {
	if w.writeErr != nil {
		return lifecycle.Write{}, w.writeErr
	}
	w.writes++
	w.put(content)
	live, _ := w.Read(ctx, ref, "")
	return lifecycle.Write{Object: live, Checkpoint: json.RawMessage(`"mark"`)}, w.lostReply
}

func (w *world) put(content api.Content) {
	if w.stored == nil {
		w.uid++
	}
	w.stored, w.version = &content, w.version+1
}

func (w *world) Create(ctx context.Context, _ api.Ref, content api.Content) (lifecycle.Write, error) {
	if w.stored != nil {
		return lifecycle.Write{}, api.ErrExists
	}
	return w.write(ctx, content)
}

func (w *world) Update(api.Ref, string) (lifecycle.Update, error) { return update{w}, nil }

type update struct{ w *world }

func (u update) Read(ctx context.Context) (*api.Object, error) { return u.w.Read(ctx, ref, "") }
func (update) Close()                                          {}

func (u update) Write(ctx context.Context, content *api.Content) (lifecycle.Write, error) {
	if interfere := u.w.beforeWrite; interfere != nil {
		u.w.beforeWrite = nil
		interfere()
		return lifecycle.Write{}, api.ErrReadAgain
	}
	if content == nil {
		live, err := u.Read(ctx)
		return lifecycle.Write{Object: live}, err
	}
	return u.w.write(ctx, *content)
}

func (w *world) Settle(ctx context.Context, wait lifecycle.Wait) (*api.Object, error) {
	if !wait.Once {
		w.waits++
	}
	if w.duringWait != nil {
		w.duringWait()
	}
	live, _ := w.Read(ctx, ref, "")
	return live, w.settleErr
}

// Delete rewrites the object first, as a dialect may, and stops there if writes fail.
func (w *world) Delete(_ context.Context, deletion lifecycle.Deletion) (err error) {
	if w.stored.Spec, err = deletion.Rewrite(deletion.Live); err != nil || w.writeErr != nil {
		return w.writeErr
	}
	w.stored = nil
	return nil
}

// store is someone else's write of a whole spec.
func (w *world) store(text string) {
	content := api.Content{}
	if w.stored != nil {
		content = *w.stored
	}
	content.Spec = object(text)
	w.put(content)
}

// request runs one request of Terraform's. Only those that save may change the record.
func (w *world) request(saves bool, run func(context.Context, *lifecycle.Instance)) {
	record, err := rules.ParseRecord(w.record)
	if err != nil {
		panic(err)
	}
	in := &lifecycle.Instance{Kind: store, Dialect: w, Cluster: w, Names: store.Fields, Policy: w.policy, Prior: w.state, Record: record}
	run(context.Background(), in)
	if w.findings = append(w.findings, in.Findings...); saves && w.state != nil {
		w.record = in.Record.Encode()
	}
}

func (w *world) refresh() (live *api.Object) {
	if w.state == nil {
		return nil
	}
	w.request(true, func(ctx context.Context, in *lifecycle.Instance) {
		var now *rules.Owned
		if now, live = in.Refresh(ctx); live != nil {
			w.state, now.UID = now, live.UID
		} else if !in.Failed() {
			w.state, w.record = nil, nil
		}
	})
	return live
}

func (w *world) plan(planned *rules.Owned) *rules.Proposal {
	w.findings = nil
	return w.planAfter(w.refresh(), planned)
}

// planOffline plans as while a connection setting is unknown.
func (w *world) planOffline(planned *rules.Owned) *rules.Proposal {
	w.findings, w.schemaErr, w.readErr = nil, api.ErrNotConnected, api.ErrNotConnected
	defer func() { w.schemaErr, w.readErr = nil, nil }()
	return w.planAfter(nil, planned)
}

// planAfter plans with what a refresh saw, which is nil under -refresh=false.
func (w *world) planAfter(live *api.Object, planned *rules.Owned) (plan *rules.Proposal) {
	w.request(false, func(ctx context.Context, in *lifecycle.Instance) { plan = in.Plan(ctx, planned, live) })
	planned.AdoptionDigest = plan.AdoptionDigest()
	return plan
}

func (w *world) apply(planned *rules.Owned) (out lifecycle.Outcome) {
	w.findings = nil
	w.request(true, func(ctx context.Context, in *lifecycle.Instance) {
		next := *planned
		if w.state == nil {
			out = in.Create(ctx, planned)
		} else {
			out, next.UID = in.Update(ctx, planned), w.state.UID
		}
		if out.Live != nil {
			next.UID, next.Unmanaged = out.Live.UID, out.Unmanaged
		}
		if planned.Extra != nil {
			next.Extra = withoutWriteOnlySecrets(planned.Extra).(spec.Object)
		}
		if next.Typed, _ = withoutWriteOnlySecrets(planned.Typed).(spec.Object); out.Exists {
			w.state = &next
		}
	})
	return out
}

func withoutWriteOnlySecrets(value spec.Value) spec.Value {
	switch value := value.(type) {
	case spec.WriteOnly:
		return spec.WriteOnly{Version: value.Version}
	case spec.Object:
		result := spec.Object{}
		for key, child := range value {
			result[key] = withoutWriteOnlySecrets(child)
		}
		return result
	}
	return value
}

func (w *world) converge(planned *rules.Owned) {
	w.plan(planned)
	w.apply(planned)
}

func (w *world) importObject(asJSON bool) {
	w.state, w.record = nil, nil
	w.request(false, func(ctx context.Context, in *lifecycle.Instance) {
		live, _ := w.Read(ctx, ref, "")
		w.state = in.Import(ctx, live, asJSON)
		if w.state != nil {
			w.state.Ref = ref
		}
	})
}

func (w *world) planDestroy() {
	live := w.refresh()
	w.findings = nil // As terraform destroy drops the warnings of its refresh.
	w.request(false, func(ctx context.Context, in *lifecycle.Instance) { in.PlanDestroy(ctx, live) })
}

func (w *world) destroy() {
	w.findings = nil
	w.request(false, func(ctx context.Context, in *lifecycle.Instance) { in.Delete(ctx) })
}

// config is a configuration of typed attributes, and of JSON if a second text is given.
func config(typed string, extra ...string) *rules.Owned {
	o := &rules.Owned{Ref: ref, Typed: object(typed), WaitForReady: true}
	if len(extra) > 0 {
		if o.ExtraUnknown = extra[0] == "?"; !o.ExtraUnknown {
			o.Extra = object(extra[0])
		}
	}
	return o
}
