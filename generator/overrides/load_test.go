package overrides

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/problem"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

const sample = `kind: Widget
typeName: gadget
description: |
  A widget.
module: {reason: A tenant makes it.}
fields:
  size: &size How big.
  config."log.level"@string: *size
  users.*.roles: {fill: {a: [1, "", true]}, sensitive: false, reason: Needed.}
let:
  - {name: big, value: spec.size > 1}
rules:
  - {id: small, on: update, each: users.*, require: "!big", at: roles, message: Too big., since: v1.0.0}
  - {use: sizing, until: v2.0.0}
outputs:
  url: {description: Where., type: string, value: name, changesWith: [".", size]}
`

func folder(files map[string]string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, content := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(content)}
	}
	return fsys
}

func sampleKind(file string) *Kind {
	at := func(line int) Source { return Source{"overrides/" + file, line} }
	return &Kind{
		Source: at(1), Name: "Widget", TypeName: "gadget", Description: "A widget.", Module: true,
		Fields: []*Field{
			{Source: at(7), Path: spec.Path{"size"}, Description: "How big."},
			{Source: at(8), Path: spec.Path{"config", "log.level"}, Shape: "string", Description: "How big."},
			{Source: at(9), Path: spec.Path{"users", "*", "roles"}, Fill: `{"a":[1,"",true]}`, Sensitive: new(bool), Reason: "Needed."},
		},
		RuleSet: RuleSet{
			Let: []kind.Binding{{Name: "big", Value: "spec.size > 1"}},
			Rules: []*Rule{
				{Source: at(13), Since: "v1.0.0", Rule: kind.Rule{
					ID: "small", Trigger: kind.OnUpdate, Warn: true, Each: spec.Path{"users", "*"},
					Require: "!big", At: spec.Path{"roles"}, Message: "Too big.",
				}},
				{Source: at(14), Use: "sizing", Until: "v2.0.0"},
			},
		},
		Outputs: []*Output{{Source: at(16), Type: "string", Output: kind.Output{
			Name: "url", Description: "Where.", Value: "name", ChangesWith: []spec.Path{{}, {"size"}},
		}}},
	}
}

