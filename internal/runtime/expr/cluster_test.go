package expr_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/generated"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/expr"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// fakeLister has applications by kind, and other objects by plural.
type fakeLister struct {
	t               *testing.T
	apps, lists     map[string][]json.RawMessage
	unreadable      bool
	forbidden       []string
	namespacePrefix string
}

// listingCluster gives both single objects and lists, in any namespace.
type listingCluster struct {
	fakeCluster
	fakeLister
}

func (c listingCluster) Within(namespace string) expr.Cluster {
	c.fakeCluster = c.fakeCluster.Within(namespace).(fakeCluster)
	c.namespacePrefix = namespace + "/"
	return c
}

func (l fakeLister) Apps(kindName string) (spec.List, error) {
	return l.decode(l.apps, l.namespacePrefix+kindName)
}

func (l fakeLister) List(_, plural string) (spec.List, error) {
	return l.decode(l.lists, l.namespacePrefix+plural)
}

func (l fakeLister) decode(texts map[string][]json.RawMessage, key string) (objects spec.List, err error) {
	if l.unreadable || slices.Contains(l.forbidden, key) {
		return nil, api.ErrForbidden
	}
	for _, text := range texts[key] {
		objects = append(objects, decode(l.t, string(text)))
	}
	return objects, nil
}

// shownBy returns the version that a release of the ledger shows a sign of.
func shownBy(schemas map[string]*spec.Schema, release string) string {
	var kinds []*kind.Kind
	for _, k := range generated.Kinds() {
		kinds = append(kinds, k.Kind)
	}
	return kind.NewestShown(kinds, func(k *kind.Kind) *spec.Schema { return schemas[release+"/"+k.Name] })
}

func TestAtLeastComparesWithTheClustersOwnLine(t *testing.T) {
	for arguments, shown := range map[string]map[string]bool{
		"'v1.6.5'":           {"": false, "v1.6.4": false, "v1.6.5": true, "v1.6.10": true, "v1.7.0": true},
		"'v1.7'":             {"": false, "v1.6.5": false, "v1.7.0": true},
		"'v1.6.6', 'v1.7.2'": {"": false, "v1.5.9": false, "v1.6.5": false, "v1.6.6": true, "v1.7.0": false, "v1.7.2": true, "v1.8.0": true},
	} {
		output := kind.Output{Value: "cluster.within('other').atLeast(" + arguments + ")"}
		if err := expr.CheckOutput(output); err != nil {
			t.Fatal(err)
		}
		for version, want := range shown {
			got, err := expr.NewOutput(output).Eval(expr.Input{Version: func() (string, error) { return version, nil }})
			if got != want || err != nil {
				t.Errorf("atLeast(%s) on %q: got %v, %v", arguments, version, got, err)
			}
		}
		if got, _ := expr.NewOutput(output).Eval(expr.Input{}); got != (spec.Unknown{}) {
			t.Errorf("atLeast(%s) with no cluster: got %v", arguments, got)
		}
	}
	for _, arguments := range []string{"'1.6.5'", "'main'", "name", "'v1.7.2', 'v1.6.6'", "'v1.6.5', 'v1.6.6'"} {
		if expr.CheckOutput(kind.Output{Value: "cluster.atLeast(" + arguments + ")"}) == nil {
			t.Errorf("atLeast(%s) passes the check", arguments)
		}
	}
}

