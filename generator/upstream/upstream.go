// Package upstream fetches Cozystack trees with git.
package upstream

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/mod/semver"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
)

// DefaultRepository is Cozystack's own, and what an empty repository stands for.
const DefaultRepository = "https://github.com/cozystack/cozystack"

// refName admits tags, branches and commits, but no option and no refspec.
var refName = regexp.MustCompile(`^[A-Za-z0-9_][A-Za-z0-9_.+/@-]*$`)

// wanted are the charts, without the third parties' charts that system packages
// carry, and the CRDs. A link to the library is no folder, so it stays.
var wanted = []string{"/packages/", "!/packages/system/*/charts/*/", chart.CRDFiles}

// Checkout fetches the charts and definitions of one tag, branch or commit into
// a temporary folder, which cleanup removes.
func Checkout(ctx context.Context, repository, ref string) (dir string, cleanup func(), err error) {
	if !refName.MatchString(ref) {
		return "", nil, fmt.Errorf("%q is no name of a tag, branch or commit", ref)
	}
	if repository, err = address(repository); err != nil {
		return "", nil, err
	}
	if dir, err = os.MkdirTemp("", "cozystack-"); err != nil {
		return "", nil, err
	}
	cleanup = func() { _ = os.RemoveAll(dir) }
	for _, args := range [][]string{
		{"init", "--quiet", "--template="},
		{"remote", "add", "origin", repository},
		append([]string{"sparse-checkout", "set", "--no-cone"}, wanted...),
		{"fetch", "--quiet", "--depth=1", "--no-tags", "--filter=blob:none", "origin", ref},
		// A chart reaches its library through a link.
		{"-c", "core.symlinks=true", "checkout", "--quiet", "--detach", "FETCH_HEAD"},
	} {
		if _, err := git(ctx, dir, args...); err != nil {
			cleanup()
			return "", nil, fmt.Errorf("fetching %s from %s: %w", ref, redacted(repository), err)
		}
	}
	if err := removeStrayLinks(dir); err != nil {
		cleanup()
		return "", nil, err
	}
	return dir, cleanup, nil
}

// removeStrayLinks leaves only the links that lead to something inside the tree.
func removeStrayLinks(dir string) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	return fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Type() != fs.ModeSymlink {
			return err
		}
		if _, err := root.Stat(name); err != nil {
			return root.Remove(name)
		}
		return nil
	})
}

// NewestRelease returns the highest tag of the form v1.2.3.
func NewestRelease(ctx context.Context, repository string) (string, error) {
	repository, err := address(repository)
	if err != nil {
		return "", err
	}
	listing, err := git(ctx, "", "ls-remote", "--tags", "--refs", repository)
	if err != nil {
		return "", fmt.Errorf("listing the tags of %s: %w", redacted(repository), err)
	}
	newest := ""
	for _, field := range strings.Fields(listing) {
		tag, isTag := strings.CutPrefix(field, "refs/tags/")
		if isTag && semver.Canonical(tag) == tag && semver.Prerelease(tag) == "" && semver.Compare(tag, newest) > 0 {
			newest = tag
		}
	}
	if newest == "" {
		return "", fmt.Errorf("%s has no tag of the form v1.2.3", redacted(repository))
	}
	return newest, nil
}

// address returns a repository's address in a form that holds in any folder.
func address(repository string) (string, error) {
	if repository == "" {
		return DefaultRepository, nil
	}
	if strings.HasPrefix(repository, "-") {
		return "", fmt.Errorf("%q is no address of a repository", repository)
	}
	if _, err := os.Stat(repository); err == nil {
		return filepath.Abs(repository)
	}
	return repository, nil
}

var userInfo = regexp.MustCompile(`://[^/@\s]+@`)

// redacted hides the token that a private repository's address may carry.
func redacted(text string) string { return userInfo.ReplaceAllString(text, "://***@") }

// locating are the variables by which a hook's environment points git at the
// caller's own repository.
var locating = regexp.MustCompile(`^GIT_(DIR|WORK_TREE|INDEX_FILE|OBJECT_DIRECTORY|COMMON_DIR)=`)

func git(ctx context.Context, dir string, args ...string) (string, error) {
	var stderr bytes.Buffer
	command := exec.CommandContext(ctx, "git", args...)
	command.Dir, command.Stderr = dir, &stderr
	command.Env = append(slices.DeleteFunc(os.Environ(), locating.MatchString), "GIT_TERMINAL_PROMPT=0")
	// A transport helper can outlive a git that was cancelled, and hold its pipes.
	command.WaitDelay = time.Second
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("git: %w: %s", cmp.Or(context.Cause(ctx), err), redacted(strings.TrimSpace(stderr.String())))
	}
	return string(output), nil
}
