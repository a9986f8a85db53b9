package objects

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/expr"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/lifecycle"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/rules"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

var _ lifecycle.Dialect = (*Dialect)(nil)

// Dialect serves one request about one object.
type Dialect struct {
	// client is nil while there is no connection.
	client     *kube.Client
	kind       *kind.Kind
	described  *kind.Object
	fields     *spec.Field
	owners     Owners
	neighbours Neighbours
}

// Owners gives what the state and the configuration of a request name. Either may be nil.
type Owners func() (prior, planned *rules.Owned)

// NewDialect returns the dialect of a kind whose fields have been through [OwnPaths].
func NewDialect(client *kube.Client, k *rules.Kind, neighbours Neighbours, owners Owners) *Dialect {
	return &Dialect{client: client, kind: k.Kind, described: k.Object, fields: k.Fields, owners: owners, neighbours: neighbours}
}

// View returns an object with its spec in plain text, spelt as an owner wrote it. Without one it has the usual spelling.
func (d *Dialect) View(live *api.Object, owner *rules.Owned) *api.Object {
	if live == nil {
		return nil
	}
	var owned spec.Object
	if owner != nil {
		owned, _ = d.fields.Join(owner.Typed, owner.Extra)
	}
	view := *live
	view.Spec = respelt(d.described, d.fields, d.storedSpec(live), owned)
	return &view
}

// before and after are the views on either side of a write.
func (d *Dialect) before(live *api.Object) *api.Object {
	prior, _ := d.owners()
	return d.View(live, prior)
}

func (d *Dialect) after(live *api.Object) *api.Object {
	prior, planned := d.owners()
	return d.View(live, cmp.Or(planned, prior))
}

// Complete adds nothing: the server fills in what it needs.
func (*Dialect) Complete(values spec.Object, _ *spec.Schema) spec.Object { return values }

// Effective fills in the defaults, as the server will.
func (*Dialect) Effective(stored spec.Object, schema *spec.Schema) spec.Object {
	return schema.WithDefaults(stored)
}

// NeedsReplacement asks the kind's overrides.
func (d *Dialect) NeedsReplacement(before, after spec.Object) bool {
	return expr.Replaces(d.described, expr.Input{Old: before, Spec: after})
}

// Job asks the kind's overrides.
func (d *Dialect) Job() lifecycle.Job {
	switch {
	case (jobs{d}).runsOnlyOnce():
		return lifecycle.UnrepeatableJob
	case d.described.OneShot:
		return lifecycle.RepeatableJob
	}
	return lifecycle.NoJob
}

// Adopts is never true. An object that exists is imported.
func (*Dialect) Adopts(*api.Object) bool { return false }

// Read may answer from a list that other reads share.
func (d *Dialect) Read(ctx context.Context, ref api.Ref, notBefore string) (*api.Object, error) {
	if d.client == nil {
		return nil, api.ErrNotConnected
	}
	live, err := d.client.Refresh(ctx, ref, notBefore)
	return d.before(live), err
}

// Stored needs no request, since a read shows what is stored.
func (d *Dialect) Stored(_ context.Context, live *api.Object) (spec.Object, error) {
	return d.storedSpec(live), nil
}

// written is the mark of every write. The status itself tells whether one has taken effect.
var written = json.RawMessage("{}")

// Create makes the object.
func (d *Dialect) Create(ctx context.Context, ref api.Ref, content api.Content) (lifecycle.Write, error) {
	if d.client == nil {
		return lifecycle.Write{}, api.ErrNotConnected
	}
	if d.described.OneShot {
		live, err := (jobs{d}).createJob(ctx, ref, content)
		return lifecycle.Write{Object: d.after(live), Checkpoint: written}, err
	}
	live, err := d.client.Create(ctx, ref, content, d.manifest)
	return lifecycle.Write{Object: d.after(live), Checkpoint: written}, err
}

// Update starts an update.
func (d *Dialect) Update(ref api.Ref, notBefore string) (lifecycle.Update, error) {
	if d.client == nil {
		return nil, api.ErrNotConnected
	}
	return &update{dialect: d, request: d.client.Update(ref, notBefore, d.manifest)}, nil
}

type update struct {
	dialect *Dialect
	request *kube.Update
	// checkpoint is set once a change of the spec may have landed.
	checkpoint json.RawMessage
}

func (u *update) Read(ctx context.Context) (*api.Object, error) {
	live, err := u.request.Read(ctx)
	return u.dialect.before(live), err
}

func (u *update) Write(ctx context.Context, content *api.Content) (lifecycle.Write, error) {
	if content != nil && !spec.Identical(content.Spec, u.dialect.before(u.request.Live).Spec) {
		u.checkpoint = written
	}
	live, err := u.request.Write(ctx, content)
	return lifecycle.Write{Object: u.dialect.after(live), Checkpoint: u.checkpoint}, err
}

func (*update) Close() {}

// Delete waits for the object's finalizers. It leaves a job that must not run twice, as the record that it ran.
func (d *Dialect) Delete(ctx context.Context, deletion lifecycle.Deletion) error {
	if (jobs{d}).runsOnlyOnce() {
		return nil
	}
	return d.remove(ctx, deletion.Ref, deletion.Live)
}

func (d *Dialect) remove(ctx context.Context, ref api.Ref, live *api.Object) error {
	if err := d.client.Delete(ctx, ref, live); err != nil {
		return err
	}
	return d.client.AwaitGone(ctx, ref, live.UID)
}
