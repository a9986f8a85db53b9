package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/pipeline"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/upstream"
)

func runGenerate(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	flags := flag.NewFlagSet("cozygen generate", flag.ContinueOnError)
	flags.SetOutput(stderr)
	root := flags.String("root", ".", "the project's `folder`")
	source := flags.String("cozystack", "", "a Cozystack `folder or tag` to fold into the ledger first")
	catalog := flags.String("catalog", "", "a `folder` with charts of your own, to fold in beside Cozystack's")
	release := flags.String("release", "", "the `name` to record it under (default: the tag)")
	repository := flags.String("repo", upstream.DefaultRepository, "the git `URL` that has the tag")
	descriptions := flags.Bool("descriptions", false, "keep the descriptions in its schemas, for a catalog of your own")
	served := flags.String("openapi", "", "served OpenAPI `files` of groups without CRDs, with commas between them, to fold into the release")
	retire := flags.String("retire", "", "a `preview` for the ledger to forget; its attributes stay, deprecated")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if flags.NArg() > 0 {
		return fmt.Errorf("unexpected argument %q: a folder or tag goes after --cozystack", flags.Arg(0))
	}

	options := pipeline.Options{Root: *root}
	documents := strings.FieldsFunc(*served, func(r rune) bool { return r == ',' })
	if *retire != "" {
		options.Retire = []string{*retire}
	}
	switch {
	case *catalog != "" && (*source != "" || len(documents) > 0):
		return errors.New("--catalog goes with neither --cozystack nor --openapi: fold in one at a time")
	case *catalog != "" && *release == "":
		return errors.New("--catalog needs --release, to name the catalog")
	case *catalog != "":
		options.Folds = []pipeline.Fold{{Dir: *catalog, Release: *release, Descriptions: *descriptions, Catalog: true}}
	case *source != "":
		fold, cleanup, err := locateFold(ctx, *source, *release, *repository)
		if err != nil {
			return err
		}
		defer cleanup()
		fold.Descriptions, fold.OpenAPI = *descriptions, documents
		options.Folds = []pipeline.Fold{fold}
	case len(documents) > 0:
		if *release == "" {
			return errors.New("--openapi needs --release, to name the release that served the documents")
		}
		options.Folds = []pipeline.Fold{{Release: *release, OpenAPI: documents}}
	case *release != "" || *descriptions:
		return errors.New("--release and --descriptions need --cozystack or --catalog")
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
		fmt.Fprintln(stdout, "note:", note)
	}
	fmt.Fprintf(stdout, "kinds: %d, files written: %d, files removed: %d\n", len(result.Kinds), len(changes.Written), len(changes.Removed))
	return nil
}

// locateFold takes source for a folder if there is one, and otherwise fetches it.
func locateFold(ctx context.Context, source, release, repository string) (fold pipeline.Fold, cleanup func(), err error) {
	if info, err := os.Stat(source); err == nil && info.IsDir() {
		if release == "" {
			return fold, nil, fmt.Errorf("%s is a folder, so --release must name it: a version such as v1.6.2, or any other word for a preview", source)
		}
		return pipeline.Fold{Dir: source, Release: release}, func() {}, nil
	}
	if filepath.IsAbs(source) || strings.HasPrefix(source, ".") {
		return fold, nil, fmt.Errorf("%s: no such folder", source)
	}
	dir, cleanup, err := upstream.Checkout(ctx, repository, source)
	if err != nil {
		return fold, nil, fmt.Errorf("%s is no folder, and could not be fetched as a tag: %w", source, err)
	}
	return pipeline.Fold{Dir: dir, Release: cmp.Or(release, source)}, cleanup, nil
}
