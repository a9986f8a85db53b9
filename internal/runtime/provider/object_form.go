package provider

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	datasourceschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/codec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/objects"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/rules"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// objectForm holds an ordinary object: typed like an application, or with its whole spec as JSON.
type objectForm struct {
	typedForm
	described *kind.Object
	// variants are the kinds that the attribute `kind` picks from, if the type has several.
	variants map[string]*servedKind
}

func newObjectForm(c *cluster, k *codec.Kind) objectForm {
	f := objectForm{typedForm{newServedKind(c, k)}, k.Object, map[string]*servedKind{}}
	for _, variant := range k.Object.Variants {
		one, named := *k, *k.Kind
		one.Kind, named.Name, named.Plural = &named, variant.Name, variant.Plural
		f.variants[variant.Name] = newServedKind(c, &one)
	}
	return f
}

func (f objectForm) keys() []string {
	if len(f.variants) == 0 {
		return nil
	}
	return []string{"kind"}
}

func (f objectForm) id(ref api.Ref) string {
	if len(f.variants) == 0 {
		return ref.ID()
	}
	return ref.Kind + "/" + ref.ID()
}

func (f objectForm) variantNames() string {
	return strings.Join(slices.Sorted(maps.Keys(f.variants)), ", ")
}

func (f objectForm) kindOf(_ context.Context, values attributes) (*servedKind, error) {
	name := values.text("kind")
	if variant, ok := f.variants[name]; ok || len(f.variants) == 0 || !values["kind"].IsKnown() {
		return cmp.Or(variant, f.served), nil
	}
	return f.served, fmt.Errorf("%s has no kind %q, only %s", f.typeName(), name, f.variantNames())
}

func (f objectForm) jsonAttribute() string {
	if f.described.JSONSpec {
		return "spec"
	}
	return "extra_spec"
}

func (f objectForm) lacks() []string {
	names := []string{"wait_for_workloads", "workloads_ready"}
	if f.served.kind.ClusterScoped {
		names = append(names, "namespace")
	}
	if f.described.NoWait {
		names = append(names, "wait_for_ready", "wait_timeout", "timeouts", "ready", "chart_version")
	}
	if f.described.JSONSpec || f.described.Inline {
		names = append(names, "extra_spec")
	}
	return names
}

// Descriptions that differ from those of an application.
const (
	aboutObjectName    = "Name of the object."
	aboutObjectReady   = "Whether the platform has done what the object asks. For a kind without a status, that is once it is stored."
	aboutObjectVersion = "The version in the object's status. Empty where the kind has none."
)

func (f objectForm) aboutID() string {
	parts := f.keys()
	if !f.served.kind.ClusterScoped {
		parts = append(parts, "namespace")
	}
	return "`" + strings.Join(append(parts, "name"), "/") + "`."
}

func (f objectForm) aboutKind() string { return "API kind: one of " + f.variantNames() + "." }

func (f objectForm) resourceSchema(ctx context.Context) schema.Schema {
	const replaces = " Changing it replaces the object."
	result := f.typedForm.resourceSchema(ctx)
	maps.Copy(result.Attributes, map[string]schema.Attribute{
		"name":          schema.StringAttribute{Required: true, MarkdownDescription: aboutObjectName + replaces},
		"namespace":     schema.StringAttribute{Optional: true, Computed: true, MarkdownDescription: aboutNamespace + replaces},
		"id":            schema.StringAttribute{Computed: true, MarkdownDescription: f.aboutID()},
		"ready":         schema.BoolAttribute{Computed: true, MarkdownDescription: aboutObjectReady},
		"chart_version": schema.StringAttribute{Computed: true, MarkdownDescription: aboutObjectVersion},
		"extra_spec":    jsonObjectAttribute("JSON object, with the API's own keys, that is merged into the spec. It reaches fields that are newer than this provider."),
		"deletion_protection": schema.BoolAttribute{Optional: true,
			MarkdownDescription: "Refuse to destroy or replace it, also once its block is gone. Apply `false` to lift that."},
		"wait_for_ready": schema.BoolAttribute{Optional: true, MarkdownDescription: "Wait after a write until `ready` is true. Defaults to `true`."},
		"wait_timeout": schema.StringAttribute{Optional: true,
			MarkdownDescription: "Limit of each create, update and delete, such as `10m`. Defaults to `" + cmp.Or(f.described.WaitTimeout, "45m") + "`."},
	})
	if f.described.JSONSpec {
		result.Attributes["spec"] = jsonObjectAttribute("The spec as a JSON object with the API's own keys, in place of typed attributes. " +
			"Terraform owns the paths that it names, and no others.")
	}
	if len(f.variants) > 0 {
		result.Attributes["kind"] = schema.StringAttribute{Required: true, MarkdownDescription: f.aboutKind() + replaces}
	}
	return result
}

