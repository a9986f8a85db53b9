package provider

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/diag"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

const (
	privateKey    = "cozystack"
	privateFormat = 1
)

// private is what a resource remembers beside its attributes. It never holds a secret.
type private struct {
	Format int `json:"format"`
	// CreateID is set while a create may or may not have made the object.
	CreateID string `json:"createID,omitempty"`
	// ResourceVersion is that of our last write. An older read is stale.
	ResourceVersion string `json:"resourceVersion,omitempty"`
	// Unguarded is when a write left the values as they were, and so the release without Flux's finalizer.
	Unguarded time.Time `json:"unguarded,omitzero"`
	// Adopted marks a module that its tenant made, and that destroy leaves alone.
	Adopted bool `json:"adopted,omitempty"`
	// Origins are the values of immutable fields at create or import.
	Origins []origin `json:"origins,omitempty"`
	// Kept are the immutable paths that were once configured. Updates carry them.
	Kept []spec.Path `json:"kept,omitempty"`
	// WriteOnly are the paths whose stored secret came through a twin.
	WriteOnly []spec.Path `json:"writeOnly,omitempty"`
}

type origin struct {
	Path  spec.Path       `json:"path"`
	Value json.RawMessage `json:"value"`
	// Edit is what someone else first changed it to. A configuration may follow that.
	Edit json.RawMessage `json:"edit,omitempty"`
}

// privateData is the framework's private state, whose own type is internal.
type privateData interface {
	GetKey(ctx context.Context, key string) ([]byte, diag.Diagnostics)
	SetKey(ctx context.Context, key string, value []byte) diag.Diagnostics
}

// open returns what a state owns and remembers.
func (c *call) open(ctx context.Context, state attributes, data privateData) (prior owned, p *private, ok bool) {
	text, diags := data.GetKey(ctx, privateKey)
	c.diags.Append(diags...)
	p = &private{}
	if len(text) > 0 {
		if err := json.Unmarshal(text, p); err != nil || p.Format > privateFormat {
			c.diags.AddError("Cannot read this resource's private state", fmt.Sprintf(
				"It has format %d, and this provider reads up to %d. Use the provider version that wrote the state.",
				p.Format, privateFormat))
		}
	}
	prior, _ = c.own(state)
	// State that was imported, moved or upgraded has recorded nothing yet.
	p.remember(c.fields(), prior.all)
	return prior, p, !c.diags.HasError()
}

func (c *call) savePrivate(ctx context.Context, data privateData, p *private) {
	p.Format = privateFormat
	text, err := json.Marshal(p)
	if err != nil {
		c.diags.AddError("Cannot save this resource's private state", err.Error())
		return
	}
	c.diags.Append(data.SetKey(ctx, privateKey, text)...)
}

// isTenantsModule reports whether a tenant, and not Terraform, made an object.
func (a *app) isTenantsModule(live *kube.App) bool {
	return a.Module && live.Name == a.TypeName && live.CreateID == ""
}

// meet records an object as we first see it. What is recorded already stays.
func (p *private) meet(a *app, live *kube.App) {
	p.CreateID = ""
	p.Adopted = a.isTenantsModule(live)
	for _, node := range a.fields().Immutables() {
		value, present := node.Path.Get(live.Spec)
		if !present || node.Field.Sensitive {
			continue
		}
		value = node.Field.Public(value)
		switch o := p.origin(node.Path); {
		case o == nil:
			p.Origins = append(p.Origins, origin{Path: node.Path, Value: json.RawMessage(spec.Encode(value))})
		case o.Edit == nil && !node.Field.Equal(value, decoded(o.Value)):
			o.Edit = json.RawMessage(spec.Encode(value))
		}
	}
}

func (p *private) origin(at spec.Path) *origin {
	for index, o := range p.Origins {
		if slices.Equal(o.Path, at) {
			return &p.Origins[index]
		}
	}
	return nil
}

func decoded(text json.RawMessage) spec.Value {
	value, _ := spec.Decode(text) // It was valid JSON when private state was read, or is absent.
	return value
}

// remember records what an owned spec leaves behind even after its lines are deleted.
func (p *private) remember(fields *spec.Field, planned spec.Object) {
	for _, node := range fields.Immutables() {
		if _, configured := node.Path.Get(planned); configured {
			p.Kept = withPath(p.Kept, node.Path)
		}
	}
	for _, at := range fields.WriteOnlyPaths(planned) {
		p.WriteOnly = withPath(p.WriteOnly, at)
	}
}

func (p *private) didWrite(before, live *kube.App) {
	for index, o := range p.Origins {
		if value, _ := o.Path.Get(live.Spec); !spec.Identical(value, decoded(o.Edit)) {
			p.Origins[index].Edit = nil // We undid the edit.
		}
	}
	if before != nil && before.ResourceVersion != live.ResourceVersion {
		p.Unguarded = time.Time{}
		if spec.Identical(before.Spec, live.Spec) {
			p.Unguarded = time.Now().UTC().Truncate(time.Second)
		}
	}
	p.ResourceVersion = live.ResourceVersion
}

// didInstall forgets the write-only secrets that were replaced or removed.
// Until the chart has run, its Secrets still hold them.
func (p *private) didInstall(planned spec.Object, live *kube.App) {
	p.WriteOnly = slices.DeleteFunc(p.WriteOnly, func(at spec.Path) bool {
		value, configured := at.Get(planned)
		_, isTwin := value.(spec.WriteOnly)
		_, stored := at.Get(live.Spec)
		// An empty password leaves the chart with the one that it has.
		return !stored || configured && !isTwin && value != ""
	})
}

// stored returns a live spec without its defaults, but with the immutable
// values that were once configured.
func (p *private) stored(live spec.Object, schema *spec.Schema) spec.Object {
	stored := schema.StripDefaults(live)
	for _, at := range p.Kept {
		if value, ok := at.Get(live); ok {
			stored = at.Set(stored, value)
		}
	}
	return stored
}

// holds reports whether a path is ours although no attribute names it now.
func (p *private) holds(at spec.Path) bool {
	return slices.ContainsFunc(p.Kept, at.HasPrefix) || slices.ContainsFunc(p.WriteOnly, at.HasPrefix)
}

func withPath(paths []spec.Path, at spec.Path) []spec.Path {
	if slices.ContainsFunc(paths, func(other spec.Path) bool { return slices.Equal(other, at) }) {
		return paths
	}
	return append(paths, at)
}
