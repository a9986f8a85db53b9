package ledger_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
)

func ordinary(kind, group string, aggregated bool) chart.Chart {
	c := app(kind, `"properties": {"size": {"type": "integer"}}`)
	c.API = chart.API{Group: group, Version: "v1", ClusterScoped: !aggregated, Inline: aggregated, Aggregated: aggregated}
	return c
}

func foldObjects(t *testing.T, l *ledger.Ledger, release string, objects ...chart.Chart) *ledger.Ledger {
	t.Helper()
	l = fold(t, l, release, app("Etcd", ""))
	if err := l.FoldObjects(release, objects); err != nil {
		t.Fatal(err)
	}
	return reload(t, l)
}

func TestOnlyWhereAnOrdinaryKindCameFromCanRemoveIt(t *testing.T) {
	strategy, gateway := ordinary("Etcd", "strategy.io", false), ordinary("Gateway", "gateway.io", false)
	secret, option, firewall := ordinary("Secret", "core.io", true), ordinary("Option", "core.io", true), ordinary("Firewall", "sdn.io", true)

	l := foldObjects(t, &ledger.Ledger{}, "v1.0.0", strategy, gateway, secret, option)
	l = foldObjects(t, l, "v2.0.0", firewall)
	l = foldObjects(t, l, "v3.0.0", strategy)
	l = foldObjects(t, l, "v3.0.0", secret)
	l = foldObjects(t, l, "v1.0.0")
	l = foldObjects(t, l, "v4.0.0")

	got := map[string]string{}
	for _, k := range append(l.Kinds(), l.ObjectKinds()...) {
		got[k.Key()] = strings.Join(k.Releases(), " ")
	}
	if diff := cmp.Diff(map[string]string{
		"Etcd":               "v1.0.0 v2.0.0 v3.0.0 v4.0.0",
		"Etcd.strategy.io":   "v1.0.0 v2.0.0 v3.0.0 v4.0.0",
		"Gateway.gateway.io": "v1.0.0 v2.0.0",
		"Secret.core.io":     "v1.0.0 v2.0.0 v3.0.0 v4.0.0",
		"Option.core.io":     "v1.0.0 v2.0.0",
		"Firewall.sdn.io":    "v2.0.0 v3.0.0 v4.0.0",
	}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestOrdinaryKindsNeedTheirRelease(t *testing.T) {
	l := foldObjects(t, &ledger.Ledger{}, "v1.0.0")
	if err := l.FoldObjects("v1.1.0", nil); err == nil || !strings.Contains(err.Error(), "fold in its tree first") {
		t.Errorf("got %v", err)
	}
}