func (f objectForm) dataSourceSchema() datasourceschema.Schema {
	result := f.typedForm.dataSourceSchema()
	all := map[string]datasourceschema.Attribute{
		"name":          datasourceschema.StringAttribute{Required: true, MarkdownDescription: aboutObjectName},
		"id":            datasourceschema.StringAttribute{Computed: true, MarkdownDescription: f.aboutID()},
		"ready":         datasourceschema.BoolAttribute{Computed: true, MarkdownDescription: aboutObjectReady},
		"chart_version": datasourceschema.StringAttribute{Computed: true, MarkdownDescription: aboutObjectVersion},
	}
	if f.described.JSONSpec {
		all["spec"] = datasourceschema.StringAttribute{Computed: true, MarkdownDescription: "The whole spec as JSON, without its secrets."}
	}
	if len(f.variants) > 0 {
		all["kind"] = datasourceschema.StringAttribute{Required: true, MarkdownDescription: f.aboutKind()}
	}
	maps.Copy(all, result.Attributes)
	result.Attributes = all
	return result
}

func (f objectForm) expand(r *request, values attributes, into *rules.Owned) {
	if f.typedForm.expand(r, values, into); !f.described.JSONSpec || values["spec"].IsNull() {
		return
	}
	into.Extra, into.ExtraUnknown = r.jsonObject(values, "spec"), !values["spec"].IsKnown()
	for _, key := range slices.Sorted(maps.Keys(into.Typed)) {
		if value := into.Typed[key]; value != (spec.Unknown{}) {
			r.invalid("Conflicting attributes", "spec holds the whole spec, so it cannot go with "+r.instance.Names.Label(spec.Path{key}, into.Typed)+
				". Use the one or the other.", "spec")
		}
	}
}

// flatten gives a resource JSON only where it has no other way to hold a spec.
func (f objectForm) flatten(r *request, values attributes, of tftypes.Type, from spec.Object) {
	f.typedForm.flatten(r, values, of, from)
	if _, isResource := values["unmanaged_fields"]; f.described.JSONSpec && (!isResource || len(f.variants) > 0) {
		values.setText("spec", spec.Encode(r.served.fields().WithoutSecrets(from)))
	}
	if len(f.variants) > 0 {
		values.setText("kind", r.ref.Kind)
	}
}

// refresh leaves a job as it ran: an edit of one does nothing, and could not be planned away.
func (f objectForm) refresh(r *request, values attributes, of tftypes.Type, prior, now *rules.Owned) {
	switch {
	case f.described.OneShot:
	case !f.described.JSONSpec || values["spec"].IsNull():
		f.typedForm.refresh(r, values, of, prior, now)
	case !reflect.DeepEqual(now.Extra, prior.Extra):
		values.setText("spec", spec.Encode(now.Extra))
	}
}

// dropEmptyTexts repairs a state of cozystack/cozystack, which holds "" for what was left out.
func (f objectForm) dropEmptyTexts(r *request, state attributes, of tftypes.Type) {
	if typed, err := f.served.kind.Expand(state); err == nil {
		before := &rules.Owned{Typed: typed}
		f.typedForm.refresh(r, state, of, before, &rules.Owned{Typed: objects.WithoutEmpty(f.described, f.served.fields(), typed)})
	}
}
