// Bench measures the provider against an idle plugin and the last release, and
// prints each ratio beside its target.
// docs/maintainers/performance.md has the method.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"
)

// part is a group of measurements that can run alone.
type part struct {
	name string
	run  func(*bench, context.Context) error
}

var parts = []part{
	{"one", (*bench).oneObject},
	{"plan", (*bench).manyObjects},
	{"create", (*bench).creates},
	{"wide", (*bench).wideObject},
	{"large", (*bench).largeState},
	{"schema", (*bench).schemaCosts},
	{"wait", (*bench).waits},
	{"generation", (*bench).generation},
}

type settings struct {
	parts                           []part
	workloads                       []workload
	objects, entries, runs          int
	latency, wait                   time.Duration
	kubeconfig, namespace, provider string
	against                         string
	peer                            bool
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Args[1:], os.Stdout)
	stop()
	if err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, out io.Writer) error {
	s, err := parseFlags(args)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "cozystack-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	b, err := newBench(ctx, s, scratch, out)
	if err != nil {
		return err
	}
	defer b.cluster.close()
	for _, p := range s.parts {
		if err := p.run(b, ctx); err != nil {
			return fmt.Errorf("%s: %w", p.name, err)
		}
	}
	b.report.summary()
	return nil
}

func parseFlags(args []string) (s settings, err error) {
	flags := flag.NewFlagSet("bench", flag.ContinueOnError)
	partNames := choiceFlag(flags, "parts", "parts to run", parts, func(p part) string { return p.name })
	kindNames := choiceFlag(flags, "kinds", "kinds to measure", workloads, func(w workload) string { return w.typeName })
	flags.IntVar(&s.objects, "objects", 200, "objects in a plan; the large plan has ten times as many")
	flags.IntVar(&s.entries, "entries", 500, "users and databases of the wide object; the widest has ten times as many")
	flags.IntVar(&s.runs, "runs", 7, "runs of each plan and create, of which the median counts")
	flags.DurationVar(&s.latency, "latency", 50*time.Millisecond, "latency to add to each request")
	flags.DurationVar(&s.wait, "wait", 30*time.Second, "length of the longest wait")
	flags.StringVar(&s.kubeconfig, "kubeconfig", "", "a real server to write to, instead of the sandbox")
	flags.StringVar(&s.namespace, "namespace", "tenant-root", "namespace to use on a real server")
	flags.StringVar(&s.provider, "provider", "", "a provider program to measure, instead of a new build")
	flags.StringVar(&s.against, "against", lastRelease, "a release, a git revision or a provider program to compare with; empty for none")
	flags.BoolVar(&s.peer, "peer", true, "on a real server, measure kubernetes_manifest too")
	if err := flags.Parse(args); err != nil {
		return s, err
	}
	switch {
	case flags.NArg() > 0:
		return s, fmt.Errorf("unexpected argument %q", flags.Arg(0))
	case s.objects < 1 || s.entries < 1 || s.runs < 1 || s.wait <= 0:
		return s, errors.New("-objects, -entries, -runs and -wait must be positive")
	}
	s.parts, s.workloads = *partNames, *kindNames
	return s, nil
}

// choiceFlag declares a flag that picks some of all by name. The default is all.
func choiceFlag[T any](flags *flag.FlagSet, name, usage string, all []T, nameOf func(T) string) *[]T {
	var names []string
	for _, item := range all {
		names = append(names, nameOf(item))
	}
	chosen := all
	flags.Func(name, usage+", of "+strings.Join(names, ","), func(list string) error {
		chosen = nil
		for word := range strings.SplitSeq(list, ",") {
			index := slices.Index(names, word)
			if index < 0 {
				return fmt.Errorf("%q is none of %s", word, strings.Join(names, ", "))
			}
			chosen = append(chosen, all[index])
		}
		return nil
	})
	return &chosen
}
