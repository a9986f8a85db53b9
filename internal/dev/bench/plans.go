package main

import (
	"context"
	"errors"
	"fmt"
	"time"
)

const (
	// patience bounds how long a fleet may take to install or to go.
	patience     = 30 * time.Minute
	outputRounds = 10

	oneObjectLimit   = 4
	manyObjectsLimit = 3
	requestLimit     = 30
	peerMinimum      = 30
	megabyteLimit    = 200
)

// contest is a fleet that exists, with the workspaces that plan it.
type contest struct {
	fleet
	floor, idle, ours workspace
	// floorCreate and create are the applies that made the objects.
	floorCreate, create sample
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
	if c.floorCreate, err = c.floor.apply(ctx); err != nil {
		return err
	}
	if c.create, err = c.ours.apply(ctx); err != nil {
		return err
	}
	if err := b.awaitOutputs(ctx, c); err != nil {
		return err
	}
	return c.ours.copyStateTo(c.idle)
}

// awaitOutputs refreshes until state holds every output.
func (b *bench) awaitOutputs(ctx context.Context, c *contest) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if err := b.cluster.awaitReady(ctx, c.fleet, 250*time.Millisecond); err != nil {
		return fmt.Errorf("waiting for Ready: %w", err)
	}
	for round := 0; ; round++ {
		time.Sleep(time.Duration(round*round) * time.Second)
		if _, err := c.ours.apply(ctx, "-refresh-only"); err != nil {
			return err
		}
		name, err := c.ours.lacking(c.outputs)
		if err != nil || name == "" {
			return err
		}
		if round == outputRounds {
			return fmt.Errorf("the server does not publish what output %s of %s comes from", name, c.resource.Kind)
		}
	}
}

// outcome is the medians of a contest's plans.
type outcome struct{ floor, idle, ours, distant sample }

func (b *bench) comparePlans(ctx context.Context, c *contest, limit target) (outcome, error) {
	distant := c.ours
	distant.kubeconfig = b.cluster.distant
	b.cluster.requests.Store(0)
	medians, err := race(ctx, b.runs, c.floor, c.idle, c.ours, distant)
	if err != nil {
		return outcome{}, err
	}
	o := outcome{medians[0], medians[1], medians[2], medians[3]}
	b.report.command("plan: terraform_data, the floor", o.floor, o.floor, target{})
	b.report.command("plan: idle plugin, same schema and state", o.idle, o.floor, target{})
	b.report.command("plan", o.ours, o.floor, limit)
	b.report.command(fmt.Sprintf("plan with %s of latency", b.latency), o.distant, o.floor, target{})
	b.report.figure("requests in a plan", float64(b.cluster.requests.Load())/float64(b.runs), "%.0f", atMost(requestLimit))
	return o, nil
}

func (b *bench) oneObject(ctx context.Context) error {
	return b.eachContest(ctx, 1, func(c *contest) error {
		_, err := b.comparePlans(ctx, c, atMost(oneObjectLimit))
		return err
	})
}

func (b *bench) manyObjects(ctx context.Context) error {
	return b.eachContest(ctx, b.objects, func(c *contest) error {
		b.report.command("create: terraform_data", c.floorCreate, c.floorCreate, target{})
		b.report.command("create, not waiting", c.create, c.floorCreate, target{})
		o, err := b.comparePlans(ctx, c, atMost(manyObjectsLimit))
		if err != nil {
			return err
		}
		b.ratios[c.typeName] = ratio(o.ours.wall, o.floor.wall)
		if !b.peer {
			return nil
		}
		manifests := newFleet(c.workload, c.namespace, c.size)
		return errors.Join(b.comparePeer(ctx, manifests, c.create, o), b.cluster.remove(ctx, manifests))
	})
}

// comparePeer runs each command once, since each takes minutes.
func (b *bench) comparePeer(ctx context.Context, f fleet, create sample, o outcome) error {
	w, err := b.newWorkspace(ctx, b.user, f.peerConfiguration())
	if err != nil {
		return err
	}
	s, err := w.apply(ctx)
	if err != nil {
		return err
	}
	b.report.command("kubernetes_manifest: create, against ours", s, create, target{})
	install, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if err := b.cluster.awaitReady(install, f, 250*time.Millisecond); err != nil {
		return fmt.Errorf("waiting for Ready: %w", err)
	}
	if s, err = w.plan(ctx); err != nil {
		return err
	}
	b.report.command("kubernetes_manifest: plan, against ours", s, o.ours, atLeast(peerMinimum))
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
		var memory peakMemory
		c.ours.started = memory.watch
		medians, err := race(ctx, min(b.runs, 3), c.floor, c.idle, c.ours)
		if err != nil {
			return err
		}
		// Without the part "plan" there is no ratio to keep, and so no target.
		b.report.command("plan: terraform_data, the floor", medians[0], medians[0], target{})
		b.report.command("plan: idle plugin, same schema and state", medians[1], medians[0], target{})
		b.report.command("plan", medians[2], medians[0], atMost(b.ratios[c.typeName]))
		if megabytes := memory.megabytes(); megabytes > 0 {
			b.report.figure("provider's peak memory", megabytes, "%.0f MB", atMost(megabyteLimit))
		} else {
			b.report.note("The provider's peak memory is measured on Linux only.")
		}
		return nil
	})
}
