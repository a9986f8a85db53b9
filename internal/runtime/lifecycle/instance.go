package lifecycle

import (
	"context"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/expr"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/rules"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Cluster answers what is not about the object itself.
type Cluster interface {
	// Schema returns the cluster's own schema. With an error it returns the built-in one.
	Schema(ctx context.Context) (*rules.Schema, error)
	// Releases returns the known releases that the cluster may run: more than one where they look alike.
	Releases(ctx context.Context) []string
	// ServesKnownSchema reports whether the cluster serves the kind as a release that the provider knows.
	ServesKnownSchema(ctx context.Context) bool
	// Input returns what expressions see of other objects. With fresh they see what the cluster
	// holds now, and otherwise what this run has read or planned so far.
	Input(ctx context.Context, ref api.Ref, fresh bool) expr.Input
}

// boundCluster gives the rules a [Cluster] that needs no context.
type boundCluster struct {
	ctx     context.Context
	cluster Cluster
	fresh   bool
}

func (b boundCluster) Releases() []string           { return b.cluster.Releases(b.ctx) }
func (b boundCluster) ServesKnownSchema() bool      { return b.cluster.ServesKnownSchema(b.ctx) }
func (b boundCluster) Input(ref api.Ref) expr.Input { return b.cluster.Input(b.ctx, ref, b.fresh) }

// Instance is one resource instance, for the length of one request.
type Instance struct {
	Kind    *rules.Kind
	Dialect Dialect
	Cluster Cluster
	// Names spells paths as the configuration does.
	Names  *spec.Field
	Policy rules.Policy
	// Log takes what the cluster says about how a wait goes.
	Log func(quote string)

	// Prior is nil while the instance is not in state.
	Prior  *rules.Owned
	Record rules.Record

	Findings []rules.Finding
	// Objects are all that the request has read, so that their secrets can be kept out of findings.
	Objects []*api.Object
}

// Report adds findings.
func (in *Instance) Report(findings ...rules.Finding) { in.Findings = append(in.Findings, findings...) }

// Fail reports that an action on the object failed.
func (in *Instance) Fail(action string, err error) { in.Report(in.Kind.Failure(action, err)) }

// Failed reports whether any finding is an error.
func (in *Instance) Failed() bool { return rules.HasError(in.Findings) }

// facts gathers what the rules may look at. The error says why they have only the built-in schema.
func (in *Instance) facts(ctx context.Context, planned *rules.Owned, live *api.Object) (rules.Facts, error) {
	if live != nil {
		in.Objects = append(in.Objects, live)
	}
	schema, err := in.Cluster.Schema(ctx)
	f := rules.Facts{
		Kind: in.Kind, Storage: in.Dialect, Names: in.Names, Policy: in.Policy,
		Prior: in.Prior, Planned: planned, Record: in.Record, Schema: schema, Live: live,
	}
	f.Record = rules.RecordPrior(f)
	return f, err
}

// asPlanned is the cluster as this run has read and planned it.
func asPlanned(ctx context.Context, in *Instance) rules.Cluster {
	return boundCluster{ctx, in.Cluster, false}
}

// asItIsNow is the cluster as fresh reads show it, for the last check before a write.
func asItIsNow(ctx context.Context, in *Instance) rules.Cluster {
	return boundCluster{ctx, in.Cluster, true}
}
