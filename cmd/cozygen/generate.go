package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/pipeline"
)

func runGenerate(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	flags := flag.NewFlagSet("cozygen generate", flag.ContinueOnError)
	flags.SetOutput(stderr)
	root := flags.String("root", ".", "the project's `folder`")
	source := flags.String("cozystack", "", "a Cozystack `folder or tag` to fold into the ledger first")
	release := flags.String("release", "", "the `name` to record it under (default: the tag)")
	descriptions := flags.Bool("descriptions", false, "keep the descriptions in its schemas")
	if err := flags.Parse(args); err != nil {
		return err
	}
	options := pipeline.Options{Root: *root}
	if *source != "" {
		options.Folds = []pipeline.Fold{{Dir: *source, Release: *release, Descriptions: *descriptions}}
	}
	if flags.NArg() > 0 {
		return errors.New("unexpected argument")
	}
	result, err := pipeline.Build(ctx, options)
	if err != nil {
		return err
	}
	changes, err := result.Write()
	if err != nil {
		return err
	}
	for _, note := range result.Notes {
		fmt.Fprintln(stderr, "note:", note)
	}
	fmt.Fprintf(stdout, "%d kinds: %d files written, %d removed\n", len(result.Kinds), len(changes.Written), len(changes.Removed))
	return nil
}
