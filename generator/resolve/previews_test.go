package resolve

import (
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

func TestAPreviewChangesNothingForAFinalRelease(t *testing.T) {
	final := release{"v1.0.0", "class: {type: string, default: a, maxLength: 9}, users: {additionalProperties: {properties: {role: " + text + "}}}"}
	preview := release{"main", `class: {type: string, default: b, maxLength: 3, x-kubernetes-validations: [{rule: self == oldSelf}]},
		zone: ` + immutable + `, users: {additionalProperties: {required: [quota], properties: {role: ` + text + `, quota: {type: integer, default: 1}}}}`}
	preview.properties = strings.ReplaceAll(preview.properties, "\t", " ")
	alone, _ := widget(t, "", "", final)
	both, _ := widget(t, "", "", final, preview)

	equal(t, alone.Runtime().Spec().Child("class", ""), both.Runtime().Spec().Child("class", ""))
	equal(t, map[string]bool{"zone": true}, byPath(both.Spec, func(f *Field) bool { return f.Replace }))
	equal(t, map[string]Presence{"zone": OptionalComputed}, byPath(both.Spec, func(f *Field) Presence { return f.Presence }))
	withoutACluster := func(k *Kind) string {
		schema := k.Runtime().Spec().Schema()
		return spec.Encode(schema.WithDefaults(schema.FillRequired(spec.Object{"users": spec.Object{"a": spec.Object{}}})))
	}
	equal(t, withoutACluster(alone), withoutACluster(both))
	equal(t, []string{"Changing `zone` replaces the resource.", "In preview `main`, changing `class` replaces the resource."}, both.NotInPlace)
}

func TestWhatIsWrittenForAReconstructionHoldsForTheRealRelease(t *testing.T) {
	files := map[string]string{"widget.yaml": `kind: Widget
fields: {added: Ours.}
outputs: {url: {description: D, type: string, value: spec.added}}
rules:
  - {id: since, require: "true", message: M, since: v1.7}
  - {id: except, require: "true", message: M, except: [v1.7]}
  - {id: until, require: "true", message: M, until: v1.7}
  - {id: only, require: "true", message: M, since: v1.7, until: v1.7}`}
	old, added := "kept: "+text, "kept: "+text+", added: "+text
	l := ledgerOf(t, release{"v1.6.2", old}, release{"v1.7", added})
	for _, step := range []struct {
		release
		want string
	}{
		{release{"v1.6.6", old}, "v1.7 | v1.6.2 v1.6.6 | all | v1.7"},
		{release{"v1.7.0", added}, "v1.7.0 | v1.6.2 v1.6.6 | all | v1.7.0"},
		{release{"v1.7.3", added}, "v1.7.0 v1.7.3 | v1.6.2 v1.6.6 | all | v1.7.0 v1.7.3"},
		{release{"v1.8.0", added}, "v1.7.0 v1.7.3 v1.8.0 | v1.6.2 v1.6.6 | v1.6.2 v1.6.6 v1.7.0 v1.7.3 | v1.7.0 v1.7.3"},
	} {
		fold(t, l, step.name, chartOf(t, "Widget", "{type: object, properties: {"+step.properties+"}}"))
		kinds, _, err := resolveWith(t, l, files)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, rule := range kinds[0].Rules {
			got = append(got, strings.Join(rule.Releases, " ")+when(rule.Releases == nil, "all"))
		}
		equal(t, step.want, strings.Join(got, " | "))
		equal(t, true, byPath(kinds[0].Spec, func(f *Field) bool { return strings.Contains(f.Description, "Ours.") })["added"])
		equal(t, "url", kinds[0].Outputs[0].Name)
	}
}

func TestARuleOfARetiredPreviewWaitsForTheNextRelease(t *testing.T) {
	l := ledgerOf(t, release{"v1.0.0", "a: " + text}, release{"next", "a: " + text})
	if err := l.Retire("next"); err != nil {
		t.Fatal(err)
	}
	_, notes, err := resolveWith(t, l, map[string]string{"widget.yaml": `{kind: Widget, rules: [{id: early, require: "true", message: M, since: next}]}`})
	if err != nil {
		t.Fatal(err)
	}
	equalLines(t, "overrides/widget.yaml:1: early: only a retired preview had this rule", notes)
}

func TestTheSchemasMarkMakesAFieldSensitive(t *testing.T) {
	const password = "{type: string, format: password}"
	k, _ := widget(t, "fields: {public: {sensitive: false, reason: R}}", "fields: {label: {sensitive: false, reason: R}}",
		release{"v1.0.0", "license: " + password + ", public: " + password + ", label: " + password +
			", pin: {type: integer, writeOnly: true}, seal: {writeOnly: true, properties: {share: " + text + "}}, other: " + text})
	equal(t, map[string]bool{"license": true, "label": true, "pin": true, "seal": true, "seal.share": true}, byPath(k.Spec, func(f *Field) bool { return f.Sensitive }))
	equal(t, map[string]bool{"license": true, "label": true, "seal.share": true}, byPath(k.Spec, func(f *Field) bool { return f.WriteOnly }))
}

func TestAKindThatNobodyReviewedBorrowsNoDescription(t *testing.T) {
	l := ledgerOf(t, release{"v1.0.0", "size: " + text})
	err := l.FoldCatalog("acme", []chart.Chart{chartOf(t, "Gadget", "{properties: {size: {type: string, description: Font size.}}}")}, ledger.WithDescriptions())
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{"_common.yaml": "fields: {size: {description: Capacity., sensitive: true, reason: R}}", "gadget.yaml": "kind: Gadget"}
	for _, want := range []string{"", "Capacity."} {
		kinds, _, err := resolveWith(t, l, files)
		if err != nil {
			t.Fatal(err)
		}
		gadget, widget := kinds[0].Spec.Fields[0], kinds[1].Spec.Fields[0]
		equal(t, [2]string{"Font size.", want}, [2]string{gadget.Description, widget.Description})
		equal(t, [2]bool{true, true}, [2]bool{gadget.Sensitive, widget.Sensitive})
		equal(t, [2]bool{false, want != ""}, [2]bool{gadget.Borrowed, widget.Borrowed})
		files["widget.yaml"] = "kind: Widget"
	}
}

func TestAFieldThatAPatchAddsIsNotCalledAPreview(t *testing.T) {
	k, _ := widget(t, "", "signs: [{version: v1.6.3, kind: Widget, has: patched}, {version: v1.7.2, kind: Widget, has: later}]",
		release{"v1.6.2", "kept: " + text}, release{"v1.7", "kept: " + text + ", patched: " + text + ", later: " + text})
	equal(t, map[string]string{"patched": "Since `v1.6.3`.", "later": "Only in preview `v1.7`."}, byPath(k.Spec, func(f *Field) string { return f.Description }))
}

// A sensitive field is null in a data source, and no longer computed, so the mark would change plans.
func TestAPreviewsMarkOfASecretWaitsForAFinalRelease(t *testing.T) {
	const password = "{type: string, format: password}"
	final, marked := release{"v1.0.0", "license: " + immutable}, "license: "+password+", added: "+password
	alone, _ := widget(t, "", "", final)
	both, _ := widget(t, "", "", final, release{"main", marked})
	equal(t, alone.Runtime().Spec().Child("license", ""), both.Runtime().Spec().Child("license", ""))
	equal(t, map[string]Presence{"license": OptionalComputed}, byPath(both.Spec, func(f *Field) Presence { return f.Presence }))
	equal(t, map[string]bool{"added": true}, byPath(both.Spec, func(f *Field) bool { return f.Sensitive }))

	released, _ := widget(t, "", "", final, release{"v1.1.0", marked})
	equal(t, map[string]bool{"added": true, "license": true}, byPath(released.Spec, func(f *Field) bool { return f.Sensitive }))
}
