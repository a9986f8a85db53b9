package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/semver"
)

const (
	// lastRelease is the default of -against.
	lastRelease = "last"
	// fixtures has a folder for each release, which is recorded just before that release is made.
	fixtures = "internal/test/acceptance/testdata"
)

// providerSources are the paths that the provider's program is built from.
var providerSources = []string{"go.mod", providerPackage, "internal/generated", "internal/runtime"}

// findRevision returns the name and the commit of a release or a git revision. The last
// release is the newest one whose provider differs from the working tree's.
func findRevision(ctx context.Context, checkout, name string) (found, commit string, err error) {
	if name != lastRelease {
		commit, err = commitOf(ctx, checkout, name)
		return name, commit, err
	}
	releases, err := releaseNames(ctx, checkout)
	if err != nil {
		return "", "", err
	}
	for _, release := range slices.Backward(releases) {
		if commit, err = commitOf(ctx, checkout, release); err != nil {
			continue // Its fixtures are not committed yet, so it is still being made.
		}
		changed, err := command(ctx, checkout, "git", append([]string{"diff", "--name-only", commit, "--"}, providerSources...)...)
		if err != nil || changed != "" {
			return release, commit, err
		}
	}
	return "", "", errors.New("this clone has no earlier release in its history")
}

// releaseNames returns the final releases that have a tag or fixtures, oldest first.
func releaseNames(ctx context.Context, checkout string) ([]string, error) {
	tags, err := command(ctx, checkout, "git", "tag", "--merged", "HEAD")
	if err != nil {
		return nil, err
	}
	folders, err := os.ReadDir(filepath.Join(checkout, fixtures))
	names := strings.Fields(tags)
	for _, folder := range folders {
		names = append(names, folder.Name())
	}
	names = slices.DeleteFunc(names, func(name string) bool { return semver.Canonical(name) != name || semver.Prerelease(name) != "" })
	semver.Sort(names)
	return slices.Compact(names), err
}

// commitOf resolves a revision. For a release that has no tag in this clone, the commit that recorded its fixtures stands in.
func commitOf(ctx context.Context, checkout, name string) (string, error) {
	commit, err := command(ctx, checkout, "git", "rev-parse", "--verify", "--quiet", "--end-of-options", name+"^{commit}")
	if err != nil && semver.IsValid(name) {
		commit, err = command(ctx, checkout, "git", "log", "-1", "--format=%H", "--", path.Join(fixtures, name))
	}
	if err != nil || commit == "" {
		return "", fmt.Errorf("%s is not a program, a release or a revision of this clone", name)
	}
	return strings.TrimSpace(commit), nil
}
