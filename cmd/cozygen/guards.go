package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/guard"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/markdown"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/overrides"
)

func runGuards(_ context.Context, args []string, stdout, stderr io.Writer) error {
	flags := flag.NewFlagSet("cozygen guards RELEASE-OR-FOLDER", flag.ContinueOnError)
	flags.SetOutput(stderr)
	root := flags.String("root", ".", "the project's `folder`, which has the ledger and the overrides")
	names, err := parseOperands(flags, args)
	if err != nil {
		return err
	}
	if len(names) != 1 {
		return errors.New("give one release or folder: cozygen guards NAME")
	}
	releases, set, err := readReleases(*root, names)
	if err != nil {
		return err
	}
	if !releases[0].HasTemplates() {
		return fmt.Errorf("%s came without templates, so its guards are not known", names[0])
	}
	table := tabwriter.NewWriter(stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "KIND\tDIGEST\tTEMPLATE\tCLAIMED BY")
	for _, c := range releases[0].Charts {
		slices.SortStableFunc(c.Guards, guard.ComparePlaces)
		for _, g := range c.Guards {
			claims := strings.Join(overrides.ClaimIDs(set.Claims(c.Kind, g.Digest)), ", ")
			fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", c.Kind, g.Digest, markdown.OneLine(guard.Place(g.Template, g.Line)), cmp.Or(claims, "-"))
		}
	}
	return table.Flush()
}
