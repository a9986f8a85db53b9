package sandbox

import "time"

const (
	defaultDelay = 20 * time.Millisecond

	// The platform's own times.
	retryInterval  = 30 * time.Second
	actionLimit    = 10 * time.Minute
	resyncInterval = 5 * time.Minute
)

// Delays are the lengths of Flux's steps, each counted from the one before.
type Delays struct {
	// Notice is how long the old Ready stays once Flux has read a release.
	Notice time.Duration
	// Install is how long Ready is then Unknown. An inner release takes as long again.
	Install time.Duration
	// Outputs is how long new Secrets and Services come after Ready. Existing ones change before it.
	Outputs time.Duration
	// Workloads is how long WorkloadsReady turns true after the outputs.
	Workloads time.Duration
	// Uninstall is how long a delete is held.
	Uninstall time.Duration
	// Pickup is how long a worker takes to read a release, and again to let go of it.
	// A write has no finalizer for at least this long.
	Pickup time.Duration
	// Retry is how long a failure stands until the next attempt. Up to 20 ms stands for the platform's 30 seconds.
	Retry time.Duration
	// Limit is how long an action waits for what it applied. Up to 20 ms stands for the platform's 10 minutes.
	Limit time.Duration
}

// AtOnce is the length of a step that is over before the next request, so that
// a client makes the same requests in every run.
const AtOnce time.Duration = -1

// EvenDelays gives every step of an action the same length, and the others lengths to match.
func EvenDelays(step time.Duration) Delays {
	pickup, unit := step/4, max(step, defaultDelay)
	if step == AtOnce {
		pickup = AtOnce
	}
	return Delays{
		Notice: step, Install: step, Outputs: step, Workloads: step, Uninstall: step,
		Pickup: pickup, Retry: 25 * unit, Limit: 250 * unit,
	}
}

// pace picks the length of a step from the delays in force when it starts.
type pace func(Delays) time.Duration

func noticePace(d Delays) time.Duration    { return d.Notice }
func installPace(d Delays) time.Duration   { return d.Install }
func outputsPace(d Delays) time.Duration   { return d.Outputs }
func workloadsPace(d Delays) time.Duration { return d.Workloads }
func uninstallPace(d Delays) time.Duration { return d.Uninstall }
func pickupPace(d Delays) time.Duration    { return d.Pickup }
func retryPace(d Delays) time.Duration     { return unlessBrief(d.Retry, retryInterval) }
func limitPace(d Delays) time.Duration     { return unlessBrief(d.Limit, actionLimit) }
func resyncPace(Delays) time.Duration      { return resyncInterval }

// unlessBrief keeps a step that may repeat for ever from being one that [Server.CatchUp] takes.
func unlessBrief(length, usual time.Duration) time.Duration {
	if length <= defaultDelay {
		return usual
	}
	return length
}
