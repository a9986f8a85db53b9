package provider_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/faults"
)

// tellForAll tells a story with and without the right to read HelmReleases, on both sorts of server.
func tellForAll(t *testing.T, run func(s *story)) {
	for _, release := range []string{"v1.6.2", "v1.7"} {
		for _, user := range []string{sandbox.Admin, sandbox.TenantSA} {
			tell(t, release+"/"+user, release, user, run)
		}
	}
}

func (s *story) wantInstalled(kind, name, want string) {
	s.t.Helper()
	if values, deployed := s.Installed(kind, sandbox.RootNamespace, name); !deployed || spec.Encode(values) != want {
		s.t.Errorf("%s %s: deployed %t with %s, want %s", kind, name, deployed, spec.Encode(values), want)
	}
}

func (s *story) actionsLast(length time.Duration) {
	s.OnAction(func(sandbox.Action) sandbox.Outcome { return sandbox.Outcome{Lasts: length} })
}

func TestAWaitOutlastsAnUpgradeThatSomeoneElseSetOff(t *testing.T) {
	tellForAll(t, func(s *story) {
		redis := s.block("Redis", "a")
		redis.apply(`{"replicas": 1}`).passes()
		s.actionsLast(time.Minute)
		s.SetDelays(sandbox.Delays{Pickup: time.Second, Notice: 5 * time.Second}) // The other upgrade's result stands before ours starts.
		redis.run(redis.config(`{"replicas": 3}`), func() {
			s.Store("Redis", sandbox.RootNamespace, "a", spec.Object{"replicas": 1, "size": "2Gi"})
			time.Sleep(10 * time.Second)
		}).passes()
		s.wantInstalled("Redis", "a", `{"replicas":3,"size":"2Gi"}`)
	})
}

func TestAnUpdateThatPinsADefaultWaits(t *testing.T) {
	tellForAll(t, func(s *story) {
		redis := s.block("Redis", "a")
		redis.apply(`{}`).passes()
		s.actionsLast(2 * time.Minute)
		for _, values := range []string{`{"replicas":2}`, `{}`} {
			redis.apply(values).passes()
			s.wantInstalled("Redis", "a", values)
		}
	})
}

func TestNoBadReplyEndsAWait(t *testing.T) {
	tellForAll(t, func(s *story) {
		for name, fault := range map[string]faults.Fault{
			"forbidden":    faults.Forbidden(),
			"broken":       faults.InternalError("the server is starting"),
			"unauthorized": faults.Reply(http.StatusUnauthorized, "Unauthorized"),
			"unserved":     faults.Reply(http.StatusNotFound, "404 page not found"),
			"garbled":      faults.Reply(http.StatusOK, "<html>"),
		} {
			const badReads = 20
			reads := 0
			s.intercept(func(r *http.Request) bool {
				if _, created := s.Stored("Redis", sandbox.RootNamespace, name); !created || !strings.HasSuffix(r.URL.Path, "/redises/"+name) {
					return false
				}
				reads++
				return reads <= badReads
			}, fault)
			s.block("Redis", name).apply(`{}`).passes()
			if s.wantInstalled("Redis", name, `{}`); reads <= badReads {
				s.t.Errorf("%s: only %d reads", name, reads)
			}
		}
	})
}

func TestParallelInnerReleasesLeaveFluxAWorker(t *testing.T) {
	tellForAll(t, func(s *story) {
		var blocks []block
		for index := range 7 {
			blocks = append(blocks, s.block("NATS", fmt.Sprint("n", index)))
		}
		for _, values := range []string{`{}`, `{"replicas": 3}`, ""} {
			shared := s.connect()
			var applies sync.WaitGroup
			for _, b := range blocks {
				b.plugin = shared
				var config map[string]tftypes.Value
				if values != "" {
					config = b.config(values)
				}
				change, diagnostics := b.propose(config)
				succeed(s.t, nil, diagnostics)
				applies.Go(func() {
					if failure := firstError(b.carryOut(change)); failure != nil {
						s.t.Errorf("%s: %s", failure.Summary, failure.Detail)
					}
				})
			}
			if applies.Wait(); s.Stalls() > 0 {
				s.t.Fatalf("applying %q stalled Flux", values)
			}
		}
		for _, b := range blocks {
			s.wantUninstalled("NATS", b.name)
		}
	})
}

func TestAnOutputNeverComesFromAPredecessorsSecret(t *testing.T) {
	tellForAll(t, func(s *story) {
		const secret = "kubernetes-k-admin-kubeconfig"
		cluster := s.block("Kubernetes", "k")
		cluster.apply(`{}`).passes()
		cluster.destroy().passes()
		if cluster.apply(`{}`).passes().warns(secret, "elete"); !cluster.attribute("kubeconfig").IsNull() {
			s.t.Error("the kubeconfig is the predecessor's")
		}
		s.DeleteSecret(sandbox.RootNamespace, secret)
		end := cluster.apply(`{}`).passes()
		if data, _ := s.Secret(sandbox.RootNamespace, secret); end.applied || end.warned != "" || !cluster.attribute("kubeconfig").Equal(text(data["super-admin.conf"])) {
			s.t.Errorf("a refresh does not quietly bring the new kubeconfig: %+v", end)
		}
	})
}
