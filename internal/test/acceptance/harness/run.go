package harness

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
)

// Command is a CLI run that has started.
type Command struct {
	w      *Workspace
	cmd    *exec.Cmd
	output bytes.Buffer
	stop   func()
}

// Start runs the CLI in the background, with a fresh provider. The sandbox
// catches up first, so that it makes no difference how soon the CLI is up.
func (w *Workspace) Start(args ...string) *Command {
	w.tb.Helper()
	if w.Sandbox != nil {
		w.Sandbox.CatchUp()
	}
	w.WriteFile("provider.tf", fmt.Sprintf("provider \"cozystack\" {\n%s\n%s\n}\n", w.Connection, w.Settings))
	c := &Command{w: w, cmd: exec.CommandContext(context.Background(), w.CLI, args...)}
	c.cmd.Dir, c.cmd.Stdout, c.cmd.Stderr = w.Dir, &c.output, &c.output
	var plugin []string
	plugin, c.stop = w.servePlugin()
	for _, variable := range os.Environ() {
		if !strings.HasPrefix(variable, "KUBE") && !strings.HasPrefix(variable, "TF_") {
			c.cmd.Env = append(c.cmd.Env, variable)
		}
	}
	// The CLIs spend a third of a short run collecting garbage.
	c.cmd.Env = append(c.cmd.Env, "HOME="+w.Dir, "CHECKPOINT_DISABLE=1", "TF_IN_AUTOMATION=1", "TF_INPUT=0", "GOGC=400")
	c.cmd.Env = append(append(c.cmd.Env, plugin...), w.Env...)
	if err := c.cmd.Start(); err != nil {
		c.stop()
		w.tb.Fatal(err)
	}
	return c
}

// Interrupt sends what Ctrl-C does.
func (c *Command) Interrupt() {
	c.w.tb.Helper()
	if err := c.cmd.Process.Signal(os.Interrupt); err != nil {
		c.w.tb.Fatal(err)
	}
}

// Wait returns the result once the CLI has ended.
func (c *Command) Wait() *Result {
	c.w.tb.Helper()
	defer c.stop()
	err := c.cmd.Wait()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		c.w.tb.Fatal(err)
	}
	return parseResult(c.w.tb, c.cmd.Args[1], c.output.String(), c.cmd.ProcessState.ExitCode())
}

// Run runs the CLI. With -json among args, the result holds diagnostics and actions.
func (w *Workspace) Run(args ...string) *Result {
	w.tb.Helper()
	return w.Start(args...).Wait()
}

// Validate runs validate.
func (w *Workspace) Validate() *Result {
	w.tb.Helper()
	return w.Run("validate", "-json")
}

// Plan runs plan.
func (w *Workspace) Plan(args ...string) *Result {
	w.tb.Helper()
	return w.Run(append([]string{"plan", "-json"}, args...)...)
}

// Apply runs apply, of a saved plan if the last argument names one.
func (w *Workspace) Apply(args ...string) *Result {
	w.tb.Helper()
	return w.Run(append([]string{"apply", "-json", "-auto-approve"}, args...)...)
}

// Destroy runs destroy.
func (w *Workspace) Destroy(args ...string) *Result {
	w.tb.Helper()
	return w.Apply(append(args, "-destroy")...)
}

// Converge applies a configuration, and asserts that the next plan is empty. It returns the apply.
func (w *Workspace) Converge(hcl string) *Result {
	w.tb.Helper()
	applied := w.Configure(hcl).Apply().OK()
	w.Plan().Empty()
	return applied
}
