package apps

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/lifecycle"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/rules"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

const parallelLists = 8

// List returns the applications of a namespace, sorted by kind and name, and the kinds that the
// caller may not list. With no kinds given, it takes all that the cluster serves.
func (p *Platform) List(ctx context.Context, namespace string, kinds []string) (all []*api.Object, hidden []string, err error) {
	if p.client == nil {
		return nil, nil, api.ErrNotConnected
	}
	resources, err := p.client.Resources(ctx, kind.AppsGroup)
	if err == nil && len(resources) == 0 {
		err = fmt.Errorf("%s is %w", kind.AppsGroup, api.ErrNotServed)
	}
	resources = slices.DeleteFunc(resources, func(r api.Resource) bool { return len(kinds) > 0 && !slices.Contains(kinds, r.Kind) })
	found, failures := make([][]*api.Object, len(resources)), make([]error, len(resources))
	var group errgroup.Group
	group.SetLimit(parallelLists)
	for index, resource := range resources {
		group.Go(func() error {
			found[index], failures[index] = p.client.List(ctx, resource, namespace, "")
			return nil
		})
	}
	_ = group.Wait() // Each failure is kept with its kind.
	for index, failure := range failures {
		if errors.Is(failure, api.ErrForbidden) {
			hidden = append(hidden, resources[index].Kind)
		} else if err == nil {
			err = failure
		}
	}
	return slices.Concat(found...), hidden, err
}

func ownNamespace(k *kind.Kind, live *api.Object) string {
	if k.OwnNamespace == nil {
		return ""
	}
	return spec.Member[string](live.Status, k.OwnNamespace...)
}

// contents returns the applications that are deleted with one, at any depth, and
// the namespaces of which the caller cannot see all.
func (d *dialect) contents(ctx context.Context, k *kind.Kind, live *api.Object) (all []*api.Object, unseen []string, err error) {
	namespace := ownNamespace(k, live)
	if namespace == "" || namespace == live.Namespace {
		return nil, nil, nil
	}
	found, hidden, err := d.platform.List(ctx, namespace, nil)
	if len(hidden) > 0 {
		unseen = append(unseen, namespace)
	}
	for _, inner := range found {
		all = append(all, inner)
		if index := slices.IndexFunc(d.platform.kinds, func(k *kind.Kind) bool { return k.Name == inner.Kind }); index >= 0 && err == nil {
			deeper, more, failure := d.contents(ctx, d.platform.kinds[index], inner)
			all, unseen, err = append(all, deeper...), append(unseen, more...), failure
		}
	}
	return all, unseen, err
}

func protected(objects []*api.Object) []*api.Object {
	return slices.DeleteFunc(slices.Clone(objects), func(live *api.Object) bool { return !live.Protected })
}

const liftProtection = "Apply deletion_protection = false to each of them first."

// reviewContents names what goes with an application, whoever manages it.
func (d *dialect) reviewContents(ctx context.Context, intent lifecycle.Intent) (findings []rules.Finding) {
	if d.kind.OwnNamespace == nil {
		return nil
	}
	live, err := intent.Live, error(nil)
	if live == nil {
		live, err = d.client.Get(ctx, intent.Ref)
	}
	var all []*api.Object
	var unseen []string
	if err == nil {
		all, unseen, err = d.contents(ctx, d.kind, live)
	}
	f := rules.Finding{Rule: "contents", Title: "What goes with " + rules.ObjectName}
	if len(all) > 0 {
		f.Text = "These are deleted with it, whether or not Terraform manages them:\n\n" + names(all)
	}
	if err != nil && !errors.Is(err, api.ErrNotFound) {
		f.Advice, f.Quote = "So this may not be all that goes with it.", "Listing failed: "+err.Error()
	} else if len(unseen) > 0 {
		f.Advice = fmt.Sprintf("You may not list all that is in %v, so neither this plan nor deletion_protection can see it.", unseen)
	}
	if f.Text+f.Advice != "" {
		findings = append(findings, f)
	}
	if kept := protected(all); len(kept) > 0 {
		findings = append(findings, rules.Finding{Severity: rules.Error, Rule: "protected",
			Title: rules.ObjectName + " holds protected applications", Text: "These have deletion_protection:\n\n" + names(kept), Advice: liftProtection})
	}
	return findings
}

// refuseProtectedContents fails where it cannot look, since a delete cannot be taken back.
func (d *dialect) refuseProtectedContents(ctx context.Context, live *api.Object) error {
	all, _, err := d.contents(ctx, d.kind, live)
	if err != nil {
		return fmt.Errorf("looking for protected applications in it: %w", err)
	}
	if kept := protected(all); len(kept) > 0 {
		return fmt.Errorf("it holds applications that have deletion_protection:\n\n%s\n\n%s", names(kept), liftProtection)
	}
	return nil
}
