package main

import (
	"context"
	"flag"
	"fmt"
	"io"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/bump"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/upstream"
)

func runBump(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	options := bump.Options{Report: stdout, Log: stderr}
	flags := flag.NewFlagSet("cozygen bump", flag.ContinueOnError)
	flags.SetOutput(stderr)
	flags.StringVar(&options.Root, "root", ".", "the project's `folder`")
	flags.StringVar(&options.Repository, "repo", upstream.DefaultRepository, "upstream's git `URL`")
	flags.StringVar(&options.Preview, "preview", bump.DefaultPreview, "upstream's `branch` to follow as a preview")
	flags.StringVar(&options.Remote, "remote", bump.DefaultRemote, "the `remote` to push to")
	flags.StringVar(&options.Branch, "branch", bump.DefaultBranch, "the pull request's `branch`")
	flags.StringVar(&options.Base, "base", "", "the `branch` to merge into (default: the current one)")
	flags.StringVar(&options.Generate, "generate", bump.DefaultGenerate, "the shell `command` that folds in $COZYSTACK as $RELEASE")
	flags.StringVar(&options.Test, "test", bump.DefaultTest, "the shell `command` that tests the result")
	flags.StringVar(&options.Verify, "verify", bump.DefaultVerify, "the shell `command` that holds the rules against Helm, and prints Markdown")
	flags.BoolVar(&options.DryRun, "dry-run", false, "print the report and stop")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if flags.NArg() > 0 {
		return fmt.Errorf("unexpected argument %q: bump takes only flags", flags.Arg(0))
	}
	outcome, err := bump.Run(ctx, options)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(stdout, "\nResult: %s.\n", outcome)
	return err
}
