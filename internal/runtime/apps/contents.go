package apps

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/rules"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// adminGroup is the API group that no tenant role may read. Insisting on a list of it would stop every tenant's destroy.
const adminGroup = "gateway.cozystack.io"

// ownNamespace returns the namespace that a tenant owns, or "" for any other application.
func ownNamespace(k *kind.Kind, live *api.Object) string {
	if k.OwnNamespace == nil {
		return ""
	}
	return spec.Member[string](live.Status, k.OwnNamespace...)
}

// contents is what is deleted with a tenant, at any depth.
type contents struct {
	applications, protected []*api.Object
	// forbidden says what the caller may not list, and should be able to. unchecked says what only a cluster admin may.
	forbidden, unchecked []string
}

// collect adds what an application's namespace holds, if it has one.
func (c *contents) collect(ctx context.Context, p *Platform, k *kind.Kind, owner *api.Object) error {
	namespace := ownNamespace(k, owner)
	if namespace == "" || namespace == owner.Namespace {
		return nil
	}
	appKinds, err := p.applicationResources(ctx)
	objectKinds, objectsErr := p.protectableResources(ctx)
	if err = cmp.Or(err, objectsErr); err != nil {
		return err
	}
	applications, forbiddenApps, err := p.listEach(ctx, namespace, appKinds)
	objects, forbiddenObjects, objectsErr := p.listEach(ctx, namespace, objectKinds)
	c.applications = append(c.applications, applications...)
	c.protected = append(c.protected, slices.DeleteFunc(slices.Concat(applications, objects), func(o *api.Object) bool { return !o.Protected || o.Deleting })...)
	// A tenant's rights live in its namespace, so all is forbidden before that is made and while it is removed.
	if len(forbiddenApps) < len(appKinds) || !owner.Deleting && wasInstalled(owner) {
		c.noteForbidden(namespace, slices.Concat(forbiddenApps, forbiddenObjects))
	}
	err = cmp.Or(err, objectsErr)
	for _, inner := range applications {
		if index := slices.IndexFunc(p.kinds, func(k *kind.Kind) bool { return k.Name == inner.Kind }); index >= 0 && err == nil {
			err = c.collect(ctx, p, p.kinds[index], inner)
		}
	}
	return err
}

func (c *contents) noteForbidden(namespace string, resources []api.Resource) {
	for _, resource := range resources {
		if what := resource.Plural + " in " + namespace; resource.Group != adminGroup {
			c.forbidden = append(c.forbidden, what)
		} else if !slices.Contains(c.unchecked, resource.Plural) {
			c.unchecked = append(c.unchecked, resource.Plural)
		}
	}
}

// wasInstalled reports whether any Helm action of an application has succeeded.
func wasInstalled(live *api.Object) bool {
	released := live.Condition(conditionReleased)
	return released.Type != "" && released.Reason != "InstallFailed"
}

func (c *contents) describeForbidden() string {
	const most = 5
	list := strings.Join(c.forbidden[:min(most, len(c.forbidden))], ", ")
	if len(c.forbidden) > most {
		list += fmt.Sprintf(" and %d more", len(c.forbidden)-most)
	}
	return "These credentials may not list " + list + ". Destroy it with the super-admin group or the service account of its parent."
}

const liftProtection = "Apply deletion_protection = false to each of them first."

// reviewContents names what is deleted with a tenant, whoever manages it.
func (d *dialect) reviewContents(ctx context.Context, live *api.Object) (findings []rules.Finding) {
	var c contents
	err := c.collect(ctx, d.platform, d.kind, live)
	if len(c.applications) > 0 {
		f := rules.Finding{Rule: "contents", Title: "Destroying " + rules.ObjectName + " deletes the applications in it",
			Text: "These are deleted with it, whether or not Terraform manages them:\n\n" + listObjects(c.applications)}
		if len(c.unchecked) > 0 {
			f.Advice = "These credentials may not list " + strings.Join(c.unchecked, ", ") + ", so deletion_protection on those is not seen."
		}
		findings = append(findings, f)
	}
	if err != nil || len(c.forbidden) > 0 {
		findings = append(findings, unlistedContents(err, c))
	}
	if len(c.protected) > 0 {
		findings = append(findings, rules.Finding{Severity: rules.Error, Rule: "protected",
			Title: rules.ObjectName + " holds protected objects", Text: "These have deletion_protection:\n\n" + listObjects(c.protected), Advice: liftProtection})
	}
	return findings
}

// unlistedContents only warns, because a plan may run with fewer rights than its apply.
func unlistedContents(err error, c contents) rules.Finding {
	f := rules.Finding{Rule: "contents", Title: "Destroying " + rules.ObjectName + " may delete more than this plan shows",
		Text: "Not all that is in it could be listed. The apply looks again for protected objects, and stops if it cannot."}
	if err != nil {
		f.Quote = "Listing failed: " + err.Error()
	} else {
		f.Advice = c.describeForbidden()
	}
	return f
}

// refuseProtectedContents fails where it cannot look, since a delete cannot be taken back.
func (d *dialect) refuseProtectedContents(ctx context.Context, live *api.Object) error {
	var c contents
	switch err := c.collect(ctx, d.platform, d.kind, live); {
	case len(c.protected) > 0:
		return fmt.Errorf("it holds objects that have deletion_protection:\n\n%s\n\n%s", listObjects(c.protected), liftProtection)
	case err != nil:
		return fmt.Errorf("nothing was deleted, because the search for protected objects in it failed: %w", err)
	case len(c.forbidden) > 0:
		return errors.New("nothing was deleted, because it may hold protected objects. " + c.describeForbidden())
	}
	return nil
}

func listObjects(objects []*api.Object) string {
	const most = 50
	var all []string
	for _, live := range objects[:min(most, len(objects))] {
		all = append(all, "  "+live.Kind+" "+live.Namespace+"/"+live.Name)
	}
	if len(objects) > most {
		all = append(all, fmt.Sprintf("  and %d more", len(objects)-most))
	}
	return strings.Join(all, "\n")
}