func TestLoadReadsAFileHoweverItWasSaved(t *testing.T) {
	for name, content := range map[string]string{
		"widget.yaml":    sample,
		"widget.yml":     sample,
		"WIDGET.YAML":    sample,
		"wídget 2.yaml":  sample,
		"windows.yaml":   "\uFEFF" + strings.ReplaceAll(sample, "\n", "\r\n"),
		"separator.yaml": sample + "---\n",
	} {
		set, err := Load(folder(map[string]string{name: content, "._widget.yaml": "\x00", "notes.md": "{", "_common.yml": "# nothing\n"}))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if diff := cmp.Diff([]*Kind{sampleKind(name)}, set.Kinds); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestLoadReportsEveryMistakeWithItsLine(t *testing.T) {
	_, err := Load(folder(map[string]string{
		"_common.yaml": "ruleSets: {empty: {}}\nkind: Widget\n",
		"_common.yml":  "",
		"broken.yaml":  "kind: A\nfields:\n  a: b: c\n",
		"empty.yaml":   "",
		"list.yaml":    "- kind: A\n",
		"second.yaml":  "kind: A\n---\nkind: B\n",
		"tabs.yaml":    "kind: A\nfields:\n\ta: b\n",
		"widget.yml":   "# again\nkind: Widget\n",
		"widget.yaml": `kind: Widget
typeName: Bad-Name
module: {}
fields:
  a: {sensitiv: true}
  b: {replace: true}
  b: Again.
  '"b"': And again.
  c: {omit: true, rename: d, reason: Why.}
  d..e: No path.
  f: {json: maybe, reason: Why.}
  g: {fill: null, reason: Why.}
  h:
let: [{name: a, value: "1"}, {name: a, value: "2"}]
rules:
  - {id: a, require: "true"}
  - {id: b, require: "true", message: M., on: delete, at: a, subject: name}
  - {use: set, warn: true}
  - {id: c, require: "true", message: M., on: destroy, warn: false}
outputs:
  url: {description: D., type: string, value: name, changesWith: [a.*], echoes: a}
`}))
	want := `overrides/_common.yaml:1: ruleSets.empty: needs the key "rules"
overrides/_common.yaml:2: kind: unknown key; the nearest is "signs"
overrides/_common.yml:1: a second file for what kinds share; the first is overrides/_common.yaml
overrides/broken.yaml:3: broken YAML: mapping values are not allowed in this context
overrides/empty.yaml:1: needs the key "kind"
overrides/list.yaml:1: must be a mapping
overrides/list.yaml:1: needs the key "kind"
overrides/second.yaml:3: a second YAML document; a file holds one
overrides/tabs.yaml:3: broken YAML: found character that cannot start any token; indent with spaces, not tabs, and quote text that starts with a symbol
overrides/widget.yaml:2: typeName: "Bad-Name" is no Terraform name: use lower-case letters, digits and underscores, and no digit first
overrides/widget.yaml:3: module: needs the key "reason"
overrides/widget.yaml:5: fields.a.sensitiv: unknown key; the nearest is "sensitive"
overrides/widget.yaml:6: fields.b: replace changes behaviour, so it needs a reason
overrides/widget.yaml:7: fields.b: duplicate key; the first is on line 6
overrides/widget.yaml:8: fields."b": duplicate path; the first is on line 6
overrides/widget.yaml:9: fields.c: omit contradicts rename: an omitted field has no attribute
overrides/widget.yaml:10: fields.d..e: "d..e" is no path: write JSON keys with dots between them, and a key that holds . " or @ in double quotes
overrides/widget.yaml:11: fields.f.json: must be true or false
overrides/widget.yaml:12: fields.g.fill: must be a JSON value other than null
overrides/widget.yaml:13: fields.h: must be text
overrides/widget.yaml:14: let[1]: "a" is bound twice
overrides/widget.yaml:16: rules[0]: needs the key "message"
overrides/widget.yaml:17: rules[1].on: must be one of create, destroy, update, write
overrides/widget.yaml:17: rules[1]: at contradicts subject: a rule blames one attribute
overrides/widget.yaml:18: rules[2]: use contradicts warn: only each, on, quantities, when, let, since, until, except, guards, refuse, notInPlace go with it
overrides/widget.yaml:19: rules[3]: warn: false contradicts on: update and destroy rules warn unless they have refuse: true
overrides/widget.yaml:21: outputs.url.changesWith[0]: takes no wildcard: name the map or list
overrides/widget.yaml:21: outputs.url: an output that echoes a secret must be sensitive
overrides/widget.yml:2: a second file for kind Widget; the first is overrides/widget.yaml`
	if err == nil {
		t.Fatal("no error")
	}
	if diff := cmp.Diff(strings.Split(want, "\n"), strings.Split(err.Error(), "\n")); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func FuzzLoad(f *testing.F) {
	for _, seed := range []string{sample, "", "a: &a [*a]", "kind: A\nfields: &f {a: {fill: *f}}", "? [a]\n: b", "ruleSets: {a: {rules: [{use: a}]}}"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		set, err := Load(folder(map[string]string{"a.yaml": content, "_common.yaml": content}))
		var problems problem.List
		if set == nil && !errors.As(err, &problems) {
			t.Fatalf("neither a set nor problems: %v", err)
		}
		for _, p := range problems {
			if p.File == "" || p.Message == "" {
				t.Errorf("no file or no cause: %#v", p)
			}
		}
	})
}

func FuzzPath(f *testing.F) {
	for _, seed := range []string{".", "a.*.b", `a."b.c".d`, `""`, `"a\"@"`, `a"b`, "a.", `"\xff"`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		paths := []spec.Path{{text}, {"a", text, "b"}}
		if parsed, err := ParsePath(text); err == nil {
			paths = append(paths, parsed)
		}
		for _, want := range paths {
			written, shape := cutShape(FormatPath(want))
			if got, err := ParsePath(written); err != nil || shape != "" || !slices.Equal(got, want) {
				t.Errorf("%q is written %q and read as %q@%s, %v", want, written, got, shape, err)
			}
		}
	})
}
