package spec_test

import (
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

func TestTheClustersSchemaAddsImmutableFields(t *testing.T) {
	const immutable = `{"x-kubernetes-validations": [{"rule": "oldSelf  == self"}]}`
	served, err := spec.ParseSchema([]byte(`{"properties": {"replicas": ` + immutable + `, "size": ` + immutable + `,
		"new": {"properties": {"zone": ` + immutable + `, "other": {"x-kubernetes-validations": [{"rule": "self >= oldSelf"}]}}},
		"users": {"additionalProperties": {"properties": {"quota": ` + immutable + `}}}}}`))
	if err != nil {
		t.Fatal(err)
	}
	fields := field("", spec.TypeObject, root.Fields[0], &spec.Field{Key: "size", InPlace: true}, root.Fields[2])
	for want, s := range map[string]*spec.Schema{"storage_class": nil, "new.zone replicas storage_class": served} {
		var paths []spec.Path
		for _, node := range fields.Immutables(s) {
			paths = append(paths, node.Path)
		}
		if got := labels(paths); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAFillIsNotSentWhereTheClusterLacksTheField(t *testing.T) {
	without, err := spec.ParseSchema([]byte(`{"properties": {"users": {"additionalProperties": {"properties": {"quota": {}}}}}}`))
	if err != nil {
		t.Fatal(err)
	}
	planned := object(t, `{"users": {"filled": {}, "configured": {"roles": {}}}}`)
	merged := root.Merge(nil, planned, nil)
	want(t, spec.WithoutUndeclaredFills(root, merged, planned, without), `{"users": {"filled": {}, "configured": {"roles": {}}}}`)
	want(t, spec.WithoutUndeclaredFills(root, merged, planned, schema(t)), `{"users": {"filled": {"roles": {}}, "configured": {"roles": {}}}}`)
}
