package rules_test

import (
	"context"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/lifecycle"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/rules"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

func labelled(labels map[string]string) *rules.Owned {
	o := config(`{}`)
	o.Labels = labels
	return o
}

func TestAPlanWithoutAConnectionNamesWhatItMayOverwrite(t *testing.T) {
	w := &world{}
	w.converge(config(`{}`))
	w.store(`{"replicas": 7, "version": "v1", "users": {"b": {"quota": 1}}}`)
	w.stored.Labels["owner"] = "them"
	w.refresh()
	for planned, want := range map[*rules.Owned][]string{
		config(`{"replicas": 3}`):                  {"takeover stored replicas. The plan could not"},
		config(`{"users": {"b": {"quota": 2}}}`):   {"takeover stored users.b. "},
		config(`{"users": {"a": {}}}`):             nil,
		config(`{}`, "?"):                          {"takeover replicas, users.b, version"},
		labelled(map[string]string{"owner": "us"}): {"takeover metadata.labels.owner"},
		labelled(map[string]string{"team": "us"}):  nil,
	} {
		w.planOffline(planned)
		w.wantFindings(t, want...)
	}

	module := &world{module: true}
	module.planOffline(config(`{"replicas": 3}`))
	module.wantFindings(t, "takeover could not read it")
}

func TestAnApplySaysThatItsPlanMayHaveSkippedTheRefresh(t *testing.T) {
	w := &world{}
	w.converge(config(`{}`))
	w.store(`{"replicas": 7}`)
	w.planAfter(nil, config(`{"replicas": 3}`))
	w.apply(config(`{"replicas": 3}`))
	w.wantFindings(t, "stale-plan! -refresh=false")
	w.wantStored(t, `{"replicas": 7}`)
}

func TestSomeoneElsesLabelIsOverwrittenOnlyAsThePlanShowed(t *testing.T) {
	w := &world{}
	w.converge(config(`{}`))
	w.stored.Labels["owner"] = "them"
	planned := labelled(map[string]string{"owner": "us"})
	w.plan(planned)
	w.wantFindings(t, "takeover metadata.labels.owner")

	w.stored.Labels["owner"] = "others"
	w.apply(planned)
	w.wantFindings(t, "stale-plan! metadata.labels.owner")
	if w.converge(planned); w.stored.Labels["owner"] != "us" {
		t.Errorf("stored %v", w.stored.Labels)
	}
}

func TestAWriteIsProposedAgainAfterAConflict(t *testing.T) {
	for outside, want := range map[string]string{`{"version": "v1"}`: `{"replicas": 3, "version": "v1"}`, `{"replicas": 5}`: `{"replicas": 5}`} {
		w := &world{}
		w.converge(config(`{}`))
		w.beforeWrite = func() { w.store(outside) }
		w.converge(config(`{"replicas": 3}`))
		w.wantStored(t, want)
	}
}

func TestARuleThatGuardsDataIsCheckedAgainAndFailsClosed(t *testing.T) {
	for name, c := range map[string]struct {
		other           string
		err             error
		update, destroy string
	}{
		"it came into use": {other: `{"uses": true}`, update: "busy! is busy", destroy: "in-use! uses it"},
		"the read fails":   {err: errBroken, update: "unread! broken", destroy: "unread! broken"},
	} {
		t.Run(name, func(t *testing.T) {
			// Neither an unknown cluster nor the provider's setting softens such a rule.
			w := &world{newer: true, policy: rules.Policy{ChartRulesWarn: true}, other: spec.Object{}}
			w.converge(config(`{"version": "v1"}`))
			planned := config(`{"version": "v1", "replicas": 6}`)
			w.plan(planned)
			w.wantFindings(t)

			w.other, w.otherErr = object(c.other), c.err
			w.apply(planned)
			w.wantFindings(t, c.update)
			w.destroy()
			w.wantFindings(t, c.destroy)
			w.wantStored(t, `{"version": "v1"}`)
		})
	}
}

func TestProtectionNeverBlocksWhatIsGone(t *testing.T) {
	protected := config(`{}`)
	protected.Protected = new(true)
	w := &world{}
	w.converge(protected)
	w.stored, w.findings = nil, nil
	w.request(false, func(ctx context.Context, in *lifecycle.Instance) { in.PlanDestroy(ctx, nil) })
	w.wantFindings(t)
	w.destroy()
	w.wantFindings(t)

	w.state = nil // The record stays, as when Terraform plans a create after the refresh.
	w.plan(protected)
	w.wantFindings(t)
}

func TestARuleThatGuardsDataAndIsTooCostlyStopsTheWrite(t *testing.T) {
	w := &world{}
	w.apply(config(`{"host": "huge"}`))
	if w.wantFindings(t, "unread! costly-guard"); w.stored != nil {
		t.Error("the object was created")
	}
}

func TestLabelsThatAreNotKnownYetMayOverwriteThoseOfOthers(t *testing.T) {
	unknown := config(`{}`)
	unknown.LabelsUnknown = true
	w := &world{}
	w.converge(config(`{}`))
	w.plan(unknown)
	w.wantFindings(t)
	w.stored.Labels["owner"] = "them"
	w.plan(unknown)
	w.wantFindings(t, "takeover metadata.labels.owner. Whether that stays")
	w.planOffline(unknown)
	w.wantFindings(t, "takeover metadata.labels.owner")

	module := &world{module: true}
	module.store(`{}`)
	module.stored.Labels = map[string]string{"owner": "them"}
	first := module.plan(unknown).AdoptionDigest()
	if final := module.plan(labelled(map[string]string{"team": "us"})).AdoptionDigest(); first != final {
		t.Errorf("the plan of an adoption has the digest %s, and %s once its labels are known", first, final)
	}
}
