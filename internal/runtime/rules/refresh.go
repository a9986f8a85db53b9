package rules

import (
	"reflect"
	"slices"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Refresh returns the live values of what the prior state owns, the record that goes with them, and what to tell the user.
func Refresh(f Facts) (now *Owned, record Record, findings []Finding) {
	prior, live := f.Prior, f.Live
	if prior.UID != "" && prior.UID != live.UID {
		findings = append(findings, Finding{Rule: "recreated", Title: ObjectName + " was recreated outside Terraform",
			Text: "The object has a new uid, so its data may not be the same, or the provider points at another cluster. " +
				"Terraform now manages this object."})
		f.Record = Record{FormerUID: prior.UID, Kept: f.Record.Kept, WriteOnly: f.Record.WriteOnly, SentEntries: f.Record.SentEntries}
	}
	f.Record.noteLive(&f)

	now = new(*prior)
	var wrongType, more []spec.Path
	now.Typed, wrongType = refreshValues(&f, prior.Typed)
	if prior.Extra != nil {
		values, removals := f.Schema.Removals(prior.Extra)
		now.Extra, more = refreshValues(&f, values)
		for _, at := range removals {
			if _, isBack := at.Get(live.Spec); !isBack {
				now.Extra = at.Set(now.Extra, nil)
			}
		}
	}
	if wrongType = append(wrongType, more...); len(wrongType) > 0 {
		findings = append(findings, Finding{Rule: "wrong-type", Title: ObjectName + " holds values of the wrong type",
			Text: "These read as unset, and the next apply writes the configured values: " + strings.Join(labelsOf(f.Names, wrongType, f.OwnedSpec(prior)), ", ") + "."})
	}
	if len(prior.Labels)+len(prior.Annotations) > 0 {
		metadata, _ := metadataFields.Refresh(ownedMetadata(prior), metadataOf(live.Labels, live.Annotations), nil)
		now.Labels, now.Annotations = textsIn(metadata, labelsKey), textsIn(metadata, annotationsKey)
	}
	if prior.Protected != nil && live.Protected {
		now.Protected = new(true) // An annotation that was dropped lifts no protection: the next apply puts it back.
	}
	f.Record.WriteOnlyAnnotated = f.Record.WriteOnlyAnnotated || len(live.WriteOnly) > 0
	annotated := newPathSet(live.WriteOnly)
	f.Record.WriteOnlyUnmarked = f.Record.WriteOnlyAnnotated && !annotated.hasAll(f.Record.WriteOnly) &&
		!annotated.hasAll(stillWriteOnly(f.Record.WriteOnly, f.Record.SentEntries, f.OwnedSpec(prior), f.Schema.StripDefaults(live.Spec)))

	switch ready := live.Condition("Ready"); {
	case live.Deleting:
		findings = append(findings, Finding{Rule: "deleting", Title: ObjectName + " is being deleted",
			Text: "It cannot be updated. Once it is gone, the next plan creates it again."})
	case ready.Status == "False":
		findings = append(findings, Finding{Rule: "failing", Title: ObjectName + " is not ready", Quote: ready.String()})
	}
	return now, f.Record, findings
}

// refreshValues returns the live value of each owned path. Where state has a plain value and
// the cluster has since been sent a write-only one, the path is left out, like any secret that changed.
func refreshValues(f *Facts, owned spec.Object) (refreshed spec.Object, wrongType []spec.Path) {
	refreshed, wrongType = f.Kind.Fields.Refresh(owned, f.Live.Spec, f.Schema.Schema)
	changed := slices.DeleteFunc(slices.Clone(f.Record.WriteOnly), func(at spec.Path) bool {
		before, _ := at.Get(owned)
		after, _ := at.Get(refreshed)
		return reflect.DeepEqual(before, after)
	})
	return spec.Without(refreshed, changed), wrongType
}

// LeftOut are the stored values that an import does not hold, but for those of sensitive attributes.
type LeftOut struct {
	// Secrets were once sent write-only, or look like secrets. No attribute can hold the Others.
	Secrets, Others []spec.Path
}

// Import returns what a configuration must set to describe the live object: the values that
// differ from the defaults, without secrets. They go into Extra where the configuration will be JSON.
func Import(f Facts, asJSON bool) (*Owned, LeftOut) {
	owned := &Owned{UID: f.Live.UID}
	values, secrets := f.Kind.Fields.Importable(f.Live.Spec, f.Live.WriteOnly)
	if asJSON {
		owned.Extra = f.Kind.Fields.ImportJSON(values, f.Schema.Schema)
	} else {
		owned.Typed = f.Kind.Fields.Import(values, f.Schema.Schema)
	}
	if f.Live.Protected {
		owned.Protected = new(true)
	}
	unowned, isSecret := unownedPaths(&f, owned), newPathSet(secrets)
	owned.Unmanaged = labelsOf(f.Names, unowned, f.Live.Spec)
	return owned, LeftOut{Secrets: secrets, Others: slices.DeleteFunc(unowned, func(at spec.Path) bool {
		fields := f.Kind.Fields.Trace(at, f.Live.Spec)
		_, isListed := isSecret.covering(at)
		return isListed || slices.ContainsFunc(fields, func(field *spec.Field) bool { return field.Sensitive })
	})}
}
