package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

func TestRenderWithoutExamples(t *testing.T) {
	t.Chdir(testenv.Root(t))
	docs := t.TempDir()
	before := fstest.MapFS{
		"guides/secrets.md":  {Data: []byte("by hand")},
		"resources/stale.md": {Data: []byte("of a type that is gone")},
		"index.md":           {Data: []byte("out of date")},
	}
	if err := os.CopyFS(docs, before); err != nil {
		t.Fatal(err)
	}

	if err := render(t.Context(), "nonesuch", docs); err != nil {
		t.Fatal(err)
	}

	for page, wants := range map[string][]string{
		"guides/secrets.md": {"by hand"},
		"index.md":          {"`token` (String, Sensitive)"},
		"resources/postgres.md": {
			`resource "cozystack_postgres" "example" {`,
			"terraform import cozystack_postgres.example tenant-root/example",
			"### Identity Schema",
			"## Changes that do not work in place\n\n- Changing `",
			"- `name` (String)",
			"`users` (Attributes Map)",
			"`password_wo` (String, Sensitive, ",
			"[Write-only]",
		},
		"actions/backup_job.md":           {"`backup_class_name` (String)"},
		"data-sources/postgres.md":        {`data "cozystack_postgres" "example" {`},
		"ephemeral-resources/postgres.md": {`ephemeral "cozystack_postgres" "example" {`},
		"list-resources/postgres.md":      {`list "cozystack_postgres" "all" {`},
	} {
		text, err := os.ReadFile(filepath.Join(docs, page))
		if err != nil {
			t.Fatal(err)
		}
		for _, want := range wants {
			if !strings.Contains(string(text), want) {
				t.Errorf("%s lacks %q", page, want)
			}
		}
	}
	if _, err := os.Stat(filepath.Join(docs, "resources", "stale.md")); !os.IsNotExist(err) {
		t.Errorf("the stale page is still there: %v", err)
	}
}
