// Command cozysandbox serves a stand-in for the Cozystack API on loopback.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	buildversion "github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/version"
)

// version is set by the linker, except under go install.
var version string

const fluxStep = 200 * time.Millisecond

const usage = `Usage: cozysandbox --kubeconfig FILE [--release NAME] [--source DIR] [--latency DURATION]

Serves a stand-in for the Cozystack API on a free loopback port until it is
interrupted. It installs nothing: Secrets and addresses are placeholders.
Tenant root exists in the namespace tenant-root.

  --kubeconfig FILE    write an admin's kubeconfig here once the server is ready
  --release NAME       serve a built-in release, or behave as a later patch release
                       such as v1.6.5 (default: the newest that is no preview)
  --source DIR         serve the charts and CRDs of a Cozystack source tree
  --latency DURATION   delay every request, for example by 50ms
  --version            print the version
  --help               print this text
`

// usageError is a mistake on the command line.
type usageError struct{ error }

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Args[1:], os.Stdout)
	stop()
	if err == nil {
		return
	}
	fmt.Fprintln(os.Stderr, "cozysandbox:", err)
	if errors.As(err, new(usageError)) {
		fmt.Fprint(os.Stderr, "\n", usage)
		os.Exit(2)
	}
	os.Exit(1)
}

func run(ctx context.Context, args []string, out io.Writer) error {
	options := sandbox.Options{Delays: sandbox.EvenDelays(fluxStep), NoRequestLog: true}
	flags := flag.NewFlagSet("cozysandbox", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	kubeconfig := flags.String("kubeconfig", "", "")
	source := flags.String("source", "", "")
	showVersion := flags.Bool("version", false, "")
	flags.StringVar(&options.Release, "release", "", "")
	flags.DurationVar(&options.Latency, "latency", 0, "")

	switch err := flags.Parse(args); {
	case errors.Is(err, flag.ErrHelp):
		_, err = fmt.Fprint(out, usage)
		return err
	case err != nil:
		return usageError{err}
	case *showVersion:
		_, err = fmt.Fprintln(out, "cozysandbox", buildversion.Of(version))
		return err
	case flags.NArg() > 0:
		return usageError{fmt.Errorf("unexpected argument %q", flags.Arg(0))}
	case *kubeconfig == "":
		return usageError{errors.New("--kubeconfig is required")}
	case options.Latency < 0:
		return usageError{errors.New("--latency cannot be negative")}
	case *source != "":
		if options.Charts, err = chart.Read(*source); err != nil {
			return err
		}
		if options.CRDs, err = chart.ReadCRDs(*source); err != nil {
			return err
		}
		options.Release = cmp.Or(options.Release, sandbox.ReleaseOf(options.Charts))
	}
	return serve(ctx, options, *kubeconfig, out)
}

func serve(ctx context.Context, options sandbox.Options, kubeconfig string, out io.Writer) error {
	server, err := sandbox.Start(options)
	if err != nil {
		return err
	}
	defer server.Close()
	if err := writeWhole(kubeconfig, server.Kubeconfig(sandbox.Admin)); err != nil {
		return fmt.Errorf("writing %s: %w", kubeconfig, err)
	}
	if _, err := fmt.Fprintf(out, "Serving %d kinds at %s; the kubeconfig is %s\n", len(server.Charts()), server.URL, kubeconfig); err != nil {
		return err
	}
	<-ctx.Done()
	return nil
}

// writeWhole renames a finished file of mode 0600 into place, so that no reader sees a part of it.
func writeWhole(path string, content []byte) error {
	if existing, err := os.Stat(path); err == nil && !existing.Mode().IsRegular() {
		return errors.New("it exists and is not a regular file")
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), ".cozysandbox-*")
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	if err = errors.Join(err, file.Close()); err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(file.Name()))
	}
	return nil
}
