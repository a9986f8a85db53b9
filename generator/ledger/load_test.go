package ledger_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/schemas"
)

// awkward has keys and values that YAML or a path could take for something else.
var awkward = `"additionalProperties":false,"properties":{
	"*":{"type":"object","additionalProperties":{"type":"number","exclusiveMinimum":-0.5,"maximum":1e3}},
	"a.b":{"properties":{"":{"enum":["no","1.0","null","~","a: b"," a","*a","2001-01-01"]}}},
	"x~2":{"type":["array","string","null"],"default":[1e400,12345678901234567890123,1.50,null,{"<<":"\u007f\u0085\ufeff\ud83d\ude00"}]},
	"\"\n":{"type":"string","pattern":"^[\"'\\\\#]+, x$","maxLength":0,"default":""},
	"é":{"default":{"` + strings.Repeat("k", 1100) + `":true}},
	"true":{"type":"array","default":null}}`

func TestAwkwardSchemasSurviveTheFiles(t *testing.T) {
	l := fold(t, &ledger.Ledger{}, "1.0", app("A", awkward))
	if lines := fieldLines(l); len(lines) != 9 {
		t.Errorf("want one line for each of 9 fields:\n%s", strings.Join(lines, "\n"))
	}
	windows := l.Files()
	for name, text := range windows {
		windows[name] = append([]byte("\uFEFF"), bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))...)
	}
	loaded, err := ledger.Load(folder(windows))
	if err != nil || !cmp.Equal(l.Files(), loaded.Files()) {
		t.Errorf("a BOM and CRLF make a difference: %v", err)
	}
}

func TestLoadRefuses(t *testing.T) {
	l := fold(t, &ledger.Ledger{}, "v1.0.0", app("A", texts))
	for _, test := range []struct{ file, old, new, want string }{
		{"_releases.yaml", "format: 3", "format: 4\nfuture: []", "_releases.yaml: the file has format 4, and this cozygen reads format 3"},
		{"a.yaml", "format: 3", "format: 4", "a.yaml: the file has format 4"},
		{"_releases.yaml", "kinds:", "bases: {main: v1.0.0}\nkinds:", `"main" must be a preview of this ledger`},
		{"_releases.yaml", "kinds:", "retired: [v1.0.0]\nkinds:", `retired: "v1.0.0" must be the name of a preview`},
		{"a.yaml", "fields:", "guards: [{template: t, digest: x}]\nfields:", "a guard needs a template and two digests"},
		{"a.yaml", "fields:", "guards: [{template: t, digest: aaaaaaaaaa, wording: bbbbbbbbbb}]\nfields:", "no source has templates"},
		{"_releases.yaml", "- A", "- B", "b.yaml: the file is missing"},
		{"_releases.yaml", "- A", "- B", "a.yaml: the file belongs to no kind"},
		{"_releases.yaml", "- v1.0.0", "- main\n  - v1.0.0", "previews last"},
		{"a.yaml", "release: v1.0.0", "release: v9", `release "v9" is not in _releases.yaml`},
		{"a.yaml", "type: list", "type: set", `a.yaml:8: x: unknown type "set"`},
		{"a.yaml", "type: list", "type: list, typo: 1", "a.yaml:8: invalid YAML: field typo not found"},
		{"a.yaml", "type: list", "type: list, in: v2.0.0..", "is not among its parent's releases"},
		{"a.yaml", "type: list", "type: list, minSize: few", "is no decimal number"},
		{"a.yaml", "x.*", "y.*", "a.yaml:9: y.*: no line above describes its parent"},
		{"a.yaml", "x.*", "x.y", "has no place for it"},
		{"a.yaml", "x.*, type: string", "x, type: list", "described twice"},
		{"a.yaml", "x.*, type: string", "z, type: bool", "its elements must be described"},
		{"a.yaml", "fields:", "<<<<<<< HEAD\nfields:", "invalid YAML"},
	} {
		files := l.Files()
		files[test.file] = bytes.Replace(files[test.file], []byte(test.old), []byte(test.new), 1)
		if _, err := ledger.Load(folder(files)); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("with %q: got %v, want %q", test.new, err, test.want)
		}
	}
}

func TestMissingFolderIsAnEmptyLedger(t *testing.T) {
	l, err := ledger.Load(os.DirFS(filepath.Join(t.TempDir(), "schemas")))
	if err != nil || len(l.Kinds()) != 0 {
		t.Fatal(l, err)
	}
	if _, err := l.Charts("v1.0.0"); err == nil {
		t.Error("it has charts")
	}
}

func TestCommittedLedgerIsAsWritten(t *testing.T) {
	l, err := ledger.Load(schemas.FS)
	if err != nil || len(l.Kinds()) == 0 {
		t.Fatal(l, err)
	}
	for name, want := range l.Files() {
		if got, _ := schemas.FS.ReadFile(name); !bytes.Equal(bytes.ReplaceAll(got, []byte("\r"), nil), want) {
			t.Errorf("%s was edited", name)
		}
	}
}

func FuzzLoad(f *testing.F) {
	l := fold(f, fold(f, &ledger.Ledger{}, "v1.0.0", app("A", texts)), "main", app("A", block))
	f.Add(l.Files()["a.yaml"])
	f.Add(fold(f, l, "main", app("A", numeric)).Files()["a.yaml"])
	releases := l.Files()["_releases.yaml"]
	f.Fuzz(func(t *testing.T, text []byte) {
		l, err := ledger.Load(folder(map[string][]byte{"_releases.yaml": releases, "a.yaml": text}))
		if err != nil {
			return
		}
		if _, err := l.Charts("main"); err != nil {
			t.Error(err)
		}
		if _, err := ledger.Load(folder(l.Files())); err != nil {
			t.Errorf("what loads cannot be written back: %v", err)
		}
	})
}

func FuzzFold(f *testing.F) {
	f.Add(texts, block)
	f.Add(strings.Replace(awkward, strings.Repeat("k", 1100), "k", 1), fallback)
	f.Fuzz(func(t *testing.T, first, second string) {
		l := &ledger.Ledger{}
		if l.Fold("main", []chart.Chart{app("A", first)}) == nil && l.Fold("v1.0.0", []chart.Chart{app("A", second)}) == nil {
			reload(t, l)
		}
	})
}
