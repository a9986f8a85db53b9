package objects

import (
	"context"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/lifecycle"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/rules"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Review refuses the edit of a job, and asks the server for its verdict on a write. Where it cannot ask, it says nothing.
func (d *Dialect) Review(ctx context.Context, intent lifecycle.Intent) (findings []rules.Finding) {
	if intent.Verb == "update" {
		if findings = (jobs{d}).reviewEdit(intent); findings != nil {
			return findings
		}
		findings = d.reviewMetadata()
	}
	findings = append(findings, d.reviewAnnotations()...)
	if intent.Verb == "delete" && (jobs{d}).runsOnlyOnce() || d.client == nil || intent.Ref.Plural == "" || intent.Ref.Namespace == "" && !intent.Ref.ClusterScoped {
		return findings
	}
	if d.client.Refuses(ctx, intent.Verb, intent.Ref) {
		return append(findings, rules.Forbidden(intent.Verb, d.kind.WriteAccess))
	}
	return append(findings, d.dryRun(ctx, intent)...)
}

// reviewAnnotations refuses a value that the server would store and later fail on.
func (d *Dialect) reviewAnnotations() (findings []rules.Finding) {
	_, planned := d.owners()
	for _, format := range d.described.AnnotationFormats {
		// The generator has compiled the pattern.
		if planned != nil && !regexp.MustCompile(format.Pattern).MatchString(planned.Annotations[format.Key]) {
			findings = append(findings, rules.Finding{Severity: rules.Error, Rule: "annotation", Subject: "metadata",
				Title: rules.ObjectName + " has an invalid annotation", Text: "The value of " + format.Key + " has the wrong format. " + format.Message})
		}
	}
	return findings
}

// reviewMetadata names the keys that the configuration drops and the server keeps.
func (d *Dialect) reviewMetadata() []rules.Finding {
	prior, planned := d.owners()
	if !d.described.KeepsMetadata || prior == nil || planned == nil {
		return nil
	}
	kept := slices.Concat(dropped(prior.Labels, planned.Labels), dropped(prior.Annotations, planned.Annotations))
	if len(kept) == 0 {
		return nil
	}
	return []rules.Finding{{Rule: "kept-metadata", Subject: "metadata", Title: rules.ObjectName + " keeps its labels and annotations",
		Text: "The server cannot remove them, so these stay: " + strings.Join(kept, ", ") + ".", Advice: "To remove them, replace the object with -replace."}}
}

func dropped(prior, planned map[string]string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(prior)), func(key string) bool {
		_, stays := planned[key]
		return stays
	})
}

// dryRun sends nothing that is not known, and nothing to a server that would store it.
func (d *Dialect) dryRun(ctx context.Context, intent lifecycle.Intent) []rules.Finding {
	_, planned := d.owners()
	if d.described.NoDryRun || intent.Verb == "delete" || intent.Verb == "update" && intent.Live == nil ||
		intent.Ref.Name == "" || planned.ExtraUnknown || !spec.Known(intent.After) {
		return nil
	}
	content := api.Content{Spec: intent.After}
	if intent.Live != nil {
		content = intent.Live.Content
		content.Spec = intent.After
	}
	switch err := d.client.DryRun(ctx, intent.Ref, content, d.manifest, intent.Live); {
	case errors.Is(err, kube.ErrRefused):
		return []rules.Finding{{Severity: rules.Error, Rule: "dry-run", Title: "The cluster refuses " + rules.ObjectName, Quote: err.Error()}}
	case errors.Is(err, api.ErrNotServed):
		return []rules.Finding{{Rule: "dry-run", Title: "The cluster does not serve the kind of " + rules.ObjectName, Quote: err.Error() + ".",
			Advice: "Apply fails unless this apply installs the kind first."}}
	}
	return nil
}
