package resolve

import (
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
)

func TestDescriptionsHoldOurWordsThenTheFacts(t *testing.T) {
	const stable = `gateway: {type: boolean}, upload: {type: object}, free: {type: object}, count2: {type: integer, minimum: 1},
  hostile: {type: string, default: "a` + "`" + `b", description: "1. <b>*x*</b> [a](b)\n\n# {{ y }}"},`
	k, _ := widget(t, `fields:
  version: The release
  old: {replacedBy: Use new.}
  going: {replacedBy: Use a pool.}
  gateway: {threeState: true, reason: R}
  upload: {marker: true, reason: R}`, "",
		release{"v1.0.0", stable + "version: {type: string, enum: [a, b], default: a}, old: {properties: {child: " + text + "}}, going: " + text},
		release{"v2.0.0", stable + "version: {type: string, enum: [b], default: b}, going: " + text},
		release{"next", stable + "retired: " + text},
		release{"next", stable + "version: {type: string, enum: [b, c], default: c}, coming: {type: integer, default: 1}"},
	)
	equal(t, map[string]string{
		"version": "The release. Platform default: `\"b\"` (`\"a\"` in `v1.0.0`; `\"c\"` in preview `next`). " +
			"Allowed values: `\"b\"`. Only in `v1.0.0`: `\"a\"`. Only in preview `next`: `\"c\"`.",
		"old":     "Upstream has removed it. Only in `v1.0.0`. Use new.",
		"going":   "Only in `v1.0.0`, `v2.0.0`. It is gone in preview `next`. Use a pool.",
		"coming":  "Only in preview `next`. Platform default: `1`.",
		"retired": "No known release has it any more.",
		"gateway": "Unset, `false` and `true` are three different requests.",
		"upload":  "It has no attributes: set it to `{}`.",
		"free":    "A JSON string: use `jsonencode`.",
		"count2":  "At least 1.",
		"hostile": `1\. \<b\>\*x\*\</b\> \[a\](b) \# \{\{ y \}\}. Platform default: ` + "`` \"a`b\" ``.",
	}, byPath(k.Spec, func(f *Field) string { return f.Description }))
	equal(t, map[string]string{"old": "Upstream has removed it. Only in v1.0.0. Use new.", "retired": "No known release has it any more."},
		byPath(k.Spec, func(f *Field) string { return f.Deprecation }))
	equal(t, map[string]bool{"version": true, "hostile": true}, byPath(k.Spec, func(f *Field) bool { return f.Described }))
	equal(t, map[string]bool{"old": true, "going": true, "coming": true, "retired": true}, byPath(k.Spec, func(f *Field) bool { return f.Releases != nil }))
}

func TestAKindIsDeprecatedOnceAReleaseDropsIt(t *testing.T) {
	l := &ledger.Ledger{}
	gadget, widget := chartOf(t, "Gadget", "{type: object}"), chartOf(t, "Widget", "{type: object}")
	files := map[string]string{"gadget.yaml": "kind: Gadget\ndescription: A gadget.\nreplacedBy: Use a widget."}
	resolved := func() []*Kind {
		kinds, _, err := resolveWith(t, l, files)
		if err != nil {
			t.Fatal(err)
		}
		return kinds
	}
	fold(t, l, "v1.0.0", gadget, widget)
	fold(t, l, "next", widget)
	kinds := resolved()
	equal(t, "A gadget. Only in `v1.0.0`. It is gone in preview `next`. Use a widget.", kinds[0].Description)
	equal(t, "", kinds[0].Deprecation)
	equal(t, "A Cozystack application of the kind `Widget`.", kinds[1].Description)
	equal(t, []kind.Release{{Name: "v1.0.0"}, {Name: "next", Preview: true}}, kinds[1].Releases)

	fold(t, l, "v2.0.0", widget)
	equal(t, "Upstream has removed it. Only in v1.0.0. Use a widget.", resolved()[0].Deprecation)

	fold(t, l, "v1.0.0", widget)
	equal(t, "No known release has it any more. Use a widget.", resolved()[0].Deprecation)
	equal(t, "gadgets", resolved()[0].Plural)
}

func TestOurWordsMayStandForTheAllowedValues(t *testing.T) {
	k, _ := widget(t, "fields: {size: {description: How big, allowed: See the table}}", "", release{"v1.0.0", "size: {type: string, enum: [a, b]}"})
	equal(t, "How big. See the table.", k.Spec.Fields[0].Description)
	equal(t, 2, len(k.Spec.Fields[0].Limits.Enum))
}
