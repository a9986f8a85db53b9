// Package bump is the job that follows upstream. It compares Cozystack's newest
// release and its main branch with the ledger, and if facts changed it
// regenerates, tests, verifies, and opens or updates one pull request. If a step
// fails, that is a draft which shows the failure.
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
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/markdown"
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
	Drafted   Outcome = "a step failed, and a draft pull request shows why"
)

// job is one run.
type job struct {
	Options
	// work is the worktree, which starts at the commit head.
	work, head string
	cleanups   []func()
}

// Run does the job. It returns an error only where it cannot reach upstream or
// the pull request, and for what fails in a dry run, which has none to show it.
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
		p := j.propose(updates)
		if _, err := io.WriteString(j.Report, p.text()); err != nil || p.failures == nil {
			return Reported, err
		}
		return "", errors.New("a release or the overrides could not be read: the report says why")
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
	case pushed && strings.Contains(b.openBody, facts) && !b.failed():
		return Current, nil
	}
	if pushed || b.edited && !b.closed {
		// The branch is built already, or someone has worked on it: go on from there.
		if _, err := git(ctx, j.work, "checkout", "--quiet", "--detach", b.tip); err != nil {
			return "", err
		}
	}
	p := j.propose(updates)
	folded := j.generate(ctx, updates, &p)
	// The commit comes before the tests, so that it holds nothing that they leave behind.
	if err := j.commit(ctx, p.message, !pushed); err != nil {
		return "", err
	}
	if len(folded) == len(updates) {
		j.attempt(ctx, &p, "The tests failed", j.Test)
	}
	if p.verdicts, err = j.verify(ctx, folded); err != nil {
		return "", err
	}
	if _, err := io.WriteString(j.Report, p.text()); err != nil {
		return "", err
	}
	if err := j.push(ctx, b); err != nil {
		return "", err
	}
	return j.publish(ctx, b, p)
}

// generate folds in each release that could be read, and returns those that are now in the ledger.
func (j *job) generate(ctx context.Context, updates []update, p *proposal) (folded []update) {
	for _, u := range updates {
		if u.problem != "" || !j.attempt(ctx, p, "Regenerating for "+markdown.Code(u.to.Name)+" failed", j.Generate, u.variables()...) {
			continue
		}
		if err := j.checkFolded(u); err != nil {
			what := markdown.Code(j.Generate) + " did not fold " + markdown.Code(u.to.Name) + " into the ledger."
			p.failures = append(p.failures, failure{what, err.Error()})
			continue
		}
		folded = append(folded, u)
	}
	return folded
}

// attempt runs a command, and reports whether it passed. If not, the pull request shows what it printed.
func (j *job) attempt(ctx context.Context, p *proposal, what, line string, variables ...string) bool {
	var printed strings.Builder
	log := io.MultiWriter(j.Log, &printed)
	err := j.shell(ctx, log, log, line, variables...)
	if err != nil {
		p.failures = append(p.failures, failure{what + ": " + markdown.Code(err.Error()) + ".", printed.String()})
	}
	return err == nil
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
		if err := j.shell(ctx, &printed, j.Log, j.Verify, u.variables()...); ctx.Err() != nil {
			return "", err
		} else if err != nil {
			printed.Reset()
			fmt.Fprintf(&printed, "## %s was not verified against Helm\n\n%s. The job's log says more.\n", markdown.Code(u.to.Name), markdown.Code(err.Error()))
		}
		verdicts += "\n" + clip(printed.String(), longestVerdicts/len(updates), "cozygen verify")
	}
	return verdicts, nil
}
