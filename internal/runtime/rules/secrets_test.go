package rules_test

import (
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/rules"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// wantNoCanary asserts that neither state, the record nor a finding's own words hold the secret.
func (w *world) wantNoCanary(t *testing.T) {
	t.Helper()
	text := spec.Encode(w.state) + string(w.record)
	for _, f := range w.findings {
		text += f.Title + f.Text + f.Advice
	}
	if strings.Contains(text, "canary") {
		t.Errorf("the secret is in %s", text)
	}
}

func TestAWriteOnlyValueUnderAPlainNameReachesNoState(t *testing.T) {
	writeOnly := config(`{}`, `{"host": "wo:1:canary", "class": "wo:1:canary"}`)
	w := &world{}
	w.converge(writeOnly)
	w.plan(writeOnly)
	w.wantNoCanary(t)
	for _, asJSON := range []bool{false, true} {
		w.importObject(asJSON)
		w.refresh()
		w.wantNoCanary(t)
	}

	// The value moves from plain to write-only, and the apply fails after its write has landed.
	w = &world{}
	w.converge(config(`{}`, `{"host": "plain"}`))
	w.lostReply = errBroken
	w.converge(config(`{}`, `{"host": "wo:1:canary"}`))
	w.wantStored(t, `{"host": "canary"}`)
	w.refresh()
	w.wantNoCanary(t)
}

func TestALostListOfWriteOnlyPathsIsPutBack(t *testing.T) {
	planned := config(`{"users": {"a": {"password": "wo:1:canary"}}}`)
	w := &world{}
	w.converge(planned)
	w.stored.WriteOnly = nil
	w.plan(planned)
	w.wantFindings(t, "unmarked puts it back")
	if w.apply(planned); spec.Encode(w.stored.WriteOnly) != `[["users","a","password"]]` || w.waits != 1 {
		t.Errorf("the object lists %v after %d waits", w.stored.WriteOnly, w.waits)
	}
	if w.plan(planned).IsNeeded() {
		t.Error("the next plan is not empty")
	}
}

func TestAWriteOnlyMapOwnsOnlyTheKeysThatItSent(t *testing.T) {
	keys := func(version, entries string) *rules.Owned {
		o := config(`{}`)
		o.Typed["keys"] = spec.WriteOnly{Version: version, Secret: object(entries)}
		return o
	}
	w := &world{}
	w.converge(keys("1", `{"a": "1", "b": "1"}`))
	w.store(`{"keys": {"a": "1", "b": "1", "theirs": "x"}}`)
	w.plan(keys("2", `{"a": "2"}`))
	w.wantFindings(t, "unmanaged keys.theirs")
	w.apply(keys("2", `{"a": "2"}`))
	w.wantStored(t, `{"keys": {"a": "2", "theirs": "x"}}`)

	w.plan(keys("3", `{"theirs": "ours"}`))
	w.wantFindings(t, "takeover keys.theirs")
	w.apply(keys("3", `{"theirs": "ours"}`))
	w.wantStored(t, `{"keys": {"theirs": "ours"}}`)
}

func TestThePlanNamesTheKeysOfAWriteOnlyMapThatAnEarlierReleaseMayHaveSent(t *testing.T) {
	planned := config(`{}`)
	planned.Typed["keys"] = spec.WriteOnly{Version: "1", Secret: object(`{"a": "1", "revoked": "1"}`)}
	w := &world{}
	w.converge(planned)
	w.record = []byte(`{"format": 1, "resourceVersion": "1", "writeOnly": [["keys"]]}`)
	planned.Typed["keys"] = spec.WriteOnly{Version: "2", Secret: object(`{"a": "1"}`)}
	w.plan(planned)
	w.wantFindings(t, "left-behind are kept: revoked.")
}
