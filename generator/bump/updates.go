package bump

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/changes"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/upstream"
)

// update is a release, fetched into dir, whose facts differ from the ledger's.
type update struct {
	from, to changes.Release
	dir      string
	// replaces are the reconstructions whose place the release takes.
	replaces []changes.Release
	// problem says why the release cannot be read or folded in.
	problem string
}

// isNews also holds for the first templates, without which no later guard could be compared.
func (u *update) isNews() bool {
	return len(changes.Compare(u.from, u.to, nil).Changes) > 0 || u.to.HasTemplates() && !u.from.HasTemplates()
}

func (u *update) variables() []string { return []string{"COZYSTACK=" + u.dir, "RELEASE=" + u.to.Name} }

func (j *job) ledger() (*ledger.Ledger, error) {
	return ledger.Load(os.DirFS(filepath.Join(j.work, ledger.Folder)))
}

func (j *job) findUpdates(ctx context.Context) ([]update, error) {
	l, err := j.ledger()
	if err != nil {
		return nil, err
	}
	if len(l.Releases()) == 0 {
		return nil, fmt.Errorf("HEAD has no ledger in %s/", ledger.Folder)
	}
	tag, err := upstream.NewestRelease(ctx, j.Repository)
	if err != nil {
		return nil, err
	}
	refs := []string{j.Preview}
	if semver.Compare(tag, l.Newest()) >= 0 && tag != j.Preview {
		refs = []string{tag, j.Preview}
	}
	var updates []update
	for _, ref := range refs {
		u, err := j.fetch(ctx, ref)
		if err != nil {
			return nil, err
		}
		isNews, err := u.read(ctx, l, ref == tag)
		if err != nil {
			// The folder's name differs from run to run, and the problem is part of the fingerprint.
			u.problem = strings.ReplaceAll(err.Error(), u.dir+string(filepath.Separator), "")
			u.problem = strings.ReplaceAll(u.problem, u.dir, ref)
		}
		if u.from.Browse = j.browse(l, u.from.Name); isNews || err != nil {
			updates = append(updates, u)
		}
	}
	return updates, nil
}

func (j *job) fetch(ctx context.Context, ref string) (update, error) {
	dir, cleanup, err := upstream.Checkout(ctx, j.Repository, ref)
	if err != nil {
		return update{}, err
	}
	j.cleanups = append(j.cleanups, cleanup)
	return update{to: changes.Release{Name: ref}, dir: dir}, nil
}

// browse returns where the web shows a release of the ledger. Only a final one is known to be a tag.
func (j *job) browse(l *ledger.Ledger, release string) string {
	if !slices.Contains(l.Releases(), ledger.Release{Name: release}) {
		return ""
	}
	return upstream.BrowseURL(j.Repository, release)
}

// read takes in the fetched tree, and reports whether the ledger lacks any of its facts.
func (u *update) read(ctx context.Context, l *ledger.Ledger, isTag bool) (isNews bool, err error) {
	release, err := changes.ReadTree(u.to.Name, u.dir)
	if err != nil {
		return false, err
	}
	u.to = release
	u.to.Browse = upstream.BrowseCheckout(ctx, u.dir)
	for _, known := range l.Releases() {
		if ledger.Replaces(u.to.Name, known.Name) {
			reconstruction, err := changes.Recorded(l, known.Name)
			if err != nil {
				return false, err
			}
			u.replaces = append(u.replaces, reconstruction)
		}
	}
	return u.foldInto(l, isTag)
}

// foldInto finds what to compare the release with: its own record, or else the
// last final release for a tag, and its base for a preview. A tag that brings no
// news stays out of the ledger, so that no preview descends from it.
func (u *update) foldInto(l *ledger.Ledger, isTag bool) (isNews bool, err error) {
	name := u.to.Name
	known, base := l.Has(name), l.Base(name)
	baseline := l.Newest()
	if known {
		baseline = name
	}
	if u.from, err = changes.Recorded(l, baseline); err != nil || isTag && !u.isNews() && u.replaces == nil {
		return false, err
	}
	if err := l.Fold(name, u.to.Applications()); err != nil {
		return false, err
	}
	if err := l.FoldObjects(name, u.to.Objects()); err != nil {
		return false, err
	}
	if !known && l.Base(name) != "" {
		u.from, err = changes.Recorded(l, l.Base(name))
	}
	// A preview that a release has caught up with now descends from that.
	return u.isNews() || u.replaces != nil || known && l.Base(name) != base, err
}

// checkFolded keeps a pull request from reporting what it does not hold.
func (j *job) checkFolded(u update) error {
	l, err := j.ledger()
	if err != nil {
		return err
	}
	if u.from, err = changes.Recorded(l, u.to.Name); err == nil && u.isNews() {
		return errors.New("the ledger's facts still differ from those in $COZYSTACK")
	}
	return err
}
