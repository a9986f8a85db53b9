package objects

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/expr"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/lifecycle"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

var _ lifecycle.Dialect = (*Dialect)(nil)

// Dialect serves one request about one object.
type Dialect struct {
	// client is nil while there is no connection.
	client    *kube.Client
	kind      *kind.Kind
	described *kind.Object
	fields    *spec.Field
	owners    Owners
}

// Owners gives what the state and the configuration of a request name. Either may be nil.
type Owners func() (prior, planned *lifecycle.Owned)

// NewDialect returns the dialect of a kind whose fields have been through [OwnPaths].
func NewDialect(client *kube.Client, k *lifecycle.Kind, owners Owners) *Dialect {
	return &Dialect{client: client, kind: k.Kind, described: k.Object, fields: k.Fields, owners: owners}
}

// View returns an object with its spec in plain text, spelt as an owner wrote it. Without one it has the usual spelling.
func (d *Dialect) View(live *api.Object, owner *lifecycle.Owned) *api.Object {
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
	live, err := d.client.Create(ctx, ref, content, d.manifest)
	return lifecycle.Write{Object: d.after(live), Mark: written}, err
}

var errNeedsReplacement = errors.New("the server cannot make this change in place, so nothing was written. Apply it with -replace")

// Update starts again at the read after each conflict.
func (d *Dialect) Update(ctx context.Context, ref api.Ref, notBefore string, change func(*api.Object) (*api.Content, error)) (lifecycle.Write, error) {
	if d.client == nil {
		return lifecycle.Write{}, api.ErrNotConnected
	}
	var mark json.RawMessage
	_, live, err := d.client.Update(ctx, ref, notBefore, d.manifest, func(live *api.Object) (*api.Content, error) {
		live = d.before(live)
		content, err := change(live)
		switch {
		case content == nil || err != nil:
			return nil, err
		case expr.Replaces(d.described, expr.Input{Old: live.Spec, Spec: content.Spec}):
			return nil, errNeedsReplacement
		case !spec.Identical(content.Spec, live.Spec):
			mark = written
		}
		return content, nil
	})
	return lifecycle.Write{Object: d.after(live), Mark: mark}, err
}

// Delete outlasts the object's finalizers.
func (d *Dialect) Delete(ctx context.Context, deletion lifecycle.Deletion) error {
	if err := d.client.Delete(ctx, deletion.Ref, deletion.Live); err != nil {
		return err
	}
	return d.client.AwaitGone(ctx, deletion.Ref, deletion.Live.UID)
}
