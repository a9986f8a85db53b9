package expr_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/expr"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

var errMissing = errors.New("missing")

// fakeCluster holds objects by the arguments that find them, joined with slashes.
type fakeCluster map[string]spec.Object

func (c fakeCluster) find(parts ...string) (spec.Object, error) {
	object, ok := c[strings.Join(parts, "/")]
	if !ok {
		return nil, fmt.Errorf("%v: %w", parts, errMissing)
	}
	return object, nil
}

func (c fakeCluster) Object(apiVersion, plural, name string) (spec.Object, error) {
	return c.find(apiVersion, plural, name)
}

func (c fakeCluster) App(kind, name string) (spec.Object, error) { return c.find(kind, name) }

// Within finds the objects whose keys start with the namespace.
func (c fakeCluster) Within(namespace string) expr.Cluster {
	inner := fakeCluster{}
	for key, object := range c {
		if rest, ok := strings.CutPrefix(key, namespace+"/"); ok {
			inner[rest] = object
		}
	}
	return inner
}

func (c fakeCluster) Find(_, kind, name string) (spec.Object, error) { return c[kind+"/"+name], nil }

func (c fakeCluster) Secret(name string) (map[string]string, error) {
	object, err := c.find(name)
	data := map[string]string{}
	for key, value := range object {
		data[key] = value.(string)
	}
	return data, err
}

// decode parses JSON in which the string "?" is an unknown.
func decode(t testing.TB, text string) spec.Value {
	t.Helper()
	value, err := spec.Decode([]byte(text))
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return withUnknowns(value)
}

func withUnknowns(value spec.Value) spec.Value {
	switch value := value.(type) {
	case string:
		if value == "?" {
			return spec.Unknown{}
		}
	case spec.Object:
		for key, child := range value {
			value[key] = withUnknowns(child)
		}
	case spec.List:
		for index, item := range value {
			value[index] = withUnknowns(item)
		}
	}
	return value
}

func sampleInput(t testing.TB) expr.Input {
	return expr.Input{
		Name: "db", Namespace: "tenant-a", Prefix: "x-", Release: "x-db", ClusterDomain: "cozy.local",
		Spec: decode(t, `{"n": 2, "half": 0.5, "zero": 0, "none": null, "users": {"b": {}, "a": {}},
			"late": "?", "block": {"late": "?"}, "items": ["a", "?"]}`).(spec.Object),
		Status: spec.Object{"phase": "up"},
		Cluster: fakeCluster{
			"x-db-auth":        {"password": "canary: [", "config": "servers:\n- port: 443\n"},
			"v1/services/x-db": decode(t, `{"spec": {"ports": [{"port": 80}]}}`).(spec.Object),
			"g/v1/things/x-db": {"ok": true},
			"Parent/db":        {"version": "v1"},
		},
	}
}

func TestOutputValues(t *testing.T) {
	for source, want := range map[string]string{
		`[name, ns, release, prefix, status.phase]`:                                 `["db", "tenant-a", "x-db", "x-", "up"]`,
		`cluster.host(release)`:                                                     `"x-db.tenant-a.svc.cozy.local"`,
		`cluster.secret(release + '-auth').password`:                                `"canary: ["`,
		`fromYAML(cluster.secret('x-db-auth').config).servers`:                      `[{"port": 443}]`,
		`cluster.service(release).spec.ports[0].port + 1`:                           `81`,
		`cluster.object('g/v1', 'things', release)`:                                 `{"ok": true}`,
		`cluster.app('Parent', name).version`:                                       `"v1"`,
		`[spec.n / 2, spec.half * 3.0, spec.n > spec.half]`:                         `[1, 1.5, true]`,
		`spec.users.map(u, u).sort()`:                                               `["a", "b"]`,
		`spec.users.transformMap(u, v, size(v))`:                                    `{"a": 0, "b": 0}`,
		`spec.?absent`:                                                              `null`,
		`{'a': spec.?n, ?'b': spec.?absent}`:                                        `{"a": 2}`,
		`fromJSON('{"a": [1e3, null]}')`:                                            `{"a": [1000, null]}`,
		`sha256('abc').substring(0, 8)`:                                             `"ba7816bf"`,
		`[quantity('1Ki'), quantity('100m'), quantity(spec.n)]`:                     `[1024, 0.1, 2]`,
		`[isOlder('v1.9', 'v1.10'), isOlder('7.3.1', '7.3.1'), isOlder('x', 'v1')]`: `[true, false, false]`,
		`[isYAMLValue('a#b'), isYAMLValue('*b')]`:                                   `[true, false]`,
		`['a:b', 'https://x.io/a', 'a:', 'a: b', 'a::b'].map(t, isYAMLValue(t))`:    `[true, true, false, false, true]`,
		`['0', 1, true, spec.users, [0]].all(v, isSet(v))`:                          `true`,
		`['', spec.zero, false, {}, [], spec.none].exists(v, isSet(v))`:             `false`,
		`[isSet(spec.?absent.?below), isSet(spec.?n)]`:                              `[false, true]`,
		`spec.late`:                       `"?"`,
		`isSet(spec.?late.?below)`:        `"?"`,
		`has(spec.late.below)`:            `"?"`,
		`spec.block.?late.orValue(1)`:     `"?"`,
		`spec.block.exists(k, v, v == 1)`: `"?"`,
		`'b' in spec.items`:               `"?"`,
		`spec.late && spec.n == 3`:        `false`,
		`spec.late || spec.n == 2`:        `true`,
		`spec.block`:                      `{"late": "?"}`,
	} {
		output := kind.Output{Value: source}
		if err := expr.CheckOutput(output); err != nil {
			t.Errorf("%s: %v", source, err)
		}
		got, err := expr.NewOutput(output).Eval(sampleInput(t))
		if diff := cmp.Diff(decode(t, want), got); diff != "" || err != nil {
			t.Errorf("%s: error %v, (-want +got):\n%s", source, err, diff)
		}
	}
}

