package values_test

import (
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/values"
)

const (
	sized  = `{"type":"object","required":["size"],"properties":{"size":{"type":"integer","default":1}}}`
	schema = `{"type":"object","properties":{
		"block":{"type":"object","default":{},"required":["size"],"properties":{"size":{"type":"integer","default":1}}},
		"groups":{"type":"object","additionalProperties":` + sized + `},
		"disks":{"type":"array","items":` + sized + `}}}`
)

func TestTheServerFillsInMoreThanHelm(t *testing.T) {
	parsed, err := values.Parse([]byte(schema))
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct{ stored, served, refusedAt string }{
		{``, `{"block":{"size":1}}`, ""},
		{`{"block":{}}`, `{"block":{"size":1}}`, ""},
		{`{"block":{"size":null}}`, `{"block":{"size":1}}`, "/block"},
		{`{"block":[1]}`, `{"block":{"size":1}}`, "/block"},
		{`{"groups":{"a":{}}}`, `{"block":{"size":1},"groups":{"a":{"size":1}}}`, "/groups/a"},
		{`{"disks":[{}]}`, `{"block":{"size":1},"disks":[{"size":1}]}`, "/disks/0"},
		{`{"disks":null}`, `{"block":{"size":1},"disks":[]}`, "/disks"},
		{`{"other":9007199254740993}`, `{"block":{"size":1},"other":9007199254740992}`, ""},
	} {
		if got := spec.Encode(parsed.Served([]byte(test.stored))); got != test.served {
			t.Errorf("%s is served as %s, want %s", test.stored, got, test.served)
		}
		err := parsed.Check("demo", []byte(test.stored))
		if (err == nil) != (test.refusedAt == "") || err != nil && !strings.Contains(err.Error(), "at '"+test.refusedAt+"'") {
			t.Errorf("%s: Helm says %v, want a refusal at %q", test.stored, err, test.refusedAt)
		}
	}
}
