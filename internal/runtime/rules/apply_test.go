package rules_test

import (
	"errors"
	"maps"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/rules"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

var errBroken = errors.New("broken")

func TestASavedPlanTakesNothingThatItDidNotSee(t *testing.T) {
	for name, c := range map[string]struct{ applied, seen, planned, since, refusal string }{
		"an owned value":   {`{"replicas": 3}`, `{"replicas": 3}`, `{"replicas": 4}`, `{"replicas": 5}`, "replicas"},
		"a new value":      {`{}`, `{}`, `{"replicas": 4}`, `{"replicas": 5}`, "replicas"},
		"a list that grew": {`{}`, `{"topics": [{"name": "a"}]}`, `{"topics": [{"name": "a"}, {"name": "b"}]}`, `{"topics": [{"name": "a"}, {"name": "c"}]}`, "topics"},
		"a key in an item": {`{"topics": [{"name": "a"}]}`, `{"topics": [{"name": "a"}]}`, `{"topics": []}`, `{"topics": [{"name": "a", "x": 1}]}`, "topics[0].x"},
		"a new secret":     {`{"users": {"a": {}}}`, `{"users": {"a": {}}}`, `{"users": {"a": {"password": "p"}}}`, `{"users": {"a": {"password": "q"}}}`, "users.a.password"},
		"another path":     {`{}`, `{}`, `{"replicas": 4}`, `{"version": "v1"}`, ""},
		"the same value":   {`{}`, `{}`, `{"replicas": 4}`, `{"replicas": 4}`, ""},
	} {
		t.Run(name, func(t *testing.T) {
			w := &world{}
			w.apply(config(c.applied))
			w.store(c.seen)
			w.plan(config(c.planned))
			w.store(c.since)
			if out := w.apply(config(c.planned)); out.Exists != (c.refusal == "") {
				t.Errorf("the apply went through: %t", out.Exists)
			}
			if c.refusal != "" {
				w.wantFindings(t, "stale-plan! changed "+c.refusal+" after the plan")
				w.wantStored(t, c.since)
			}
		})
	}
}

func TestAnAdoptionTakesTheWayOfAnUpdate(t *testing.T) {
	w := &world{module: true, exact: true}
	w.store(`{"topics": [{"name": "a"}, {"name": "b"}], "replicas": 5}`)
	planned := config(`{"topics": [{"name": "a"}], "class": "late"}`)
	w.plan(planned)
	w.wantFindings(t, "takeover topics")

	w.store(`{"topics": [{"name": "c"}], "replicas": 5}`)
	w.apply(planned)
	w.wantFindings(t, "stale-plan! after the plan")

	w.converge(planned)
	w.wantFindings(t, "immutable no effect", "unmanaged replicas")
	w.wantStored(t, `{"topics": [{"name": "a"}], "replicas": 5, "class": "late"}`)
	w.planDestroy()
	w.wantFindings(t, "adopted")
	if w.destroy(); w.stored == nil {
		t.Error("destroy deleted what the platform made")
	}
}

func TestAdoptionIsDecidedOnce(t *testing.T) {
	w := &world{module: true}
	w.converge(config(`{}`))
	w.stored.CreateID = ""
	w.planDestroy()
	if w.destroy(); w.stored != nil {
		t.Error("a module of our own was left running once its mark was gone")
	}
}

func TestAnotherObjectOfTheNameIsNotAdopted(t *testing.T) {
	w := &world{}
	w.store(`{"replicas": 5}`)
	if out := w.apply(config(`{}`)); out.Exists || !out.NameTaken {
		t.Errorf("got %+v", out)
	}
	w.wantStored(t, `{"replicas": 5}`)
}

func TestAnImportedPinStaysOrThePlanSaysThatItGoes(t *testing.T) {
	for exact, c := range map[bool]struct {
		says   []string
		stores string
	}{true: {nil, `{"replicas": 4, "version": "v2"}`}, false: {[]string{"pins version"}, `{"replicas": 4}`}} {
		w := &world{exact: exact}
		w.store(`{"replicas": 3, "version": "v2"}`)
		w.importObject(false)
		w.plan(config(`{"replicas": 4}`))
		w.wantFindings(t, c.says...)
		w.apply(config(`{"replicas": 4}`))
		w.wantStored(t, c.stores)
		w.plan(config(`{"replicas": 5}`))
		w.wantFindings(t)
	}
}

func TestAnImportHoldsNoDefaultAndNoSecret(t *testing.T) {
	w := &world{}
	w.store(`{"replicas": 2, "apiToken": "secret", "other": 1, "users": {"a": {"password": "secret"}}}`)
	w.stored.Protected = true
	w.importObject(false)
	if got := spec.Encode(w.state.Typed); got != `{"users":{"a":{}}}` || !*w.state.Protected {
		t.Errorf("a typed import holds %s", got)
	}
	w.importObject(true)
	if got := spec.Encode(w.state.Extra); got != `{"other":1,"users":{"a":{}}}` || strings.Join(w.state.Unmanaged, " ") != "apiToken users.a.password" {
		t.Errorf("an import as JSON holds %s, and leaves %v", got, w.state.Unmanaged)
	}
}

func TestAFailedApplyIsNotGreenOnTheNextRun(t *testing.T) {
	w := &world{ready: "True"}
	w.apply(config(`{}`))
	w.settleErr, w.ready = errBroken, "False"
	planned := config(`{"replicas": 3}`)
	for run := range 2 {
		if plan := w.plan(planned); plan.ResumesWait != (run > 0) {
			t.Errorf("run %d resumes: %t", run, plan.ResumesWait)
		}
		w.apply(planned)
		w.wantFindings(t, "wait! broken")
	}
	if w.writes != 2 || w.waits != 3 {
		t.Errorf("%d writes and %d waits, want one write less than waits", w.writes, w.waits)
	}
	w.settleErr, w.ready = nil, "True"
	if w.plan(planned).ResumesWait {
		t.Error("the plan resumes a wait that is over")
	}
}

func TestAnApplyThatWasKilledIsResumed(t *testing.T) {
	w := &world{ready: "True"}
	w.apply(config(`{"replicas": 3}`))
	w.store(`{"replicas": 4}`)
	w.settleErr, w.ready = errBroken, "False"
	w.plan(config(`{"replicas": 4}`))
	w.wantFindings(t, "failing the chart's words", "pending")
}

func TestAWaitFailsIfOurValuesWereOverwrittenMeanwhile(t *testing.T) {
	w := &world{}
	w.duringWait = func() { w.store(`{"replicas": 5, "version": "v1"}`) }
	w.apply(config(`{"replicas": 3}`))
	w.wantFindings(t, "wait! someone changed replicas during", "unmanaged version")
}

func TestASecretWhoseWriteSeemedToFailNeverReachesState(t *testing.T) {
	w := &world{}
	w.apply(config(`{"users": {"a": {"password": "plain"}}}`))
	w.lostReply = errBroken
	writeOnly := config(`{"users": {"a": {"password": "wo:1:canary"}}}`)
	w.converge(writeOnly)
	w.wantFindings(t, "request! broken")
	if plan := w.plan(writeOnly); len(plan.Changes) == 0 || strings.Contains(spec.Encode(w.state)+string(w.record), "canary") {
		t.Errorf("state is %s, and the plan has %d changes", spec.Encode(w.state), len(plan.Changes))
	}
}

func TestACreateOfUncertainOutcome(t *testing.T) {
	for _, landed := range []bool{true, false} {
		w := &world{lostReply: api.ErrUncertain}
		if !w.apply(config(`{}`)).Exists {
			t.Fatal("the instance is not in state")
		}
		if !landed {
			w.stored.CreateID = "someone else's"
			if w.destroy(); w.stored == nil {
				t.Fatal("destroy took someone else's object")
			}
		}
		if w.refresh(); (w.state != nil) != landed {
			t.Errorf("landed %t, but state is %v", landed, w.state)
		}
	}
}

func TestOnlyAnAbsenceTakesAnObjectOutOfState(t *testing.T) {
	for err, advice := range map[error]string{errBroken: "broken", api.ErrForbidden: "your role", api.ErrNotServed: "management cluster"} {
		w := &world{}
		w.apply(config(`{}`))
		w.readErr = err
		if w.refresh(); w.state == nil {
			t.Errorf("%v took it out of state", err)
		}
		w.wantFindings(t, "request! "+advice)
		w.destroy()
		w.wantFindings(t, "request! "+advice)
		w.readErr, w.stored = nil, nil
		w.destroy()
		if w.wantFindings(t); w.refresh() != nil || w.state != nil {
			t.Error("an object that is gone stays in state")
		}
	}
}

func TestAnotherObjectUnderOurName(t *testing.T) {
	w := &world{}
	w.apply(config(`{}`))
	w.plan(config(`{"replicas": 3}`))
	w.uid++
	w.apply(config(`{"replicas": 3}`))
	w.wantFindings(t, "stale-plan! recreated after the plan")
	if w.destroy(); w.stored == nil {
		t.Fatal("a saved plan destroyed another object")
	}
	w.deleting = true
	w.planDestroy()
	w.wantFindings(t, "recreated another cluster")
}

func TestAFailedDeleteLeavesTheValuesAsTheyWere(t *testing.T) {
	w := &world{}
	w.apply(config(`{"version": "v2", "users": {"a": {"password": "wo:1:secret"}}}`))
	w.writeErr = api.ErrForbidden
	w.destroy()
	w.wantFindings(t, "request! Only the keeper")
	w.wantStored(t, `{"version": "v2", "users": {"a": {"password": "secret", "quota": 5}}}`)
}

func TestDeletionProtection(t *testing.T) {
	with := func(protected *bool) *rules.Owned {
		o := config(`{}`)
		o.Protected = protected
		return o
	}
	refuses := func(w *world) {
		t.Helper()
		w.planDestroy()
		w.wantFindings(t, "protected!")
		w.destroy()
		w.wantFindings(t, "protected!")
	}
	w := &world{}
	w.converge(with(new(true)))
	refuses(w)

	state := w.state
	w.state = nil // As under -replace, which plans a create with the record at hand.
	w.plan(with(new(true)))
	w.wantFindings(t, "protected!")
	w.state = state

	// A writer that drops the mark lifts nothing, and the next apply puts it back.
	w.stored.Protected = false
	refuses(w)
	if !w.plan(with(new(true))).RestoresMarks || !w.apply(with(new(true))).Exists || !w.stored.Protected {
		t.Error("the mark did not come back")
	}
	if w.converge(with(nil)); w.stored.Protected {
		t.Error("deleting the line left the mark")
	}
	// Someone else's mark counts, and outlasts our silence.
	w.stored.Protected = true
	w.converge(config(`{"replicas": 3}`))
	refuses(w)
	w.converge(with(new(false)))
	if w.destroy(); w.stored != nil {
		t.Errorf("false did not lift it: %v", w.findings)
	}
}

func TestLabelsAreOwnedKeyByKey(t *testing.T) {
	labelled := func(labels map[string]string) *rules.Owned {
		o := config(`{}`)
		o.Labels = labels
		return o
	}
	w := &world{}
	w.converge(labelled(map[string]string{"a": "1", "b": "1"}))
	w.stored.Labels["theirs"] = "1"
	w.converge(labelled(map[string]string{"a": "2"}))
	if !maps.Equal(w.stored.Labels, map[string]string{"a": "2", "theirs": "1"}) || w.waits != 1 {
		t.Errorf("stored %v after %d waits", w.stored.Labels, w.waits)
	}
	w.plan(labelled(nil))
	w.stored.Labels["a"] = "3"
	w.apply(labelled(nil))
	w.wantFindings(t, "stale-plan! metadata.labels.a")
}

func TestARecordOfALaterFormatIsRefused(t *testing.T) {
	if _, err := rules.ParseRecord([]byte(`{"format": 2}`)); err == nil || !strings.Contains(err.Error(), "format 2") {
		t.Errorf("got %v", err)
	}
}

func TestASecretThatWasOnceOursMayBeSomeoneElses(t *testing.T) {
	w := &world{}
	w.converge(config(`{"users": {"a": {"password": "wo:1:ours"}}}`))
	w.converge(config(`{"users": {"a": {}}}`))
	w.store(`{"users": {"a": {"password": "theirs"}}}`)
	again := config(`{"users": {"a": {"password": "wo:2:ours"}}}`)
	w.plan(again)
	w.wantFindings(t, "takeover once sent write-only")
	w.apply(again)
	w.wantStored(t, `{"users": {"a": {"password": "ours", "quota": 5}}}`)
}
