package resolve

import (
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

func TestWhichRulesWarn(t *testing.T) {
	const rest = `require: "true", message: M`
	k, notes := widget(t, `rules:
  - {id: write, `+rest+`}
  - {id: update, on: update, title: T, `+rest+`}
  - {id: refused, on: update, refuse: true, `+rest+`}
  - {id: guarded, on: destroy, guardsData: true, `+rest+`}
  - {id: untitled, on: destroy, `+rest+`}
  - {use: moved, on: update}
  - {use: raised, refuse: true}`, `ruleSets:
  moved: {rules: [{id: moved, title: T, `+rest+`}, {id: moved-refused, refuse: true, `+rest+`}]}
  raised: {rules: [{id: raised, on: update, `+rest+`}]}`, release{"v1.0.0", "a: " + text})
	var warnings []string
	for _, rule := range k.Rules {
		if rule.Warn {
			warnings = append(warnings, rule.ID)
		}
	}
	equal(t, []string{"update", "untitled", "moved"}, warnings)
	equalLines(t, "overrides/widget.yaml:7: untitled: it warns and has no title, so it gets a general one", notes)
}

func TestThePageListsWhatDoesNotWorkInPlace(t *testing.T) {
	properties := "storageClass: " + immutable + ", size: " + text + ", nodeGroups: {additionalProperties: {properties: {diskSize: " + text + "}}}"
	k, _ := widget(t, `rules:
  - {use: volume, each: size}
  - {use: volume, each: nodeGroups.*.diskSize}
  - {use: volume, each: size, notInPlace: Nor can it grow, since: v2.0.0}
  - {id: a, on: update, refuse: true, require: "true", message: M, notInPlace: A password stays., until: v1.0.0}`,
		`ruleSets: {volume: {rules: [{id: shrinks, on: update, refuse: true, require: "true", message: M, notInPlace: "Lowering {attribute} fails."}]}}`,
		release{"v1.0.0", properties}, release{"v2.0.0", properties})
	equal(t, []string{
		"Changing `storage_class` replaces the resource.",
		"Lowering `node_groups.*.disk_size` or `size` fails.",
		"Nor can it grow. Since `v2.0.0`.",
		"A password stays. This applies to `v1.0.0`.",
	}, k.NotInPlace)
}

func TestKeysReachTheRuntime(t *testing.T) {
	k, _ := widget(t, `workloads: {when: spec.a != '', reason: R}
omitToDelete: {fields: [a], reason: R}
fields:
  a: {quote: "^[0-9]", replace: false, warnOnRemove: {title: "{object} loses a", text: Gone.}, reason: R}
  b: {omit: true, reason: R}`, "signs: [{version: v1.0.1, kind: Widget, has: a, default: x}]", release{"v1.0.0", "a: " + immutable + ", b: " + text})
	got := k.Runtime()
	equal(t, []*spec.Field{{
		Key: "a", Name: "a", Type: spec.TypeString, Quote: "^[0-9]", InPlace: true, WarnOnRemove: "Gone.", RemovalTitle: "{object} loses a",
	}}, got.Spec().Fields)
	equal(t, "spec.a != ''", got.WorkloadsWhen)
	equal(t, []string{"a"}, got.OmitToDelete)
	equal(t, []spec.Path{{"b"}}, got.Hidden)
	equal(t, []kind.Sign{{Version: "v1.0.1", Path: spec.Path{"a"}, Default: `"x"`}}, got.Signs)
}

func TestMisplacedKeysAreMistakes(t *testing.T) {
	_, _, err := resolveWith(t, ledgerOf(t, release{"v1.0.0", "count: {type: integer}"}), map[string]string{
		"_common.yaml": "signs: [{version: v1.0.1, kind: Widgte, has: a}]",
		"widget.yaml": `kind: Widget
workloads: {when: spec.cuont > 0, reason: R}
fields: {count: {quote: ., reason: R}}
rules: [{id: a, require: "true", message: M, notInPlace: "{attribute} stays."}]`,
	})
	equalLines(t, `overrides/_common.yaml:1: signs: no release has the application kind "Widgte"; the nearest is "Widget"
overrides/widget.yaml:2: workloads: expression: Widget has no field cuont; the nearest is "count"
overrides/widget.yaml:3: Widget count: quote is for a string, and this is integer
overrides/widget.yaml:4: a: notInPlace: {attribute} needs each or at`, err)
}
