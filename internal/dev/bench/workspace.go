package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/dev/playground"
)

const stateFile = "terraform.tfstate"

// workspace is a working directory of tofu.
type workspace struct {
	user      *playground.Playground
	tofu, dir string
	// kubeconfig is the file that the next command connects with.
	kubeconfig string
	// started, if set, is given the process id of each command.
	started func(pid int)
}

// sample is one command. Its CPU time includes the plugins'.
type sample struct {
	wall, cpu time.Duration
	output    []byte
}

func (b *bench) newWorkspace(ctx context.Context, user *playground.Playground, configuration string) (workspace, error) {
	dir, err := os.MkdirTemp(b.scratch, "workspace-")
	w := workspace{user: user, tofu: b.tofu, dir: dir, kubeconfig: b.cluster.direct}
	if err == nil {
		err = os.WriteFile(filepath.Join(dir, "main.tf"), []byte(configuration), 0o600)
	}
	if err == nil {
		_, err = w.run(ctx, "init")
	}
	return w, err
}

func (w workspace) run(ctx context.Context, args ...string) (sample, error) {
	cmd := w.user.Command(ctx, w.dir, w.tofu, append(args, "-no-color")...)
	cmd.Env = append(cmd.Env, "KUBE_CONFIG_PATH="+w.kubeconfig)
	var output bytes.Buffer
	cmd.Stdout, cmd.Stderr = &output, &output
	start := time.Now()
	if err := cmd.Start(); err != nil {
		return sample{}, err
	}
	if w.started != nil {
		w.started(cmd.Process.Pid)
	}
	if err := cmd.Wait(); err != nil {
		return sample{}, fmt.Errorf("tofu %s: %w\n%s", args[0], err, ending(output.Bytes()))
	}
	return sample{time.Since(start), cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), output.Bytes()}, nil
}

func ending(output []byte) []byte { return output[max(0, len(output)-2000):] }

func (w workspace) apply(ctx context.Context, args ...string) (sample, error) {
	return w.run(ctx, append([]string{"apply", "-auto-approve"}, args...)...)
}

// plan fails if the plan has a change or a warning, since it would measure something else.
func (w workspace) plan(ctx context.Context) (sample, error) {
	s, err := w.run(ctx, "plan", "-detailed-exitcode")
	if err == nil && bytes.Contains(s.output, []byte("Warning:")) {
		err = fmt.Errorf("the plan warns:\n%s", ending(s.output))
	}
	return s, err
}

// lacking returns an output that some object in state has no value for, or "".
func (w workspace) lacking(outputs []string) (string, error) {
	text, err := os.ReadFile(filepath.Join(w.dir, stateFile))
	if err != nil {
		return "", err
	}
	var state struct {
		Resources []struct {
			Instances []struct{ Attributes map[string]json.RawMessage }
		}
	}
	if err := json.Unmarshal(text, &state); err != nil {
		return "", err
	}
	for _, resource := range state.Resources {
		for _, instance := range resource.Instances {
			for _, name := range outputs {
				if value := string(instance.Attributes[name]); value == "" || value == "null" {
					return name, nil
				}
			}
		}
	}
	return "", nil
}

func (w workspace) copyStateTo(other workspace) error {
	state, err := os.ReadFile(filepath.Join(w.dir, stateFile))
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(other.dir, stateFile), state, 0o600)
}

// race plans in each workspace by turns, and returns their medians.
func race(ctx context.Context, runs int, workspaces ...workspace) ([]sample, error) {
	return byTurns(runs, len(workspaces), func(index int) (sample, error) { return workspaces[index].plan(ctx) })
}

// byTurns measures each of count things once a run, so that all meet the same load, and returns their medians.
func byTurns(runs, count int, measure func(index int) (sample, error)) ([]sample, error) {
	walls, cpus := make([][]time.Duration, count), make([][]time.Duration, count)
	for range runs {
		for index := range count {
			s, err := measure(index)
			if err != nil {
				return nil, err
			}
			walls[index], cpus[index] = append(walls[index], s.wall), append(cpus[index], s.cpu)
		}
	}
	medians := make([]sample, count)
	for index := range medians {
		medians[index] = sample{wall: median(walls[index]), cpu: median(cpus[index])}
	}
	return medians, nil
}

func median(times []time.Duration) time.Duration {
	slices.Sort(times)
	return (times[(len(times)-1)/2] + times[len(times)/2]) / 2
}
