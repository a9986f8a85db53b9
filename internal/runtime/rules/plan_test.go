package rules_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/rules"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// wantFindings asserts the findings of the last step. Each is given as its rule, with ! for
// an error, and after a space a part of its words.
func (w *world) wantFindings(t *testing.T, want ...string) {
	t.Helper()
	var got []string
	left := slices.Clone(want)
	for _, f := range w.findings {
		rule, words := f.Rule, strings.Join([]string{f.Title, f.Text, f.Quote, f.Advice}, " ")
		if f.Severity == rules.Error {
			rule += "!"
		}
		got = append(got, rule+" "+words)
		if index := slices.IndexFunc(left, func(wanted string) bool {
			wantedRule, part, _ := strings.Cut(wanted, " ")
			return wantedRule == rule && strings.Contains(words, part)
		}); index >= 0 {
			left = slices.Delete(left, index, index+1)
		}
	}
	if len(left) > 0 || len(got) != len(want) {
		t.Errorf("got the findings\n  %s\nwant %q", strings.Join(got, "\n  "), want)
	}
}

func (w *world) wantStored(t *testing.T, text string) {
	t.Helper()
	if got, want := spec.Encode(w.stored.Spec), spec.Encode(object(text)); got != want {
		t.Errorf("stored %s\n  want %s", got, want)
	}
}

