package chart_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

// fields are schemas of one property, with its shape, its reason, and the
// schema that is left of it.
var fields = []struct{ name, schema, shape, want string }{
	{"limits", `{"type":"string","minLength":1,"maxLength":3,"pattern":"^a","default":"a"}`, "string", `{"type":"string","minLength":1,"maxLength":3,"pattern":"^a","default":"a"}`},
	{"lookahead", `{"type":"string","pattern":"^(?!a)"}`, "string", `{"type":"string"}`},
	{"nullable", `{"type":["integer","null"],"exclusiveMinimum":0.5}`, "integer", `{"type":["integer","null"],"exclusiveMinimum":0.5}`},
	{"draft 4 bound", `{"type":"number","maximum":9,"exclusiveMaximum":true}`, "number", `{"type":"number","exclusiveMaximum":9}`},
	{"enum alone", `{"enum":["a",null]}`, "string", `{"type":["string","null"],"enum":["a",null]}`},
	{"constants", `{"oneOf":[{"const":1},{"const":2},{"const":1}]}`, "integer", `{"type":"integer","enum":[1,2]}`},
	{"enum in one branch", `{"anyOf":[{"enum":["a"]},{"type":"string"}]}`, "string", `{"type":"string"}`},
	{"patterns", `{"type":"string","anyOf":[{"pattern":"^a"},{"pattern":"^b"}]}`, "string", `{"type":"string","pattern":"(?:^a)|(?:^b)"}`},
	{"tightest of all", `{"allOf":[{"type":"number","minimum":1},{"type":"integer","minimum":2,"maximum":5}]}`, "integer", `{"type":"integer","minimum":2,"maximum":5}`},
	{"widest of any", `{"type":"integer","anyOf":[{"minimum":1,"maximum":2},{"minimum":5}]}`, "integer", `{"type":"integer","minimum":1}`},
	{"int or string", `{"type":["string","integer"],"minimum":3}`, "string", `{"anyOf":[{"type":"integer"},{"type":"string"}],"x-kubernetes-int-or-string":true}`},
	{"int or percent", `{"type":["string","integer"],"pattern":"%$"}`, "json mixed", `{"type":["integer","string"]}`},
	{"immutable", `{"type":"boolean","x-kubernetes-validations":[{"rule":"oldSelf==self"}]}`, "bool", `{"type":"boolean","x-kubernetes-validations":[{"rule":"self == oldSelf"}]}`},
	{"mixed", `{"type":["object","string"]}`, "json mixed", `{"type":["object","string"]}`},
	{"true", `true`, "json untyped", `{}`},
	{"false", `false`, "json forbidden", `{"not":{}}`},
	{"marker", `{"type":"object"}`, "json bare", `{"type":"object"}`},
	{"free-form", `{"type":"object","additionalProperties":true}`, "json free-form", `{"type":"object","x-kubernetes-preserve-unknown-fields":true}`},
	{"no items", `{"type":"array","minItems":1}`, "list(json)", `{"type":"array","minItems":1,"items":{}}`},
	{"tuple", `{"type":"array","items":[{"type":"string"}]}`, "json tuple", `{"type":"array"}`},
	{"prefix items", `{"type":"array","prefixItems":[{"type":"string"}],"items":{"type":"integer"}}`, "json tuple", `{"type":"array"}`},
	{"closed patterns", `{"patternProperties":{"^a":{"enum":["x"]}},"additionalProperties":false}`, "map(string)", `{"type":"object","additionalProperties":{"type":"string","enum":["x"]}}`},
	{"open patterns", `{"patternProperties":{"^a":{"enum":["x"]}}}`, "map(string)", `{"type":"object","additionalProperties":{"type":"string"}}`},
	{"foreign key pattern", `{"type":"object","patternProperties":{"(?=a)":{"type":"string"}},"additionalProperties":false}`, "json free-form", `{"type":"object","x-kubernetes-preserve-unknown-fields":true}`},
	{"reference", `{"$ref":"#/properties/x/$defs/a~1b","$defs":{"a/b":{"type":"boolean"}}}`, "bool", `{"type":"boolean"}`},
	{"reference by id", `{"$ref":"urn:x:flag","$defs":{"a":{"$id":"urn:x:flag","type":"boolean"}}}`, "bool", `{"type":"boolean"}`},
	{"recursion", `{"type":"array","items":{"$ref":"#/properties/x"}}`, "list(json)", `{"type":"array","items":{"type":"array"}}`},
	{"other file", `{"$ref":"common.json#/a"}`, "json remote", `{}`},
	{"undeclared requirement", `{"properties":{"a":{"type":"string"}},"required":["b"]}`, "object", `{"type":"object","properties":{"a":{"type":"string"},"b":{}},"required":["b"]}`},
	{"keywords as keys", `{"properties":{"pattern":{"default":{"$ref":"a.json"}},"$ref":{"type":"string"}}}`, "object", `{"type":"object","properties":{"pattern":{"default":{"$ref":"a.json"}},"$ref":{"type":"string"}}}`},
	{
		"branch properties",
		`{"oneOf":[{"required":["a"],"properties":{"a":{"enum":["x"]}}},{"required":["b"],"properties":{"b":{"type":"integer","minimum":1}}}]}`,
		"object", `{"type":"object","properties":{"a":{"type":"string"},"b":{"type":"integer"}}}`,
	},
	{
		"condition",
		`{"properties":{"on":{"type":"boolean"},"any":{}},"if":{"properties":{"on":{"const":true}}},"then":{"required":["a"],"properties":{"a":{"type":"string","minLength":1},"any":{"type":"string"}}}}`,
		"object", `{"type":"object","properties":{"on":{"type":"boolean"},"any":{},"a":{"type":"string"}}}`,
	},
}

