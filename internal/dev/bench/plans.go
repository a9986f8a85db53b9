package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"time"
)

const (
	// patience bounds how long a fleet may take to install or to go.
	patience     = 30 * time.Minute
	outputRounds = 10

	// longRuns is the most runs of a measurement that takes long.
	longRuns = 3

	requestLimit = 30
	// slowdownLimit bounds the time of a plan or a create, as a ratio to the last release's.
	slowdownLimit = 1.05
)

// contest is a fleet that exists, with the workspaces that plan it.
type contest struct {
	fleet
	floor, idle, ours workspace
	// rivals has the last release's, or none.
	rivals []workspace
}

// eachContest measures a fleet of each kind, and then removes it.
func (b *bench) eachContest(ctx context.Context, size int, measure func(*contest) error) error {
	for _, w := range b.workloads {
		b.report.heading(fmt.Sprintf("%d × %s", size, w.resource.Kind))
		c := &contest{fleet: newFleet(w, b.cluster.namespace, size)}
		err := b.prepare(ctx, c)
		if err == nil {
			err = measure(c)
		}
		if err := errors.Join(err, b.cluster.remove(ctx, c.fleet)); err != nil {
			return err
		}
	}
	return nil
}

// prepare makes the fleet. The rival does, if there is one, since it may be unable to read our state.
func (b *bench) prepare(ctx context.Context, c *contest) (err error) {
	if c.floor, err = b.newWorkspace(ctx, b.user, c.floorConfiguration()); err != nil {
		return err
	}
	if c.idle, err = b.newWorkspace(ctx, b.idleUser, c.configuration(false)); err != nil {
		return err
	}
	if c.ours, err = b.newWorkspace(ctx, b.user, c.configuration(false)); err != nil {
		return err
	}
	maker := c.ours
	if b.rivalUser != nil {
		if maker, err = b.newWorkspace(ctx, b.rivalUser, c.configuration(false)); err != nil {
			return err
		}
		c.rivals = []workspace{maker}
	}
	if _, err := c.floor.apply(ctx); err != nil {
		return err
	}
	if _, err := maker.apply(ctx); err != nil {
		return err
	}
	if err := maker.copyStateTo(c.ours); err != nil {
		return err
	}
	for _, w := range append([]workspace{c.ours}, c.rivals...) {
		if err := b.awaitOutputs(ctx, c.fleet, w); err != nil {
			return err
		}
	}
	return c.ours.copyStateTo(c.idle)
}

// awaitOutputs refreshes until state holds every output.
func (b *bench) awaitOutputs(ctx context.Context, f fleet, w workspace) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if err := b.cluster.awaitReady(ctx, f, 250*time.Millisecond); err != nil {
		return fmt.Errorf("waiting for Ready: %w", err)
	}
	for round := 0; ; round++ {
		time.Sleep(time.Duration(round*round) * time.Second)
		if _, err := w.apply(ctx, "-refresh-only"); err != nil {
			return err
		}
		name, err := w.lacking(f.outputs)
		if err != nil || name == "" {
			return err
		}
		if round == outputRounds {
			return fmt.Errorf("the server does not publish what output %s of %s comes from", name, f.resource.Kind)
		}
	}
}

// outcome is the medians of a contest's plans.
type outcome struct{ floor, idle, ours, distant sample }

func (b *bench) comparePlans(ctx context.Context, c *contest) (outcome, error) {
	distant := c.ours
	distant.kubeconfig = b.cluster.distant
	b.cluster.requests.Store(0)
	medians, err := race(ctx, b.runs, append([]workspace{c.floor, c.idle, c.ours, distant}, c.rivals...)...)
	if err != nil {
		return outcome{}, err
	}
	o := outcome{medians[0], medians[1], medians[2], medians[3]}
	b.reportPlans(o, medians[4:])
	b.report.command(fmt.Sprintf("plan with %s of latency, to one without", b.latency), o.distant, o.ours, target{})
	b.report.figure("requests in a plan", float64(b.cluster.requests.Load())/float64(b.runs), "%.0f", atMost(requestLimit))
	return o, nil
}

