package chart

import "testing"

func FuzzParseDefinitions(f *testing.F) {
	f.Add([]byte("kind: ApplicationDefinition\nspec: {application: {kind: A, plural: as}}\n---\nkind: Other\n"))
	f.Add([]byte("kind: ApplicationDefinition\nspec: &a [*a]\n"))
	f.Fuzz(func(t *testing.T, text []byte) {
		if definitions, err := parseDefinitions("file", text); err == nil && len(definitions) == 0 {
			t.Error("neither a definition nor an error")
		}
	})
}
