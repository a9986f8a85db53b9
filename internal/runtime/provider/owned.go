package provider

import (
	"errors"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/codec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// owned is the spec that a configuration or a state names.
type owned struct {
	// typed comes from the spec attributes, extra from extra_spec, and all from both.
	typed, extra, all spec.Object
	// extraUnknown is set while extra_spec is unknown.
	extraUnknown bool
}

// own expands a resource's attributes. It reports what it cannot expand.
func (c *call) own(values attributes) (result owned, ok bool) {
	typed, err := c.Expand(values)
	if err != nil {
		c.reportInvalid(err)
		return result, false
	}
	result = owned{typed: typed, all: typed, extraUnknown: !values["extra_spec"].IsKnown()}
	c.guard(typed)
	if result.extraUnknown || values["extra_spec"].IsNull() {
		return result, true
	}

	extra, _ := spec.Decode([]byte(values.text("extra_spec")))
	if result.extra, ok = extra.(spec.Object); !ok {
		c.diags.AddAttributeError(path.Root("extra_spec"), "Invalid extra_spec",
			"extra_spec must be a JSON object, such as jsonencode({ newField = true }).")
		return result, false
	}
	c.guard(result.extra)
	var clashes []spec.Path
	result.all, clashes = c.fields().Join(typed, result.extra)
	for _, label := range c.labels(clashes, typed) {
		c.diags.AddAttributeError(path.Root("extra_spec"), "Value set twice",
			label+" is set both as an attribute and in extra_spec. Remove one of them.")
	}
	return result, len(clashes) == 0
}

func (c *call) reportInvalid(err error) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, each := range joined.Unwrap() {
			c.reportInvalid(each)
		}
		return
	}
	at := path.Empty()
	if invalid, ok := errors.AsType[*codec.Error](err); ok {
		at = frameworkPath(invalid.Path)
	}
	c.report(false, at, "Invalid value", err.Error())
}

func frameworkPath(from *tftypes.AttributePath) path.Path {
	result := path.Empty()
	for _, step := range from.Steps() {
		switch step := step.(type) {
		case tftypes.AttributeName:
			result = result.AtName(string(step))
		case tftypes.ElementKeyString:
			result = result.AtMapKey(string(step))
		case tftypes.ElementKeyInt:
			result = result.AtListIndex(int(step))
		}
	}
	return result
}
