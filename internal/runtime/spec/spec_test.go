package spec_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

const schemaText = `{"properties": {
	"replicas": {"type": "integer", "default": 2, "minimum": 1},
	"size": {"default": "1Gi"},
	"class": {"type": "string", "default": ""},
	"mode": {"type": "string", "enum": ["a", "b"]},
	"raw": {"type": "object", "default": {}},
	"params": {"type": "object", "default": {"max": "100"}, "additionalProperties": {}},
	"backup": {"type": "object", "default": {}, "properties": {
		"enabled": {"type": "boolean", "default": false}, "key": {"type": "string", "default": ""}}},
	"users": {"type": "object", "default": {}, "additionalProperties": {"type": "object", "required": ["quota"], "properties": {
		"password": {"type": "string"}, "quota": {"type": "integer", "default": 5}, "roles": {"type": "object"}}}},
	"topics": {"type": "array", "default": [], "items": {"type": "object", "properties": {
		"name": {"type": "string"}, "parts": {"type": "integer", "default": 1}}}}
}}`

func field(key string, of spec.Type, children ...*spec.Field) *spec.Field {
	return &spec.Field{Key: key, Name: key, Type: of, Fields: children}
}

var root = field("", spec.TypeObject,
	field("replicas", spec.TypeInteger),
	field("size", spec.TypeQuantity),
	&spec.Field{Key: "class", Name: "storage_class", Type: spec.TypeString, Replace: true},
	field("raw", spec.TypeJSON),
	&spec.Field{Key: "params", Name: "params", Type: spec.TypeMap, Elem: field("", spec.TypeIntOrString)},
	field("backup", spec.TypeObject, field("enabled", spec.TypeBool), &spec.Field{Key: "key", Name: "key", Type: spec.TypeString, Sensitive: true}),
	&spec.Field{Key: "users", Name: "users", Type: spec.TypeMap, Elem: field("", spec.TypeObject,
		&spec.Field{Key: "password", Name: "password", Type: spec.TypeString, Sensitive: true},
		field("quota", spec.TypeInteger),
		&spec.Field{Key: "roles", Name: "roles", Type: spec.TypeObject, Fill: "{}"})},
	&spec.Field{Key: "topics", Name: "topics", Type: spec.TypeList, Elem: field("", spec.TypeObject,
		field("name", spec.TypeString), field("parts", spec.TypeInteger))},
)

