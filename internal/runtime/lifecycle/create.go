package lifecycle

import (
	"context"
	"crypto/rand"
	"errors"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/rules"
)

// Outcome is how a create or an update ended.
type Outcome struct {
	// Exists is set where the instance belongs in state, even after a failure.
	Exists bool
	// NameTaken is set where someone else's object has the name.
	NameTaken bool
	// Live is the object as last seen, or nil if there was no reason to look or none was seen.
	Live *api.Object
	// Settled says that the write was waited for, and has taken effect.
	Settled   bool
	Unmanaged []string
}

// Create makes the object, or adopts one that the platform made, and waits as configured.
func (in *Instance) Create(ctx context.Context, planned *rules.Owned) Outcome {
	f, _ := in.facts(ctx, planned, nil) // The built-in schema is good enough for a new object.
	p := rules.Propose(f)
	if outcome := takeOver(ctx, in, planned, p); outcome != nil {
		return *outcome
	}
	if in.Report(p.Verify(asItIsNow(ctx, in))...); in.Failed() {
		return Outcome{}
	}
	// By this id the next refresh tells whether an object of that name is ours, should the reply be lost.
	p.Content.CreateID = rand.Text()
	in.Record = p.Record
	in.Record.CreateID = p.Content.CreateID

	written, err := in.Dialect.Create(ctx, planned.Ref, p.Content)
	if errors.Is(err, api.ErrExists) && mayAdopt(in, planned) {
		in.Record = rules.Record{}
		written, _, err = in.write(ctx, planned)
		in.Record.Adopted = err == nil
	}
	switch {
	case errors.Is(err, errReported):
		return Outcome{}
	case err != nil:
		in.Fail("create", err)
		return Outcome{Exists: errors.Is(err, api.ErrUncertain), NameTaken: errors.Is(err, api.ErrExists)}
	}
	return in.settle(ctx, planned, written, planned.WaitForReady)
}
