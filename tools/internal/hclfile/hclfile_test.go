package hclfile

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestFilesPastALimitAreRefusedByName(t *testing.T) {
	const deep = "nested too deeply"
	many := func(text string) string { return strings.Repeat(text, 2*MaxDepth) }
	for name, test := range map[string]struct{ source, want string }{
		"brackets.tf":        {"\n\na = " + strings.Repeat("[", 200_000), ":3,1-1: Expression " + deep},
		"blocks.tf":          {many("a {\n"), deep},
		"mismatched.tf":      {"a = " + many("[)"), deep},
		"negations.tf":       {"a = " + many("!") + "b", deep},
		"conditions.tf":      {"a = (" + many("b ? 1 :\n") + "2)", deep},
		"splats.tf":          {"a = b" + many("[*]"), deep},
		"strings.tf":         {"a = " + many(`"${`), deep},
		"directives.tf":      {`a = "` + many("%{if b}") + `"`, deep},
		"brackets.tf.json":   {`{"a":` + strings.Repeat("[", 200_000), deep},
		"template.tf.json":   {`{"a":"${` + many("(") + `"}`, deep},
		"large.tf":           {strings.Repeat(" ", MaxBytes+1), "limit is 8 MiB"},
		"cr.tf":              {"a = 1\rb = 2\r", "bare CR"},
		"cr-in-a-comment.tf": {"a = 1\n# note\rb = 2\r", ":2,1-1: Line ends in a bare CR"},
		"utf-16.tf":          {"\xff\xfea\x00", "UTF-16"},

		"crlf.tf":         {"\uFEFF# note\r\na = 1\r\n", ""},
		"long.tf":         {many("b {\n  a = -c[0] + 1 # note\n}\n") + "d = [" + many("!e[0],") + "]", ""},
		"long-heredoc.tf": {"a = <<E\n" + many("${b[0]} %{if c}[%{endif}\n") + "E\n", ""},
		"long.tf.json":    {`{"a":[` + many(`["[{\""],`) + `"` + many("[") + `"]}`, ""},
	} {
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, []byte(test.source), 0o600); err != nil {
			t.Fatal(err)
		}
		_, diagnostics, err := Read(path)
		if err != nil || diagnostics.HasErrors() != (test.want != "") || !strings.Contains(diagnostics.Error(), test.want) {
			t.Errorf("%s: got %v, %v; want %q", name, diagnostics, err, test.want)
		}
	}
}
