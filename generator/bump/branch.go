package bump

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// branch is what earlier runs, and people, left on the remote.
type branch struct {
	// tip is empty where there is no branch.
	tip string
	// facts and parent are the fingerprint and the parent of the job's last commit.
	facts, parent string
	// edited says that the branch has commits by others.
	edited bool
	// closed says that a pull request ended at tip, and none is open.
	closed bool
	// declined are the bodies of the pull requests that were closed unmerged.
	declined string
	// openRequest is the number of the open pull request, or zero.
	openRequest int
	openBody    string
	isDraft     bool
}

// failed reports whether the open pull request shows a failure, so that each run tries again.
func (b branch) failed() bool { return strings.HasSuffix(strings.TrimSpace(b.openBody), failedMark) }

func (j *job) ref() string { return "refs/heads/" + j.Branch }

func (j *job) inspectBranch(ctx context.Context) (branch, error) {
	var b branch
	listing, err := git(ctx, j.Root, "ls-remote", j.Remote, j.ref())
	if err != nil {
		return b, err
	}
	b.tip, _, _ = strings.Cut(listing, "\t")
	if err := j.findRequests(ctx, &b); err != nil || b.tip == "" {
		return b, err
	}
	if _, err := git(ctx, j.Root, "fetch", "--quiet", "--no-tags", j.Remote, j.ref()); err != nil {
		return b, err
	}
	log, err := git(ctx, j.Root, "log", "--format=%P:%(trailers:key="+trailer+",valueonly,separator=)", j.head+".."+b.tip)
	if err != nil {
		return b, err
	}
	for commit := range strings.Lines(log) {
		parent, facts, _ := strings.Cut(strings.TrimSpace(commit), ":")
		b.edited = b.edited || facts == ""
		if b.facts == "" {
			b.facts, b.parent = facts, parent
		}
	}
	return b, nil
}

func (j *job) findRequests(ctx context.Context, b *branch) error {
	answer, err := j.gh(ctx, "", "pr", "list", "--head", j.Branch, "--base", j.Base, "--state", "all",
		"--json", "number,state,body,headRefOid,isCrossRepository,isDraft")
	if err != nil {
		return err
	}
	var requests []struct {
		Number                     int
		State, Body, HeadRefOid    string
		IsCrossRepository, IsDraft bool
	}
	if err := json.Unmarshal([]byte(answer), &requests); err != nil {
		return fmt.Errorf("reading the answer of gh pr list: %w", err)
	}
	for _, request := range requests {
		switch {
		case request.IsCrossRepository: // A fork may have a branch of the same name.
		case request.State == "OPEN":
			b.openRequest, b.openBody, b.isDraft, b.closed, b.declined = request.Number, request.Body, request.IsDraft, false, ""
			return nil
		case request.State == "CLOSED":
			b.declined += request.Body
			fallthrough
		default:
			b.closed = b.closed || request.HeadRefOid == b.tip
		}
	}
	return nil
}

// commit records what generation changed. New facts need a commit even if that is
// nothing, since a pull request must have one.
func (j *job) commit(ctx context.Context, message string, factsAreNew bool) error {
	if _, err := git(ctx, j.work, "add", "--all"); err != nil {
		return err
	}
	if changed, err := git(ctx, j.work, "status", "--porcelain"); err != nil || changed == "" && !factsAreNew {
		return err
	}
	var identity []string
	if _, err := git(ctx, j.work, "config", "user.email"); err != nil {
		identity = []string{"-c", "user.name=cozygen", "-c", "user.email=cozygen@invalid"}
	}
	_, err := git(ctx, j.work, slices.Concat(identity, []string{"commit", "--quiet", "--allow-empty", "--message", message})...)
	return err
}

// push fails if the branch has moved since it was inspected.
func (j *job) push(ctx context.Context, b branch) error {
	commit, err := git(ctx, j.work, "rev-parse", "HEAD")
	if err != nil || commit == b.tip {
		return err
	}
	_, err = git(ctx, j.Root, "push", "--quiet", "--force-with-lease="+j.ref()+":"+b.tip, j.Remote, commit+":"+j.ref())
	return err
}

func (j *job) publish(ctx context.Context, b branch, p proposal) (Outcome, error) {
	if err := j.setDraft(ctx, b, p.failures != nil); err != nil {
		return "", err
	}
	outcome, args := Opened, []string{"pr", "create", "--head", j.Branch, "--base", j.Base}
	switch {
	case b.openRequest != 0:
		outcome, args = Updated, []string{"pr", "edit", strconv.Itoa(b.openRequest)}
	case p.failures != nil:
		args = append(args, "--draft")
	}
	address, err := j.gh(ctx, p.body(), append(args, "--title", p.title, "--body-file", "-")...)
	if err != nil {
		return "", err
	}
	fmt.Fprintln(j.Log, address)
	if p.failures != nil {
		return Drafted, nil
	}
	return outcome, nil
}

// setDraft makes the open pull request a draft while it fails. One that a person made a draft stays so.
func (j *job) setDraft(ctx context.Context, b branch, fails bool) (err error) {
	switch number := strconv.Itoa(b.openRequest); {
	case b.openRequest != 0 && fails && !b.isDraft:
		_, err = j.gh(ctx, "", "pr", "ready", number, "--undo")
	case b.failed() && !fails && b.isDraft:
		_, err = j.gh(ctx, "", "pr", "ready", number)
	}
	return err
}