func TestWhatAPlanSaysAndItsApplyStores(t *testing.T) {
	for name, c := range map[string]struct {
		applied *rules.Owned
		outside string
		planned *rules.Owned
		says    []string
		stores  string
	}{
		"a create sends what is configured, and Helm's fills": {
			planned: config(`{"replicas": 2, "users": {"a": {}}}`), stores: `{"replicas": 2, "users": {"a": {"quota": 5}}}`},
		"a rule that is too costly says so, and refuses nothing": {
			planned: config(`{"replicas": 8}`), says: []string{"unchecked the rule costly"}, stores: `{"replicas": 8}`},
		"a deleted line returns to its default": {
			applied: config(`{"replicas": 3}`), planned: config(`{}`), says: []string{"default replicas"}, stores: `{}`},
		"a deleted line that equals the default says nothing": {applied: config(`{"replicas": 2}`), planned: config(`{}`), stores: `{}`},
		"a removed entry": {
			applied: config(`{"users": {"a": {}, "b": {}}}`), planned: config(`{"users": {"a": {}}}`),
			says: []string{"removal users.b: The user is dropped"}, stores: `{"users": {"a": {"quota": 5}}}`},
		"what others stored is kept": {
			applied: config(`{"replicas": 3}`), outside: `{"replicas": 3, "users": {"b": {"quota": 1}}}`, planned: config(`{"replicas": 4}`),
			says: []string{"unmanaged users.b"}, stores: `{"replicas": 4, "users": {"b": {"quota": 1}}}`},
		"a takeover": {
			applied: config(`{}`), outside: `{"replicas": 5}`, planned: config(`{"replicas": 3}`),
			says: []string{"unmanaged replicas", "takeover overwrites"}, stores: `{"replicas": 3}`},
		"a takeover of a secret": {
			applied: config(`{"users": {"a": {}}}`), outside: `{"users": {"a": {"password": "theirs"}}}`, planned: config(`{"users": {"a": {"password": "wo:1:mine"}}}`),
			says: []string{"unmanaged users.a.password", "takeover users.a.password"}, stores: `{"users": {"a": {"password": "mine", "quota": 5}}}`},
		"a key in an item that changes": {
			applied: config(`{"topics": [{"name": "a"}, {"name": "b"}]}`), outside: `{"topics": [{"name": "a", "x": 1}, {"name": "b", "y": 1}]}`,
			planned: config(`{"topics": [{"name": "a", "parts": 2}, {"name": "b"}]}`),
			says:    []string{"unmanaged topics[0].x, topics[1].y", "takeover stored topics[0].x. This apply removes"}, stores: `{"topics": [{"name": "a", "parts": 2}, {"name": "b", "y": 1}]}`},
		"a null over what others stored": {
			applied: config(`{}`), outside: `{"users": {"b": {}}}`, planned: config(`{}`, `{"users": null}`),
			says: []string{"unmanaged users.b", "takeover users.b", "removal users.b"}, stores: `{"users": null}`},
		"a null removes an undeclared key, and owns nothing around it": {
			applied: config(`{}`), outside: `{"users": {"b": {"old": 1, "quota": 1}}}`, planned: config(`{}`, `{"users": {"b": {"old": null}}}`),
			says: []string{"unmanaged users.b", "takeover users.b.old"}, stores: `{"users": {"b": {"quota": 1}}}`},
		"deleting that null leaves the entry": {
			applied: config(`{}`, `{"users": {"b": {"old": null}}}`), outside: `{"users": {"b": {"quota": 1}}}`, planned: config(`{}`),
			says: []string{"unmanaged users.b"}, stores: `{"users": {"b": {"quota": 1}}}`},
		"a null takes the place of a value, and its entry stays": {
			applied: config(`{}`, `{"users": {"b": {"old": 1}}}`), planned: config(`{}`, `{"users": {"b": {"old": null}}}`), stores: `{"users": {"b": {"quota": 5}}}`},
		"the key comes back": {
			applied: config(`{}`, `{"users": {"b": {"old": null}}}`), outside: `{"users": {"b": {"old": 1, "quota": 1}}}`, planned: config(`{}`, `{"users": {"b": {"old": null}}}`),
			says: []string{"unmanaged users.b", "takeover users.b.old"}, stores: `{"users": {"b": {"quota": 1}}}`},
		"unknown JSON silences no removal": {
			applied: config(`{"users": {"a": {}}}`), planned: config(`{"users": {}, "replicas": 9}`, "?"), says: []string{"few! Too many", "removal users.a"}},
		"unknown JSON may overwrite": {
			applied: config(`{}`, `{"users": {"a": {}}}`), outside: `{"replicas": 5, "users": {"a": {}}}`, planned: config(`{}`, "?"),
			says: []string{"unmanaged replicas", "removal Whether users.a stays", "takeover replicas"}},
		"an unknown map may lack entries": {
			applied: config(`{"users": {"a": {}}}`), outside: `{"users": {"a": {}, "b": {}}}`, planned: config(`{"users": "?"}`),
			says: []string{"unmanaged users.b", "takeover Whether that stays", "removal users.a", "removal users.b"}},
		"an update rule":        {applied: config(`{}`), planned: config(`{"replicas": 1}`), says: []string{"shrink one copy"}, stores: `{"replicas": 1}`},
		"a create rule":         {planned: config(`{"version": "v1"}`), says: []string{"young Start on v2"}},
		"a rule about an entry": {planned: config(`{"users": {"a": {"quota": 0}}}`), says: []string{"quota users.a: No quota"}},
		"the cluster's schema":  {planned: config(`{"version": "v3", "replicas": 0}`), says: []string{"enum! next (preview)", "minimum! replicas"}},
		"an applied value only warns": {
			applied: config(`{"replicas": 9}`), planned: config(`{"replicas": 9, "version": "v2"}`), says: []string{"few already applied"}},
		"a worse value does not":              {applied: config(`{"replicas": 9}`), planned: config(`{"replicas": 10}`), says: []string{"few!"}},
		"an attribute that the cluster lacks": {planned: config(`{"shards": 2}`), says: []string{"undeclared! next (preview)"}},
		"the same, applied":                   {applied: config(`{"shards": 2}`), planned: config(`{"shards": 2, "replicas": 3}`), says: []string{"undeclared already applied"}},
		"a key that only a template knows":    {planned: config(`{}`, `{"domain": "x"}`), says: []string{"undeclared is sent"}, stores: `{"domain": "x"}`},
		"a keyword that cannot be read":       {planned: config(`{"host": "a", "replicas": 0}`), says: []string{"unchecked pattern", "minimum!"}},
		"an immutable line is deleted":        {applied: config(`{"class": "a"}`), planned: config(`{"replicas": 3}`), stores: `{"class": "a", "replicas": 3}`},
		"an immutable value is first named":   {applied: config(`{}`), planned: config(`{"class": "a"}`), says: []string{"immutable first time"}, stores: `{"class": "a"}`},
		"an immutable value is unknown":       {applied: config(`{"class": "a"}`), planned: config(`{"class": "?"}`), says: []string{"immutable not known yet"}},
		"an outside edit of it is followed":   {applied: config(`{"class": "a"}`), outside: `{"class": "b"}`, planned: config(`{"class": "b"}`), stores: `{"class": "b"}`},
		"or undone":                           {applied: config(`{"class": "a"}`), outside: `{"class": "b"}`, planned: config(`{"class": "a"}`), stores: `{"class": "a"}`},
		"the line of a field that only the cluster calls immutable is deleted": {
			applied: config(`{}`, `{"zone": "a"}`), planned: config(`{"replicas": 3}`), stores: `{"zone": "a", "replicas": 3}`},
		"a secret that someone changed is named, and not called unconfigured": {
			applied: config(`{"users": {"a": {"password": "p"}}}`), outside: `{"users": {"a": {"password": "q"}}}`, planned: config(`{"users": {"a": {"password": "p"}}}`),
			says: []string{"hidden-drift users.a.password", "takeover users.a.password"}, stores: `{"users": {"a": {"password": "p", "quota": 5}}}`},
		"a value that needs quotes gets them": {
			planned: config(`{"plugins": ["a", "b-c", "\"d-e\""]}`), says: []string{"quoted plugins[1]"}, stores: `{"plugins": ["a", "\"b-c\"", "\"d-e\""]}`},
		"a secret that the platform now makes itself": {planned: config(`{"token": "t"}`), says: []string{"undeclared Read it from the output"}, stores: `{"token": "t"}`},
		"an update rule that refuses":                 {applied: config(`{"replicas": 6}`), planned: config(`{"replicas": 5}`), says: []string{"no-way-back! Six stay"}},
		"a value of the wrong type is mended": {
			applied: config(`{"replicas": 3}`), outside: `{"replicas": "x"}`, planned: config(`{"replicas": 3}`),
			says: []string{"wrong-type replicas", "hidden-drift replicas", "takeover replicas"}, stores: `{"replicas": 3}`},
		"a write-only secret stays until its version moves": {
			applied: config(`{"users": {"a": {"password": "wo:1:first"}}}`), planned: config(`{"replicas": 3, "users": {"a": {"password": "wo:1:second"}}}`),
			stores: `{"replicas": 3, "users": {"a": {"password": "first", "quota": 5}}}`},
	} {
		t.Run(name, func(t *testing.T) {
			w := &world{ready: "True"}
			if c.applied != nil {
				w.apply(c.applied)
			}
			if c.outside != "" {
				w.store(c.outside)
			}
			if plan := w.plan(c.planned); len(plan.Replace) > 0 {
				t.Errorf("the plan replaces for %v", plan.Replace)
			}
			if w.wantFindings(t, c.says...); c.stores != "" {
				w.apply(c.planned)
				w.wantStored(t, c.stores)
				if plan := w.plan(c.planned); len(plan.Changes) > 0 || plan.ResumesWait {
					t.Errorf("the next plan is %+v", plan)
				}
			}
		})
	}
}

