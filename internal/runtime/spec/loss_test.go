package spec_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

func TestLosses(t *testing.T) {
	for _, c := range []struct{ before, after, want string }{
		{`{"replicas": 3, "size": "1Gi"}`, `{"replicas": 4, "size": "1024Mi", "class": "a"}`, "replicas"},
		{`{"backup": {"enabled": true, "key": "k"}}`, `{"backup": {"enabled": true}}`, "-backup.key"},
		{`{"users": {"a": {"quota": 1}}}`, `{"users": null}`, "-users -users.a"},
		{`{"users": {"a": {"quota": 1}, "b": {}}}`, `{"users": {"b": {}}}`, "-users.a"},
		{`{"raw": {"a": 1, "b": 2}}`, `{"raw": {"a": 1}}`, "raw"},
		{`{"topics": [{"name": "a"}, {"name": "b"}]}`, `{"topics": [{"name": "b"}]}`, "topics -topics[0]"},
		{`{"mode": null}`, `{}`, ""},
	} {
		var got []string
		for _, loss := range root.Losses(object(t, c.before), object(t, c.after)) {
			got = append(got, map[bool]string{true: "-"}[loss.Removed]+root.Label(loss.Path, nil))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s to %s loses %q, want %q", c.before, c.after, got, c.want)
		}
	}
}

func TestAnUnknownValueGivesNoVerdictBelowItself(t *testing.T) {
	before := object(t, `{"replicas": 3, "users": {"a": {}}, "backup": {"enabled": true}}`)
	losses := root.Losses(before, spec.Object{"users": spec.Unknown{}, "backup": root.AllUnknown(before)["backup"]})
	if len(losses) != 3 || !losses[0].Unsure || !slices.Equal(losses[0].Path, spec.Path{"backup", "enabled"}) || losses[1].Unsure || !losses[2].Unsure {
		t.Errorf("got %+v", losses)
	}
	open := root.UnknownWhereUnset(object(t, `{"replicas": 3, "users": {"a": {}}}`))
	for at, known := range map[string]bool{"replicas": true, "size": false, "users.a.quota": false} {
		if value, _ := spec.Path(strings.Split(at, ".")).Get(open); spec.Known(value) != known {
			t.Errorf("%s is %v", at, value)
		}
	}
}

func TestRecoverKeepsOnlyPinsThatAgreeWithTheLiveSpec(t *testing.T) {
	s := schema(t)
	stored := object(t, `{"replicas": 2, "class": null, "backup": {}, "raw": {"n": 9007199254740993}, "users": {"a": {"quota": 5}}, "topics": [{"parts": 1}], "size": "2Gi"}`)
	live := s.WithDefaults(object(t, `{"raw": {"n": 9007199254740992}, "users": {"a": {}}, "topics": [{}], "size": "3Gi"}`))
	want(t, s.Recover(live, stored), `{"replicas": 2, "class": null, "raw": {"n": 9007199254740993}, "users": {"a": {}}, "topics": [{"parts": 1}], "size": "3Gi"}`)
}

func TestOnlyANullAtAnUndeclaredKeyIsARemoval(t *testing.T) {
	rest, removals := schema(t).Removals(object(t, `{"replicas": null, "params": {"max": null}, "raw": {"a": null}, "users": {"a": {"old": null}, "b": null}}`))
	want(t, rest, `{"replicas": null, "params": {"max": null}, "raw": {"a": null}, "users": {"b": null}}`)
	if labels(removals) != "users.a.old" {
		t.Errorf("got %v", removals)
	}
	want(t, removals[0].Delete(object(t, `{"users": {"a": {"old": 1, "quota": 2}}}`)), `{"users": {"a": {"quota": 2}}}`)
}

func TestSecretsAreFoundByFieldAndElseByName(t *testing.T) {
	values := object(t, `{"backup": {"key": "k"}, "users": {"token": {"password": ["misfit"]}}, "raw": {"a": [{"apiToken": "in-json"}], "useToken": true}, "secretName": "name"}`)
	values["unknown"] = spec.WriteOnly{Version: "1", Secret: "twin"}
	if got := slices.Sorted(slices.Values(spec.Secrets{Fields: root}.Texts(values))); !slices.Equal(got, []string{"in-json", "k", "misfit", "twin"}) {
		t.Errorf("got %q", got)
	}
	want(t, root.WithoutSecrets(values), `{"backup": {}, "users": {"token": {}}, "raw": {"a": [{}], "useToken": true}, "secretName": "name"}`)
	if paths := root.WriteOnlyPaths(values); len(paths) != 1 {
		t.Errorf("got %v", paths)
	}
	if got := root.Child("raw", values["raw"]).Texts(values["raw"]); !slices.Equal(got, []string{"in-json"}) {
		t.Errorf("got %q", got)
	}
}

func TestARefreshCopiesNoSecret(t *testing.T) {
	s := schema(t)
	for owned, live := range map[string]string{
		`{"backup": {"key": "mine"}}`: `{"backup": {"key": "canary"}}`,
		`{"raw": {"a": 1}}`:           `{"raw": {"a": 1, "token": "canary"}}`,
		`{"users": null}`:             `{"users": {"a": {"password": "canary"}}}`,
		`{"other": ["a"]}`:            `{"other": [{"password": "canary"}]}`,
	} {
		if got, _ := root.Refresh(object(t, owned), s.WithDefaults(object(t, live)), s); strings.Contains(spec.Encode(got), "canary") || spec.Identical(got, object(t, owned)) {
			t.Errorf("%s became %s", owned, spec.Encode(got))
		}
	}
}

func TestARetypedKeyTakesTheShapeThatHoldsItsValue(t *testing.T) {
	names := &spec.Field{Key: "k", Name: "k", Type: spec.TypeList, Elem: field("", spec.TypeString)}
	objects := &spec.Field{Key: "k", Name: "k_objects", Type: spec.TypeList, Elem: field("", spec.TypeObject, field("name", spec.TypeString))}
	parent := field("", spec.TypeObject, names, objects)
	for text, want := range map[string]*spec.Field{`{"k": ["a"]}`: names, `{"k": []}`: names, `{"k": [{"name": "a"}]}`: objects, `{"k": [1]}`: names} {
		values := object(t, text)
		if got := parent.Child("k", values["k"]); got != want {
			t.Errorf("%s is held by %s", text, got.Name)
		}
	}
	values := object(t, `{"k": [{"name": "a"}]}`)
	if got, misfits := parent.Refresh(values, values, parent.Schema()); !spec.Identical(got, values) || misfits != nil {
		t.Errorf("a refresh gives %v, %v", got, misfits)
	}
}

func TestAKeywordThatDoesNotCompileTurnsOffOnlyItself(t *testing.T) {
	checker := spec.NewChecker([]byte(`{"properties": {
		"a": {"minimum": 0, "exclusiveMinimum": true},
		"b": {"items": {"anyOf": [{"pattern": "^(?!x)", "maxLength": 2}]}}}}`))
	var faults []string
	for _, fault := range checker.Check(object(t, `{"a": 0, "b": ["x", "long"]}`)) {
		faults = append(faults, strings.Join(fault.Path, ".")+" "+fault.Keyword)
	}
	if !slices.Equal(faults, []string{"a exclusiveMinimum", "b.1 maxLength"}) || len(checker.Skipped) != 1 ||
		checker.Skipped[0].Keyword != "pattern" || !slices.Equal(checker.Skipped[0].Path, spec.Path{"b", "*"}) {
		t.Errorf("found %q, and skipped %v", faults, checker.Skipped)
	}
}
