package outputs_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/expr"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/outputs"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

var fields = &spec.Field{Type: spec.TypeObject, Fields: []*spec.Field{
	{Key: "users", Type: spec.TypeMap, Elem: &spec.Field{Type: spec.TypeObject, Fields: []*spec.Field{{Key: "password", Type: spec.TypeString, Sensitive: true}}}},
}}

// object decodes a spec, in which "?" is unknown and "wo:<version>" is a write-only value.
func object(t *testing.T, text string) spec.Object {
	t.Helper()
	value, err := spec.Decode([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	values := value.(spec.Object)
	for node := range fields.Walk(values) {
		if text, _ := node.Value.(string); text == "?" {
			values = node.Path.Set(values, spec.Unknown{})
		} else if version, ok := strings.CutPrefix(text, "wo:"); ok {
			values = node.Path.Set(values, spec.WriteOnly{Version: version})
		}
	}
	return values
}

func TestWhatAChangeDoesToAMapOutput(t *testing.T) {
	credentials := outputs.New([]kind.Output{{
		Each: spec.Path{"users"}, Always: []string{"root"}, Value: "self.?host.orValue('') + cluster.secret(release)[key]",
		ChangesWith: []spec.Path{{"users"}, {"restore"}}, Echoes: spec.Path{"users", "*", "password"},
	}})[0]
	const prior = `{"users": {"a": {"password": "p"}, "root": {}}}`
	for name, c := range map[string]struct {
		planned string
		want    outputs.Effect
	}{
		"another field":                   {`{"users": {"a": {"password": "p"}, "root": {}}, "replicas": 3}`, outputs.Effect{}},
		"a field that it never reads":     {`{"users": {"a": {"password": "p", "quota": 1}, "root": {}}}`, outputs.Effect{}},
		"a field that it reads":           {`{"users": {"a": {"password": "p", "host": "h"}, "root": {}}}`, outputs.Effect{UnknownEntries: []string{"a"}}},
		"a new password":                  {`{"users": {"a": {"password": "q"}, "root": {}}}`, outputs.Effect{UnknownEntries: []string{"a"}}},
		"a new user":                      {`{"users": {"a": {"password": "p"}, "b": {"password": "?"}, "root": {}}}`, outputs.Effect{UnknownEntries: []string{"b"}}},
		"a write-only password":           {`{"users": {"a": {"password": "wo:1"}, "root": {}}}`, outputs.Effect{RemovedEntries: []string{"a"}}},
		"a password that may be the same": {`{"users": {"a": {"password": "?"}, "root": {}}}`, outputs.Effect{UnknownEntries: []string{"a"}, UnsureEntries: []string{"a"}}},
		"removed users":                   {`{}`, outputs.Effect{RemovedEntries: []string{"a"}, UnknownEntries: []string{"root"}}},
		"a user that may be null":         {`{"users": {"a": "?", "root": {}}}`, outputs.Effect{Unknown: true}},
		"unknown users":                   {`{"users": "?"}`, outputs.Effect{Unknown: true}},
		"a path outside the map":          {`{"users": {"a": {"password": "p"}, "root": {}}, "restore": true}`, outputs.Effect{Unknown: true}},
	} {
		planned := object(t, c.planned)
		got := credentials.Effect(fields.Diff(object(t, prior), planned), planned, func() expr.Input { return expr.Input{} })
		if !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}
