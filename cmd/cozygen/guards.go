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

func runGuards(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	flags := flag.NewFlagSet("cozygen guards RELEASE-OR-FOLDER", flag.ContinueOnError)
	flags.SetOutput(stderr)
	root := flags.String("root", "", rootUsage)
	names, err := parseOperands(flags, args)
	if err != nil {
		return err
	}
	if len(names) != 1 {
		return errors.New("give one release or folder: cozygen guards NAME")
	}
	p, err := openProject(*root)
	if err != nil {
		return err
	}
	release, err := p.release(ctx, names[0])
	if err != nil {
		return err
	}
	if !release.HasTemplates() {
		return fmt.Errorf("%s came without templates, so its guards are not known", names[0])
	}
	table := tabwriter.NewWriter(stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "KIND\tDIGEST\tTEMPLATE\tCLAIMED BY")
	for _, c := range release.Charts {
		slices.SortStableFunc(c.Guards, guard.ComparePlaces)
		for _, g := range c.Guards {
			claims := strings.Join(overrides.ClaimIDs(p.overrides.Claims(c.Kind, g.Digest)), ", ")
			fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", c.Kind, g.Digest, markdown.OneLine(guard.Place(g.Template, g.Line)), cmp.Or(claims, "-"))
		}
	}
	return table.Flush()
}
