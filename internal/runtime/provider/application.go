package provider

import (
	"context"
	"maps"
	"reflect"

	datasourceschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/lifecycle"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

const (
	applicationTypeName = typePrefix + "_application"
	aboutKind           = "Kind of the application as the API spells it, such as one from your own catalog."
)

// applicationForm holds an application of any kind, with its whole spec as JSON.
type applicationForm struct{ cluster *cluster }

func (applicationForm) typeName() string      { return applicationTypeName }
func (applicationForm) lacks() []string       { return nil }
func (applicationForm) keys() []string        { return []string{"kind"} }
func (applicationForm) id(ref api.Ref) string { return ref.Kind + "/" + ref.ID() }
func (applicationForm) jsonAttribute() string { return "spec" }
func (applicationForm) outputs() []output     { return nil }

// names has no attributes, so that paths keep the chart's own keys.
func (applicationForm) names(*servedKind) *spec.Field { return &spec.Field{Type: spec.TypeObject} }

func (f applicationForm) kindOf(ctx context.Context, values attributes) (*servedKind, error) {
	return f.cluster.applicationKind(ctx, values.text("kind"))
}

func (applicationForm) resourceSchema(context.Context) schema.Schema {
	return schema.Schema{
		MarkdownDescription: "An application of any kind that the cluster serves, with its spec as JSON. " +
			"Where a kind has a typed resource, prefer that: it has outputs, and `moved` takes you there.",
		Attributes: map[string]schema.Attribute{
			"kind": schema.StringAttribute{Required: true, MarkdownDescription: aboutKind + " Changing it replaces the application."},
			"spec": jsonObjectAttribute("JSON object with the chart's own keys. Terraform owns the paths that it names, and no others. " +
				"It shows in plans and state, so give secrets in `spec_wo`."),
			"spec_wo": schema.StringAttribute{Optional: true, Sensitive: true, WriteOnly: true,
				MarkdownDescription: "JSON object of secrets, merged into `spec`. Its values reach neither plan nor state. " +
					"They are sent at create and when `spec_wo_version` changes, and stay stored if you remove them."},
			"spec_wo_version": schema.StringAttribute{Optional: true, MarkdownDescription: "Change it to send `spec_wo` again."},
			"adoption_digest": adoptionDigestAttribute,
		},
	}
}

func (applicationForm) dataSourceSchema() datasourceschema.Schema {
	return datasourceschema.Schema{
		MarkdownDescription: "Reads an application of any kind that the cluster serves.",
		Attributes: map[string]datasourceschema.Attribute{
			"kind": datasourceschema.StringAttribute{Required: true, MarkdownDescription: aboutKind},
			"spec": datasourceschema.StringAttribute{Computed: true, MarkdownDescription: "The effective spec as JSON, defaults included. " +
				"Secrets are left out: by the kind's fields where the provider knows them, and else by their keys' names."},
		},
	}
}

// expand makes each value of spec_wo a write-only twin. A state has only their
// version, and takes their paths from the record.
func (applicationForm) expand(r *request, values attributes, into *lifecycle.Owned) {
	into.Extra, into.ExtraUnknown = r.jsonObject(values, "spec"), !values["spec"].IsKnown()
	if r.rules.Prior == nil {
		r.priorJSON = into.Extra
	}
	var version spec.Value = spec.Unknown{}
	if values["spec_wo_version"].IsNull() {
		r.disownTwins(nil)
		return
	} else if values["spec_wo_version"].IsKnown() {
		version = values.text("spec_wo_version")
	}
	twins, fields := spec.Object{}, r.served.fields()
	secrets := r.jsonObject(values, "spec_wo")
	for node := range fields.Walk(secrets) {
		_, isBlock := node.Value.(spec.Object)
		switch {
		case spec.Member[spec.Object](twins, node.Path[:len(node.Path)-1]...) == nil: // It lies in a list, which is one twin.
		case isBlock && (node.Field == nil || node.Field.Type != spec.TypeJSON):
			setInPlace(twins, node.Path, spec.Object{})
		default:
			setInPlace(twins, node.Path, spec.WriteOnly{Version: version, Secret: node.Value})
		}
	}
	if secrets == nil {
		twin := spec.WriteOnly{Version: version}
		if !values["spec_wo"].IsKnown() {
			twin.Secret = spec.Unknown{}
		}
		for _, at := range r.rules.Record.WriteOnly {
			if _, named := at.Get(into.Extra); !named {
				twins = at.Set(twins, twin)
			}
		}
	}
	var clashes []spec.Path
	into.Extra, clashes = fields.Join(into.Extra, twins)
	for _, at := range clashes {
		r.invalid("Value set twice", r.rules.Names.Label(at, nil)+" is set both in spec and in spec_wo. Remove one of them.", "spec_wo")
	}
	r.disownTwins(twins)
}

func setInPlace(root spec.Object, at spec.Path, value spec.Value) {
	spec.Member[spec.Object](root, at[:len(at)-1]...)[at[len(at)-1]] = value
}

// disownTwins makes the prior state forget the twins that a configuration no longer has.
// No diff would show that the entries around them go, so those stay stored too.
func (r *request) disownTwins(twins spec.Object) {
	if prior := r.rules.Prior; prior != nil && prior.Extra != nil {
		keep, _ := r.served.fields().Join(r.priorJSON, twins)
		prior.Extra = within(prior.Extra, keep)
	}
}

// within returns the part of a spec whose paths another has too.
func within(values, paths spec.Object) spec.Object {
	result := maps.Clone(values)
	for key, value := range values {
		block, isBlock := value.(spec.Object)
		limit, named := paths[key]
		if inner, ok := limit.(spec.Object); ok && isBlock {
			result[key] = within(block, inner)
		} else if !named {
			delete(result, key)
		}
	}
	return result
}

func (applicationForm) flatten(r *request, values attributes, _ tftypes.Type, from spec.Object) {
	values.setText("kind", r.ref.Kind)
	if len(from) > 0 {
		values.setText("spec", spec.Encode(from))
	}
}

func (applicationForm) refresh(r *request, values attributes, _ tftypes.Type, _, now *lifecycle.Owned) {
	if mine := within(now.Extra, r.priorJSON); r.priorJSON != nil && !reflect.DeepEqual(mine, r.priorJSON) {
		values.setText("spec", spec.Encode(mine))
	}
}

// recommendTyped says, when a block is new, that its kind has a resource of its own.
func (r *request) recommendTyped() {
	if _, isJSON := r.form.(applicationForm); isJSON && r.served.kind.TypeName != "" {
		r.add(lifecycle.Finding{Rule: "typed", Subject: "kind", Title: lifecycle.ObjectName + " has a typed resource",
			Text: "Prefer " + r.served.typeName() + ", which has an attribute for each field, and outputs. " +
				"A moved block takes this application there with nothing recreated."})
	}
}
