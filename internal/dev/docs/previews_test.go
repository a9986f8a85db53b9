package main

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestPreviewsStandApartAndAreExplained(t *testing.T) {
	ticks := strings.NewReplacer("'", "`").Replace
	known := previews{"next": "The plans.", "main": "", "unnamed": "Not on this page."}
	page := ticks(`subcategory: ""

# a (Resource)

Ours.

## Schema

### Optional

- 'block' (Attributes) Only in preview 'next'.
- 'key' (String, Sensitive) Only in preview 'next', preview 'main'. Ours.
- 'key_wo' (String, [Write-only](link)) Its twin.
- 'old' (Attributes) Allowed values: '1'. Only in preview 'next': '2'.

### Read-Only

- 'id' (String) Ours.

<a id="block"></a>
### Nested Schema for 'block'

Optional:

- 'key_wo' (String) No twin.

<a id="old"></a>
### Nested Schema for 'old'

Optional:

- 'new' (String) Only in preview 'main'.


## Import
`)
	want := strings.NewReplacer("NEXT", "[`next`](#previews)", "MAIN", "[`main`](#previews)").Replace(ticks(`subcategory: ""

# a (Resource)

Ours.

## Schema

### Optional

- 'old' (Attributes) Allowed values: '1'. Only in preview NEXT: '2'.

### Read-Only

- 'id' (String) Ours.

### Only in previews

- 'block' (Attributes) Only in preview NEXT.
- 'key' (String, Sensitive) Only in preview NEXT, preview MAIN. Ours.
- 'key_wo' (String, [Write-only](link)) Its twin.

<a id="block"></a>
### Nested Schema for 'block'

Only previews have this block.

Optional:

- 'key_wo' (String) No twin.

<a id="old"></a>
### Nested Schema for 'old'

Only in previews:

- 'new' (String) Only in preview MAIN.

## Import

`))
	got, legend, _ := strings.Cut(known.mark(page), "## Previews\n")
	if diff := cmp.Diff(want, got); diff != "" || !strings.HasSuffix(legend, ticks(".\n\n- 'main'\n- 'next': The plans.\n")) {
		t.Errorf("%s\n%s", diff, legend)
	}

	plain := "subcategory: \"\"\n\n# a (Resource)\n\nOurs.\n"
	if got := known.mark(plain); got != plain {
		t.Errorf("a page that names no preview became:\n%s", got)
	}
	if got := known.mark(likeResource(plain, strings.Replace(plain, "Ours.", "Only in preview `next`. Ours.", 1))); !strings.HasPrefix(got, `subcategory: "Previews"`) {
		t.Errorf("a type that only a preview has is among the others:\n%s", got)
	}
}
