package expr_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"sigs.k8s.io/yaml"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/generated"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/codec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/expr"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

func objectKind(t *testing.T, typeName string) *codec.Kind {
	t.Helper()
	kinds := generated.Objects()
	index := slices.IndexFunc(kinds, func(k *codec.Kind) bool { return k.TypeName == typeName })
	if index < 0 {
		t.Fatalf("no type %s", typeName)
	}
	return kinds[index]
}

// objectCase is one input to the rules of an ordinary kind, and the cluster around it.
type objectCase struct {
	Trigger, Name, Says, Version string
	Length                       int
	Spec, Old                    json.RawMessage
	Finds                        map[string]json.RawMessage
	Hidden, Breaks, Also         []string

	t *testing.T
	// within starts the keys of Finds in another namespace.
	within string
	// Cluster is nil: the rules of ordinary kinds use only its method Within.
	expr.Cluster `json:"-"`
}

func (c objectCase) Within(namespace string) expr.Cluster {
	c.within = namespace + "/"
	return c
}

func (c objectCase) Find(_, kindName, name string) (spec.Object, error) {
	if slices.Contains(c.Hidden, kindName) {
		return nil, fmt.Errorf("forbidden: %w", api.ErrForbidden)
	}
	text := c.Finds[c.within+kindName+"/"+name]
	if text == nil {
		return nil, nil
	}
	object := decode(c.t, string(text)).(spec.Object)
	return spec.Path{"metadata", "name"}.Set(object, name), nil
}

func (c objectCase) Apps(kindName string) (spec.List, error) {
	return c.List("", strings.ToLower(kindName)+"s")
}

func (c objectCase) List(_, plural string) (objects spec.List, _ error) {
	for _, key := range slices.Sorted(maps.Keys(c.Finds)) {
		key, isHere := strings.CutPrefix(key, c.within)
		if kindName, name, _ := strings.Cut(key, "/"); isHere && strings.ToLower(kindName)+"s" == plural {
			object, err := c.Find("", kindName, name)
			if err != nil {
				return nil, err
			}
			objects = append(objects, object)
		}
	}
	return objects, nil
}

func (c objectCase) input(t *testing.T) (kind.Trigger, expr.Input) {
	object := func(text json.RawMessage) spec.Object { return decode(t, cmp.Or(string(text), "{}")).(spec.Object) }
	trigger := map[string]kind.Trigger{"create": kind.OnCreate, "destroy": kind.OnDestroy}[c.Trigger]
	if c.Old != nil {
		trigger = kind.OnUpdate
	}
	in := expr.Input{
		Name: cmp.Or(c.Name, strings.Repeat("a", c.Length), "demo"), Namespace: "tenant-test",
		Spec: object(c.Spec), Written: object(c.Spec), Old: object(c.Old),
		Version: func() (string, error) { return c.Version, nil },
	}
	if c.t = t; c.Finds != nil {
		in.Cluster, in.Finder, in.Lister = c, c, c
	}
	return trigger, in
}

func TestEveryRuleOfAnOrdinaryKindHasCases(t *testing.T) {
	text, err := os.ReadFile("testdata/objects.yaml")
	if err != nil {
		t.Fatal(err)
	}
	// The strict decoder takes a key that overrides a merged one for a duplicate.
	var table map[string][]objectCase
	if err := yaml.Unmarshal(text, &table, yaml.DisallowUnknownFields); err != nil {
		t.Fatal(err)
	}
	identity := func(rule *kind.Rule) string { return rule.ID + " " + rule.Require }
	broken, satisfied := map[string]bool{}, map[string]bool{}
	for typeName, cases := range table {
		rules := expr.NewRules(objectKind(t, typeName).Rules)
		for index, test := range cases {
			trigger, in := test.input(t)
			passed, failures := rules.Audit(trigger, "v1.6.2", in)
			for _, failure := range failures {
				if !strings.Contains(failure.Error(), "forbidden") {
					t.Errorf("%s case %d: %v", typeName, index+1, failure)
				}
			}
			for _, rule := range passed {
				satisfied[identity(rule)] = true
			}
			var ids []string
			var messages string
			for _, violation := range rules.Check(trigger, "v1.6.2", in) {
				ids, messages = append(ids, violation.Rule.ID), messages+violation.Message+"\n"
				broken[identity(violation.Rule)] = true
			}
			want := slices.Sorted(slices.Values(slices.Concat(test.Breaks, test.Also)))
			if slices.Sort(ids); !slices.Equal(ids, want) {
				t.Errorf("%s case %d, %s: breaks %v, want %v", typeName, index+1, test.Spec, ids, want)
			}
			if !strings.Contains(messages, test.Says) || strings.Contains(messages, "canary") {
				t.Errorf("%s case %d: want %q and no secret in:\n%s", typeName, index+1, test.Says, messages)
			}
		}
	}
	for _, k := range generated.Objects() {
		for _, rule := range k.Rules {
			if !broken[identity(&rule)] || !satisfied[identity(&rule)] && rule.Require != "false" {
				t.Errorf("%s: testdata/objects.yaml needs a case that breaks %s, and one that satisfies it", k.TypeName, rule.ID)
			}
			if rule.Title == "" {
				t.Errorf("%s: %s has no title", k.TypeName, rule.ID)
			}
			if strings.HasSuffix(rule.ID, "-missing") && !rule.Warn {
				t.Errorf("%s: %s refuses a reference that the same apply may create", k.TypeName, rule.ID)
			}
		}
	}
}

