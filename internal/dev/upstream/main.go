// Upstream fetches the schemas that tests read from Cozystack's git repository,
// for a checkout that has no reference data beside it.
package main

import (
	"context"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"regexp"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/upstream"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/dev/tools"
)

// commits are the points of upstream's history that tests name.
var commits = map[string]string{
	"v1.5.4":       "fe2fbd0d2448549286d8d594ab00776d03b2c9a3",
	"v1.6.2":       "bfde94fd26d35c5f0281a1285f194e7ca3041b6a",
	"pr-3797-base": "09dc7f47fb98788042ebf372ef2065d17773cf5d",
	"pr-3797":      "5bb2dd5cf25640f0308cb2e4242865f546b2d320",
}

// schemaFile matches the charts' schemas, the application definitions and the CRDs.
var schemaFile = regexp.MustCompile(`^packages/(apps|extra)/[^/]+/values\.schema\.json$|/cozyrds/[^/]+\.yaml$|cozystack\.io_[^/]+\.yaml$`)

func main() {
	log.SetFlags(0)
	repository := flag.String("repo", upstream.DefaultRepository, "Cozystack's git repository")
	flag.Parse()
	checkout, err := tools.Checkout()
	if err != nil {
		log.Fatal(err)
	}
	for name, commit := range commits {
		dir := filepath.Join(tools.UpstreamSchemas(checkout), name)
		if err := fetch(context.Background(), *repository, commit, dir); err != nil {
			log.Fatal(err)
		}
		fmt.Println(dir)
	}
}

// fetch fills a staging folder and renames it, so that dir is whole or absent.
func fetch(ctx context.Context, repository, commit, dir string) error {
	if _, err := os.Stat(dir); err == nil {
		return nil
	}
	tree, cleanup, err := upstream.Checkout(ctx, repository, commit)
	if err != nil {
		return err
	}
	defer cleanup()
	staging := dir + ".partial"
	err = fs.WalkDir(os.DirFS(tree), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !schemaFile.MatchString(name) {
			return err
		}
		content, err := os.ReadFile(filepath.Join(tree, name))
		if err != nil {
			return err
		}
		if err := os.MkdirAll(filepath.Dir(filepath.Join(staging, name)), 0o755); err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(staging, name), content, 0o644)
	})
	if err != nil {
		return err
	}
	return os.Rename(staging, dir)
}