func TestOutputCondition(t *testing.T) {
	for when, want := range map[string]spec.Value{"spec.n == 2": "db", "spec.n == 3": nil, "spec.late": spec.Unknown{}} {
		got, err := expr.NewOutput(kind.Output{When: when, Value: "name"}).Eval(sampleInput(t))
		if got != want || err != nil {
			t.Errorf("when %s: got %v, %v, want %v", when, got, err, want)
		}
	}
}

func TestOutputIsUnknownWithoutItsInputs(t *testing.T) {
	for source, in := range map[string]expr.Input{
		"cluster.secret('a')": {},
		"release":             {NameUnknown: true},
		"cluster.host('a')":   {NamespaceUnknown: true},
	} {
		if got, err := expr.NewOutput(kind.Output{Value: source}).Eval(in); got != (spec.Unknown{}) || err != nil {
			t.Errorf("%s: got %v, %v, want an unknown", source, got, err)
		}
	}
}

func TestOutputErrors(t *testing.T) {
	const password = "cluster.secret('x-db-auth').password"
	for source, want := range map[string]string{
		"spec.users.map(u, cluster.secret(u).key)":                     "missing",
		"cluster.secret('x-db-auth').token":                            `"token" is not there yet`,
		"spec[" + password + "]":                                       "not complete",
		"fromYAML(" + password + ")":                                   "not complete",
		"timestamp(" + password + ")":                                  "not complete",
		"quantity('1e-999999999')":                                     "not complete",
		"lists.range(2000).map(a, lists.range(2000).map(b, b)).size()": "not complete",
		"b'bytes'":  "no JSON form",
		"1.0 / 0.0": "no JSON form",
		"{1: 2}":    "key of type int",
	} {
		_, err := expr.NewOutput(kind.Output{Value: source}).Eval(sampleInput(t))
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "canary") {
			t.Errorf("%s: got %v, want %q", source, err, want)
		}
		if errors.Is(err, errMissing) != (want == "missing") {
			t.Errorf("%s: %v wraps the wrong error", source, err)
		}
	}
}

func TestEntriesFailOneByOne(t *testing.T) {
	output := kind.Output{Each: spec.Path{"users"}, Value: "cluster.secret(key).password + self.?suffix.orValue('')"}
	if err := expr.CheckOutput(output); err != nil {
		t.Fatal(err)
	}
	cluster := fakeCluster{"a": {"password": "1"}, "b": {"password": "2"}, "empty": {}}
	for _, test := range []struct{ spec, want, missing string }{
		{`{"users": {"a": {}, "b": {"suffix": "!"}}}`, `{"a": "1", "b": "2!"}`, ""},
		{
			`{"users": {"a": {}, "late": {}, "empty": {}}}`, `{"a": "1", "late": null, "empty": null}`,
			`entry "empty": the key "password" is not there yet; entry "late": [late]: missing`,
		},
		{`{"users": {"a": {"suffix": "?"}, "b": {}}}`, `{"a": "?", "b": "2"}`, ""},
		{`{"users": "?"}`, `"?"`, ""},
		{`{}`, `{}`, ""},
	} {
		got, err := expr.NewOutput(output).Eval(expr.Input{Spec: decode(t, test.spec).(spec.Object), Cluster: cluster})
		missing, _ := errors.AsType[expr.MissingEntries](err)
		if diff := cmp.Diff(decode(t, test.want), got); diff != "" || missing.Error() != test.missing {
			t.Errorf("%s: error %v, (-want +got):\n%s", test.spec, err, diff)
		}
		if errors.Is(err, errMissing) != (test.missing != "") {
			t.Errorf("%s: %v hides the cluster's error", test.spec, err)
		}
	}
}
