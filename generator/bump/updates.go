package bump

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/mod/semver"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/changes"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/upstream"
)

// update is a release, fetched into dir, whose facts differ from the ledger's.
type update struct {
	from, to changes.Release
	dir      string
}

func (u update) changes() []changes.Change { return changes.Compare(u.from, u.to, nil).Changes }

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
		if u.from, err = baseline(l, u.to, ref == tag); err != nil {
			return nil, err
		}
		if len(u.changes()) == 0 {
			continue
		}
		updates = append(updates, u)
		// The preview may be nearest to the release that comes in with it.
		if err := l.Fold(ref, u.to.Charts); err != nil {
			return nil, err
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
	charts, err := chart.Read(dir)
	if err != nil {
		return update{}, fmt.Errorf("reading upstream's %s:\n%w", ref, err)
	}
	return update{to: changes.Release{Name: ref, Charts: charts}, dir: dir}, nil
}

// baseline returns what to compare a release with: its own record, or else the
// last final release for a tag, and the most similar release for a preview.
func baseline(l *ledger.Ledger, to changes.Release, isTag bool) (changes.Release, error) {
	candidates := l.Releases()
	if l.Has(to.Name) {
		candidates = []ledger.Release{{Name: to.Name}}
	} else if isTag {
		candidates = []ledger.Release{{Name: l.Newest()}}
	}
	var nearest update
	for i, candidate := range candidates {
		charts, err := l.Charts(candidate.Name)
		if err != nil {
			return changes.Release{}, err
		}
		u := update{from: changes.Release{Name: candidate.Name, Charts: charts}, to: to}
		if i == 0 || len(u.changes()) <= len(nearest.changes()) {
			nearest = u
		}
	}
	return nearest.from, nil
}

// checkFolded keeps a pull request from reporting what it does not hold.
func (j *job) checkFolded(updates []update) error {
	l, err := j.ledger()
	if err != nil {
		return err
	}
	for _, u := range updates {
		if u.from.Charts, err = l.Charts(u.to.Name); err != nil || len(u.changes()) > 0 {
			return fmt.Errorf("%q did not fold $COZYSTACK into the ledger as %s, so nothing was pushed", j.Generate, u.to.Name)
		}
	}
	return nil
}
