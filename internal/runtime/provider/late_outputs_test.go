package provider_test

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/generated"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/codec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/provider"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/faults"
)

// specsWithAllOutputs are for the kinds whose empty spec leaves an optional output out.
var specsWithAllOutputs = map[string]string{
	"Bucket":     `{"users": {"app": {}, "reader": {"readonly": true}}}`,
	"VMInstance": `{"external": true, "networks": [{"name": "subnet-0123abcd"}]}`,
}

// An optional output is null without a word, so only the next refresh would show that apply read it too early.
func TestApplyStoresWhatARefreshFindsWheneverTheOutputsCome(t *testing.T) {
	t.Parallel()
	baseline, err := sandbox.Start(sandbox.Options{Release: "v1.6.2", NoListener: true})
	if err != nil {
		t.Fatal(err)
	}
	defer baseline.Close()
	for _, k := range generated.Kinds() {
		charts := slices.DeleteFunc(baseline.Charts(), func(c chart.Chart) bool { return c.Kind != k.Name })
		if len(charts) == 0 || !slices.ContainsFunc(k.Outputs, func(o kind.Output) bool { return o.Optional && strings.Contains(o.Value, "cluster.") }) {
			continue
		}
		for _, user := range []string{sandbox.Admin, sandbox.TenantSA} {
			for _, storeSecrets := range []bool{true, false} {
				t.Run(fmt.Sprintf("%s as %s, secrets stored %t", k.Name, user, storeSecrets), func(t *testing.T) {
					// Later reads only repeat those of the first round.
					for read, inFirstRound := 1, true; inFirstRound; read++ {
						synctest.Test(t, func(t *testing.T) { inFirstRound = createWithOutputsComingAt(t, read, k, charts, user, storeSecrets) })
					}
				})
			}
		}
	}
}

// createWithOutputsComingAt publishes what the chart makes just before one of the reads of other objects
// that follow Ready. It reports whether that read was in the first round of them.
func createWithOutputsComingAt(t *testing.T, read int, k *codec.Kind, charts []chart.Chart, user string, storeSecrets bool) (inFirstRound bool) {
	server, err := sandbox.Start(sandbox.Options{Release: "v1.6.2", Charts: charts, NoListener: true, Delays: sandbox.EvenDelays(sandbox.AtOnce)})
	if err != nil {
		t.Fatal(err)
	}
	defer time.Sleep(time.Hour) // What the provider left to run in the background ends.
	defer server.Close()
	s := &story{Server: server, t: t}
	s.WithholdOutputs(true)
	var firstRead time.Time
	reads := 0
	s.intercept(func(request *http.Request) bool {
		path := request.URL.Path
		if s.count("POST", k.Plural) == 0 || !strings.Contains(path, "namespaces/") || strings.Contains(path, kind.AppsGroup) || strings.Contains(path, "helmreleases") {
			return false
		}
		if reads++; reads == 1 {
			firstRead = time.Now()
		}
		inFirstRound = inFirstRound || reads == read && time.Now().Equal(firstRead)
		return reads == read
	}, faults.Before(func() { s.WithholdOutputs(false) }))

	name := cmp.Or(map[bool]string{true: k.TypeName}[k.Module || k.Name == "BootBox"], "demo")
	b := block{story: s, attributes: map[string]tftypes.Value{"name": text(name)}, managed: configure(t, provider.Options{Kinds: []*codec.Kind{k}, Transport: s}, map[string]tftypes.Value{
		"host": text("https://sandbox.invalid"), "token": text(s.Token(user)), "namespace": text(sandbox.RootNamespace),
		"store_secret_outputs": tftypes.NewValue(tftypes.Bool, storeSecrets),
	}).resource(t, k, name)}
	config := b.config(cmp.Or(specsWithAllOutputs[k.Name], `{}`))
	change, diagnostics := b.propose(config)
	succeed(t, nil, diagnostics)
	succeed(t, nil, b.carryOut(change))
	applied := map[string]tftypes.Value{}
	for _, o := range k.Outputs {
		applied[o.Name] = b.attribute(o.Name)
	}

	s.intercept(nil, nil)
	s.WithholdOutputs(false)
	_, diagnostics = b.propose(config)
	succeed(t, nil, diagnostics)
	for name, value := range applied {
		if refreshed := b.attribute(name); !refreshed.Equal(value) {
			t.Errorf("with the outputs coming at read %d, apply stored %s = %v, and a refresh finds %v", read, name, value, refreshed)
		}
	}
	return inFirstRound
}

func TestAnOutputThatNeverComesWarnsAndDoesNotTaint(t *testing.T) {
	t.Parallel()
	tell(t, "Kubernetes", "v1.6.2", sandbox.Admin, func(s *story) {
		s.WithholdOutputs(true)
		cluster := s.block("Kubernetes", "main")
		cluster.apply(`{}`).passes().warns("Output credentials").warns("Output kubeconfig", "kubernetes-main-admin-kubeconfig")
		if again := cluster.apply(`{}`).passes(); again.applied {
			s.t.Error("the next plan has a change")
		}
	})
}
