package lifecycle

import (
	"context"
	"errors"
	"fmt"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/rules"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// rewrite reads an object, writes the content that propose gives for it, and starts again after a conflict. Nil content writes nothing.
func rewrite(ctx context.Context, in *Instance, ref api.Ref, propose func(live *api.Object) (*api.Content, error)) (Write, error) {
	if _, err := in.Cluster.Schema(ctx); err != nil {
		return Write{}, fmt.Errorf("%w\n\nWithout the cluster's defaults, an update would pin them", err)
	}
	update, err := in.Dialect.Update(ref, in.Record.ResourceVersion)
	if err != nil {
		return Write{}, err
	}
	defer update.Close()
	for {
		live, err := update.Read(ctx)
		if err != nil {
			return Write{}, err
		}
		content, err := propose(live)
		if err != nil {
			return Write{}, err
		}
		if written, err := update.Write(ctx, content); !errors.Is(err, api.ErrReadAgain) {
			return written, err
		}
	}
}

// AddMetadata adds the labels, annotations and marks of some content to an object,
// and changes none of its values. It also returns the object as it was before.
func (in *Instance) AddMetadata(ctx context.Context, ref api.Ref, added api.Content) (before *api.Object, written Write, err error) {
	written, err = rewrite(ctx, in, ref, func(live *api.Object) (_ *api.Content, err error) {
		before = live
		content, differs := rules.WithMetadata(live.Content, added)
		if !differs {
			return nil, nil
		}
		content.Spec, err = unchangedSpec(ctx, in, live)
		return &content, err
	})
	return before, written, err
}

// unchangedSpec returns the spec that a write must send to change no value.
func unchangedSpec(ctx context.Context, in *Instance, live *api.Object) (spec.Object, error) {
	f, err := in.facts(ctx, nil, live)
	if err == nil {
		f.Stored, err = in.Dialect.Stored(ctx, live)
	}
	if err != nil {
		return nil, err
	}
	return rules.UnchangedSpec(f), nil
}