func TestARuleThatGuardsDataReportsAFailedRead(t *testing.T) {
	const unprotected = "!cluster.apps('Pool').exists(pool, isProtected(pool))"
	pools := func(annotation string) expr.Lister {
		pool := fmt.Sprintf(`{"metadata": {"annotations": {%q: %q}}}`, kind.ProtectedAnnotation, annotation)
		return fakeLister{t: t, apps: map[string][]json.RawMessage{"Pool": {json.RawMessage(`{}`), json.RawMessage(pool)}}}
	}
	for name, test := range map[string]struct {
		require  string
		guards   bool
		in       expr.Input
		violated bool
		unread   error
	}{
		"none":               {require: unprotected, guards: true, in: expr.Input{Lister: fakeLister{}}},
		"unprotected":        {require: unprotected, guards: true, in: expr.Input{Lister: pools("false")}},
		"protected":          {require: unprotected, guards: true, in: expr.Input{Lister: pools("true")}, violated: true},
		"forbidden":          {require: unprotected, guards: true, in: expr.Input{Lister: fakeLister{unreadable: true}}, violated: true, unread: api.ErrForbidden},
		"forbidden, no mark": {require: unprotected, in: expr.Input{Lister: fakeLister{unreadable: true}}},
		"read not needed":    {require: unprotected + " || true", guards: true, in: expr.Input{Lister: fakeLister{unreadable: true}}},
		"gone":               {require: "isProtected(cluster.service('a'))", guards: true, in: expr.Input{Cluster: oneAnswer{err: api.ErrNotFound}}},
		"version unread": {
			require: "!cluster.atLeast('v1.7')", guards: true, violated: true, unread: api.ErrNotConnected,
			in: expr.Input{Version: func() (string, error) { return "", api.ErrNotConnected }},
		},
	} {
		rule := kind.Rule{Require: test.require, GuardsData: test.guards}
		if err := expr.CheckRule(rule); err != nil {
			t.Fatal(err)
		}
		test.in.Spec = spec.Object{}
		got := expr.NewRules([]kind.Rule{rule}).Check(kind.OnWrite, "", test.in)
		if len(got) > 0 != test.violated || test.violated && !errors.Is(got[0].Unread, test.unread) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestOnlyARuleThatGuardsDataTellsForbiddenFromMissing(t *testing.T) {
	rule := kind.Rule{Require: "!found.hasValue()", Let: []kind.Binding{{Name: "found", Value: "cluster.within('other').optionalObject('v1', 'pods', 'a')"}}}
	guard := rule
	guard.GuardsData = true
	for cause, stops := range map[error]bool{api.ErrForbidden: true, api.ErrNotFound: false, api.ErrNotServed: false} {
		in := expr.Input{Spec: spec.Object{}, Cluster: refusingCluster{err: errors.Join(cause, expr.ErrMissingOrForbidden)}}
		// The two rules share their binding, and must not share its value.
		rules := expr.NewRules([]kind.Rule{rule, guard, rule})
		satisfied, _ := rules.Audit(kind.OnWrite, "", in)
		got := rules.Check(kind.OnWrite, "", in)
		if len(got)+len(satisfied) != 3 || len(got) > 0 != stops || stops && !errors.Is(got[0].Unread, cause) {
			t.Errorf("%v: %d rules are satisfied, and got %+v", cause, len(satisfied), got)
		}
		if _, err := expr.EvalJob(&kind.Job{Let: rule.Let}, rule.Require, in); err != nil != stops {
			t.Errorf("%v: a job's expression gives %v", cause, err)
		}
	}
}

// refusingCluster fails every read of an object, in any namespace.
type refusingCluster struct {
	fakeCluster
	err error
}

func (c refusingCluster) Object(_, _, _ string) (spec.Object, error) { return nil, c.err }
func (c refusingCluster) Within(string) expr.Cluster                 { return c }

func TestARuleThatGuardsDataReportsThatItHasNoVerdict(t *testing.T) {
	for guards, want := range map[bool]int{true: 1, false: 0} {
		rule := kind.Rule{Require: "spec.byName[spec.password]", GuardsData: guards}
		got := expr.NewRules([]kind.Rule{rule}).Check(kind.OnWrite, "", expr.Input{Spec: spec.Object{"byName": spec.Object{}, "password": "canary"}})
		if len(got) != want || guards && (got[0].Unread == nil || strings.Contains(got[0].Unread.Error(), "canary")) {
			t.Errorf("guardsData %t: got %+v", guards, got)
		}
	}
}

func TestIsForbiddenHidesNoOtherFailure(t *testing.T) {
	output := expr.NewOutput(kind.Output{Value: "isForbidden(cluster.service('a').metadata)"})
	for name, test := range map[string]struct {
		cluster expr.Cluster
		want    spec.Value
	}{
		"read":          {fakeCluster{"v1/services/a": {"metadata": spec.Object{}}}, false},
		"forbidden":     {refusingCluster{err: api.ErrForbidden}, true},
		"failed":        {refusingCluster{err: api.ErrReadFailed}, nil},
		"no connection": {nil, spec.Unknown{}},
	} {
		if got, err := output.Eval(expr.Input{Cluster: test.cluster}); got != test.want || (err != nil) != (test.want == nil) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestOnlyAFalseConditionTurnsAnAssumptionOff(t *testing.T) {
	for text, want := range map[string]bool{`{"on": true}`: true, `{"on": false}`: false, `{"on": "?"}`: true, `{}`: true} {
		in := expr.Input{Spec: decode(t, text).(spec.Object)}
		if got := expr.NewOutput(kind.Output{Echoes: spec.Path{"password"}, EchoesWhen: "spec.on"}).Echoes(in); got != want {
			t.Errorf("%s: Echoes gives %v", text, got)
		}
		in.Old = spec.Object{"on": false}
		if got := expr.NewOutput(kind.Output{ChangesWhen: "spec.on != old.on"}).MayChange(in); got != want {
			t.Errorf("%s: MayChange gives %v", text, got)
		}
		if got := expr.MayHaveWorkloads(&kind.Kind{WorkloadsWhen: "spec.on"}, in); got != want {
			t.Errorf("%s: MayHaveWorkloads gives %v", text, got)
		}
	}
}

func TestEntriesAreJudgedOneByOne(t *testing.T) {
	declared := kind.Output{
		Each: spec.Path{"users"}, Always: []string{"root", "alice"}, Value: "key + string(size(self))",
		Echoes: spec.Path{"users", spec.Wildcard, "password"}, EchoesWhen: "key != 'root' && self.old",
	}
	if err := expr.CheckOutput(declared); err != nil {
		t.Fatal(err)
	}
	output := expr.NewOutput(declared)
	in := expr.Input{Spec: decode(t, `{"users": {"alice": {"old": true}, "bob": {"old": false}, "carol": {}}}`).(spec.Object)}
	if got, err := output.Eval(in); err != nil || spec.Encode(got) != `{"alice":"alice1","bob":"bob1","carol":"carol0","root":"root0"}` {
		t.Errorf("got %v, %v", got, err)
	}
	for key, want := range map[string]bool{"alice": true, "bob": false, "carol": true, "root": false} {
		if got := output.EchoesEntry(in, key); got != want {
			t.Errorf("%s: EchoesEntry gives %v", key, got)
		}
	}
}

func TestSum(t *testing.T) {
	for list, want := range map[string]spec.Value{
		`[]`: json.Number("0"), `[1, 0.5, "1Ki"]`: json.Number("1025.5"), `[1, "?"]`: spec.Unknown{}, `[1, "many"]`: nil,
	} {
		in := expr.Input{Spec: spec.Object{"list": decode(t, list)}}
		if got, err := expr.NewOutput(kind.Output{Value: "sum(spec.list)"}).Eval(in); got != want || (err != nil) != (want == nil) {
			t.Errorf("%s: got %v, %v", list, got, err)
		}
	}
}
