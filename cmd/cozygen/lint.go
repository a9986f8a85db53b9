package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/problem"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/tools/lint"
)

const lintUsage = `Usage: cozygen lint [PATH...]

Reports misspelt keys inside the nested attributes of cozystack resources, which
Terraform and OpenTofu drop in silence. It reads the .tf, .tofu, .tf.json and
.tofu.json files in and below each folder (default "."), or beside each file,
and exits with 1 if it finds any. A file may have 8 MiB, and 1,000 levels of
brackets and chained operators.
`

func runLint(_ context.Context, args []string, stdout, stderr io.Writer) error {
	flags := flag.NewFlagSet("lint", flag.ContinueOnError)
	flags.SetOutput(io.Discard) // main prints the error
	err := flags.Parse(args)
	if errors.Is(err, flag.ErrHelp) {
		fmt.Fprint(stdout, lintUsage)
		return nil
	} else if err != nil {
		fmt.Fprint(stderr, lintUsage)
		return err
	}
	kinds, err := builtInKinds()
	if err != nil {
		return err
	}
	paths := flags.Args()
	if len(paths) == 0 {
		paths = []string{"."}
	}
	files, err := lint.Paths(paths, kinds)
	var findings problem.List
	if errors.As(err, &findings) {
		fmt.Fprintln(stdout, findings)
		return fmt.Errorf("files read: %d, problems: %d", files, len(findings))
	} else if err != nil {
		return err
	}
	fmt.Fprintf(stdout, "files read: %d, problems: 0\n", files)
	return nil
}
