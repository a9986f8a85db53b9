package lifecycle

import (
	"context"
	"encoding/json"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/rules"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Dialect is how one family of API groups reads, writes and deletes one kind. Without a
// connection, whatever needs one gives [api.ErrNotConnected].
type Dialect interface {
	rules.Storage
	// Adopts reports whether an object is the platform's to make and remove, and ours only to configure.
	Adopts(live *api.Object) bool
	// Job says whether the object runs once, when it is created.
	Job() Job
	// JobHistory is nil for all but an [UnrepeatableJob].
	JobHistory() JobHistory
	// Review returns the dialect's own objections to a planned write.
	Review(ctx context.Context, intent Intent) []rules.Finding

	// Read returns an object that is no older than a resource version.
	Read(ctx context.Context, ref api.Ref, notBefore string) (*api.Object, error)
	// Stored returns the spec exactly as it is stored, or nil where the caller may not see that.
	Stored(ctx context.Context, live *api.Object) (spec.Object, error)
	// Create makes an object.
	Create(ctx context.Context, ref api.Ref, content api.Content) (Write, error)
	// Update starts an update of an object that is no older than a resource version.
	Update(ref api.Ref, notBefore string) (Update, error)
	// Settle waits until a write has taken effect. It returns the last object that it saw, with an error too.
	Settle(ctx context.Context, wait Wait) (*api.Object, error)
	// Delete returns once an object and all that it ran are gone.
	Delete(ctx context.Context, deletion Deletion) error
}

// Update is one update in progress. Call Read and then Write, until Write gives no [api.ErrReadAgain].
type Update interface {
	// Read returns the object as it is now.
	Read(ctx context.Context) (*api.Object, error)
	// Write replaces the content of the object that was last read. Nil writes nothing.
	Write(ctx context.Context, content *api.Content) (Write, error)
	// Close releases what an update that did not finish still holds.
	Close()
}

// Intent is a write under plan.
type Intent struct {
	// Verb is create, update or delete.
	Verb string
	// Ref has no name or namespace where that is unknown.
	Ref api.Ref
	// Live is the object, where the plan has read it.
	Live *api.Object
	// Changes are those of the configuration, and After is the spec to store.
	Changes []spec.Change
	After   spec.Object
	Schema  *spec.Schema
	Label   func(spec.Path) string
}

// Write is an object just after a write.
type Write struct {
	Object *api.Object
	// Checkpoint is the dialect's note of the status at the write, by which it later tells that the write has
	// taken effect. It is nil where nothing was written, and holds no secret, since the record may keep it.
	Checkpoint json.RawMessage
}

// Wait is a wait for a write to take effect.
type Wait struct {
	Ref   api.Ref
	Write Write
	// Once judges the object at hand, and gives an error rather than wait.
	Once      bool
	Workloads bool
	Log       func(quote string)
}

// Deletion says which object to delete.
type Deletion struct {
	Ref  api.Ref
	Live *api.Object
	// Rewrite returns the spec to store where the object must be written first.
	Rewrite func(live *api.Object) (spec.Object, error)
	Log     func(quote string)
}