func TestAnotherImmutableValueReplacesAndNeverUpdates(t *testing.T) {
	w := &world{}
	w.apply(config(`{"class": "a", "users": {"a": {}}}`))
	planned := config(`{"class": "b"}`)
	if plan := w.plan(planned); len(plan.Replace) != 1 {
		t.Errorf("the plan replaces for %v", plan.Replace)
	}
	w.wantFindings(t, "gone The users go")
	w.apply(planned)
	w.wantFindings(t, "stale-plan! cannot change in place")
}

func TestARuleHoldsOnlyIfEveryPossibleReleaseHasIt(t *testing.T) {
	for releases, want := range map[string][]string{"v1": nil, "next": {"odd!"}, "next other": nil} {
		w := &world{releases: strings.Fields(releases)}
		w.plan(config(`{"replicas": 7}`))
		w.wantFindings(t, want...)
	}
}

func TestWithoutTheClustersSchema(t *testing.T) {
	w := &world{}
	w.apply(config(`{"replicas": 3}`))
	for err, want := range map[error][]string{
		api.ErrNotConnected: nil, api.ErrNotServed: {"request! v1, next (preview)"}, errors.New("broken"): {"unchecked broken"},
	} {
		w.schemaErr = err
		w.plan(config(`{"replicas": 4}`))
		w.wantFindings(t, want...)
	}
	w.apply(config(`{"replicas": 4}`))
	w.wantFindings(t, "request! would pin them")
	w.wantStored(t, `{"replicas": 3}`)
	w.findings = nil
	w.importObject(false)
	w.wantFindings(t, "request! cannot tell what was set")
}

func TestWhatElseForcesAReplacement(t *testing.T) {
	for name, c := range map[string]struct {
		applied, planned *rules.Owned
		replaces         bool
	}{
		"a field that only the cluster calls immutable": {config(`{}`, `{"zone": "a"}`), config(`{}`, `{"zone": "b"}`), true},
		"a change that the server cannot make":          {config(`{"host": "fixed"}`), config(`{}`), true},
		"another write-only value":                      {config(`{}`, `{"class": "wo:1:a"}`), config(`{}`, `{"class": "wo:2:b"}`), true},
		"the same write-only value, sent again":         {config(`{}`, `{"class": "wo:1:a"}`), config(`{}`, `{"class": "wo:2:a"}`), false},
	} {
		w := &world{}
		w.converge(c.applied)
		if plan := w.plan(c.planned); (len(plan.Replace) > 0) != c.replaces {
			t.Errorf("%s: the plan replaces for %v", name, plan.Replace)
		}
	}
}

func TestAChartRuleIsAnErrorOnlyOnAClusterThatTheProviderKnows(t *testing.T) {
	for want, w := range map[string]*world{
		"few! has dropped it": {}, "few cannot confirm": {newer: true}, "few sets chart_rules": {policy: rules.Policy{ChartRulesWarn: true}},
	} {
		w.plan(config(`{"replicas": 9}`))
		w.wantFindings(t, want)
	}
}

func TestThePolicyThatRefusesUnmanagedValues(t *testing.T) {
	w := &world{policy: rules.Policy{RefuseUnmanaged: true}}
	w.converge(config(`{}`))
	w.store(`{"replicas": 5, "old": 1}`)
	w.plan(config(`{}`))
	w.wantFindings(t, "unmanaged old, replicas", "unmanaged! old, replicas")
	w.planOffline(config(`{}`))
	w.wantFindings(t, "unmanaged! old, replicas")
	w.plan(config(`{"replicas": 5}`, `{"old": null}`))
	w.wantFindings(t, "takeover old")
}
