package provider

import (
	"context"
	"maps"
	"reflect"
	"strings"

	datasourceschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/outputs"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/rules"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

const (
	applicationTypeName = typePrefix + "_application"
	unsentRule          = "unsent"
	aboutKind           = "Kind of the application as the API spells it, such as one from your own catalog."
)

// applicationForm holds an application of any kind, with its whole spec as JSON.
type applicationForm struct{ cluster *cluster }

func (applicationForm) typeName() string          { return applicationTypeName }
func (applicationForm) lacks() []string           { return nil }
func (applicationForm) keys() []string            { return []string{"kind"} }
func (applicationForm) id(ref api.Ref) string     { return ref.Kind + "/" + ref.ID() }
func (applicationForm) jsonAttribute() string     { return "spec" }
func (applicationForm) outputs() []outputs.Output { return nil }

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

// expand makes each value of spec_wo a write-only value. A state has only their
// version, and takes their paths from the record.
func (applicationForm) expand(r *request, values attributes, into *rules.Owned) {
	into.Extra, into.ExtraUnknown = r.jsonObject(values, "spec"), !values["spec"].IsKnown()
	prior, fields := r.instance.Prior, r.served.fields()
	if prior == nil {
		r.priorJSON, r.priorVersion = into.Extra, values["spec_wo_version"]
	}
	var writeOnly spec.Object
	if !values["spec_wo_version"].IsNull() {
		writeOnly = writeOnlyValues(r, values, into.Extra)
		if prior != nil && r.priorVersion.Equal(values["spec_wo_version"]) {
			writeOnly = withoutNewSecrets(r, writeOnly)
		}
		var clashes []spec.Path
		into.Extra, clashes = fields.Join(into.Extra, writeOnly)
		for _, at := range clashes {
			r.invalid("Value set twice", r.instance.Names.Label(at, nil)+" is set both in spec and in spec_wo. Remove one of them.", "spec_wo")
		}
	}
	if prior != nil && prior.Extra != nil {
		// The prior state forgets the write-only values that the configuration no longer has.
		// No diff would show that the entries around them go, so those stay stored too.
		keep, _ := fields.Join(r.priorJSON, writeOnly)
		prior.Extra = within(prior.Extra, keep)
	}
}

// writeOnlyValues returns spec_wo as a spec of write-only values. Where that is null or unknown,
// it returns those of the recorded paths that plain does not set.
func writeOnlyValues(r *request, values attributes, plain spec.Object) spec.Object {
	marker, result := spec.WriteOnly{Version: spec.Unknown{}}, spec.Object{}
	if values["spec_wo_version"].IsKnown() {
		marker.Version = values.text("spec_wo_version")
	}
	secrets := r.jsonObject(values, "spec_wo")
	for node := range r.served.fields().Walk(secrets) {
		_, isBlock := node.Value.(spec.Object)
		switch parent, key := spec.Member[spec.Object](result, node.Path[:len(node.Path)-1]...), node.Path[len(node.Path)-1]; {
		case parent == nil: // It lies in a list, which is one value.
		case isBlock && (node.Field == nil || node.Field.Type != spec.TypeJSON):
			parent[key] = spec.Object{}
		default:
			parent[key] = spec.WriteOnly{Version: marker.Version, Secret: node.Value}
		}
	}
	if secrets != nil {
		return result
	}
	if !values["spec_wo"].IsKnown() {
		marker.Secret = spec.Unknown{}
	}
	for _, at := range r.instance.Record.WriteOnly {
		if _, isPlain := at.Get(plain); !isPlain {
			result = at.Set(result, marker)
		}
	}
	return result
}

// withoutNewSecrets leaves out the keys that spec_wo gained while its version stayed. No diff would show that they are sent.
func withoutNewSecrets(r *request, writeOnly spec.Object) spec.Object {
	sent := within(writeOnly, r.instance.Prior.Extra)
	var labels []string
	for _, at := range r.served.fields().WriteOnlyPaths(writeOnly) {
		if value, _ := at.Get(r.instance.Prior.Extra); value == nil {
			labels = append(labels, r.instance.Names.Label(at, nil))
		}
	}
	if len(labels) > 0 {
		r.add(rules.Finding{Rule: unsentRule, Subject: "spec_wo_version", Title: "New keys of spec_wo are not sent to " + rules.ObjectName,
			Text: "spec_wo is sent only when spec_wo_version changes. These are not stored: " + strings.Join(labels, ", ") + ".", Advice: "Change spec_wo_version to send them."})
	}
	return sent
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

func (applicationForm) refresh(r *request, values attributes, _ tftypes.Type, _, now *rules.Owned) {
	if mine := within(now.Extra, r.priorJSON); r.priorJSON != nil && !reflect.DeepEqual(mine, r.priorJSON) {
		values.setText("spec", spec.Encode(mine))
	}
}

// recommendTyped says, when a block is new, that its kind has a resource of its own.
func recommendTyped(r *request) {
	if _, isJSON := r.form.(applicationForm); isJSON && r.served.kind.TypeName != "" {
		r.add(rules.Finding{Rule: "typed", Subject: "kind", Title: rules.ObjectName + " has a typed resource",
			Text: "Prefer " + r.served.typeName() + ", which has an attribute for each field, and outputs. " +
				"A moved block takes this application there with nothing recreated."})
	}
}
