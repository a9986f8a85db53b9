// Command cozygen generates the provider from Cozystack's chart schemas, follows
// upstream, writes and checks configurations, and checks a cluster before an upgrade.
// It builds without the code that it writes.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	buildversion "github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/version"
)

// version is set by the linker, except under go install.
var version string

type command struct {
	name, summary string
	run           func(ctx context.Context, args []string, stdout, stderr io.Writer) error
}

var commands = []command{
	{"generate", "write the provider's code, after folding in a release if one is given", runGenerate},
	{"diff", "compare two releases or folders, and say what breaks users", runDiff},
	{"guards", "list what a release's templates refuse, and the rules that claim it", runGuards},
	{"bump", "follow upstream, and open or update a pull request if facts changed", runBump},
	{"verify", "hold the plan's verdicts against helm template on a Cozystack tree", runVerify},
	{"check", "say what a platform upgrade will do to each application of a cluster", runCheck},
	{"import", "write configuration and import blocks for what a namespace holds", runImport},
	{"lint", "find misspelt keys in nested attributes, which Terraform drops in silence", runLint},
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	status := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	os.Exit(status)
}

// run returns the exit status: 1 if a command fails, and 2 if there is none
// to run, or if check finds something to do.
func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	if len(args) == 0 {
		usage(stderr)
		return 2
	}
	switch args[0] {
	case "help", "-h", "-help", "--help":
		usage(stdout)
		return 0
	case "version", "-version", "--version":
		fmt.Fprintln(stdout, "cozygen", buildversion.Of(version))
		return 0
	}
	for _, command := range commands {
		if command.name != args[0] {
			continue
		}
		switch err := command.run(ctx, args[1:], stdout, stderr); {
		case errors.Is(err, errActionNeeded):
			return 2
		case err != nil && !errors.Is(err, flag.ErrHelp):
			fmt.Fprintln(stderr, err)
			return 1
		}
		return 0
	}
	fmt.Fprintf(stderr, "cozygen: unknown command %q\n\n", args[0])
	usage(stderr)
	return 2
}

func usage(w io.Writer) {
	fmt.Fprint(w, "Usage: cozygen COMMAND [flags]\n       cozygen --help | --version\n\nCommands:\n")
	for _, command := range commands {
		fmt.Fprintf(w, "  %-9s %s\n", command.name, command.summary)
	}
	fmt.Fprint(w, "\nRun cozygen COMMAND --help for its flags.\n")
}
