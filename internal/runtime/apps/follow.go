package apps

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

const (
	conditionReady     = "Ready"
	conditionReleased  = "Released"
	conditionWorkloads = "WorkloadsReady"

	// actionUnderWay starts Ready's message while Helm runs.
	actionUnderWay = "Running '"
)

// mark is where a release stood when a write landed. The zero mark knows nothing.
type mark struct {
	// First marks a create, before which no action can have run.
	First bool `json:"first,omitempty"`
	// Version is the resource version of the write.
	Version string `json:"version,omitempty"`
	// Time is when the write landed, in Unix seconds.
	Time int64 `json:"time,omitempty"`
	// Ready and Released are digests of those conditions, whose messages can quote secrets.
	Ready    string `json:"ready,omitempty"`
	Released string `json:"released,omitempty"`
	// Running says that an action was under way, whose result is not ours.
	Running bool `json:"running,omitempty"`
	// Revision is Helm's last, if that succeeded.
	Revision int `json:"revision,omitempty"`
	// Alike says that the spec reads as before, so that there may be nothing to run.
	Alike bool `json:"alike,omitempty"`
}

// markOf takes the conditions from the write's reply, which no cache has delayed.
func markOf(before, written *api.Object) mark {
	return mark{
		Version: written.ResourceVersion, Ready: digest(written, conditionReady), Released: digest(written, conditionReleased),
		Running: written.Condition(conditionReady).Status == "Unknown", Revision: revision(written),
		Alike: spec.Identical(before.Spec, written.Spec), Time: time.Now().Unix(),
	}
}

func (m mark) encode() json.RawMessage { return json.RawMessage(spec.Encode(m)) }

func decodeMark(text json.RawMessage) (m mark) {
	_ = json.Unmarshal(text, &m) // One that cannot be read knows nothing.
	return m
}

func digest(live *api.Object, condition string) string {
	return fmt.Sprintf("%.6x", sha256.Sum256([]byte(spec.Encode(live.Condition(condition)))))
}

var revisionInMessage = regexp.MustCompile(`for release \S+\.v(\d+) `)

// revision returns the Helm revision that the last action made, or 0 if that failed.
func revision(live *api.Object) (number int) {
	released := live.Condition(conditionReleased)
	if match := revisionInMessage.FindStringSubmatch(released.Message); match != nil && released.Status == "True" {
		number, _ = strconv.Atoi(match[1])
	}
	return number
}

// hasResult reports whether Flux shows the end of an action, rather than one under way or none yet.
func hasResult(live *api.Object) bool {
	status := live.Condition(conditionReady).Status
	return status == "True" || status == "False"
}

// follower works out from conditions alone, which is all that a tenant sees, how
// far Flux has come since a write. Flux runs one action at a time, and starts
// each with the newest values. So the first result after a write may be of an
// action that began before it, and any later action is ours.
type follower struct {
	mark   mark
	timing Timing

	// last is what the last look saw, and stillSince is when that last changed.
	last       mark
	stillSince time.Time
	// acting says that the last look saw Helm at work.
	acting bool
	// ended is set once an action has ended since the write, and begun once another has begun after that.
	ended, begun bool
}

func newFollower(since mark, timing Timing) *follower {
	return &follower{mark: since, timing: timing, last: since, stillSince: time.Now()}
}

func (f *follower) look(live *api.Object) {
	now := markOf(live, live)
	if now.Version != f.last.Version {
		f.stillSince = time.Now()
	}
	acting, changed := strings.HasPrefix(live.Condition(conditionReady).Message, actionUnderWay), now.Ready != f.last.Ready
	switch {
	case hasResult(live):
		// A second result with no action seen between the two is still of a second action.
		f.begun = f.begun || f.ended && changed
		f.ended = f.ended || changed
	case f.mark.Version != "" && now.Released != f.last.Released, f.acting && acting && changed:
		f.ended, f.begun = true, true // The result came and went between two looks.
	default:
		f.begun = f.ended
	}
	f.begun = f.begun || f.mark.Revision > 0 && now.Revision > f.mark.Revision+1
	f.last, f.acting = now, acting
}

// interrupt says that a look failed, so that nothing is known to have stood still.
func (f *follower) interrupt() { f.stillSince = time.Now() }

// current reports whether the result that the last look saw is about the write, or a later one.
func (f *follower) current(live *api.Object) bool {
	still := time.Since(f.stillSince)
	switch {
	case !hasResult(live):
		return false
	case f.mark.First || f.begun:
		return true
	case f.ended && !f.mark.Running:
		return still >= f.timing.Quiet
	}
	// Either Flux found nothing left to do after that action, or it had no cause to look. A resource
	// version that has moved proves neither: a suspension moves it, and so does a Flux that then stalls.
	return still >= f.timing.patience() && (f.ended || f.mark.Alike)
}

// actedOnWrite reports whether Flux has begun an action with the written values, or with later ones.
func (f *follower) actedOnWrite() bool {
	return f.mark.First || f.begun || !f.mark.Running && f.last.Ready != f.mark.Ready
}

// sawWriteIgnored reports whether the HelmRelease has changed since a write of new values, and yet no action began.
func (f *follower) sawWriteIgnored() bool {
	m := f.mark
	return m.Version != "" && !m.First && !m.Alike && !m.Running && !f.ended && f.last.Version != m.Version && f.last.Ready == m.Ready
}
