package provider

import (
	"context"
	"errors"
	"maps"
	"reflect"
	"strings"

	datasourceschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/codec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/outputs"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/rules"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// form is how the attributes of one Terraform type hold an object: typed for
// one kind, or as JSON for any.
type form interface {
	typeName() string
	// The schemas hold what the form adds to the attributes that all types share.
	resourceSchema(ctx context.Context) schema.Schema
	dataSourceSchema() datasourceschema.Schema
	// lacks are those of the shared attributes that the type does not have.
	lacks() []string
	// keys are the attributes that tell an object besides its namespace and name. They start its id.
	keys() []string
	id(ref api.Ref) string
	// kindOf returns the kind that some attributes are about, with an error too.
	kindOf(ctx context.Context, values attributes) (*servedKind, error)
	// names are the fields by which a path is spelt, and jsonAttribute is where JSON is given.
	names(served *servedKind) *spec.Field
	jsonAttribute() string
	outputs() []outputs.Output

	// expand sets the specs that some attributes name.
	expand(r *request, values attributes, into *rules.Owned)
	// flatten sets the attributes to a whole spec.
	flatten(r *request, values attributes, of tftypes.Type, from spec.Object)
	// refresh sets the attributes whose values have moved from prior to now.
	refresh(r *request, values attributes, of tftypes.Type, prior, now *rules.Owned)
}

// typedForm has an attribute for each field of one kind, and extra_spec for the rest.
type typedForm struct{ served *servedKind }

func (f typedForm) typeName() string                   { return f.served.typeName() }
func (typedForm) lacks() []string                      { return nil }
func (typedForm) keys() []string                       { return nil }
func (typedForm) id(ref api.Ref) string                { return ref.ID() }
func (typedForm) names(served *servedKind) *spec.Field { return served.fields() }
func (typedForm) jsonAttribute() string                { return "extra_spec" }
func (f typedForm) outputs() []outputs.Output          { return f.served.outputs() }

func (f typedForm) kindOf(context.Context, attributes) (*servedKind, error) { return f.served, nil }

func (f typedForm) dataSourceSchema() datasourceschema.Schema { return f.served.dataSourceSchema() }

func (f typedForm) resourceSchema(ctx context.Context) schema.Schema {
	result := f.served.kind.ResourceSchema(ctx)
	if result.Attributes == nil {
		result.Attributes = map[string]schema.Attribute{}
	}
	result.Attributes["extra_spec"] = jsonObjectAttribute("JSON object, with the chart's own keys, that is merged into the spec. " +
		"It reaches fields and values that are newer than this provider. A `null` removes a stored key that the cluster's schema does not declare.")
	if f.served.kind.Module {
		result.Attributes["adoption_digest"] = adoptionDigestAttribute
	}
	return result
}

func (f typedForm) expand(r *request, values attributes, into *rules.Owned) {
	var err error
	if into.Typed, err = f.served.kind.Expand(values); err != nil {
		r.reportInvalid(err)
		return
	}
	into.ExtraUnknown = !values["extra_spec"].IsKnown()
	if into.Extra = r.jsonObject(values, "extra_spec"); into.Extra == nil {
		return
	}
	_, clashes := f.served.fields().Join(into.Typed, into.Extra)
	for _, at := range clashes {
		r.invalid("Value set twice", f.served.fields().Label(at, into.Typed)+" is set both as an attribute and in extra_spec. Remove one of them.", "extra_spec")
	}
}

func (f typedForm) flatten(_ *request, values attributes, of tftypes.Type, from spec.Object) {
	maps.Copy(values, f.served.kind.Flatten(from, of.(tftypes.Object)))
}

// refresh leaves what did not drift as written: JSON in its layout, a retyped key in its attribute.
func (f typedForm) refresh(r *request, values attributes, of tftypes.Type, prior, now *rules.Owned) {
	if !reflect.DeepEqual(now.Typed, prior.Typed) {
		before := maps.Clone(values)
		f.flatten(r, values, of, now.Typed)
		for _, field := range f.served.fields().Fields {
			if reflect.DeepEqual(now.Typed[field.Key], prior.Typed[field.Key]) {
				values[field.Name] = before[field.Name]
			}
		}
	}
	if !reflect.DeepEqual(now.Extra, prior.Extra) {
		values.setText("extra_spec", spec.Encode(now.Extra))
	}
}

// jsonObject reads an attribute that holds a JSON object. It is nil where that is null, unknown or invalid.
func (r *request) jsonObject(values attributes, name string) spec.Object {
	if !values[name].IsKnown() || values[name].IsNull() {
		return nil
	}
	value, _ := spec.Decode([]byte(values.text(name))) // The decoder's error would quote the text.
	object, ok := value.(spec.Object)
	if !ok {
		r.invalid("Invalid "+name, name+" must be a JSON object, such as jsonencode({ newField = true }).", name)
	}
	return object
}

func (r *request) reportInvalid(err error) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, each := range joined.Unwrap() {
			r.reportInvalid(each)
		}
		return
	}
	var steps []string
	if invalid, ok := errors.AsType[*codec.Error](err); ok {
		for _, step := range invalid.Path.Steps() {
			steps = append(steps, subjectStep(step))
		}
	}
	r.invalid("Invalid value", err.Error(), strings.Join(steps, subjectSeparator))
}
