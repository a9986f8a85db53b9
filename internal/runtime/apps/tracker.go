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

// checkpoint is the status of a release at the moment of a write. The zero value means that the status is unknown.
type checkpoint struct {
	// First marks a create, before which no action can have run.
	First bool `json:"first,omitempty"`
	// Version is the resource version of the write.
	Version string `json:"version,omitempty"`
	// Time is when the write landed, in Unix seconds.
	Time int64 `json:"time,omitempty"`
	// Ready and Released are digests of those conditions, whose messages can quote secrets.
	Ready    string `json:"ready,omitempty"`
	Released string `json:"released,omitempty"`
	// Running says that an action was running, whose result is about earlier values.
	Running bool `json:"running,omitempty"`
	// Revision is the last Helm revision, or 0 if the last action failed.
	Revision int `json:"revision,omitempty"`
	// SameSpec says that the spec with defaults is unchanged, so Flux may have nothing to do.
	SameSpec bool `json:"alike,omitempty"`
}

// checkpointOf takes the conditions from the write's reply, which no cache has delayed.
func checkpointOf(before, written *api.Object) checkpoint {
	return checkpoint{
		Version: written.ResourceVersion, Ready: digest(written, conditionReady), Released: digest(written, conditionReleased),
		Running: written.Condition(conditionReady).Status == "Unknown", Revision: revision(written),
		SameSpec: spec.Identical(before.Spec, written.Spec), Time: time.Now().Unix(),
	}
}

func (c checkpoint) encode() json.RawMessage { return json.RawMessage(spec.Encode(c)) }

func decodeCheckpoint(text json.RawMessage) (c checkpoint) {
	_ = json.Unmarshal(text, &c) // An unreadable checkpoint counts as unknown.
	return c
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

// actionFinished reports whether Flux shows the end of an action, rather than one under way or none yet.
func actionFinished(live *api.Object) bool {
	status := live.Condition(conditionReady).Status
	return status == "True" || status == "False"
}

// actionTracker works out from conditions alone, which is all that a tenant sees, how
// far Flux has come since a write. Flux runs one action at a time, and starts
// each with the newest values. So the first result after a write may be of an
// action that began before it, and any later action has the written values.
type actionTracker struct {
	checkpoint checkpoint
	timing     Timing

	// last is what the last read showed, and unchangedSince is when that last changed.
	last           checkpoint
	unchangedSince time.Time
	// helmRunning says that the last read showed a running action.
	helmRunning bool
	// ended is set once an action has ended since the write, and begun once another has begun after that.
	ended, begun bool
}

func newActionTracker(since checkpoint, timing Timing) *actionTracker {
	return &actionTracker{checkpoint: since, timing: timing, last: since, unchangedSince: time.Now()}
}

func (t *actionTracker) observe(live *api.Object) {
	now := checkpointOf(live, live)
	if now.Version != t.last.Version {
		t.unchangedSince = time.Now()
	}
	helmRunning, changed := strings.HasPrefix(live.Condition(conditionReady).Message, actionUnderWay), now.Ready != t.last.Ready
	switch {
	case actionFinished(live):
		// A second result with no action seen between the two is still of a second action.
		t.begun = t.begun || t.ended && changed
		t.ended = t.ended || changed
	case t.checkpoint.Version != "" && now.Released != t.last.Released, t.helmRunning && helmRunning && changed:
		t.ended, t.begun = true, true // The result came and went between two reads.
	default:
		t.begun = t.ended
	}
	t.begun = t.begun || t.checkpoint.Revision > 0 && now.Revision > t.checkpoint.Revision+1
	t.last, t.helmRunning = now, helmRunning
}

// noteFailedRead restarts the quiet period, since the status may have changed unseen.
func (t *actionTracker) noteFailedRead() { t.unchangedSince = time.Now() }

// current reports whether the result that the last read showed is about the write, or a later one.
func (t *actionTracker) current(live *api.Object) bool {
	unchangedFor := time.Since(t.unchangedSince)
	switch {
	case !actionFinished(live):
		return false
	case t.checkpoint.First || t.begun:
		return true
	case t.ended && !t.checkpoint.Running:
		return unchangedFor >= t.timing.Quiet
	}
	// Either Flux found nothing left to do after that action, or the write gave it no reason to reconcile. A resource
	// version that has moved proves neither: a suspension moves it, and so does a Flux that then stalls.
	return unchangedFor >= t.timing.longQuiet() && (t.ended || t.checkpoint.SameSpec)
}

// actedOnWrite reports whether Flux has begun an action with the written values, or with later ones.
func (t *actionTracker) actedOnWrite() bool {
	return t.checkpoint.First || t.begun || !t.checkpoint.Running && t.last.Ready != t.checkpoint.Ready
}

// sawWriteIgnored reports whether the HelmRelease has changed since a write of new values, and yet no action began.
func (t *actionTracker) sawWriteIgnored() bool {
	c := t.checkpoint
	return c.Version != "" && !c.First && !c.SameSpec && !c.Running && !t.ended && t.last.Version != c.Version && t.last.Ready == c.Ready
}