func wrap(property string) []byte { return []byte(`{"properties":{"x":` + property + `}}`) }

func decode(t *testing.T, text []byte) spec.Value {
	t.Helper()
	value, err := spec.Decode(text)
	if err != nil {
		t.Fatal(err)
	}
	return value
}

func TestParseField(t *testing.T) {
	for _, test := range fields {
		t.Run(test.name, func(t *testing.T) {
			root, err := chart.Parse(wrap(test.schema))
			if err != nil {
				t.Fatal(err)
			}
			x := root.Properties["x"]
			if got := strings.TrimSpace(x.Shape() + " " + string(x.Reason)); got != test.shape {
				t.Errorf("shape %q, want %q", got, test.shape)
			}
			if diff := cmp.Diff(decode(t, []byte(test.want)), decode(t, x.Schema())); diff != "" {
				t.Errorf("schema (-want +got):\n%s", diff)
			}
		})
	}
}

func TestParseTakesAnySpellingOfADraft(t *testing.T) {
	for _, draft := range []string{
		"http://json-schema.org/draft-04/schema#", "https://json-schema.org/draft-06/schema", "http://json-schema.org/draft/07/schema",
		"https://json-schema.org/draft/2019-09/schema#", "http://json-schema.org/draft/2020-12/schema", "http://json-schema.org/schema#", "", "draft7",
	} {
		root, err := chart.Parse(fmt.Appendf(nil,
			`{"$schema":%q,"$id":"#/","required":[],"definitions":{"n":{"type":"integer"}},"properties":{"x":{"$ref":"#/definitions/n"}}}`, draft))
		if err != nil || root.Properties["x"].Type != spec.TypeInteger {
			t.Errorf("$schema %q: %+v, %v", draft, root, err)
		}
	}
}

