package main

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/dev/playground"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/dev/tools"
)

// bench is what the parts share.
type bench struct {
	settings
	report                  *report
	cluster                 *cluster
	checkout, scratch, tofu string
	// idle is the idle plugin's program.
	idle string
	// user has the provider installed. idleUser has the idle plugin under the same
	// address, and rivalUser, if any, the build that we compare with.
	user, idleUser, rivalUser *playground.Playground
}

func newBench(ctx context.Context, s settings, scratch string, out io.Writer) (b *bench, err error) {
	b = &bench{settings: s, scratch: scratch, report: &report{out: out}}
	b.peer = s.peer && s.kubeconfig != ""
	if b.checkout, err = tools.Checkout(); err != nil {
		return nil, err
	}
	finder := tools.NewFinder(b.checkout)
	if b.tofu, err = finder.Find(ctx, "tofu"); err != nil {
		return nil, err
	}
	if err := b.installBuilds(ctx); err != nil {
		return nil, err
	}
	if b.peer {
		program, err := finder.Find(ctx, "terraform-provider-kubernetes")
		if err != nil {
			return nil, err
		}
		if _, err := b.user.Mirror.Add(peerSource, tools.KubernetesProviderVersion, program); err != nil {
			return nil, err
		}
	}
	version, err := b.user.Command(ctx, scratch, b.tofu, "version").Output()
	if err != nil {
		return nil, fmt.Errorf("tofu version: %w", err)
	}
	if b.cluster, err = openCluster(s, scratch); err != nil {
		return nil, err
	}
	cli, _, _ := strings.Cut(string(version), "\n")
	fmt.Fprintf(out, "%s on %s with %d cores, against %s. A plan's time is the median of %d runs.\n",
		cli, tools.Platform, runtime.NumCPU(), b.cluster.name, s.runs)
	if b.against != "" {
		fmt.Fprintf(out, "The last release is %s.\n", b.against)
	}
	return b, nil
}
