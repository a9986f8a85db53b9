package chart_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

const crdFile = "any/where/x.cozystack.io_widgets.yaml"

func crd(properties string) string {
	return `kind: CustomResourceDefinition
spec:
  group: x.cozystack.io
  scope: Cluster
  names: {kind: Widget, plural: widgets}
  versions:
    - {name: v1beta1, schema: {openAPIV3Schema: {type: object}}}
    - {name: v1, storage: true, schema: {openAPIV3Schema: {type: object, properties: {` + properties + `}}}}
`
}

func readCRD(t *testing.T, text string) chart.Chart {
	t.Helper()
	objects, err := chart.ReadCRDs(tree(t, map[string]string{
		crdFile: text, "a/copy/x.cozystack.io_widgets.yaml": text,
		"system/other/example.org_things.yaml": "not read", ".cache/x.cozystack.io_old.yaml": "not read",
	}))
	if err != nil || len(objects) != 1 {
		t.Fatalf("%d kinds, %v", len(objects), err)
	}
	return objects[0]
}

func TestACRDGivesTheSpecOfItsStoredVersion(t *testing.T) {
	text := crd("status: {type: object}, spec: {type: object, required: [size], properties: {size: {type: integer}}}")
	c := readCRD(t, text)
	if want := (chart.API{Group: "x.cozystack.io", Version: "v1", ClusterScoped: true}); c.API != want || c.Key() != "Widget.x.cozystack.io" {
		t.Errorf("got %s, %+v", c.Key(), c.API)
	}
	if got, want := string(c.Root.Schema()), `{"properties":{"size":{"type":"integer"}},"required":["size"],"type":"object"}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if saved := readCRD(t, "\uFEFF# A comment.\r\n---\r\n"+strings.ReplaceAll(text, "\n", "\r\n\r\n")); saved.Digest != c.Digest {
		t.Error("a BOM, CRLF and empty lines change the digest")
	}
}

func TestAKindWithoutASpecHasItsOwnTopLevelFields(t *testing.T) {
	c := readCRD(t, crd("kind: {type: string}, metadata: {type: object}, status: {type: object}, mode: {type: string}"))
	if !c.Inline || len(c.Root.Properties) != 1 || c.Root.Properties["mode"] == nil {
		t.Errorf("inline is %v, with %s", c.Inline, c.Root.Schema())
	}
}

func TestAHugeTreeIsJSON(t *testing.T) {
	for fields, want := range map[int]chart.Reason{99: "", 100: chart.ReasonHuge} {
		var properties []string
		for i := range fields {
			properties = append(properties, fmt.Sprintf("f%d: {type: string}", i))
		}
		c := readCRD(t, crd("spec: {required: [pod], properties: {pod: {type: object, properties: {"+strings.Join(properties, ", ")+"}}}}"))
		if pod := c.Root.Properties["pod"]; pod.Reason != want || !pod.Required {
			t.Errorf("%d fields: reason %q, required %v", fields, pod.Reason, pod.Required)
		}
	}
}

func TestABadCRDIsRefusedWithItsCause(t *testing.T) {
	good := crd("spec: {type: object}")
	for want, text := range map[string]string{
		"invalid YAML":   "kind: [",
		"holds none":     "",
		"storage: true":  strings.Replace(good, "storage: true", "storage: false", 1),
		"spec.group":     strings.Replace(good, "x.cozystack.io", "../up", 1),
		"invalid schema": crd("spec: {type: thing}"),
		"holds 2":        good + "---\n" + good,
	} {
		_, err := chart.ReadCRDs(tree(t, map[string]string{crdFile: text}))
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), filepath.Base(crdFile)) {
			t.Errorf("want %q and the file, got %v", want, err)
		}
	}
}

func TestServedDocumentsGiveTheirKindsWithoutZeroDefaults(t *testing.T) {
	got := map[string]string{}
	for _, group := range []string{"core", "sdn"} {
		objects, err := chart.ReadOpenAPI(testenv.Shared(t, "server/openapi-v3-"+group+".json"))
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range objects {
			got[c.Key()] = fmt.Sprint(c.Plural, " ", c.ClusterScoped, c.Inline, len(c.Root.Properties))
			if schema := string(c.Root.Schema()); strings.Contains(schema, `"default":""`) || strings.Contains(schema, `"default":{}`) || !c.Aggregated {
				t.Errorf("%s: %+v %s", c.Kind, c.API, schema)
			}
		}
	}
	if diff := cmp.Diff(map[string]string{
		"Option.core.cozystack.io":          "options false false 1",
		"TenantModule.core.cozystack.io":    "tenantmodules false true 1",
		"TenantNamespace.core.cozystack.io": "tenantnamespaces true true 0",
		"TenantSecret.core.cozystack.io":    "tenantsecrets false true 3",
		"SecurityGroup.sdn.cozystack.io":    "securitygroups false false 3",
	}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestTheWrongDocumentIsRefusedWithItsCause(t *testing.T) {
	route := func(group string) string {
		return `{"paths": {"/things/{name}": {"get": {"x-kubernetes-action": "get",
			"x-kubernetes-group-version-kind": {"group": "` + group + `", "version": "v1", "kind": "Thing"}}}}}`
	}
	for want, text := range map[string]string{
		"invalid JSON":              "openapi: 3.0.0",
		"no OpenAPI v3 document":    "[]",
		"describes no kind":         `{"paths": {"apis/core": {"serverRelativeURL": "/openapi/v3/apis/core"}}}`,
		"describes applications":    route("apps.cozystack.io"),
		"no schema describes Thing": route("x.cozystack.io"),
	} {
		file := filepath.Join(t.TempDir(), "served.json")
		write(t, file, text)
		if _, err := chart.ReadOpenAPI(file); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), file) {
			t.Errorf("want %q and the file, got %v", want, err)
		}
	}
}
