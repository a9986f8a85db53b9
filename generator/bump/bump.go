// Package bump is the job that follows upstream. It compares Cozystack's newest
// release and its main branch with the ledger, and if facts changed it
// regenerates, tests, verifies, and opens or updates one pull request.
//
// It works in a temporary worktree of HEAD, so the checkout stays as it was.
package bump

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/markdown"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/overrides"
)

// What unset [Options] stand for.
const (
	DefaultPreview  = "main"
	DefaultRemote   = "origin"
	DefaultBranch   = "upstream-bump"
	DefaultGenerate = "make generate"
	DefaultTest     = "make test"
	DefaultVerify   = "make verify"
)

// Options configure a run. The zero value follows Cozystack from the working directory.
type Options struct {
	// Root is the project's checkout.
	Root string
	// Repository is upstream's, and Preview the branch of it to follow.
	Repository, Preview string
	// The pull request leads from Branch to Base, both on Remote. Base is the
	// checkout's branch when unset.
	Remote, Branch, Base string
	// Generate, Test and Verify are shell commands. Generate and Verify run once
	// for each release, with the variables COZYSTACK and RELEASE. What Verify
	// prints goes into the pull request.
	Generate, Test, Verify string
	// DryRun stops after the report.
	DryRun bool
	// Report gets the pull request's body, and Log the output of the commands.
	Report, Log io.Writer
}

// Outcome is what a run did.
type Outcome string

// The outcomes.
const (
	Unchanged Outcome = "no facts changed"
	Reported  Outcome = "facts changed, and this was a dry run"
	Current   Outcome = "the open pull request is up to date"
	Declined  Outcome = "a pull request with these changes was closed"
	Opened    Outcome = "opened a pull request"
	Updated   Outcome = "updated the open pull request"
)

// job is one run.
type job struct {
	Options
	// work is the worktree, which starts at the commit head.
	work, head string
	cleanups   []func()
}

// Run does the job. If generation or the tests fail, nothing is pushed.
func Run(ctx context.Context, options Options) (Outcome, error) {
	j := &job{Options: options}
	defer func() {
		for _, cleanup := range j.cleanups {
			cleanup()
		}
	}()
	if err := j.prepare(ctx); err != nil {
		return "", err
	}
	updates, err := j.findUpdates(ctx)
	if err != nil {
		return "", err
	}
	if len(updates) == 0 {
		return Unchanged, nil
	}
	if j.DryRun {
		_, err := j.propose(updates)
		return Reported, err
	}
	return j.deliver(ctx, updates)
}

func (j *job) prepare(ctx context.Context) (err error) {
	j.Preview, j.Remote, j.Branch = cmp.Or(j.Preview, DefaultPreview), cmp.Or(j.Remote, DefaultRemote), cmp.Or(j.Branch, DefaultBranch)
	j.Generate, j.Test, j.Verify = cmp.Or(j.Generate, DefaultGenerate), cmp.Or(j.Test, DefaultTest), cmp.Or(j.Verify, DefaultVerify)
	j.Report, j.Log = cmp.Or(j.Report, io.Discard), cmp.Or(j.Log, io.Discard)
	if j.head, err = git(ctx, j.Root, "rev-parse", "--verify", "HEAD"); err != nil {
		return err
	}
	if j.Base == "" {
		if j.Base, err = git(ctx, j.Root, "branch", "--show-current"); err != nil {
			return err
		}
	}
	switch {
	case j.Base == "" && !j.DryRun:
		return errors.New("HEAD is on no branch: name the base of the pull request")
	case j.Base == j.Branch:
		return fmt.Errorf("%s cannot be both the base of the pull request and its branch", j.Base)
	case strings.HasPrefix(j.Remote, "-"):
		return fmt.Errorf("%q is no name of a remote", j.Remote)
	}
	if j.work, err = os.MkdirTemp("", "cozygen-bump-"); err != nil {
		return err
	}
	j.cleanups = append(j.cleanups, func() {
		_, _ = git(context.WithoutCancel(ctx), j.Root, "worktree", "remove", "--force", j.work)
		_ = os.RemoveAll(j.work)
	})
	_, err = git(ctx, j.Root, "worktree", "add", "--quiet", "--detach", j.work, j.head)
	return err
}

// deliver brings the branch and its pull request up to date, or says why not.
func (j *job) deliver(ctx context.Context, updates []update) (Outcome, error) {
	b, err := j.inspectBranch(ctx)
	if err != nil {
		return "", err
	}
	facts := fingerprint(updates)
	pushed := b.facts == facts && (b.edited || b.parent == j.head)
	switch {
	case strings.Contains(b.declined, facts):
		return Declined, nil
	case pushed && b.openRequest != 0 && strings.Contains(b.openBody, facts):
		return Current, nil
	}
	if pushed || b.edited && !b.closed {
		// The branch is built already, or someone has worked on it: go on from there.
		if _, err := git(ctx, j.work, "checkout", "--quiet", "--detach", b.tip); err != nil {
			return "", err
		}
	}
	p, err := j.propose(updates)
	if err != nil {
		return "", err
	}
	if !pushed {
		if err := j.build(ctx, updates, p); err != nil {
			return "", err
		}
		if err := j.push(ctx, b); err != nil {
			return "", err
		}
	}
	if p.verdicts, err = j.verify(ctx, updates); err != nil {
		return "", err
	}
	return j.publish(ctx, b, p)
}

// verify holds the rules against each release's templates. What it finds, and
// its failure to run, are for the reviewer, and keep no pull request back.
func (j *job) verify(ctx context.Context, updates []update) (string, error) {
	var verdicts string
	for _, u := range updates {
		if !u.to.HasTemplates() {
			continue
		}
		var printed strings.Builder
		if err := j.shell(ctx, &printed, j.Verify, u.variables()...); ctx.Err() != nil {
			return "", err
		} else if err != nil {
			printed.Reset()
			fmt.Fprintf(&printed, "## %s was not verified against Helm\n\n%s. The job's log says more.\n", markdown.Code(u.to.Name), markdown.Code(err.Error()))
		}
		verdicts += "\n" + clip(printed.String(), longestVerdicts/len(updates), "cozygen verify")
	}
	_, err := io.WriteString(j.Report, verdicts)
	return verdicts, err
}

// propose writes the report, by the overrides of the worktree.
func (j *job) propose(updates []update) (proposal, error) {
	set, err := overrides.Load(os.DirFS(filepath.Join(j.work, overrides.Folder)))
	if err != nil {
		return proposal{}, err
	}
	p := newProposal(updates, set)
	_, err = io.WriteString(j.Report, p.reports)
	return p, err
}

// build regenerates, commits and tests. The commit comes before the tests, so
// that it holds nothing that they leave behind.
func (j *job) build(ctx context.Context, updates []update, p proposal) error {
	for _, u := range updates {
		if err := j.shell(ctx, j.Log, j.Generate, u.variables()...); err != nil {
			return fmt.Errorf("regenerating for %s failed, so nothing was pushed: %w", u.to.Name, err)
		}
	}
	if err := j.checkFolded(updates); err != nil {
		return err
	}
	if err := j.commit(ctx, p.message); err != nil {
		return err
	}
	if err := j.shell(ctx, j.Log, j.Test); err != nil {
		return fmt.Errorf("the tests failed, so nothing was pushed: %w", err)
	}
	return nil
}
