// Demo applies examples/demo with OpenTofu against the sandbox, and shows what
// happened. It works in a temporary folder, which it always removes.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/dev/playground"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/dev/tools"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
)

// release is one that has all that examples/demo uses, whatever later ones drop.
const release = "v1.6.2"

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: demo PROVIDER VERSION")
	}
	// Surviving SIGPIPE lets `make demo | head` clean up. It is no reason to stop:
	// the sandbox gets one too, from a connection that a plugin has just closed.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	err := run(ctx, os.Args[1], os.Args[2])
	stop()
	if err != nil {
		log.Fatalf("The demo stopped: %v", err)
	}
}

func run(ctx context.Context, provider, version string) error {
	checkout, err := tools.Checkout()
	if err != nil {
		return err
	}
	tofu, err := tools.NewFinder(checkout).Find(ctx, "tofu")
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "cozystack-demo-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	user, err := playground.New(filepath.Join(scratch, "home"))
	if err != nil {
		return err
	}
	server, err := sandbox.Start(sandbox.Options{Release: release})
	if err != nil {
		return err
	}
	defer server.Close()

	d := demo{user: user, server: server, tofu: tofu, dir: filepath.Join(scratch, "demo")}
	_, err = user.Mirror.Add(tools.ProviderSource, version, provider)
	if err := errors.Join(err,
		os.WriteFile(user.Kubeconfig, server.Kubeconfig(sandbox.Admin), 0o600),
		playground.CopyConfiguration(d.dir, filepath.Join(checkout, "examples", "demo")),
	); err != nil {
		return err
	}
	return d.play(ctx)
}

type demo struct {
	user      *playground.Playground
	server    *sandbox.Server
	tofu, dir string
}

func (d demo) play(ctx context.Context) error {
	heading("The sandbox serves Cozystack's API at " + d.server.URL + ". It installs nothing.")
	if _, err := d.capture(ctx, "init"); err != nil {
		return err
	}
	if err := d.show(ctx, "Apply examples/demo", "apply", "-auto-approve"); err != nil {
		return err
	}
	heading("The server stored what the configuration says, and no default")
	if err := d.showStored(ctx); err != nil {
		return err
	}
	if err := d.show(ctx, "A second plan is empty", "plan", "-detailed-exitcode"); err != nil {
		return err
	}
	heading("Clean up: tofu destroy")
	destroyed, err := d.capture(ctx, "destroy", "-auto-approve", "-no-color")
	if err != nil {
		return err
	}
	lines := strings.Split(strings.TrimSpace(string(destroyed)), "\n")
	fmt.Println(lines[len(lines)-1])
	return nil
}

// show runs tofu for the user to watch.
func (d demo) show(ctx context.Context, title string, args ...string) error {
	heading(title + ": tofu " + args[0])
	if info, err := os.Stdout.Stat(); err != nil || info.Mode()&os.ModeCharDevice == 0 {
		args = append(args, "-no-color")
	}
	cmd := d.user.Command(ctx, d.dir, d.tofu, args...)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("tofu %s: %w", args[0], err)
	}
	return nil
}

// capture runs tofu, and lets the user see only its errors.
func (d demo) capture(ctx context.Context, args ...string) ([]byte, error) {
	cmd := d.user.Command(ctx, d.dir, d.tofu, args...)
	cmd.Stderr = os.Stderr
	output, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("tofu %s: %w", args[0], err)
	}
	return output, nil
}

func heading(text string) {
	fmt.Printf("\n==> %s\n", text)
}
