package sandbox

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"reflect"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/outputs"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/version"
)

// maxHistory is how many revisions a HelmRelease shows.
const maxHistory = 5

// installation is what Helm has stored and made for a release. It outlives
// a HelmRelease that goes without an uninstall, and a namesake takes it over.
type installation struct {
	first input
	// revisions are the last few and the deployed one, newest first. A chart that does not render makes none.
	revisions []revision
	rendered  outputs.Rendered
	// published is the last revision whose objects all exist.
	published int
	// innerWork counts the passes that its inner release still needs.
	innerWork int
}

type revision struct {
	number         int
	input          input
	action, status string
	started        metav1.Time
}

// input is all that a chart is rendered from.
type input struct {
	release  *release
	platform platformValues
	// version is the platform's, each of whose releases brings new templates.
	version version.Version
}

func (s *Server) inputOf(r *release) input {
	return input{r, s.addNamespace(r.Namespace).values, s.release}
}

func (in input) equal(other input) bool {
	return in.version == other.version && in.release.kind.chartVersion == other.release.kind.chartVersion && in.digest() == other.digest()
}

func (in input) digest() string {
	return fmt.Sprintf("sha256:%x", sha256.Sum256(fmt.Append(nil, spec.Encode(object(in.release.values)), in.platform)))
}

// declared gives what the chart hands to an inner release: the values that its schema knows.
func (in input) declared() spec.Object {
	values := object(in.release.served)
	maps.DeleteFunc(values, func(key string, _ spec.Value) bool { return !in.release.kind.schema.Declares(key) })
	return values
}

func (h *installation) latest() revision { return h.revisions[0] }

func (r revision) deployed() bool { return r.status == "deployed" }

// forgetOldest makes room for a revision.
func (h *installation) forgetOldest() {
	if len(h.revisions) < maxHistory {
		return
	}
	oldest := len(h.revisions) - 1
	if h.revisions[oldest].deployed() {
		oldest--
	}
	h.revisions = slices.Delete(h.revisions, oldest, oldest+1)
}

// close ends the pending revision. Nothing is rolled back.
func (h *installation) close(success bool) {
	if !success {
		h.revisions[0].status = "failed"
		return
	}
	for i := range h.revisions {
		if h.revisions[i].deployed() {
			h.revisions[i].status = "superseded"
		}
	}
	h.revisions[0].status = "deployed"
}

func (h *installation) history() []snapshot {
	var history []snapshot
	for _, made := range h.revisions {
		r := made.input.release
		history = append(history, snapshot{
			Name: r.Name, Namespace: r.Namespace, Version: made.number, Status: made.status, Action: made.action,
			ChartName: r.kind.Singular, ChartVersion: r.kind.chartVersion, ConfigDigest: made.input.digest(),
			FirstDeployed: h.revisions[len(h.revisions)-1].started, LastDeployed: made.started,
		})
	}
	return history
}

func (s *Server) render(sl *slot, wanted input) (outputs.Rendered, error) {
	r := wanted.release
	if err := r.kind.schema.Check(r.kind.Singular, r.values); err != nil {
		return outputs.Rendered{}, err
	}
	in := outputs.Input{
		Version: wanted.version, Kind: r.kind.Kind, Release: r.Name, Namespace: r.Namespace, Host: wanted.platform.host,
		Revision: 1, Spec: r.kind.schema.Served(r.values), Labels: r.lineage(),
	}
	if in.First = in.Spec; sl.helm != nil {
		first := sl.helm.first.release
		in.Revision, in.Passwords, in.First = sl.helm.latest().number+1, sl.helm.rendered.Passwords, first.kind.schema.Served(first.values)
	}
	return outputs.Render(in)
}

// apply starts a revision, and changes the cluster to match it.
func (s *Server) apply(sl *slot, wanted input, rendered outputs.Rendered, action string) *installation {
	var previous revision
	if sl.helm == nil {
		sl.helm = &installation{first: wanted}
	} else {
		previous = sl.helm.latest()
	}
	helm, before := sl.helm, previous.input
	s.updateOutputs(helm.rendered.Objects, rendered.Objects)
	helm.rendered = rendered
	helm.forgetOldest()
	helm.revisions = slices.Insert(helm.revisions, 0,
		revision{number: previous.number + 1, input: wanted, action: action, status: "pending-" + action, started: now()})

	if rendered.Inner && (before.release == nil || before.platform != wanted.platform || !reflect.DeepEqual(before.declared(), wanted.declared())) {
		s.queueInner(helm, installPace)
	}
	if wanted.release.kind.Kind == tenantKind {
		s.installTenant(wanted, before.release)
	}
	if rendered.Workloads && sl.current != nil && sl.current.workloads == nil {
		s.setWorkloads(sl, "Unknown")
	}
	return helm
}

// removeInstallation removes what a release installed, but for the Secrets that the garbage collector misses.
func (s *Server) removeInstallation(sl *slot) {
	helm := sl.helm
	if helm == nil {
		return
	}
	sl.helm = nil
	for _, output := range helm.rendered.Objects {
		switch where := s.addressOf(output); {
		case s.objects[where.place][where.name] == nil:
		case where.place.resource == secrets && slices.Contains(helm.rendered.Outliving, where.name):
			s.flux.orphans[where] = true
		default:
			s.deleteObject(where.place, where.name)
		}
	}
	if name, ok := ownNamespace(helm.first.release); ok {
		s.removeNamespace(name)
	}
}

// uninstall removes a release with all that it installed, at once.
func (s *Server) uninstall(sl *slot) {
	s.dropWork(sl)
	s.removeInstallation(sl)
	if sl.current != nil {
		s.drop(sl)
	}
}

// abandon removes a HelmRelease and nothing else. A pass that has read it goes on.
func (s *Server) abandon(sl *slot) {
	if p := sl.work.pass; sl.running() && (p == nil || p.action != Uninstall) {
		s.skippedUninstalls++
	}
	s.drop(sl)
}

// running says whether a release has made anything, or is about to.
func (sl *slot) running() bool {
	p := sl.work.pass
	return sl.helm != nil || p != nil && (p.action == Install || p.action == Upgrade) && !p.concluded
}
