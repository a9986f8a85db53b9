package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/changes"
)

const diffUsage = `Usage: cozygen diff OLD NEW [flags]

OLD and NEW are releases of the ledger, or folders. Write ./NAME for a folder
that has a release's name. Outside a checkout, the ledger is the one built in.

`

func runDiff(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	flags := flag.NewFlagSet("cozygen diff", flag.ContinueOnError)
	flags.SetOutput(stderr)
	flags.Usage = func() {
		fmt.Fprint(stderr, diffUsage)
		flags.PrintDefaults()
	}
	root := flags.String("root", "", rootUsage)
	format := flags.String("format", "markdown", "the report's `format`: markdown or json")
	names, err := parseOperands(flags, args)
	if err != nil {
		return err
	}
	if len(names) != 2 {
		return errors.New("give two releases or folders: cozygen diff OLD NEW")
	}
	if *format != "markdown" && *format != "json" {
		return fmt.Errorf("unknown format %q: use markdown or json", *format)
	}

	p, err := openProject(*root)
	if err != nil {
		return err
	}
	from, errFrom := p.release(ctx, names[0])
	to, errTo := p.release(ctx, names[1])
	if err := errors.Join(errFrom, errTo); err != nil {
		return err
	}
	report := changes.Compare(from, to, p.overrides, changes.WithExamples(p.examples))
	if *format == "markdown" {
		_, err = io.WriteString(stdout, report.Markdown())
		return err
	}
	encoder := json.NewEncoder(stdout)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(report)
}

// parseOperands returns the operands, among which flags may stand.
func parseOperands(flags *flag.FlagSet, args []string) (operands []string, err error) {
	// Parse stops at each operand.
	for ; ; args = flags.Args()[1:] {
		if err := flags.Parse(args); err != nil || flags.NArg() == 0 {
			return operands, err
		}
		operands = append(operands, flags.Arg(0))
	}
}