func schema(t *testing.T) *spec.Schema {
	t.Helper()
	s, err := spec.ParseSchema([]byte(schemaText))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func object(t *testing.T, text string) spec.Object {
	t.Helper()
	value, err := spec.Decode([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return value.(spec.Object)
}

func want(t *testing.T, got spec.Object, text string) {
	t.Helper()
	if got, want := spec.Encode(got), spec.Encode(object(t, text)); got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func labels(paths []spec.Path) string {
	var all []string
	for _, path := range paths {
		all = append(all, root.Label(path, nil))
	}
	slices.Sort(all)
	return strings.Join(all, " ")
}

func TestRefresh(t *testing.T) {
	for name, c := range map[string]struct{ owned, stored, want, misfits string }{
		"unset stays unset":               {`{}`, `{"replicas": 3}`, `{}`, ""},
		"drift shows":                     {`{"replicas": 3}`, `{}`, `{"replicas": 2}`, ""},
		"a quantity keeps its spelling":   {`{"size": "1024Mi"}`, `{"size": "1Gi"}`, `{"size": "1024Mi"}`, ""},
		"a huge exponent is not expanded": {`{"size": "1"}`, `{"size": "1e999999999"}`, `{"size": "1e999999999"}`, ""},
		"text is no quantity":             {`{"params": {"a": "007", "b": "2"}}`, `{"params": {"a": 7, "b": 2}}`, `{"params": {"a": 7, "b": "2"}}`, ""},
		"rounding is no drift":            {`{"raw": {"n": 9007199254740993}}`, `{"raw": {"n": 9007199254740992}}`, `{"raw": {"n": 9007199254740993}}`, ""},
		"null under a default":            {`{"raw": null}`, `{"raw": null}`, `{"raw": null}`, ""},
		"JSON is one value":               {`{"raw": {"a": 1}}`, `{"raw": {"a": 1, "b": 2}}`, `{"raw": {"a": 1, "b": 2}}`, ""},
		"map entries are paths":           {`{"users": {"a": {}, "b": {}}}`, `{"users": {"a": {}, "c": {}}}`, `{"users": {"a": {}}}`, ""},
		"defaults in items are no drift":  {`{"topics": [{"name": "a"}]}`, `{"topics": [{"name": "a", "x": 1}]}`, `{"topics": [{"name": "a"}]}`, ""},
		"a list is one value": {
			`{"topics": [{"name": "a"}]}`, `{"topics": [{"name": "a", "parts": 3}, {"name": "b"}]}`,
			`{"topics": [{"name": "a", "parts": 3}, {"name": "b"}]}`, "",
		},
		"a wrong type":           {`{"replicas": 3}`, `{"replicas": "three"}`, `{}`, "replicas"},
		"a fraction":             {`{"replicas": 3}`, `{"replicas": 1.5}`, `{}`, "replicas"},
		"an unknown key of ours": {`{"new": {"a": 1}}`, `{"new": {"a": 2, "b": 3}}`, `{"new": {"a": 2}}`, ""},
	} {
		t.Run(name, func(t *testing.T) {
			got, misfits := root.Refresh(object(t, c.owned), schema(t).WithDefaults(object(t, c.stored)), schema(t))
			want(t, got, c.want)
			if labels(misfits) != c.misfits {
				t.Errorf("misfits %q, want %q", labels(misfits), c.misfits)
			}
		})
	}
}

func TestMerge(t *testing.T) {
	for name, c := range map[string]struct{ prior, planned, stored, want string }{
		"a deleted line goes":        {`{"replicas": 3}`, `{}`, `{"replicas": 3, "x": 1}`, `{"x": 1}`},
		"a configured default stays": {`{"replicas": 2}`, `{"replicas": 2}`, `{"replicas": 2}`, `{"replicas": 2}`},
		"a block goes as far as it was owned": {
			`{"backup": {"enabled": true}}`, `{}`, `{"backup": {"enabled": true, "key": "k"}}`, `{"backup": {"key": "k"}}`,
		},
		"a map entry goes whole": {
			`{"users": {"a": {}}}`, `{}`, `{"users": {"a": {"password": "p"}, "b": {"quota": 5}}}`, `{"users": {"b": {"quota": 5}}}`,
		},
		"a new entry is filled":    {`{}`, `{"users": {"a": {}}}`, `{}`, `{"users": {"a": {"quota": 5, "roles": {}}}}`},
		"an immutable value stays": {`{"class": "local"}`, `{}`, `{"class": "local"}`, `{"class": "local"}`},
		"an item that moves keeps its unknown keys": {
			`{"topics": [{"name": "a"}, {"name": "b"}]}`, `{"topics": [{"name": "b"}, {"name": "c"}]}`,
			`{"topics": [{"name": "a", "x": 1}, {"name": "b", "x": 2}]}`, `{"topics": [{"name": "b", "x": 2}, {"name": "c"}]}`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := schema(t)
			stored := s.StripDefaults(s.WithDefaults(object(t, c.stored)))
			want(t, s.FillRequired(root.Merge(object(t, c.prior), object(t, c.planned), stored)), c.want)
		})
	}
}

func TestWriteOnlySecretIsSentOnlyWithANewVersion(t *testing.T) {
	twin := func(version string, secret spec.Value) spec.Object {
		return spec.Object{"backup": spec.Object{"key": spec.WriteOnly{Version: version, Secret: secret}}}
	}
	stored := object(t, `{"backup": {"key": "old"}}`)
	want(t, root.Merge(twin("1", nil), twin("1", "new"), stored), `{"backup": {"key": "old"}}`)
	want(t, root.Merge(twin("1", nil), twin("2", "new"), stored), `{"backup": {"key": "new"}}`)
	want(t, root.Merge(twin("1", nil), spec.Object{}, stored), `{"backup": {"key": "old"}}`)
}

func TestImportGivesWhatDiffersAndNoSecret(t *testing.T) {
	live := schema(t).WithDefaults(object(t, `{"replicas": 2, "size": "2Gi", "params": {}, "x": 1,
		"backup": {"key": "k"}, "users": {"a": {"password": "p", "quota": 5, "roles": {}}}}`))
	want(t, root.Import(live, schema(t)), `{"size": "2Gi", "params": {}, "users": {"a": {}}}`)
}

func TestUnmanaged(t *testing.T) {
	owned := object(t, `{"users": {"a": {}}, "topics": [{"name": "t"}]}`)
	stored := object(t, `{"class": "c", "backup": {"enabled": true}, "x": {"y": 1}, "gone": null,
		"users": {"a": {"roles": {}, "quota": 9}, "b.c": {"quota": 1}}, "topics": [{"name": "t", "z": 1}]}`)
	if got, want := labels(root.Unmanaged(owned, stored)), `backup.enabled storage_class topics[0].z users.a.quota users["b.c"] x`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestConflicts(t *testing.T) {
	for name, c := range map[string]struct{ prior, planned, stored, want string }{
		"nothing changed":          {`{"replicas": 3}`, `{"replicas": 4}`, `{"replicas": 3, "size": "9Gi"}`, ""},
		"an owned path changed":    {`{"replicas": 3}`, `{"replicas": 4}`, `{"replicas": 5}`, "replicas"},
		"our own write landed":     {`{"replicas": 3}`, `{"replicas": 4}`, `{"replicas": 4}`, ""},
		"our own removal landed":   {`{"replicas": 3, "users": {"a": {}}}`, `{}`, `{}`, ""},
		"a path to remove changed": {`{"replicas": 3}`, `{}`, `{"replicas": 5}`, "replicas"},
		"an entry was removed":     {`{"users": {"a": {"quota": 1}}}`, `{"users": {"a": {"quota": 1}}}`, `{}`, "users.a"},
		"a list grew":              {`{"topics": []}`, `{"topics": []}`, `{"topics": [{"name": "a"}]}`, "topics"},
	} {
		t.Run(name, func(t *testing.T) {
			live := schema(t).WithDefaults(object(t, c.stored))
			if got := labels(root.Conflicts(object(t, c.prior), object(t, c.planned), live, schema(t))); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestJoin(t *testing.T) {
	joined, clashes := root.Join(
		object(t, `{"backup": {"enabled": true}, "raw": {"a": 1}, "replicas": 1}`),
		object(t, `{"backup": {"new": 1}, "raw": {"b": 1}, "replicas": 1}`))
	want(t, joined, `{"backup": {"enabled": true, "new": 1}, "raw": {"a": 1}, "replicas": 1}`)
	if labels(clashes) != "raw replicas" {
		t.Errorf("clashes: %s", labels(clashes))
	}
}

func TestHelmValuesHaveNoDefaultsInsideCollections(t *testing.T) {
	want(t, schema(t).HelmValues(object(t, `{"params": {"x": "1"}, "users": {"a": {}}, "topics": [{}]}`)),
		`{"replicas": 2, "size": "1Gi", "class": "", "raw": {}, "params": {"max": "100", "x": "1"},
		"backup": {"enabled": false, "key": ""}, "users": {"a": {}}, "topics": [{}]}`)
}

func TestCheckerWaitsForUnknownValues(t *testing.T) {
	values := object(t, `{"replicas": 0, "users": {"a/b c": {}}, "class": null}`)
	values["mode"], values["backup"] = spec.Unknown{}, spec.Unknown{}
	var paths []spec.Path
	for _, fault := range spec.NewChecker([]byte(schemaText)).Check(values) {
		paths = append(paths, fault.Path)
	}
	if got, want := labels(paths), `replicas users["a/b c"]`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestViolation(t *testing.T) {
	for _, c := range []struct {
		limits      spec.Limits
		value, want string
	}{
		{spec.Limits{Enum: []spec.Choice{{Value: `"a"`}, {Value: `"b"`}}}, `"c"`, `must be one of "a", "b"`},
		{spec.Limits{Enum: []spec.Choice{{Value: `1`}}}, `1.0`, ""},
		{spec.Limits{Patterns: []string{"^a", "^b"}}, `"b"`, ""},
		{spec.Limits{Patterns: []string{"^a"}}, `"b"`, "must match the pattern ^a"},
		{spec.Limits{Minimum: "1", Maximum: "1"}, `1`, ""},
		{spec.Limits{Minimum: "1"}, `0`, "must be at least 1"},
		{spec.Limits{Minimum: "1", ExclusiveMinimum: true}, `1`, "must be more than 1"},
		{spec.Limits{Maximum: "9007199254740992"}, `9007199254740993`, "must be at most 9007199254740992"},
		{spec.Limits{Maximum: "1", ExclusiveMaximum: true}, `1`, "must be less than 1"},
		{spec.Limits{MaxSize: "1"}, `"é"`, ""},
		{spec.Limits{MaxSize: "1"}, `[1, 2]`, "must have at most 1 items"},
		{spec.Limits{MinSize: "2"}, `{"a": 1}`, "must have at least 2 entries"},
	} {
		value := object(t, `{"v": `+c.value+`}`)["v"]
		if got := (&spec.Field{Limits: &c.limits}).Violation(value); got != c.want {
			t.Errorf("%s under %+v: got %q, want %q", c.value, c.limits, got, c.want)
		}
	}
}

func TestCheckerRefusesTheNullsThatHelmKeeps(t *testing.T) {
	checker := spec.NewChecker([]byte(`{"properties": {
		"size": {"type": "string", "default": "1Gi"}, "host": {"type": "string"},
		"tls": {"type": "object", "default": {}, "properties": {"enabled": {"type": "boolean"}}},
		"users": {"type": "object", "default": {}, "additionalProperties": {"type": "object", "properties": {"password": {"type": "string"}}}},
		"topics": {"type": "array", "default": [], "items": {"type": "object", "properties": {"name": {"type": "string"}}}}}}`))
	var paths []string
	for _, fault := range checker.Check(object(t, `{"size": null, "host": null, "tls": {"enabled": null},
		"users": {"a": null, "b": {"password": null}}, "topics": [{"name": null}]}`)) {
		paths = append(paths, strings.Join(fault.Path, "."))
	}
	if got, want := strings.Join(paths, " "), "host topics.0.name users.b.password"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
