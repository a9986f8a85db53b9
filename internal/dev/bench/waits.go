package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
)

// waits measures how long after Ready an apply ends. It always uses sandboxes,
// where an install takes as long as it is told to.
func (b *bench) waits(ctx context.Context) error {
	b.report.heading("From Ready to the end of an apply, on the sandbox")
	lengths := []time.Duration{b.wait / 10, b.wait / 3, b.wait}
	delays := make([]time.Duration, len(lengths))
	group, ctx := errgroup.WithContext(ctx)
	for index, length := range lengths {
		group.Go(func() (err error) {
			delays[index], err = b.waitOnce(ctx, length)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for index, length := range lengths {
		b.report.figure(fmt.Sprintf("an install of %s", length.Round(time.Millisecond)),
			delays[index].Seconds(), "%.2f s", atMost(max(length/10, time.Second).Seconds()))
	}
	return nil
}

func (b *bench) waitOnce(ctx context.Context, length time.Duration) (time.Duration, error) {
	f := newFleet(b.workloads[0], sandbox.RootNamespace, 1)
	w, err := b.newWorkspace(ctx, b.user, f.configuration(true))
	if err != nil {
		return 0, err
	}
	w.kubeconfig = filepath.Join(w.dir, "kubeconfig")
	c := &cluster{namespace: f.namespace, direct: w.kubeconfig}
	defer c.close()
	delays := sandbox.EvenDelays(time.Millisecond)
	delays.Install = length
	if err := errors.Join(c.startSandbox(sandbox.Options{Delays: delays, NoRequestLog: true}), c.connect()); err != nil {
		return 0, err
	}

	var ready, ended time.Time
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		defer func() { ready = time.Now() }()
		return c.awaitReady(ctx, f, 10*time.Millisecond)
	})
	group.Go(func() error {
		defer func() { ended = time.Now() }()
		_, err := w.apply(ctx)
		return err
	})
	err = group.Wait()
	return ended.Sub(ready), err
}
