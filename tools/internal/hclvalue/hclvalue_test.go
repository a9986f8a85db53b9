package hclvalue

import (
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"
	"pgregory.net/rapid"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

func TestMain(m *testing.M) {
	// These are defaults: the command line is parsed later.
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

var awkwardText = rapid.Custom(func(t *rapid.T) string {
	pieces := []string{"$", "%", "{", "}", "~", "\"", "\\", "\n", "\r", "\t", "\x00", " ", "a", "for", "null", "é", "e\u0301", "\u2028", "😀", "\U000E0001", "#", "<", "."}
	return strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 6).Draw(t, "pieces"), "")
})

func TestTextStaysText(t *testing.T) {
	check := func(t interface{ Fatalf(string, ...any) }, value string) {
		source := expression(nil, spec.Object{value: spec.List{value}}).Bytes()
		want := cty.ObjectVal(map[string]cty.Value{value: cty.TupleVal([]cty.Value{cty.StringVal(value)})})
		if got, ok := evaluate(source); !ok || !got.RawEquals(want) {
			t.Fatalf("%q is written as %s, which is %#v", value, source, got)
		}
	}
	for _, value := range []string{"${a}", "%{if}", "$${a}", "%%{a}", "$$${a}", "$%{", "${${", "${~", "for", "null", "a-b", ""} {
		check(t, value)
	}
	rapid.Check(t, func(t *rapid.T) { check(t, awkwardText.Draw(t, "text")) })
}

func TestJSONIsSpeltAsStateHoldsIt(t *testing.T) {
	for stored, isCall := range map[string]bool{
		`{"for":{"a.b":[1,-0.5,null,{"c":"<${d}>"}]},"e":{}}`: true,
		`{"id":12345678901234567890123}`:                      true,
		`{"n":1e3}`:                                           false,
		`{"n":1.50}`:                                          false,
	} {
		value, err := spec.Decode([]byte(stored))
		if err != nil {
			t.Fatal(err)
		}
		source := JSON(value).Bytes()
		got, ok := evaluate(source)
		if !ok || got.AsString() != spec.Encode(value) || strings.HasPrefix(string(source), "jsonencode(") != isCall {
			t.Errorf("%s is written as %s", stored, source)
		}
	}
}

func TestALineMeansWhatTheBlockDoes(t *testing.T) {
	for stored, want := range map[string]string{
		`{"a":"x\ny"}`:                     `a = "x\ny"`,
		`{"a":{"b":{"c":1,"d":[1,2]}}}`:    `a = { b = { c = 1, d = [1, 2] } }`,
		`{"a":[{"b":1,"c.d":{}},{"e":2}]}`: `a = [{ b = 1, "c.d" = {} }, { e = 2 }, ]`,
	} {
		values, err := spec.Decode([]byte(stored))
		if err != nil {
			t.Fatal(err)
		}
		m := Members(nil, values.(spec.Object))[0]
		line := Line(m)
		fromLine, ok := evaluate([]byte(strings.TrimPrefix(line, "a = ")))
		if fromBlock, _ := evaluate(m.Value.Bytes()); line != want || !ok || !fromLine.RawEquals(fromBlock) {
			t.Errorf("%s is written as %s", stored, line)
		}
	}
}
