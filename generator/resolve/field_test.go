package resolve

import (
	"fmt"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/overrides"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

const (
	text      = "{type: string}"
	immutable = "{type: string, x-kubernetes-validations: [{rule: self == oldSelf}]}"
)

func TestNames(t *testing.T) {
	const stable = `count: T, name: T, provider: T, hidden: T, a.b: T, nested: {properties: {name: T}},`
	k, notes := widget(t, `fields:
  provider: {rename: dns_provider, reason: R}
  hidden: {omit: true, reason: R}
  ports: {rename: port, reason: R}
  size@integer: {rename: gigabytes, reason: R}
outputs: {url: {description: D, type: string, value: name}}`, "",
		release{"v1.0.0", strings.ReplaceAll(stable+"subnets: {additionalProperties: T}, ports: T, size: T, hosts: {items: T}", "T", text)},
		release{"v2.0.0", strings.ReplaceAll(stable+"subnets: {items: T}, ports: {items: T}, size: {type: integer}, hosts: {items: {properties: {a: T}}}, url: T", "T", text)},
	)
	equal(t, map[string]string{
		"spec_count": "count", "spec_name": "name", "dns_provider": "provider", "a_b": "a.b", "nested": "nested", "nested.name": "name",
		"subnets": "subnets", "subnets_list": "subnets", "port": "ports", "port_list": "ports", "size": "size", "gigabytes": "size",
		"hosts": "hosts", "hosts_list_object": "hosts", "hosts_list_object.*.a": "a", "spec_url": "url",
	}, byPath(k.Spec, func(f *Field) string { return f.Key }))
	equal(t, "Upstream has removed it. Only in v1.0.0. Use `subnets_list`.", byPath(k.Spec, func(f *Field) string { return f.Deprecation })["subnets"])
	equalLines(t, `Widget count: its name is taken, so the attribute is spec_count
Widget name: its name is taken, so the attribute is spec_name
Widget url: its name is taken, so the attribute is spec_url`, notes)
}

func TestPresence(t *testing.T) {
	const block = `block: {required: [needed, defaulted, filled, password, supplied, RELAXED], default: {supplied: x}, properties: {
  needed: T, defaulted: {type: string, default: x}, filled: T, password: T, supplied: T, relaxed: T, LATE}}`
	properties := func(relaxed, late string) string {
		return strings.NewReplacer("RELAXED", relaxed, "LATE", late, "T", text).Replace(block)
	}
	k, _ := widget(t, `fields: {block.filled: {fill: "", reason: R}}`, "",
		release{"v1.0.0", properties("relaxed", "")}, release{"v2.0.0", properties("late", "late: "+text)})
	equal(t, map[string]Presence{"block.needed": Required}, byPath(k.Spec, func(f *Field) Presence { return f.Presence }))
	equal(t, map[string]string{"block.filled": `""`}, byPath(k.Spec, func(f *Field) string { return f.Fill }))
}

func TestReplace(t *testing.T) {
	properties := strings.NewReplacer("IM", immutable, "T", text).Replace
	const stable = "free: IM, token: IM, source: {properties: {url: T}}, nested: {properties: {class: IM}}, groups: {additionalProperties: {properties: {class: IM}}}"
	k, notes := widget(t, "fields: {source: {replace: true, reason: R}, free: {replace: false, reason: R}, token: {sensitive: true, reason: R}}", "",
		release{"v1.0.0", properties("class: IM, " + stable)}, release{"v2.0.0", properties("class: T, " + stable)})
	equal(t, map[string]bool{"class": true, "token": true, "source": true, "nested.class": true}, byPath(k.Spec, func(f *Field) bool { return f.Replace }))
	equal(t, map[string]Presence{"class": OptionalComputed}, byPath(k.Spec, func(f *Field) Presence { return f.Presence }))
	equal(t, "Changing it replaces the resource.", byPath(k.Spec, func(f *Field) string { return f.Description })["source.url"])
	equalLines(t, "Widget groups.*.class: it cannot change in place, but only a field outside maps and lists can replace the resource", notes)
}

func TestSecrets(t *testing.T) {
	k, _ := widget(t, `fields:
  publicToken: {sensitive: false, reason: R}
  block: {sensitive: true, reason: R}
  env.*: {sensitive: true, reason: R}
  opaque: {json: true, reason: R}`, "", release{"v1.0.0", strings.ReplaceAll(`
  password: T, publicToken: T, usePassword: {type: boolean}, tokens: {items: T}, env: {additionalProperties: T},
  users: {additionalProperties: {properties: {password: T}}}, accounts: {items: {properties: {password: T}}},
  block: {properties: {inner: T}}, opaque: {properties: {password: T}}`, ": T", ": "+text)})
	equal(t, map[string]bool{
		"password": true, "tokens": true, "env": true, "users.*.password": true, "accounts.*.password": true, "block": true, "block.inner": true, "opaque": true,
	}, byPath(k.Spec, func(f *Field) bool { return f.Sensitive }))
	equal(t, map[string]bool{"password": true, "users.*.password": true, "block.inner": true, "opaque": true}, byPath(k.Spec, func(f *Field) bool { return f.WriteOnly }))
}

func TestTheMostSpecificEntryWinsKeyByKey(t *testing.T) {
	k, _ := widget(t, "fields: {b.resources.cpu: Own.}", "fields: {cpu: {description: Short., warnOnRemove: Lost.}, resources.cpu: Long.}",
		release{"v1.0.0", strings.ReplaceAll("cpu: T, a: {properties: {resources: {properties: {cpu: T}}}}, b: {properties: {resources: {properties: {cpu: T}}}}", "T", text)})
	equal(t, map[string]string{"cpu": "Short.Lost.", "a.resources.cpu": "Long.Lost.", "b.resources.cpu": "Own.Lost."},
		byPath(k.Spec, func(f *Field) string { return f.Description + f.WarnOnRemove }))
}

func TestLimitsAreTheWidest(t *testing.T) {
	k, _ := widget(t, "", "",
		release{"v1.0.0", `a: {type: string, enum: [p, q], pattern: "^p", maxLength: 3, minLength: 1}, b: {type: number, exclusiveMinimum: 0, maximum: 5}, c: {type: string, enum: [p]}`},
		release{"next", `a: {type: string, enum: [q, r], pattern: "^q", maxLength: 9}, b: {type: number, minimum: 0, exclusiveMaximum: 10}, c: {type: string}`})
	equal(t, map[string]*spec.Limits{
		"a": {
			Enum:     []spec.Choice{{Value: `"p"`, Releases: []string{"v1.0.0"}}, {Value: `"q"`}, {Value: `"r"`, Releases: []string{"next"}}},
			Patterns: []string{"^p", "^q"}, MaxSize: "9",
		},
		"b": {Minimum: "0", Maximum: "10", ExclusiveMaximum: true},
	}, byPath(k.Spec, func(f *Field) *spec.Limits { return f.Limits }))
}

func TestMistakesComeAllAtOnce(t *testing.T) {
	l := ledgerOf(t, release{"v1.0.0", strings.ReplaceAll(`
  replicas: {type: integer}, gateway: {type: boolean, default: false}, tls: {type: boolean}, mode: {type: string, enum: [a]}, host: T, title: T,
  bare: {type: object}, items: {items: {properties: {class: T}}}, old: {properties: {a: T}},
  twice: {properties: {hostPath: T, host_path: T, password: T, passwordWo: T}}`, ": T", ": "+text)})
	_, _, err := resolveWith(t, l, map[string]string{
		"_common.yaml": "fields: {klass: D}",
		"gadget.yaml":  "kind: Widgit",
		"widget.yaml": `kind: Widget
fields:
  replica: D
  replicas@string: D
  replicas: {fill: "2", threeState: true, reason: R}
  gateway: {threeState: true, reason: R}
  mode: {fill: b, marker: true, reason: R}
  bare: {marker: true, json: true, reason: R}
  items: {fill: [{klass: a}], reason: R}
  items.*: {rename: item, reason: R}
  items.*.class: {replace: true, reason: R}
  old: {omit: true, reason: R}
  old.a: D
  title: {rename: id, reason: R}
outputs:
  host: {description: D, type: set(string), value: name, when: name, changesWith: [hots]}
  ready: {description: D, type: "object({camelCase = string})", value: name}`,
	})
	equalLines(t, `overrides/_common.yaml:1: klass: ends the path of no field; the nearest is "class"
overrides/gadget.yaml:1: kind: no release has the kind "Widgit"; the nearest is "Widget"
overrides/widget.yaml:1: Widget twice.host_path: "hostPath" and "host_path" both give the attribute host_path: rename one in the overrides
overrides/widget.yaml:1: Widget twice.passwordWo: "password" and "passwordWo" both give the attribute password_wo: rename one in the overrides
overrides/widget.yaml:3: replica: matches no field of Widget; the nearest is "replicas"
overrides/widget.yaml:4: replicas@string: matches no field of Widget; the nearest is "replicas@integer"
overrides/widget.yaml:5: Widget replicas: fill: "2" is no value of this integer field
overrides/widget.yaml:5: Widget replicas: threeState contradicts fill: unset is a request of its own
overrides/widget.yaml:5: Widget replicas: threeState is for a boolean, and this is integer
overrides/widget.yaml:6: Widget gateway: threeState needs a field with no default, and v1.0.0 gives it false
overrides/widget.yaml:7: Widget mode: fill: "b" is no value of this string field
overrides/widget.yaml:7: Widget mode: marker is for an object that declares no properties, and this is string
overrides/widget.yaml:8: Widget bare: marker contradicts json
overrides/widget.yaml:9: Widget items: fill: [{"klass":"a"}] is no value of this list(object) field
overrides/widget.yaml:10: Widget items.*: rename, omit, fill and threeState are not for an entry or item: put them on a field
overrides/widget.yaml:11: Widget items.*.class: replace is not for a field inside a map or list
overrides/widget.yaml:13: Widget old.a: it has no attribute, since a field above it has omit: true
overrides/widget.yaml:14: Widget title: rename: Terraform, the provider or an output already uses id
overrides/widget.yaml:16: host: changesWith: Widget has no field hots; the nearest is "host"
overrides/widget.yaml:16: host: the field "host" has this name: choose another for the output
overrides/widget.yaml:16: host: type: set(string) is not offered: use string, number, bool, list, map or object
overrides/widget.yaml:16: host: when: gives string, not bool
overrides/widget.yaml:17: ready: Terraform or the provider already uses this name
overrides/widget.yaml:17: ready: type: "camelCase" is no Terraform name: write camel_case`, err)
}

func TestTwoKindsCannotShareAType(t *testing.T) {
	l := &ledger.Ledger{}
	fold(t, l, "v1.0.0", chartOf(t, "Gadget", "{type: object}"), chartOf(t, "Widget", "{type: object}"))
	_, _, err := resolveWith(t, l, map[string]string{"gadget.yaml": "kind: Gadget\ntypeName: widget"})
	equalLines(t, `overrides/gadget.yaml:1: typeName: Gadget and Widget are both named "widget": give one a typeName`, err)
}

// Allocations stand in for time, which a busy machine would distort.
func TestWorkGrowsInStepWithFields(t *testing.T) {
	allocations := func(count int) float64 {
		var properties strings.Builder
		set := &overrides.Set{Kinds: []*overrides.Kind{{Name: "Widget"}}}
		for index := range count {
			key := fmt.Sprint("field", index)
			properties.WriteString(key + ": " + text + ", ")
			entry := &overrides.Field{Path: spec.Path{key}, Description: "D."}
			set.Common.Fields, set.Kinds[0].Fields = append(set.Common.Fields, entry), append(set.Kinds[0].Fields, entry)
		}
		l := ledgerOf(t, release{"v1.0.0", properties.String()})
		return testing.AllocsPerRun(1, func() {
			if _, _, err := Kinds(l, set); err != nil {
				t.Fatal(err)
			}
		})
	}
	if small, large := allocations(200), allocations(2000); large > 12*small {
		t.Errorf("%.0f allocations for 200 fields, %.0f for 2000", small, large)
	}
}
