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
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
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
	var names []string
	// Parse stops at each operand, and flags may follow it.
	for ; ; args = flags.Args()[1:] {
		if err := flags.Parse(args); err != nil {
			return err
		}
		if flags.NArg() == 0 {
			break
		}
		names = append(names, flags.Arg(0))
	}
	if len(names) != 2 {
		return errors.New("give two releases or folders: cozygen diff OLD NEW")
	}
	if *format != "markdown" && *format != "json" {
		return fmt.Errorf("unknown format %q: use markdown or json", *format)
	}

	report, err := compare(*root, names[0], names[1])
	if err != nil {
		return err
	}
	if *format == "markdown" {
		_, err = io.WriteString(stdout, report.Markdown())
		return err
	}
	encoder := json.NewEncoder(stdout)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(report)
}

func compare(root, oldName, newName string) (changes.Report, error) {
	record, err := ledger.Load(os.DirFS(filepath.Join(root, ledger.Folder)))
	if err != nil {
		return changes.Report{}, err
	}
	set, errOverrides := overrides.Load(os.DirFS(filepath.Join(root, overrides.Folder)))
	if errors.Is(errOverrides, fs.ErrNotExist) {
		errOverrides = nil // Two folders can be compared anywhere.
	}
	from, errFrom := readRelease(record, oldName)
	to, errTo := readRelease(record, newName)
	if err := errors.Join(errOverrides, errFrom, errTo); err != nil {
		return changes.Report{}, err
	}
	return changes.Compare(from, to, set), nil
}

func readRelease(record *ledger.Ledger, name string) (changes.Release, error) {
	charts, err := record.Charts(name)
	if err != nil {
		if _, missing := os.Stat(name); missing != nil {
			return changes.Release{}, fmt.Errorf("%s is no folder, and %w", name, err)
		}
		charts, err = chart.Read(name)
	}
	return changes.Release{Name: name, Charts: charts}, err
}