func TestParseFetchesNothing(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("fetched %s", r.URL) }))
	defer server.Close()
	file := filepath.Join(t.TempDir(), "other.json")
	write(t, file, `{"type":"string"}`)
	root, err := chart.Parse(fmt.Appendf(nil, `{"$schema":%q,"$id":%q,"properties":{"a":{"$ref":%q},"b":{"$ref":"b.json"},"c":{"$ref":%q}}}`,
		server.URL+"/meta", server.URL+"/root.json", server.URL+"/a.json#/x", "file://"+filepath.ToSlash(file)))
	if err != nil {
		t.Fatal(err)
	}
	for _, key := range []string{"a", "b", "c"} {
		if reason := root.Properties[key].Reason; reason != chart.ReasonRemote {
			t.Errorf("%s has reason %q", key, reason)
		}
	}
}

// chain returns definitions of which each refers to the next, width times.
func chain(length, width int) string {
	var definitions []string
	for i := range length {
		var properties []string
		for j := range width {
			properties = append(properties, fmt.Sprintf(`"p%d":{"$ref":"#/$defs/d%d"}`, j, i+1))
		}
		definitions = append(definitions, fmt.Sprintf(`"d%d":{"properties":{%s}}`, i, strings.Join(properties, ",")))
	}
	return fmt.Sprintf(`{"$ref":"#/$defs/d0","$defs":{%s,"d%d":{}}}`, strings.Join(definitions, ","), length)
}

func TestParseRefuses(t *testing.T) {
	for want, schema := range map[string]string{
		"2:8: invalid JSON":                      "{\r\n  \"é\": }",
		"1:1: invalid JSON: unexpected end":      "",
		"1:4: invalid JSON":                      "{} {}",
		"it is no JSON object":                   "[]",
		"accepts no object":                      `{"type":"array"}`,
		"#/properties/x/type: invalid schema":    string(wrap(`{"type":"text"}`)),
		"#/nowhere not found":                    string(wrap(`{"$ref":"#/nowhere"}`)),
		"infinite loop":                          `{"$ref":"#"}`,
		"limit of 8 MiB":                         strings.Repeat(" ", chart.MaxBytes) + "{}",
		"JSON nests deeper than the limit":       strings.Repeat(`{"not":`, 1e6),
		"limit of 20000 objects":                 `{"anyOf":[` + strings.Repeat("{},", chart.MaxObjects) + "{}]}",
		"limit of 999 digits":                    `{"minimum":1e99999999}`,
		"limit of 100000 subschemas":             chain(40, 2),
		"the schema nests deeper than the limit": chain(chart.MaxDepth, 1),
	} {
		if _, err := chart.Parse([]byte(schema)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// declared checks that each property that a schema plainly declares has a
// field, or lies inside one that is JSON for a reason.
func declared(t *testing.T, path string, schema spec.Value, node *chart.Node) {
	t.Helper()
	if node == nil || (node.Type == spec.TypeJSON) != (node.Reason.Explain() != "") {
		t.Errorf("%s is lost, or its type and reason disagree: %+v", path, node)
		return
	}
	object, _ := schema.(spec.Object)
	properties, _ := object["properties"].(spec.Object)
	switch node.Type {
	case spec.TypeObject, spec.TypeMap:
		for key, property := range properties {
			declared(t, chart.KeyPath(path, key), property, node.Properties[key])
		}
	case spec.TypeList:
		declared(t, chart.ElemPath(path), object["items"], node.Elem)
	}
}

func TestParseThirdPartyCharts(t *testing.T) {
	files, _ := filepath.Glob(filepath.Join(testenv.Shared(t, "third-party"), "*", "values.schema.json"))
	if len(files) == 0 {
		t.Fatal("no schemas")
	}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		root, err := chart.Parse(text)
		if err != nil || len(root.Properties) == 0 {
			t.Fatalf("%s: no fields: %v", file, err)
		}
		declared(t, filepath.Base(filepath.Dir(file)), decode(t, text), root)
	}
}

func FuzzParse(f *testing.F) {
	for _, test := range fields {
		f.Add(wrap(test.schema))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		root, err := chart.Parse(text)
		if err != nil {
			return
		}
		if _, err := chart.Compile(root.Schema()); err != nil && !strings.Contains(err.Error(), "the limit") {
			t.Errorf("%s does not compile: %v", root.Schema(), err)
		}
	})
}
