package spec_test

import (
	"slices"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

func TestAPathThatWasSentWriteOnlyIsASecretWhateverItsName(t *testing.T) {
	secrets := spec.Secrets{Fields: root, WriteOnly: []spec.Path{{"class"}, {"params", "url"}, {"absent", "key"}}}
	values := object(t, `{"class": "first", "params": {"url": "second", "max": "100"}, "backup": {"key": "third", "enabled": true}}`)

	want(t, secrets.Remove(values), `{"params": {"max": "100"}, "backup": {"enabled": true}}`)
	if got := slices.Sorted(slices.Values(secrets.Texts(values))); !slices.Equal(got, []string{"first", "second", "third"}) {
		t.Errorf("the texts are %v", got)
	}
	for label, c := range map[string]struct {
		at     spec.Path
		covers bool
	}{
		"the path": {spec.Path{"class"}, true}, "the map around it": {spec.Path{"params"}, true}, "inside it": {spec.Path{"params", "url", "x"}, true},
		"beside it": {spec.Path{"params", "max"}, false}, "a sensitive field": {spec.Path{"backup", "key"}, true},
	} {
		if value, _ := c.at.Get(values); secrets.Covers(c.at, value) != c.covers {
			t.Errorf("%s: want %t", label, c.covers)
		}
	}
}

func TestAnImportAsJSONLeavesOutAListThatHoldsASecret(t *testing.T) {
	live := schema(t).WithDefaults(object(t, `{"other": 1, "users": {"a": {"password": "p"}}, "topics": [{"name": "a", "apiToken": "t"}]}`))
	want(t, root.ImportJSON(live, schema(t)), `{"other": 1, "users": {"a": {}}}`)
}
