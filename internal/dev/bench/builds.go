package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/dev/playground"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/dev/tools"
)

const providerPackage = "./cmd/terraform-provider-cozystack"

// build compiles a package of a checkout, stripped as a release is.
func (b *bench) build(ctx context.Context, checkout, pkg string) (string, error) {
	dir, err := os.MkdirTemp(b.scratch, "build-")
	if err != nil {
		return "", err
	}
	program := filepath.Join(dir, tools.Executable("plugin"))
	_, err = command(ctx, checkout, "go", "build", "-ldflags=-s -w", "-o", program, pkg)
	return program, err
}

// buildRival returns the program that -against names, or builds that revision.
func (b *bench) buildRival(ctx context.Context) (string, error) {
	if info, err := os.Stat(b.against); err == nil && !info.IsDir() {
		return b.against, nil
	}
	name, commit, err := findRevision(ctx, b.checkout, b.against)
	if err != nil {
		return "", fmt.Errorf("-against: %w; -against= measures without one", err)
	}
	b.against = fmt.Sprintf("%s, at commit %.7s", name, commit)
	tree := filepath.Join(b.scratch, "rival")
	if _, err := command(ctx, b.scratch, "git", "clone", "--quiet", "--shared", "--no-checkout", b.checkout, tree); err != nil {
		return "", err
	}
	if _, err := command(ctx, tree, "git", "checkout", "--quiet", "--detach", commit); err != nil {
		return "", err
	}
	return b.build(ctx, tree, providerPackage)
}

// install returns a new user who has a program as the provider. env adds variables.
func (b *bench) install(program string, env ...string) (*playground.Playground, error) {
	home, err := os.MkdirTemp(b.scratch, "home-")
	if err != nil {
		return nil, err
	}
	user, err := playground.New(home, env...)
	if err != nil {
		return nil, err
	}
	_, err = user.Mirror.Add(tools.ProviderSource, "0.1.0", program)
	return user, err
}

// installBuilds makes the users of the provider, the idle plugin and the rival.
func (b *bench) installBuilds(ctx context.Context) (err error) {
	if b.provider == "" {
		b.provider, err = b.build(ctx, b.checkout, providerPackage)
	} else {
		b.provider, err = filepath.Abs(b.provider)
	}
	if err != nil {
		return err
	}
	if b.user, err = b.install(b.provider); err != nil {
		return err
	}
	if b.idle, err = b.build(ctx, b.checkout, "./internal/dev/bench/idle"); err != nil {
		return err
	}
	if b.idleUser, err = b.install(b.idle); err != nil || b.against == "" {
		return err
	}
	rival, err := b.buildRival(ctx)
	if err != nil {
		return err
	}
	b.rivalUser, err = b.install(rival)
	return err
}

func command(ctx context.Context, dir, program string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Stderr = dir, os.Stderr
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w\n%s", program, strings.Join(args, " "), err, output)
	}
	return string(output), nil
}