func (b *bench) reportPlans(o outcome, rivals []sample) {
	b.report.command("plan: terraform_data, the floor", o.floor, o.floor, target{})
	b.report.command("plan: idle plugin, to the floor", o.idle, o.floor, target{})
	b.report.command("plan, to the idle plugin", o.ours, o.idle, target{})
	for _, rival := range rivals {
		b.report.command("plan: the last release, to the floor", rival, o.floor, target{})
		b.report.command("plan, to the last release", o.ours, rival, atMost(slowdownLimit))
	}
}

func (b *bench) oneObject(ctx context.Context) error {
	return b.eachContest(ctx, 1, func(c *contest) error {
		_, err := b.comparePlans(ctx, c)
		return err
	})
}

func (b *bench) manyObjects(ctx context.Context) error {
	return b.eachContest(ctx, b.objects, func(c *contest) error {
		o, err := b.comparePlans(ctx, c)
		if err != nil {
			return err
		}
		if err := b.planWithoutOutputs(ctx, c.ours); err != nil || !b.peer {
			return err
		}
		manifests := newFleet(c.workload, c.namespace, c.size)
		return errors.Join(b.comparePeer(ctx, manifests, o), b.cluster.remove(ctx, manifests))
	})
}

func (b *bench) planWithoutOutputs(ctx context.Context, w workspace) error {
	b.cluster.hideOutputs.Store(true)
	defer b.cluster.hideOutputs.Store(false)
	w.kubeconfig = b.cluster.distant
	b.cluster.requests.Store(0)
	s, err := w.run(ctx, "plan")
	if err != nil {
		return err
	}
	if !bytes.Contains(s.output, []byte("Warning:")) {
		return errors.New("a plan missed no output, though the proxy hid what they come from")
	}
	b.report.figure("requests in a plan whose outputs are missing", float64(b.cluster.requests.Load()), "%.0f", atMost(requestLimit))
	return nil
}

// comparePeer runs each command once, since each takes minutes.
func (b *bench) comparePeer(ctx context.Context, f fleet, o outcome) error {
	w, err := b.newWorkspace(ctx, b.user, f.peerConfiguration())
	if err != nil {
		return err
	}
	s, err := w.apply(ctx)
	if err != nil {
		return err
	}
	b.report.command("kubernetes_manifest: create", s, s, target{})
	install, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if err := b.cluster.awaitReady(install, f, 250*time.Millisecond); err != nil {
		return fmt.Errorf("waiting for Ready: %w", err)
	}
	if s, err = w.plan(ctx); err != nil {
		return err
	}
	b.report.command("kubernetes_manifest: plan, against ours", s, o.ours, target{})
	w.kubeconfig = b.cluster.distant
	b.cluster.requests.Store(0)
	if s, err = w.plan(ctx); err != nil {
		return err
	}
	b.report.command("kubernetes_manifest: the same with latency", s, o.distant, target{})
	b.report.figure("kubernetes_manifest: requests in a plan", float64(b.cluster.requests.Load()), "%.0f", target{})
	return nil
}

// largeState makes fewer runs, since the CLI's own time grows with the square of the count.
func (b *bench) largeState(ctx context.Context) error {
	return b.eachContest(ctx, 10*b.objects, func(c *contest) error {
		var ours, rival peakMemory
		c.ours.started = ours.watch
		for index := range c.rivals {
			c.rivals[index].started = rival.watch
		}
		medians, err := race(ctx, min(b.runs, longRuns), append([]workspace{c.floor, c.idle, c.ours}, c.rivals...)...)
		if err != nil {
			return err
		}
		b.reportPlans(outcome{floor: medians[0], idle: medians[1], ours: medians[2]}, medians[3:])
		if ours.megabytes() == 0 {
			b.report.note("Peak memory is measured on Linux only.")
			return nil
		}
		if len(c.rivals) > 0 {
			b.report.figure("plugin's peak memory: the last release", rival.megabytes(), "%.0f MB", target{})
		}
		b.report.figure("plugin's peak memory", ours.megabytes(), "%.0f MB", atMost(rival.megabytes()))
		return nil
	})
}
