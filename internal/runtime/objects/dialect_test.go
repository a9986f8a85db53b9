package objects

import (
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/rules"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

func decode(t *testing.T, text string) spec.Object {
	t.Helper()
	value, err := spec.Decode([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	object, _ := value.(spec.Object)
	return object
}

// dialectOf serves a kind with a list of rules, a free-form attribute and a map of texts.
func dialectOf(described *kind.Object) *Dialect {
	text := func(key string) *spec.Field { return &spec.Field{Key: key, Name: key, Type: spec.TypeString} }
	k := rules.NewKind(&kind.Kind{Object: described, Spec: func() *spec.Field {
		return &spec.Field{Type: spec.TypeObject, Fields: []*spec.Field{
			{Key: "rules", Name: "rules", Type: spec.TypeList, Elem: &spec.Field{Type: spec.TypeObject, Fields: []*spec.Field{text("group"), text("protocol")}}},
			{Key: "free", Name: "free"},
			{Key: "data", Name: "data", Type: spec.TypeMap, Elem: text("")},
		}}
	}})
	OwnPaths(described, k.Fields)
	return NewDialect(nil, k, nil, nil)
}

func TestAViewIsSpeltAsItsOwnerWroteIt(t *testing.T) {
	d := dialectOf(&kind.Object{OwnsPaths: []spec.Path{{"free"}}, Spellings: []kind.Spelling{
		{Path: spec.Path{"rules"}, Unset: []string{"[]"}},
		{Path: spec.Path{"rules", "*", "group"}, Unset: []string{`""`, `"apps"`}},
		{Path: spec.Path{"rules", "*", "protocol"}, AnyCase: true, Unset: []string{`""`}},
	}})
	for _, test := range []struct{ name, stored, owned, want string }{
		{"another case", `{"rules":[{"group":"x","protocol":"TCP"}]}`, `{"rules":[{"protocol":"tcp"}]}`, `{"rules":[{"group":"x","protocol":"tcp"}]}`},
		{"another value", `{"rules":[{"group":"x","protocol":"UDP"}]}`, `{"rules":[{"group":"","protocol":"tcp"}]}`, `{"rules":[{"group":"x","protocol":"UDP"}]}`},
		{"a text that was filled in", `{"rules":[{"group":"apps"}]}`, `{"rules":[{"group":""}]}`, `{"rules":[{"group":""}]}`},
		{"no owner", `{"rules":[{"group":"","protocol":""},{}]}`, `null`, `{"rules":[{"group":"apps"},{"group":"apps"}]}`},
		{"a list that vanished", `{}`, `{"rules":[]}`, `{"rules":[]}`},
		{"a list that someone emptied", `{"rules":[]}`, `{"rules":[{}]}`, `{}`},
		{"a null that was dropped", `{"other":[{}]}`, `{"other":[{"a":null}]}`, `{"other":[{"a":null}]}`},
		{"a null that someone removed", `{"free":{}}`, `{"free":{"a":null}}`, `{"free":{}}`},
		{"an empty text that counts", `{"data":{"a":""}}`, `{"data":{"b":""}}`, `{"data":{"a":""}}`},
	} {
		view := d.View(&api.Object{JSON: []byte(`{"spec":` + test.stored + `}`)}, &rules.Owned{Typed: decode(t, test.owned)})
		if got := spec.Encode(view.Spec); got != test.want {
			t.Errorf("%s: got %s, want %s", test.name, got, test.want)
		}
	}
}

func TestAManifestChangesOnlyWhatAWriteOwns(t *testing.T) {
	content := api.Content{Labels: map[string]string{}, Annotations: map[string]string{}}
	for _, test := range []struct {
		name       string
		described  kind.Object
		over, want string
	}{
		{
			"with a spec", kind.Object{},
			`{"metadata":{"finalizers":["f"],"labels":{"a":"b"},"resourceVersion":"7"},"spec":{"data":{"bin":"x"}},"status":{"phase":"Ready"}}`,
			`{"metadata":{"annotations":{},"finalizers":["f"],"labels":{},"resourceVersion":"7"},"spec":{"data":{"bin":"x","new":"ü"}},"status":{"phase":"Ready"}}`,
		},
		{
			"inline, with a value that is no text", kind.Object{Inline: true, KeepsMetadata: true, Base64: []spec.Path{{"data", "*"}}},
			`{"metadata":{"annotations":{"terraform.cozystack.io/mark":"true"}},"data":{"bin":"/wA="},"stringData":{"bin":"/wA="}}`,
			`{"data":{"bin":"/wA=","new":"w7w="},"metadata":{"annotations":{"terraform.cozystack.io/mark":""},"labels":{}}}`,
		},
	} {
		d := dialectOf(&test.described)
		live := d.View(&api.Object{JSON: []byte(test.over)}, nil)
		content.Spec = spec.Path{"data", "new"}.Set(live.Spec, "ü")
		if got := spec.Encode(d.manifest(api.Ref{}, content, live)); got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", test.name, got, test.want)
		}
	}
}
