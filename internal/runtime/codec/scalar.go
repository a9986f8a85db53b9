package codec

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Bool is a boolean.
type Bool struct {
	Presence
	Value bool
}

func (Bool) unknown() Bool { return Bool{Presence: Unknown} }

func (Bool) fromTerraform(at *cursor, value tftypes.Value) Bool {
	flag, _ := as[bool](at, value)
	return Bool{Known, flag}
}

func (b Bool) toTerraform(as tftypes.Type) tftypes.Value { return tftypes.NewValue(as, b.Value) }

func (Bool) fromJSON(value spec.Value) Bool {
	if flag, ok := value.(bool); ok {
		return Bool{Known, flag}
	}
	return Bool{}
}

func (b Bool) toJSON() spec.Value { return b.Value }

// String is text.
type String struct {
	Presence
	Value string
}

func (String) unknown() String { return String{Presence: Unknown} }

func (String) fromTerraform(at *cursor, value tftypes.Value) String {
	text, _ := as[string](at, value)
	return String{Known, text}
}

func (s String) toTerraform(as tftypes.Type) tftypes.Value { return tftypes.NewValue(as, s.Value) }

func (String) fromJSON(value spec.Value) String {
	if text, ok := value.(string); ok {
		return String{Known, text}
	}
	return String{}
}

func (s String) toJSON() spec.Value { return s.Value }

// IntOrString is a string in Terraform, and a number or a string in a spec.
type IntOrString String

func (IntOrString) unknown() IntOrString { return IntOrString{Presence: Unknown} }

func (IntOrString) fromTerraform(at *cursor, value tftypes.Value) IntOrString {
	return IntOrString(String{}.fromTerraform(at, value))
}

func (s IntOrString) toTerraform(as tftypes.Type) tftypes.Value { return String(s).toTerraform(as) }

func (IntOrString) fromJSON(value spec.Value) IntOrString {
	if number := (Number{}).fromJSON(value); number.Presence == Known {
		return IntOrString{Known, digits(number.Value)}
	}
	return IntOrString(String{}.fromJSON(value))
}

func (s IntOrString) toJSON() spec.Value {
	// A template takes the number 0 for false, and the string "0" for true.
	if s.Value == "0" {
		return json.Number("0")
	}
	return s.Value
}

// JSON is a string of JSON in Terraform, and any value in a spec.
type JSON struct {
	Presence
	Value spec.Value
}

func (JSON) unknown() JSON { return JSON{Presence: Unknown} }

func (JSON) fromTerraform(at *cursor, value tftypes.Value) JSON {
	text, ok := as[string](at, value)
	if !ok {
		return JSON{Presence: Known}
	}
	decoded, err := spec.Decode([]byte(text))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		at.fail(fmt.Sprintf("is not valid JSON at byte %d; build it with jsonencode", syntax.Offset))
	} else if err != nil {
		at.fail("is not exactly one JSON value; build it with jsonencode")
	} else if decoded == nil && !at.atListItem() {
		at.fail("is the JSON null, which reads back as unset; leave it out instead")
	}
	return JSON{Known, decoded}
}

func (j JSON) toTerraform(as tftypes.Type) tftypes.Value {
	return tftypes.NewValue(as, spec.Encode(j.Value))
}

func (JSON) fromJSON(value spec.Value) JSON {
	if _, secret := value.(spec.WriteOnly); secret {
		return JSON{}
	}
	if !spec.Known(value) {
		return JSON{Presence: Unknown}
	}
	return JSON{Known, value}
}

func (j JSON) toJSON() spec.Value { return j.Value }
