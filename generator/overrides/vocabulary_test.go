package overrides

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

func TestEachMistakeNamesItsCause(t *testing.T) {
	const rule, output = "kind: A\nrules: [{id: a, require: b, message: c, ", "kind: A\noutputs: {a: {description: D, type: string, value: v, "
	for _, test := range []struct{ file, content, want string }{
		{"a.yaml", rule + "on: update, refuse: true, warn: true}]", "warn contradicts refuse"},
		{"a.yaml", rule + "guardsData: true, warn: true}]", "warn contradicts refuse"},
		{"a.yaml", rule + `title: "{Object} fails"}]`, "the only placeholder in a title is {object}"},
		{"a.yaml", rule + "title: {object}}]", "put quotes around text that starts with {"},
		{"a.yaml", "kind: A\nfields: {a: {quote: (, reason: R}}", "missing closing )"},
		{"a.yaml", "kind: A\nfields: {a: {warnOnRemove: {title: T}}}", `needs the key "text"`},
		{"a.yaml", "kind: A\nworkloads: {when: a}", `needs the key "reason"`},
		{"a.yaml", output + "echoesWhen: a}}", "echoesWhen needs echoes"},
		{"a.yaml", output + "changesWhen: a}}", "changesWhen needs changesWith"},
		{"a.yaml", output + "always: [a]}}", "always needs each"},
		{"a.yaml", "kind:\u00a0A\ndescription: D", "no-break space"},
		{"_common.yaml", "signs: [{version: v1.7, kind: A, has: a}]", "must be a full version"},
		{"_common.yaml", "signs: [{version: v1.7.0, kind: A}]", `either the key "has" or the key "lacks"`},
		{"_common.yaml", "signs: [{version: v1.7.0, kind: A, lacks: a, default: 1}]", "lacks contradicts default"},
		{"_more.yaml", "fields: {a: D}", "fields: unknown key"},
		{"_more.yaml", "ruleSets: {taken: {rules: []}}", "another file already has a rule set of this name"},
	} {
		_, err := Load(folder(map[string]string{"_base.yaml": "ruleSets: {taken: {rules: []}}", test.file: test.content}))
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want %s", test.content, err, test.want)
		}
	}
}

func TestAFileWithAnUnderscoreHoldsRuleSetsOrAKind(t *testing.T) {
	set, err := Load(folder(map[string]string{
		"_a.yaml": "ruleSets: {first: {rules: []}}", "_common.yaml": "ruleSets: {second: {rules: []}}", "_mine.yaml": "kind: Mine", "_empty.yaml": "",
	}))
	if err != nil {
		t.Fatal(err)
	}
	if names := slices.Sorted(maps.Keys(set.Common.RuleSets)); !slices.Equal(names, []string{"first", "second"}) || len(set.Kinds) != 1 {
		t.Errorf("got the sets %v and %d kinds", names, len(set.Kinds))
	}
}
