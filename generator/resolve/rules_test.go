package resolve

import (
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

func threeReleases() []release {
	const properties = "size: {type: integer}, free: {type: object}, groups: {additionalProperties: {properties: {cpu: " + text + "}}}"
	return []release{{"v1.0.0", properties}, {"v2.0.0", properties}, {"next", properties}}
}

func TestRulesGetTheirReleasesPathsAndBindings(t *testing.T) {
	k, notes := widget(t, `let:
  - {name: base, value: spec.size}
  - {name: unused, value: "1"}
  - {name: twice, value: base * 2}
rules:
  - {id: own, require: twice > 0 && spec.free.unused != 'unused', at: free.any.key, message: M, since: v2.0.0}
  - {use: sizing, each: groups.*, until: v2.0.0}`, `
rules: [{id: shared, require: name != '', subject: name, message: M}]
ruleSets:
  idle: {rules: [{id: idle, require: "true", message: M}]}
  sizing:
    let: [{name: cpu, value: "self.?cpu.orValue('')"}]
    rules:
      - {id: cpu, require: "true", detail: cpu + string(base), at: cpu, message: M, since: v2.0.0}
      - {id: later, require: "true", message: M, since: next}`, threeReleases()...)
	base := kind.Binding{Name: "base", Value: "spec.size"}
	equal(t, []kind.Rule{
		{ID: "shared", Require: "name != ''", Subject: "name", Message: "M"},
		{
			ID: "own", Require: "twice > 0 && spec.free.unused != 'unused'", At: spec.Path{"free", "any", "key"}, Message: "M",
			Let: []kind.Binding{base, {Name: "twice", Value: "base * 2"}}, Releases: []string{"v2.0.0", "next"},
		},
		{
			ID: "cpu", Each: spec.Path{"groups", "*"}, Require: "true", Detail: "cpu + string(base)", At: spec.Path{"cpu"}, Message: "M",
			Let: []kind.Binding{base, {Name: "cpu", Value: "self.?cpu.orValue('')"}}, Releases: []string{"v2.0.0"},
		},
	}, k.Rules)
	equalLines(t, `Widget free: it is a JSON string, as it is an object with no declared properties
overrides/widget.yaml: let unused: no rule uses it, so it is not checked
overrides/_common.yaml:4: idle: no kind uses this rule set, so it is not checked`, notes)
}

func TestMistakesInRules(t *testing.T) {
	_, _, err := resolveWith(t, ledgerOf(t, threeReleases()...), map[string]string{
		"_common.yaml": `rules: [{id: nowhere, each: nothing, require: "true", message: M}]
ruleSets: {loop: {rules: [{use: loop}]}}`,
		"widget.yaml": `kind: Widget
rules:
  - {id: a, each: group.*, require: "true", message: M}
  - {id: b, each: groups.*, at: cpus, require: "true", message: M}
  - {id: c, since: v2.0, require: "true", message: M}
  - {id: d, since: next, until: v1.0.0, require: "true", message: M}
  - {id: e, require: name, message: M}
  - {use: lop}
  - {use: loop}
  - {id: f, each: groups.*, require: has(self.cpus), message: M}`,
	})
	equalLines(t, `overrides/_common.yaml:1: nowhere: no kind has the paths and releases of this rule
overrides/_common.yaml:2: loop: a rule set cannot use another
overrides/widget.yaml:3: a: each: Widget has no field group.*; the nearest is "groups.*"
overrides/widget.yaml:4: b: at: Widget has no field groups.*.cpus; the nearest is "groups.*.cpu"
overrides/widget.yaml:5: c: since: the ledger has no release "v2.0"; the nearest is "v2.0.0"
overrides/widget.yaml:6: d: since next comes after until v1.0.0
overrides/widget.yaml:7: e: require: gives string, not bool
overrides/widget.yaml:8: lop: no such rule set; the nearest is "loop"
overrides/widget.yaml:10: f: expression: Widget has no field groups.*.cpus; the nearest is "groups.*.cpu"`, err)
}

func TestOutputTypes(t *testing.T) {
	k, _ := widget(t, `outputs:
  users: {description: D, type: "map(object({ports = list(number), admin = bool}))", value: "{}"}
  url: {description: D, type: string, value: name}`, "", threeReleases()...)
	equal(t, []*Type{
		{Shape: spec.TypeString},
		{Shape: spec.TypeMap, Elem: &Type{Shape: spec.TypeObject, Attributes: []Attribute{
			{"admin", &Type{Shape: spec.TypeBool}},
			{"ports", &Type{Shape: spec.TypeList, Elem: &Type{Shape: spec.TypeNumber}}},
		}}},
	}, []*Type{k.Outputs[0].Type, k.Outputs[1].Type})
}

func TestSuppliesBecomeOneObject(t *testing.T) {
	k, notes := widget(t, `holdsWorker: {reason: R}
fields: {free: {json: true, reason: R}}
supplies:
  size: {value: 2, reason: R}
  labels: {value: {a: ""}, reason: R}`, "", threeReleases()...)
	equal(t, true, k.HoldsWorker)
	equal(t, `{"labels":{"a":""},"size":2}`, k.Supplies)
	equalLines(t, "overrides/widget.yaml:5: supplies.size: a release declares this key, and the supplied value hides its default", notes)
}

func TestMistakesInOutputsWithEach(t *testing.T) {
	for output, want := range map[string]string{
		"each: size, type: map(string), value: key":         "each",
		"each: groups, type: string, value: key":            "type must be one",
		"each: groups, type: map(string), value: self.cpus": "groups.*.cpus",
		"type: map(string), value: key":                     "undeclared reference to 'key'",
	} {
		_, _, err := resolveWith(t, ledgerOf(t, threeReleases()...), map[string]string{
			"widget.yaml": "kind: Widget\noutputs: {keys: {description: D, " + output + "}}",
		})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", output, err, want)
		}
	}
}

func TestOneRuleRunsOnManyPatterns(t *testing.T) {
	quantity := "{x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}], pattern: '" + chart.QuantityPattern + "'}"
	properties := "size: " + quantity + ", cpu: " + quantity + ", boxSize: " + text + ", groups: {additionalProperties: {properties: {diskSize: " + quantity + "}}}"
	k, _ := widget(t, `rules:
  - {use: below, each: [cpu, boxSize], when: has(spec.size), let: [{name: most, value: "3"}]}`, `
rules: [{id: bytes, quantities: "[sS]ize$", require: "true", message: M}]
ruleSets:
  below: {rules: [{id: below, require: quantity(self) < most, message: M, refusedBy: Kubernetes}]}`, release{"v1.0.0", properties})
	equal(t, []kind.Rule{
		{ID: "bytes", Each: spec.Path{"groups", "*", "diskSize"}, Also: []spec.Path{{"size"}}, Require: "true", Message: "M"},
		{
			ID: "below", Each: spec.Path{"cpu"}, Also: []spec.Path{{"boxSize"}}, Require: "!inUse || (quantity(self) < most)",
			Let: []kind.Binding{{Name: "most", Value: "3"}, {Name: "inUse", Value: "has(spec.size)"}}, Message: "M", RefusedBy: "Kubernetes",
		},
	}, k.Rules)
}