func TestARestoreSaysThatItOverwritesBesideUnknownValues(t *testing.T) {
	rules := expr.NewRules(objectKind(t, "restore_job").Rules)
	for name, more := range map[string]spec.Object{
		"no target":       {},
		"unknown name":    {"targetApplicationRef": spec.Object{"kind": "Postgres", "name": spec.Unknown{}}},
		"unknown target":  {"targetApplicationRef": spec.Unknown{}},
		"unknown options": {"options": spec.Unknown{}},
	} {
		more["backupRef"] = spec.Unknown{}
		violations := rules.Check(kind.OnCreate, "v1.6.2", expr.Input{Name: "demo", NamespaceUnknown: true, Spec: more})
		if !slices.ContainsFunc(violations, func(v expr.Violation) bool { return strings.Contains(v.Rule.Title, "overwrites") }) {
			t.Errorf("%s: no warning among %v", name, violations)
		}
	}
}

// A tenant cannot delete the record of a backup, so they pile up.
func TestARestoreIsStillJudgedAfterYearsOfBackups(t *testing.T) {
	test := objectCase{Trigger: "create", Finds: map[string]json.RawMessage{"Postgres/db": []byte(`{"spec": {"version": "v18"}}`)},
		Spec: []byte(`{"backupRef": {"name": "b0"}, "options": {"recoveryTime": "2020-01-01T12:00:00Z"}}`)}
	for night := range 5000 {
		at := time.Date(2020, 1, 1+night, 2, 0, 0, 0, time.UTC).Format(time.RFC3339)
		test.Finds[fmt.Sprint("Backup/b", night)] = fmt.Appendf(nil, `{"metadata": {"creationTimestamp": %q}, "status": {"phase": "Ready"}, "spec": {"takenAt": %[1]q,
			"applicationRef": {"kind": "Postgres", "name": "db"}, "strategyRef": {"kind": "CNPG", "name": "cozy-default-cnpg"}}}`, at)
	}
	trigger, in := test.input(t)
	var refusals []string
	for _, violation := range expr.NewRules(objectKind(t, "restore_job").Rules).Check(trigger, "v1.6.2", in) {
		if violation.Unchecked {
			t.Errorf("%s meets the cost limit", violation.Rule.ID)
		} else if !violation.Rule.Warn {
			refusals = append(refusals, violation.Rule.ID)
		}
	}
	if !slices.Equal(refusals, []string{"recovery-time-expired"}) {
		t.Errorf("the refusals are %v", refusals)
	}
}

func TestOpenAPIFault(t *testing.T) {
	fault := expr.NewOutput(kind.Output{Value: "openAPIFault(name)"})
	for schema, want := range map[string]string{
		`{}`: "", `{"type": ["string", "null"], "minimum": 0.5, "exclusiveMinimum": true, "const": 1, "x-any": [], "title": null}`: "",
		`{"items": [{}], "additionalProperties": false, "properties": {"required": {"default": {"minimum": "a"}}}}`: "",

		`[]`: "not a JSON object", `{} {}`: "not a JSON object", "\uFEFF{}": "not a JSON object",
		`{"properties": {"size": {"exclusiveMinimum": 0}}}`: "properties.size.exclusiveMinimum must be true or false",
		`{"properties": {"size": true}}`:                    "properties.size must be a schema object",
		`{"anyOf": [{}, {"required": true}]}`:               "anyOf.1.required must be a list of strings",
		`{"additionalProperties": {"maxLength": 1.5}}`:      "maxLength must be a whole number",
		`{"title": "a", "title": "b"}`:                      "duplicate field", `{"$ref": "%zz"}`: "$ref must be a URL",
		`{"items": {"type": 1}}`: "items.type must be a string, or a list of strings",
	} {
		got, err := fault.Eval(expr.Input{Name: schema})
		if text, _ := got.(string); err != nil || (text == "") != (want == "") || !strings.Contains(text, want) {
			t.Errorf("%s: got %q, %v; want %q", schema, got, err, want)
		}
	}
}

