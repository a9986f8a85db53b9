package codec_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/codec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

type login struct{ password codec.Secret[codec.String] }

func (*login) Read(in codec.Reader) *login {
	m := &login{}
	codec.ReadSecret(in, "a", &m.password)
	return m
}

func (m *login) Write(out codec.Writer) { codec.WriteSecret(out, "a", m.password) }

func (m *login) Expand() spec.Object {
	out := spec.Object{}
	codec.Expand(out, "k", m.password)
	return out
}

func (*login) Flatten(in spec.Object) *login {
	m := &login{}
	codec.Flatten(in, "k", &m.password)
	return m
}

func TestExpandSecret(t *testing.T) {
	tests := map[string]struct {
		plain, writeOnly, version tftypes.Value
		want                      spec.Value
		problem                   string
	}{
		"unset":                   {null, null, null, nil, ""},
		"plain":                   {text("s"), null, null, "s", ""},
		"configuration":           {null, text("s"), text("1"), spec.WriteOnly{Version: "1", Secret: "s"}, ""},
		"state":                   {null, null, text("1"), spec.WriteOnly{Version: "1"}, ""},
		"no version":              {null, text("s"), null, spec.WriteOnly{Secret: "s"}, ""},
		"unknown twins":           {null, unknown, unknown, spec.WriteOnly{Version: spec.Unknown{}, Secret: spec.Unknown{}}, ""},
		"plain may be null":       {unknown, text("s"), text("1"), spec.WriteOnly{Version: "1", Secret: "s"}, ""},
		"twins may be null":       {text("s"), unknown, unknown, "s", ""},
		"either may be null":      {unknown, unknown, unknown, spec.Unknown{}, ""},
		"plain and twin":          {text("s"), text("s"), text("1"), nil, "a_wo conflicts with a; set only one of them."},
		"plain and version alone": {text("s"), null, text("1"), nil, "a_wo_version conflicts with a; set only one of them."},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			got, err := codec.ExpandModel[*login](entries{"a": test.plain, "a_wo": test.writeOnly, "a_wo_version": test.version})
			problem := ""
			if err != nil {
				problem = err.Error()
			}
			if diff := cmp.Diff(test.want, got["k"]); problem != test.problem || diff != "" {
				t.Errorf("error %q, want %q\n%s", problem, test.problem, diff)
			}
		})
	}
}

func TestFlattenSecret(t *testing.T) {
	tests := map[string]struct {
		value spec.Value
		want  entries
	}{
		"plain":           {"s", entries{"a": text("s"), "a_wo": null, "a_wo_version": null}},
		"unknown":         {spec.Unknown{}, entries{"a": unknown, "a_wo": null, "a_wo_version": null}},
		"write-only":      {spec.WriteOnly{Version: "1", Secret: "s"}, entries{"a": null, "a_wo": null, "a_wo_version": text("1")}},
		"unknown version": {spec.WriteOnly{Version: spec.Unknown{}}, entries{"a": null, "a_wo": null, "a_wo_version": unknown}},
		"data source":     {"s", entries{"a": text("s")}},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			in := tftypes.Object{AttributeTypes: map[string]tftypes.Type{}}
			for attribute := range test.want {
				in.AttributeTypes[attribute] = tftypes.String
			}
			if diff := cmp.Diff(test.want, codec.FlattenModel[*login](spec.Object{"k": test.value}, in)); diff != "" {
				t.Error(diff)
			}
		})
	}
}
