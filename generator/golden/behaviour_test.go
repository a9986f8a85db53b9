package golden

import (
	"maps"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-framework/path"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/golden/generated/crowded"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

func TestSchemasAreValid(t *testing.T) {
	for _, k := range allKinds() {
		problems := k.ResourceSchema(t.Context()).ValidateImplementation(t.Context())
		problems.Append(k.DataSourceSchema(t.Context()).ValidateImplementation(t.Context())...)
		if len(problems) > 0 {
			t.Errorf("%s: %v", k.Name, problems)
		}
	}
}

type attribute interface {
	IsRequired() bool
	IsOptional() bool
	IsComputed() bool
	IsSensitive() bool
	IsWriteOnly() bool
	GetDeprecationMessage() string
}

func flagsOf(a attribute) string {
	if a == nil {
		return "absent"
	}
	var words []string
	names := []string{"required", "optional", "computed", "sensitive", "write-only", "deprecated"}
	for i, set := range []bool{a.IsRequired(), a.IsOptional(), a.IsComputed(), a.IsSensitive(), a.IsWriteOnly(), a.GetDeprecationMessage() != ""} {
		if set {
			words = append(words, names[i])
		}
	}
	return strings.Join(words, " ")
}

func TestFlags(t *testing.T) {
	user := path.Root("users").AtMapKey("x")
	tests := []struct {
		path                 path.Path
		resource, dataSource string
	}{
		{path.Root("replicas"), "optional", "computed"},
		{path.Root("storage_class"), "optional computed", "computed"},
		{path.Root("disks").AtListIndex(0).AtName("name"), "required", "computed"},
		{path.Root("import").AtName("default").AtName("func"), "optional", "computed"},
		{path.Root("import").AtName("placeholder"), "optional", "computed"},
		{path.Root("source").AtName("upload").AtName("placeholder"), "absent", "absent"},
		{path.Root("internal"), "absent", "absent"},
		{path.Root("provider"), "absent", "absent"},
		{path.Root("dns_provider"), "optional", "computed"},
		{path.Root("legacy"), "optional deprecated", "computed deprecated"},
		{path.Root("subnets"), "optional deprecated", "computed deprecated"},
		{path.Root("subnets_list"), "optional", "computed"},
		{path.Root("tokens"), "optional sensitive", "computed sensitive"},
		{path.Root("credentials"), "computed sensitive", "computed sensitive"},
		{path.Root("endpoints"), "computed", "computed"},
		{path.Root("endpoints").AtListIndex(0).AtName("port"), "absent", "absent"},
		{user.AtName("password"), "optional sensitive", "computed sensitive"},
		{user.AtName("password_wo"), "optional sensitive write-only", "absent"},
		{user.AtName("password_wo_version"), "optional", "absent"},
	}
	resource, dataSource := crowded.ResourceSchema(t.Context()), crowded.DataSourceSchema(t.Context())
	for _, test := range tests {
		inResource, _ := resource.AttributeAtPath(t.Context(), test.path)
		inDataSource, _ := dataSource.AttributeAtPath(t.Context(), test.path)
		if got, want := [2]string{flagsOf(inResource), flagsOf(inDataSource)}, [2]string{test.resource, test.dataSource}; got != want {
			t.Errorf("%s is %q, want %q", test.path, got, want)
		}
	}
}

func TestRetypedKey(t *testing.T) {
	in := resourceType(t, crowded.Kind)
	asMap := crowded.Flatten(spec.Object{"subnets": spec.Object{}}, in)
	asList := crowded.Flatten(spec.Object{"subnets": spec.List{}}, in)
	if asMap["subnets"].IsNull() || !asMap["subnets_list"].IsNull() || !asList["subnets"].IsNull() || asList["subnets_list"].IsNull() {
		t.Fatalf("a shape went to the wrong attribute:\n%v\n%v", asMap, asList)
	}

	both := maps.Clone(asMap)
	both["subnets_list"] = asList["subnets_list"]
	if _, err := crowded.Expand(both); err == nil || !strings.HasPrefix(err.Error(), "subnets_list conflicts with subnets") {
		t.Errorf("both shapes: got %v, want a conflict", err)
	}

	both["subnets"] = crowded.Flatten(spec.Object{"subnets": spec.Unknown{}}, in)["subnets"]
	got, err := crowded.Expand(both)
	if diff := cmp.Diff(spec.Object{"subnets": spec.List{}}, got); err != nil || diff != "" {
		t.Errorf("an unknown shape beside a known one: %v\n%s", err, diff)
	}
}

func TestWriteOnlySecretsStayOutOfAttributes(t *testing.T) {
	secret, version := spec.WriteOnly{Version: "1", Secret: "hunter2"}, spec.WriteOnly{Version: "1"}
	attributes := crowded.Flatten(spec.Object{"values": secret, "users": spec.Object{"a": spec.Object{"password": secret}}}, resourceType(t, crowded.Kind))
	got, err := crowded.Expand(attributes)
	if diff := cmp.Diff(spec.Object{"values": version, "users": spec.Object{"a": spec.Object{"password": version}}}, got); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}
}
