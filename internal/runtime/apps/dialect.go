package apps

import (
	"cmp"
	"context"
	"maps"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/lifecycle"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Timing says how long a status must stay unchanged before a wait draws a conclusion from it. A zero field takes its default.
type Timing struct {
	// Quiet is how long an action's result must stay before a tenant concludes that no further action follows.
	// The default is 10 seconds: Flux starts the next action within 8 unless its workers are busy.
	Quiet time.Duration
	// FailureGrace is how long a failure that will repeat may last before it ends
	// a wait. The default is 35 seconds, which lets Flux retry once.
	FailureGrace time.Duration
}

// longQuiet is how long a tenant waits for an action that Flux may or may not have a reason to start.
func (t Timing) longQuiet() time.Duration { return 6 * t.Quiet }

// Platform is what the applications of one connection share.
type Platform struct {
	// AtLeast reports whether the cluster shows the sign of a release, or of a later one. It may be nil.
	AtLeast func(ctx context.Context, release string) bool
	// ObjectKinds are the ordinary kinds, whose objects are deleted with their tenant too.
	ObjectKinds []*kind.Kind

	// client is nil while there is no connection.
	client *kube.Client
	kinds  []*kind.Kind
	timing Timing

	workers *semaphore.Weighted
	// options holds, by namespace and list, a function that fetches that list's values once.
	options sync.Map
}

// NewPlatform returns the platform behind a client, which may be nil.
func NewPlatform(client *kube.Client, kinds []*kind.Kind, timing Timing) *Platform {
	timing.Quiet, timing.FailureGrace = cmp.Or(timing.Quiet, 10*time.Second), cmp.Or(timing.FailureGrace, 35*time.Second)
	return &Platform{client: client, kinds: kinds, timing: timing, workers: semaphore.NewWeighted(maxHeldWorkers)}
}

// Dialect returns the dialect for one kind.
func (p *Platform) Dialect(k *kind.Kind) lifecycle.Dialect {
	supplies, _ := spec.Decode([]byte(k.Supplies)) // Most kinds have none.
	d := &dialect{platform: p, client: p.client, kind: k}
	d.supplies, _ = supplies.(spec.Object)
	return d
}

type dialect struct {
	platform *Platform
	client   *kube.Client
	kind     *kind.Kind
	// supplies are values that the chart needs, and that neither its schema nor Helm provides.
	supplies spec.Object
}

func (d *dialect) Complete(values spec.Object, schema *spec.Schema) spec.Object {
	complete := schema.FillRequired(values)
	for key, value := range d.supplies {
		if _, set := complete[key]; !set {
			complete[key] = value
		}
	}
	return complete
}

func (*dialect) Effective(stored spec.Object, schema *spec.Schema) spec.Object {
	return schema.HelmValues(stored)
}

// NeedsReplacement is never true: the server stores any spec.
func (*dialect) NeedsReplacement(_, _ spec.Object) bool { return false }

func (*dialect) Job() lifecycle.Job { return lifecycle.NoJob }

func (*dialect) JobHistory() lifecycle.JobHistory { return nil }

// Adopts is true of a module that a tenant, and not Terraform, made.
func (d *dialect) Adopts(live *api.Object) bool {
	return d.kind.Module && live.Name == d.kind.TypeName && live.CreateID == ""
}

func (d *dialect) Read(ctx context.Context, ref api.Ref, notBefore string) (*api.Object, error) {
	if d.client == nil {
		return nil, api.ErrNotConnected
	}
	return d.client.Refresh(ctx, ref, notBefore)
}

func (d *dialect) Stored(ctx context.Context, live *api.Object) (spec.Object, error) {
	release, err := d.helmRelease(ctx, live)
	if release == nil {
		return nil, err
	}
	return release.values(), nil
}

func (d *dialect) Create(ctx context.Context, ref api.Ref, content api.Content) (lifecycle.Write, error) {
	if d.client == nil {
		return lifecycle.Write{}, api.ErrNotConnected
	}
	workers := d.reserveWorkers()
	if err := workers.acquire(ctx, content.Spec); err != nil {
		return lifecycle.Write{}, err
	}
	content.Labels = withManagedBy(content.Labels)
	live, err := d.client.Create(ctx, ref, content, manifest)
	if err != nil {
		workers.release()
		return lifecycle.Write{}, err
	}
	first := checkpointOf(live, live)
	first.First, first.SameSpec = true, false
	workers.releaseWhenDone(ctx, ref, first)
	return lifecycle.Write{Object: live, Checkpoint: first.encode()}, nil
}

func withManagedBy(labels map[string]string) map[string]string {
	all := map[string]string{api.ManagedByLabel: api.ManagedBy}
	maps.Copy(all, labels)
	return all
}

func manifest(ref api.Ref, content api.Content, over *api.Object) spec.Object {
	metadata := spec.Object{"name": ref.Name, "namespace": ref.Namespace, "labels": content.Labels}
	if len(content.Annotations) > 0 {
		metadata["annotations"] = content.Annotations
	}
	if over != nil {
		metadata["uid"] = over.UID // The server's only guard on a PUT.
	}
	if content.Spec == nil {
		content.Spec = spec.Object{} // An admission policy fails on a null spec.
	}
	return spec.Object{"metadata": metadata, "spec": content.Spec}
}
