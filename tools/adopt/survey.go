package adopt

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/apps"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/objects"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/rules"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

const parallelLists = 8

// source is a kind to list.
type source struct {
	api.Resource
	// kind has no TypeName if the provider does not know it.
	kind   *kind.Kind
	fields *spec.Field
	schema *spec.Schema
}

// namespace is what one holds.
type namespace struct {
	name string
	// owner is the tenant that made it, and nil for the one that was asked for.
	owner     *resource
	resources []*resource
}

// resource is an object that gets a block.
type resource struct {
	source *source
	in     *namespace
	live   *api.Object
	// values are what the provider's import holds.
	values spec.Object
	label  string
}

// ownNamespace returns the namespace that a tenant makes, or "".
func (r *resource) ownNamespace() string {
	if r.source.kind.OwnNamespace == nil {
		return ""
	}
	return spec.Member[string](r.live.Status, r.source.kind.OwnNamespace...)
}

// survey reads the cluster.
type survey struct {
	client  *kube.Client
	options Options
	notes   []string
	failed  bool
}

func (s *survey) note(format string, args ...any) {
	s.notes = append(s.notes, fmt.Sprintf(format, args...))
}

// run returns the namespaces, parents first.
func (s *survey) run(ctx context.Context) ([]*namespace, error) {
	sources, err := s.sources(ctx)
	if err != nil {
		return nil, err
	}
	all, seen := []*namespace{{name: s.options.Namespace}}, map[string]bool{"": true, s.options.Namespace: true}
	for i := 0; i < len(all); i++ {
		if s.read(ctx, all[i], sources); ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		for _, r := range all[i].resources {
			switch own := r.ownNamespace(); {
			case seen[own]:
			case s.options.Recursive && validNamespace(own):
				all, seen[own] = append(all, &namespace{name: own, owner: r}), true
			default:
				s.note("Left out: what is in namespace %s. --recursive takes it in.", own)
			}
		}
	}
	return all, nil
}

// sources returns every kind of application that the cluster serves, and the ordinary kinds that tenants configure.
func (s *survey) sources(ctx context.Context) ([]*source, error) {
	served, err := s.client.Resources(ctx, kind.AppsGroup)
	if err != nil {
		return nil, fmt.Errorf("asking for the kinds of application: %w", err)
	} else if len(served) == 0 {
		return nil, fmt.Errorf("the cluster does not serve %s: use a kubeconfig of Cozystack's management cluster", kind.AppsGroup)
	}
	var all []*source
	for _, r := range served {
		found := &source{Resource: r, kind: &kind.Kind{Name: r.Kind}, fields: &spec.Field{Type: spec.TypeObject}}
		if i := slices.IndexFunc(s.options.Kinds, func(k *kind.Kind) bool { return k.Object == nil && k.Name == r.Kind }); i >= 0 {
			found.kind, found.fields = s.options.Kinds[i], s.options.Kinds[i].Spec()
		}
		all = append(all, found)
	}
	for _, k := range s.options.Kinds {
		if k.Object != nil && k.Object.Adopted {
			all = append(all, &source{Resource: api.Resource{Group: k.Group, Version: k.Object.Version, Kind: k.Name, Plural: k.Plural}, kind: k, fields: k.Spec()})
		}
	}
	return all, nil
}

// read fills a namespace with what it can read, and notes the rest.
func (s *survey) read(ctx context.Context, n *namespace, sources []*source) {
	fmt.Fprintf(s.options.Progress, "Reading namespace %s\n", n.name)
	lists, failures := make([][]*api.Object, len(sources)), make([]error, len(sources))
	var group errgroup.Group
	group.SetLimit(parallelLists)
	for i, from := range sources {
		group.Go(func() error {
			lists[i], failures[i] = s.list(ctx, from, n.name)
			return nil
		})
	}
	_ = group.Wait() // Each failure is kept with its kind.

	unread := map[string][]string{}
	for i, from := range sources {
		switch err := failures[i]; {
		case errors.Is(err, api.ErrNotServed):
		case errors.Is(err, api.ErrForbidden):
			unread["you may not list them"] = append(unread["you may not list them"], from.Kind)
		case err != nil:
			unread[err.Error()], s.failed = append(unread[err.Error()], from.Kind), true
		case len(lists[i]) > 0:
			fmt.Fprintf(s.options.Progress, "  %s: %d\n", from.Kind, len(lists[i]))
			s.add(n, from, lists[i])
		}
	}
	for _, cause := range slices.Sorted(maps.Keys(unread)) {
		kinds := strings.Join(unread[cause], ", ")
		if len(unread[cause]) == len(sources) {
			kinds = "any objects"
		}
		s.note("Could not read %s in namespace %s: %s.", kinds, n.name, cause)
	}
}

