package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/dev/playground"
)

const wideToNarrowLimit = 5

// creates makes fleets with each build by turns, each on a server that holds no other.
func (b *bench) creates(ctx context.Context) error {
	users := []*playground.Playground{b.user}
	if b.rivalUser != nil {
		users = append(users, b.rivalUser)
	}
	for _, w := range b.workloads {
		b.report.heading(fmt.Sprintf("Creating %d × %s, not waiting", b.objects, w.resource.Kind))
		medians, err := byTurns(b.runs, len(users), func(index int) (sample, error) {
			return b.withFleet(ctx, users[index], newFleet(w, b.cluster.namespace, b.objects), func(w workspace) (sample, error) {
				return w.apply(ctx)
			})
		})
		if err != nil {
			return err
		}
		b.report.command("create", medians[0], medians[0], target{})
		if b.rivalUser != nil {
			b.report.command("create: the last release", medians[1], medians[1], target{})
			b.report.command("create, to the last release", medians[0], medians[1], atMost(slowdownLimit))
		}
	}
	return nil
}

// withFleet measures in a workspace that configures a fleet, and then removes the fleet.
func (b *bench) withFleet(ctx context.Context, user *playground.Playground, f fleet, measure func(workspace) (sample, error)) (sample, error) {
	w, err := b.newWorkspace(ctx, user, f.configuration(false))
	if err != nil {
		return sample{}, err
	}
	s, err := measure(w)
	return s, errors.Join(err, b.cluster.remove(ctx, f))
}

// wideObject shows how the plugin's own CPU time grows with one object's spec.
func (b *bench) wideObject(ctx context.Context) error {
	meter, err := b.build(ctx, b.checkout, "./internal/dev/bench/meter")
	if err != nil {
		return err
	}
	times := filepath.Join(b.scratch, "cpu")
	user, err := b.install(meter, "BENCH_PLUGIN="+b.provider, "BENCH_CPU="+times)
	if err != nil {
		return err
	}
	b.report.heading("Plugin CPU to create and plan one Postgres")
	sizes := []int{1, b.entries}
	medians, err := byTurns(min(b.runs, longRuns), len(sizes), func(index int) (sample, error) {
		f := newFleet(wideWorkload(sizes[index]), b.cluster.namespace, 1)
		return b.withFleet(ctx, user, f, func(w workspace) (sample, error) {
			if _, err := w.apply(ctx); err != nil {
				return sample{}, err
			}
			if err := b.cluster.awaitReady(ctx, f, 50*time.Millisecond); err != nil {
				return sample{}, err
			}
			if _, err := w.run(ctx, "plan"); err != nil {
				return sample{}, err
			}
			cpu, err := drainTimes(times)
			return sample{wall: cpu}, err
		})
	})
	if err != nil {
		return err
	}
	b.report.command("one user and one database", medians[0], medians[0], target{})
	b.report.command(fmt.Sprintf("%d of each, to one", sizes[1]), medians[1], medians[0], atMost(wideToNarrowLimit))

	// The CLI itself would take many minutes at ten times the width.
	once, tenfold, err := b.growth(ctx, "./internal/runtime/provider", "BenchmarkWide", fmt.Sprint("-entries=", b.entries))
	if err != nil {
		return err
	}
	b.report.command(fmt.Sprintf("with no CLI: %d of each, to %d", 10*b.entries, b.entries), tenfold, once, atMost(linearLimit))
	return nil
}

// drainTimes sums what the meter wrote, and removes the file.
func drainTimes(file string) (sum time.Duration, err error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return 0, err
	}
	for line := range strings.FieldsSeq(string(text)) {
		spent, err := time.ParseDuration(line)
		if err != nil {
			return 0, err
		}
		sum += spent
	}
	return sum, os.Remove(file)
}
