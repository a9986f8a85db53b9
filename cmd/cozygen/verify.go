package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/overrides"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/resolve"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/verify"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
)

func runVerify(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	var options verify.Options
	flags := flag.NewFlagSet("cozygen verify", flag.ContinueOnError)
	flags.SetOutput(stderr)
	root := flags.String("root", ".", "the project's `folder`, which has the ledger and the overrides")
	flags.StringVar(&options.Tree, "cozystack", "", "the `folder` of a Cozystack tree, with its templates")
	flags.StringVar(&options.Release, "release", "", "the tree's `name` in the ledger")
	flags.StringVar(&options.Helm, "helm", "helm", "the Helm `program`")
	flags.StringVar(&options.Cache, "cache", "", "a `folder` that keeps Helm's answers between runs")
	flags.Uint64Var(&options.Seed, "seed", 1, "the `number` that the specs are drawn from")
	flags.IntVar(&options.Specs, "specs", 1000, "about how many specs to draw")
	only := flags.String("kinds", "", "the API `kinds` to verify, with commas between them (default: all)")
	most := flags.Int("examples", 25, "how many examples to print of each outcome, or 0 for all")
	if err := flags.Parse(args); err != nil {
		return err
	}
	switch {
	case flags.NArg() > 0:
		return fmt.Errorf("unexpected argument %q: the tree's folder goes after --cozystack", flags.Arg(0))
	case options.Tree == "" || options.Release == "":
		return errors.New("give a tree and its name in the ledger: cozygen verify --cozystack FOLDER --release NAME")
	case options.Specs < 1 || options.Specs > mostSpecs:
		return fmt.Errorf("--specs must be from 1 to %d", mostSpecs)
	}
	if *only != "" {
		options.Only = strings.Split(strings.ReplaceAll(*only, " ", ""), ",")
	}

	var err error
	if options.Kinds, err = projectKinds(*root); err != nil {
		return err
	}
	if options.World, err = verify.ReadWorld(filepath.Join(*root, overrides.Folder, verify.WorldFile)); err != nil {
		return err
	}
	report, err := verify.Run(ctx, options)
	if err != nil {
		return err
	}
	_, err = io.WriteString(stdout, report.Markdown(*most))
	return err
}

// mostSpecs take Helm some hours.
const mostSpecs = 100_000

// projectKinds resolves a project's ledger and overrides as they are on disk.
func projectKinds(root string) ([]*kind.Kind, error) {
	record, errLedger := ledger.Load(os.DirFS(filepath.Join(root, ledger.Folder)))
	set, errOverrides := overrides.Load(os.DirFS(filepath.Join(root, overrides.Folder)))
	if err := errors.Join(errLedger, errOverrides); err != nil {
		return nil, err
	}
	resolved, _, err := resolve.Kinds(record, set)
	kinds := make([]*kind.Kind, len(resolved))
	for index, k := range resolved {
		kinds[index] = k.Runtime()
	}
	return kinds, err
}