// list also fetches the kind's schema, if there are objects to read with it.
func (s *survey) list(ctx context.Context, from *source, namespace string) ([]*api.Object, error) {
	found, err := s.client.List(ctx, from.Resource, namespace, "")
	if err != nil || len(found) == 0 || from.schema != nil {
		return found, err
	}
	if from.schema, err = s.schema(ctx, from); err != nil {
		// The error is flattened, since a kind that has objects is served and may be listed.
		return nil, errors.New("its defaults are not known: " + err.Error())
	}
	return found, nil
}

func (s *survey) schema(ctx context.Context, of *source) (*spec.Schema, error) {
	if of.kind.Object != nil && of.kind.Object.NoDryRun {
		// The provider takes the built-in defaults of such a kind: its document has only references.
		return objects.Schema(of.kind.Object, of.fields, nil), nil
	}
	text, err := s.client.Schema(ctx, of.Resource)
	switch {
	case of.kind.Object != nil && (err == nil || api.OutOfReach(err)):
		return objects.Schema(of.kind.Object, of.fields, text), nil
	case err != nil:
		return nil, err
	}
	return spec.ParseSchema(text)
}

// imported returns what the provider's import of an object holds, and what it leaves out.
func (from *source) imported(live *api.Object) (spec.Object, rules.LeftOut) {
	f := rules.Facts{Kind: &rules.Kind{Kind: from.kind, Fields: from.fields}, Names: from.fields, Schema: &rules.Schema{Schema: from.schema, FromCluster: true}, Live: live}
	if from.kind.Object != nil {
		dialect := objects.NewDialect(nil, f.Kind, nil, nil)
		f.Storage, f.Live = dialect, dialect.View(live, nil)
	} else {
		f.Storage = apps.NewPlatform(nil, nil, apps.Timing{}).Dialect(from.kind)
	}
	owned, leftOut := rules.Import(f, from.kind.TypeName == "")
	return f.OwnedSpec(owned), leftOut
}

func (s *survey) add(n *namespace, from *source, found []*api.Object) {
	slices.SortFunc(found, func(a, b *api.Object) int { return cmp.Compare(a.Name, b.Name) })
	for _, live := range found {
		values, leftOut := from.imported(live)
		r := &resource{source: from, in: n, live: live, values: values}
		switch {
		case live.Deleting:
			s.note("Left out: %s %s/%s, which is being deleted.", from.Kind, n.name, live.Name)
		case from.kind.Object != nil && madeByThePlatform(live):
			s.note("Left out: %s %s/%s, which a chart or a controller manages.", from.Kind, n.name, live.Name)
		case from.kind.Module && live.Name == from.kind.TypeName && live.CreateID == "" && len(r.values)+len(leftOut.Secrets)+len(leftOut.Others) == 0 && !live.Protected:
			fmt.Fprintf(s.options.Progress, "    %s needs no block: its tenant makes it, and nothing is set\n", live.Name)
		default:
			if live.CreateID != "" {
				s.note("Terraform created %s %s/%s. If a state still holds it, delete its two blocks.", from.Kind, n.name, live.Name)
			}
			s.noteLeftOut(r, leftOut.Secrets, "which holds a secret or looks as if it did. It stays on the cluster.")
			s.noteLeftOut(r, leftOut.Others, "which no attribute can hold. It stays on the cluster.")
			n.resources = append(n.resources, r)
		}
	}
}

func (s *survey) noteLeftOut(r *resource, paths []spec.Path, reason string) {
	for _, at := range paths {
		s.note("Left out: %s of %s %s/%s, %s", r.source.fields.Label(at, r.live.Spec), r.source.Kind, r.in.name, r.live.Name, reason)
	}
}

// madeByThePlatform reports whether something else would undo Terraform's writes.
func madeByThePlatform(live *api.Object) bool {
	var object struct {
		Metadata struct{ OwnerReferences []struct{ Controller bool } }
	}
	_ = json.Unmarshal(live.JSON, &object) // The client has decoded it before.
	return live.Labels["app.kubernetes.io/managed-by"] == "Helm" ||
		slices.ContainsFunc(object.Metadata.OwnerReferences, func(owner struct{ Controller bool }) bool { return owner.Controller })
}
