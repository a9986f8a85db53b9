package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/changes"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/overrides"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/upstream"
	overridefiles "github.com/terraformprovidercozystack/terraform-provider-cozystack/overrides"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/schemas"
)

const rootUsage = "a checkout's `folder`, for its ledger and overrides (default: the working directory if it is one, else those built in)"

// project is what reports are made from: a checkout's files, or those built in.
type project struct {
	ledger    *ledger.Ledger
	overrides *overrides.Set
	// examples is nil outside a checkout.
	examples fs.FS
}

func openProject(root string) (p project, err error) {
	folder := func(name string) fs.FS { return os.DirFS(filepath.Join(cmp.Or(root, "."), name)) }
	var ledgerFiles, overrideFiles fs.FS = schemas.FS, overridefiles.FS
	// Other projects have a folder named schemas too.
	switch {
	case ledger.Exists(folder(ledger.Folder)):
		ledgerFiles, overrideFiles, p.examples = folder(ledger.Folder), folder(overrides.Folder), folder("examples")
	case root != "":
		return p, fmt.Errorf("%s has no ledger in %s/: give a checkout of the provider, or leave --root out to use the built-in one", root, ledger.Folder)
	}
	if p.ledger, err = ledger.Load(ledgerFiles); err != nil {
		return p, err
	}
	if p.overrides, err = overrides.Load(overrideFiles); errors.Is(err, fs.ErrNotExist) {
		err = nil // A ledger needs none.
	}
	return p, err
}

// release returns the ledger's release of a name, or else reads the folder.
func (p project) release(ctx context.Context, name string) (changes.Release, error) {
	release, err := changes.Recorded(p.ledger, name)
	if err == nil {
		if slices.Contains(p.ledger.Releases(), ledger.Release{Name: release.Name}) {
			release.Browse = upstream.BrowseURL(upstream.DefaultRepository, release.Name)
		}
		return release, nil
	}
	if _, missing := os.Stat(name); missing != nil {
		return release, fmt.Errorf("%s is no folder, and %w", name, err)
	}
	release, err = changes.ReadTree(name, name)
	release.Browse = upstream.BrowseCheckout(ctx, name)
	return release, err
}
