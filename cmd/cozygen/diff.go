package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/changes"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/overrides"
)

const diffUsage = `Usage: cozygen diff OLD NEW [flags]

OLD and NEW are releases of the ledger, or folders. Write ./NAME for a folder
that has a release's name.

`

func runDiff(_ context.Context, args []string, stdout, stderr io.Writer) error {
	flags := flag.NewFlagSet("cozygen diff", flag.ContinueOnError)
	flags.SetOutput(stderr)
	flags.Usage = func() {
		fmt.Fprint(stderr, diffUsage)
		flags.PrintDefaults()
	}
	root := flags.String("root", ".", "the project's `folder`, which has the ledger and the overrides")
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

	releases, set, err := readReleases(*root, names)
	if err != nil {
		return err
	}
	report := changes.Compare(releases[0], releases[1], set)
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

// readReleases returns each name's release of the ledger, or else its folder, and the overrides.
func readReleases(root string, names []string) ([]changes.Release, *overrides.Set, error) {
	record, err := ledger.Load(os.DirFS(filepath.Join(root, ledger.Folder)))
	if err != nil {
		return nil, nil, err
	}
	set, err := overrides.Load(os.DirFS(filepath.Join(root, overrides.Folder)))
	if errors.Is(err, fs.ErrNotExist) {
		err = nil // Folders can be read anywhere.
	}
	var releases []changes.Release
	for _, name := range names {
		release, errRead := readRelease(record, name)
		releases, err = append(releases, release), errors.Join(err, errRead)
	}
	return releases, set, err
}

func readRelease(record *ledger.Ledger, name string) (changes.Release, error) {
	release, err := changes.Recorded(record, name)
	if err == nil {
		return release, nil
	}
	if _, missing := os.Stat(name); missing != nil {
		return release, fmt.Errorf("%s is no folder, and %w", name, err)
	}
	return changes.ReadTree(name, name)
}
