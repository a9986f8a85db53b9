package upstream

import (
	"context"
	"net/url"
	"os"
	"path/filepath"
	"strings"
)

// BrowseURL returns the address below which a repository's site shows the files of a
// tag or commit, in GitHub's form. It is "" for a repository that is not on the web.
func BrowseURL(repository, ref string) string {
	if repository == "" {
		repository = DefaultRepository
	}
	site, err := url.Parse(strings.TrimSuffix(strings.TrimSuffix(repository, "/"), ".git"))
	if err != nil || site.Scheme != "https" {
		return ""
	}
	// The rest of the address may hold a token.
	return (&url.URL{Scheme: site.Scheme, Host: site.Host, Path: site.Path}).JoinPath("blob", ref).String()
}

// BrowseCheckout is [BrowseURL] for the commit that a folder has checked out.
func BrowseCheckout(ctx context.Context, dir string) string {
	if _, err := os.Stat(filepath.Join(dir, ".git")); err != nil {
		return "" // Git would answer for a repository further up.
	}
	repository, errRemote := git(ctx, dir, "config", "remote.origin.url")
	commit, errCommit := git(ctx, dir, "rev-parse", "HEAD")
	if errRemote != nil || errCommit != nil {
		return ""
	}
	return BrowseURL(strings.TrimSpace(repository), strings.TrimSpace(commit))
}
