package verify

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// helm runs the program.
type helm struct {
	program string
	world   *World
	// home is a folder for Helm's own files, and cache one for its answers, or empty.
	home, cache string
}

// job is one release to render.
type job struct {
	chart              *stagedChart
	release, namespace string
	values             spec.Object
}

// rendering is Helm's answer: a refusal, or else the manifests.
type rendering struct {
	Refusal, Manifests string
}

// render runs Helm on one job alone. An error is no answer of Helm's.
func (h *helm) render(ctx context.Context, j job) (rendering, error) {
	if answer, ok := h.recall(j); ok {
		return answer, nil
	}
	answer, err := h.template(ctx, j.chart.dir, j, merged(h.world.Values, j.values))
	if err != nil {
		return answer, err
	}
	return answer, h.remember(j, answer)
}

// batchSize is how many jobs share a process. Starting Helm takes longer than most charts do.
const batchSize = 16

func alias(index int) string { return "case" + strconv.Itoa(index) }

var aliasedFile = regexp.MustCompile(`batch/charts/case(\d+)/`)

// renderTogether answers up to [batchSize] jobs of one chart and release name.
// Only a success counts: a job that fails the batch is run alone.
func (h *helm) renderTogether(ctx context.Context, jobs []job) ([]rendering, error) {
	answers := make([]rendering, len(jobs))
	var pending, alone []int
	for index, j := range jobs {
		var known bool
		if answers[index], known = h.recall(j); !known {
			pending = append(pending, index)
		}
	}
	for len(pending) > 1 {
		answer, err := h.template(ctx, jobs[0].chart.umbrella, jobs[0], h.umbrellaValues(jobs, pending))
		if err != nil {
			return nil, err
		}
		if answer.Refusal == "" {
			for _, index := range pending {
				answers[index].Manifests = manifestsOf(alias(index), answer.Manifests)
				err = errors.Join(err, h.remember(jobs[index], answers[index]))
			}
			if pending = nil; err != nil {
				return nil, err
			}
			break
		}
		blamed := slices.IndexFunc(pending, func(index int) bool { return aliasIn(answer.Refusal) == alias(index) })
		if blamed < 0 {
			break
		}
		alone = append(alone, pending[blamed])
		pending = slices.Delete(pending, blamed, blamed+1)
	}
	for _, index := range append(alone, pending...) {
		var err error
		if answers[index], err = h.render(ctx, jobs[index]); err != nil {
			return nil, err
		}
	}
	return answers, nil
}

func (h *helm) umbrellaValues(jobs []job, chosen []int) spec.Object {
	on := spec.Object{}
	for index := range batchSize {
		on[alias(index)] = slices.Contains(chosen, index)
	}
	values := spec.Object{"on": on}
	for _, index := range chosen {
		values[alias(index)] = merged(h.world.Values, jobs[index].values)
	}
	return values
}

// aliasIn returns the alias of the first template that a text names.
func aliasIn(text string) string {
	if match := aliasedFile.FindStringSubmatch(text); match != nil {
		return "case" + match[1]
	}
	return ""
}

const sourceLine = "---\n# Source: "

// manifestsOf picks those of one alias from a batch's.
func manifestsOf(name, manifests string) string {
	var own strings.Builder
	for document := range strings.SplitSeq(manifests, sourceLine) {
		if file, _, _ := strings.Cut(document, "\n"); aliasIn(file) == name {
			own.WriteString(sourceLine + document)
		}
	}
	return own.String()
}

// patience ends a template that loops for good.
const patience = 5 * time.Minute

func (h *helm) template(ctx context.Context, dir string, j job, values spec.Value) (rendering, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	args := []string{"template", "--namespace=" + j.namespace, "--values=-"}
	for _, version := range h.world.APIVersions {
		args = append(args, "--api-versions="+version)
	}
	command := exec.CommandContext(ctx, h.program, append(args, "--", j.release, dir)...)
	var stdout, stderr bytes.Buffer
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(spec.Encode(values)), &stdout, &stderr
	// The user's plugins and kubeconfig have no part in this.
	for _, variable := range []string{"HELM_CACHE_HOME", "HELM_CONFIG_HOME", "HELM_DATA_HOME", "HELM_PLUGINS", "KUBECONFIG"} {
		command.Env = append(command.Environ(), variable+"="+filepath.Join(h.home, variable))
	}
	// It lives too briefly for garbage to matter, and others run beside it.
	command.Env = append(command.Env, "GOGC=400", "GOMAXPROCS=1")
	err := command.Run()
	if err == nil {
		return rendering{Manifests: stdout.String()}, nil
	}
	if _, refusal, found := strings.Cut(stderr.String(), "Error: "); found && ctx.Err() == nil {
		refusal, _, _ = strings.Cut(refusal, "\n\nUse --debug")
		return rendering{Refusal: strings.TrimSpace(refusal)}, nil
	}
	return rendering{}, fmt.Errorf("running %s on %s: %w", h.program, j.release, errors.Join(ctx.Err(), err, asError(stderr.String())))
}

func asError(text string) error {
	if text = strings.TrimSpace(text); text != "" {
		return errors.New(text)
	}
	return nil
}

func (h *helm) cacheFile(j job) string {
	key := fmt.Sprint(h.program, h.world.APIVersions, j.chart.digest, j.release, " ", j.namespace, spec.Encode(merged(h.world.Values, j.values)))
	return filepath.Join(h.cache, fmt.Sprintf("%x.json", sha256.Sum256([]byte(key))))
}

func (h *helm) recall(j job) (answer rendering, known bool) {
	if h.cache == "" {
		return answer, false
	}
	text, err := os.ReadFile(h.cacheFile(j))
	known = err == nil && json.Unmarshal(text, &answer) == nil
	return answer, known
}

func (h *helm) remember(j job, answer rendering) error {
	if h.cache == "" {
		return nil
	}
	text, err := json.Marshal(answer)
	if err != nil {
		return err
	}
	return os.WriteFile(h.cacheFile(j), text, 0o600)
}
