package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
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
	// user has the provider installed. idleUser has the idle plugin under the same address.
	user, idleUser *playground.Playground
	// ratios holds each kind's ratio to the floor, which the large plan must keep.
	ratios map[string]float64
}

func newBench(ctx context.Context, s settings, scratch string, out io.Writer) (b *bench, err error) {
	b = &bench{settings: s, scratch: scratch, report: &report{out: out}, ratios: map[string]float64{}}
	b.peer = s.peer && s.kubeconfig != ""
	if b.checkout, err = tools.Checkout(); err != nil {
		return nil, err
	}
	finder := tools.NewFinder(b.checkout)
	if b.tofu, err = finder.Find(ctx, "tofu"); err != nil {
		return nil, err
	}
	if b.user, err = b.install(ctx, "./cmd/terraform-provider-cozystack", s.provider); err != nil {
		return nil, err
	}
	if b.idleUser, err = b.install(ctx, "./internal/dev/bench/idle", ""); err != nil {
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
	return b, nil
}

// install returns a new user who has a plugin as the provider. Without a
// program it builds the package, stripped as a release is.
func (b *bench) install(ctx context.Context, pkg, program string) (*playground.Playground, error) {
	home := filepath.Join(b.scratch, filepath.Base(pkg))
	user, err := playground.New(home)
	if err != nil {
		return nil, err
	}
	if program == "" {
		program = filepath.Join(home, tools.Executable("plugin"))
		if _, err := b.goCommand(ctx, "build", "-ldflags=-s -w", "-o", program, pkg); err != nil {
			return nil, err
		}
	}
	_, err = user.Mirror.Add(tools.ProviderSource, "0.1.0", program)
	return user, err
}

func (b *bench) goCommand(ctx context.Context, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Stderr = b.checkout, os.Stderr
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", strings.Join(args, " "), err, output)
	}
	return string(output), nil
}