func TestCronFault(t *testing.T) {
	fault := expr.NewOutput(kind.Output{Value: "cronFault(name)"})
	for schedule, want := range map[string]string{
		"0 2 * * *": "", "*/5 * * * MON-FRI": "", "@daily": "", "@every 5m": "", "0 0 29 2 *": "", "0 0 30 2 1": "",
		"CRON_TZ=Europe/Berlin 0 2 * * *": "",

		"": "empty", "0 0 2 * * *": "found 6", "0 2 * * 7": "above maximum", "@nightly": "descriptor",
		"@every 5m1s": "five minutes", "@every 24h": "five minutes", "0 0 30 2 *": "no date", "0 0 31 4,6 *": "no date",
		"CRON_TZ=Mars/Olympus 0 2 * * *": "bad location", "CRON_TZ=UTC": "time zone", "TZ=UTC\t0\t2\t*\t*\t*": "time zone",
	} {
		got, err := fault.Eval(expr.Input{Name: schedule})
		if text, _ := got.(string); err != nil || (text == "") != (want == "") || !strings.Contains(text, want) {
			t.Errorf("%q: got %q, %v; want %q", schedule, got, err, want)
		}
	}
}

func TestProgress(t *testing.T) {
	const source = `"spec": {"sourceRef": {}, "variants": [{"components": [{}]}]}, "metadata": {"generation": 2}`
	ready := func(members string) string { return `"status": {"conditions": [{"type": "Ready", ` + members + `}]}` }
	noVariant := ready(`"status": "False", "reason": "VariantNotFound", "message": "no big here"`)
	for _, test := range []struct {
		typeName, object string
		want             expr.Standing
	}{
		{"backup_plan", ``, expr.Standing{Done: true}},
		{"backup", ``, expr.Standing{Done: true}},
		{"backup", `"status": {"phase": "Failed"}`, expr.Standing{Failed: true, Text: "Failed"}},
		{"backup_job", ``, expr.Standing{Text: "Not started"}},
		{"backup_job", ready(`"status": "False", "message": "no class"`), expr.Standing{Text: "Not started: no class"}},
		{"backup_job", `"status": {"phase": "Succeeded"}`, expr.Standing{Done: true, Text: "Succeeded"}},
		{"restore_job", `"status": {"phase": "Running"}`, expr.Standing{Text: "Running"}},
		{"restore_job", `"status": {"phase": "Failed", "message": "full"}`, expr.Standing{Failed: true, Text: "Failed: full"}},
		{"package", `"metadata": {"generation": 2}, ` + ready(`"status": "True"`), expr.Standing{Done: true}},
		{"package", `"spec": {"variant": "big"}, ` + noVariant, expr.Standing{Failed: true, Text: "no big here"}},
		{"package", `"spec": {"variant": "small"}, ` + noVariant, expr.Standing{Text: "no big here"}},
		{"package_source", `"spec": {}`, expr.Standing{Done: true}},
		{"package_source", source + `, ` + ready(`"status": "True", "observedGeneration": 1`), expr.Standing{}},
		{"package_source", source + `, ` + ready(`"status": "True", "observedGeneration": 2`), expr.Standing{Done: true}},
	} {
		in := expr.Input{Object: decode(t, "{"+test.object+"}").(spec.Object)}
		in.Spec, _ = in.Object["spec"].(spec.Object)
		in.Status, _ = in.Object["status"].(spec.Object)
		if got := expr.Progress(objectKind(t, test.typeName).Object, in); got != test.want {
			t.Errorf("%s {%s}: got %+v, want %+v", test.typeName, test.object, got, test.want)
		}
	}
}

func TestOnlyLosingItsLastKeyReplacesASecret(t *testing.T) {
	described, old := objectKind(t, "tenant_secret").Object, spec.Object{"data": spec.Object{"a": "1"}}
	for _, test := range []struct {
		next spec.Object
		want bool
	}{
		{spec.Object{}, true},
		{spec.Object{"data": spec.Object{}}, true},
		{spec.Object{"data": spec.Object{"b": "2"}}, false},
		{spec.Object{"data": spec.Unknown{}}, false},
		{spec.Object{"data": spec.WriteOnly{}}, false},
	} {
		if got := expr.Replaces(described, expr.Input{Old: old, Spec: test.next}); got != test.want {
			t.Errorf("%v: got %v", test.next, got)
		}
	}
}
