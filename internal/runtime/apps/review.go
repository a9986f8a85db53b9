package apps

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/agext/levenshtein"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/lifecycle"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/rules"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// adminLists are the lists of options that only an admin changes. The others
// name what the same apply may create, such as disks and networks.
var adminLists = []string{"storageclass", "instancetype", "instanceprofile", "image", "gpu"}

// Review checks a planned write against the caller's rights and the cluster's state. A failed read gives no error.
func (d *dialect) Review(ctx context.Context, intent lifecycle.Intent) []rules.Finding {
	if d.client == nil || intent.Ref.Namespace == "" {
		return nil
	}
	var findings []rules.Finding
	if d.client.Refuses(ctx, intent.Verb, intent.Ref) {
		findings = append(findings, rules.Forbidden(intent.Verb, d.kind.WriteAccess))
	}
	if intent.Live == nil && intent.Verb == "delete" && d.kind.OwnNamespace != nil {
		var err error
		if intent.Live, err = d.client.Get(ctx, intent.Ref); err != nil && !errors.Is(err, api.ErrNotFound) {
			findings = append(findings, unlistedContents(err, contents{}))
		}
	}
	if intent.Live != nil {
		release, _ := d.helmRelease(ctx, intent.Live)
		findings = slices.Concat(findings, d.reviewSuspension(ctx, intent, release), d.reviewPlatformObject(ctx, intent, release))
	}
	if intent.Live != nil && intent.Verb == "delete" {
		findings = append(findings, d.reviewContents(ctx, intent.Live)...)
	}
	for _, change := range intent.Changes {
		if !change.Block {
			findings = append(findings, d.reviewOptions(ctx, intent, change.Path, change.New)...)
		}
	}
	return findings
}

// reviewOptions warns of each new value, at or below a path, that its list of options lacks.
func (d *dialect) reviewOptions(ctx context.Context, intent lifecycle.Intent, at spec.Path, value spec.Value) (findings []rules.Finding) {
	switch value := value.(type) {
	case spec.List:
		for index, item := range value {
			findings = append(findings, d.reviewOptions(ctx, intent, at.Child(fmt.Sprint(index)), item)...)
		}
	case spec.Object:
		for key, child := range value {
			findings = append(findings, d.reviewOptions(ctx, intent, at.Child(key), child)...)
		}
	case string:
		schema := intent.Schema
		for _, step := range at {
			schema = schema.Child(step)
		}
		if schema == nil || value == "" || !slices.Contains(adminLists, schema.Options) {
			return nil
		}
		if optionValues := d.platform.optionValues(ctx, intent.Ref.Namespace, schema.Options); len(optionValues) > 0 && !slices.Contains(optionValues, value) {
			return []rules.Finding{{Rule: "offers", Path: at, Root: intent.After, Title: rules.ObjectName + " may never start: the cluster does not offer this value",
				Text: fmt.Sprintf("%s is not in the cluster's %s list. The nearest are: %s.", intent.Label(at), schema.Options, nearest(value, optionValues))}}
		}
	}
	return findings
}

func (p *Platform) optionValues(ctx context.Context, namespace, list string) []string {
	load, _ := p.options.LoadOrStore(namespace+"/"+list, sync.OnceValue(func() (values []string) {
		option, _ := p.client.Object(ctx, "core.cozystack.io/v1alpha1", "options", namespace, list, kube.Fresh)
		for _, item := range spec.Member[spec.List](option, "spec", "items") {
			item, _ := item.(spec.Object)
			values = append(values, spec.Member[string](item, "value"))
		}
		return values
	}))
	return load.(func() []string)()
}

func nearest(word string, candidates []string) string {
	sorted := slices.SortedStableFunc(slices.Values(candidates), func(a, b string) int {
		return cmp.Compare(levenshtein.Distance(word, a, nil), levenshtein.Distance(word, b, nil))
	})
	return strings.Join(sorted[:min(3, len(sorted))], ", ")
}
