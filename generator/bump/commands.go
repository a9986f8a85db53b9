package bump

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"
)

func git(ctx context.Context, dir string, args ...string) (string, error) {
	return output(ctx, newCommand(ctx, dir, "git", args...))
}

// gh takes text on its input, so that none of a schema is ever an argument.
func (j *job) gh(ctx context.Context, input string, args ...string) (string, error) {
	command := newCommand(ctx, j.Root, "gh", args...)
	command.Stdin = strings.NewReader(input)
	return output(ctx, command)
}

// withheld are the variables that generation and tests do not inherit.
var withheld = regexp.MustCompile(`^((GH|GITHUB)(_ENTERPRISE)?_TOKEN|COZYSTACK|RELEASE|CATALOG|RETIRE|OPENAPI)=`)

// shell runs a command line of the options in the worktree.
func (j *job) shell(ctx context.Context, stdout, stderr io.Writer, line string, variables ...string) error {
	command := newCommand(ctx, j.work, "sh", "-c", line)
	command.Env = append(slices.DeleteFunc(os.Environ(), withheld.MatchString), variables...)
	command.Stdout, command.Stderr = stdout, stderr
	if err := command.Run(); err != nil {
		return fmt.Errorf("%s: %w", line, cmp.Or(context.Cause(ctx), err))
	}
	return nil
}

func newCommand(ctx context.Context, dir, program string, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, program, args...)
	// A child can outlive a program that was cancelled, and hold its pipes.
	command.Dir, command.WaitDelay = dir, 5*time.Second
	return command
}

func output(ctx context.Context, command *exec.Cmd) (string, error) {
	var stderr bytes.Buffer
	command.Stderr = &stderr
	stdout, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w: %s", command.Args[0], command.Args[1], cmp.Or(context.Cause(ctx), err), bytes.TrimSpace(stderr.Bytes()))
	}
	return string(bytes.TrimSpace(stdout)), nil
}
