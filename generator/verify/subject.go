package verify

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// subject is one kind under test.
type subject struct {
	chart   chart.Chart
	setting Setting
	edits   []edit
	planner *planner
	helm    *helm
	staged  *stagedChart
	// inner holds the charts of [Setting.Inner].
	inner map[string]*stagedChart
}

func newSubject(options Options, c chart.Chart, k *kind.Kind, h *helm) (*subject, error) {
	s := &subject{chart: c, setting: options.World.setting(c.Kind), helm: h, inner: map[string]*stagedChart{}}
	s.edits = edits(c, s.setting)
	folder, err := filepath.Rel(options.Tree, filepath.Dir(c.File))
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(options.Tree)
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	if s.staged, err = stage(root.FS(), filepath.ToSlash(folder), s.setting.Finds, h.home); err != nil {
		return nil, err
	}
	for release, folder := range s.setting.Inner {
		if s.inner[release], err = stage(root.FS(), folder, s.setting.Finds, h.home); err != nil {
			return nil, err
		}
	}
	s.planner, err = newPlanner(k, options.Release, c)
	return s, err
}

// judge returns the verdicts on some cases, in no order.
func (s *subject) judge(ctx context.Context, cases []Case) ([]Verdict, error) {
	var verdicts, together []Verdict
	for _, c := range cases {
		v := Verdict{Case: c, planned: s.planner.plan(ctx, c)}
		// A batch has one release name, pays for each failure, and reads a null otherwise than a lone chart does.
		if c.Name == s.setting.Name && v.refusals == nil && !holds(v.stored, nil) && !holds(v.stored, syntaxText) {
			together = append(together, v)
			continue
		}
		answer, err := s.helm.render(ctx, s.job(v))
		if err == nil {
			err = s.read(ctx, &v, answer)
		}
		if err != nil {
			return nil, err
		}
		verdicts = append(verdicts, v)
	}
	for batch := range slices.Chunk(together, batchSize) {
		if err := s.judgeTogether(ctx, batch); err != nil {
			return nil, err
		}
	}
	return append(verdicts, together...), nil
}

func (s *subject) judgeTogether(ctx context.Context, batch []Verdict) error {
	jobs := make([]job, len(batch))
	for index, v := range batch {
		jobs[index] = s.job(v)
	}
	answers, err := s.helm.renderTogether(ctx, jobs)
	for index := 0; index < len(batch) && err == nil; index++ {
		err = s.read(ctx, &batch[index], answers[index])
	}
	return err
}

func (s *subject) job(v Verdict) job {
	return job{s.staged, s.chart.Prefix + v.Name, v.Namespace, v.stored}
}

// read fills in what Helm and Kubernetes say, after rendering the inner releases.
func (s *subject) read(ctx context.Context, v *Verdict, answer rendering) error {
	objects := parseObjects(answer.Manifests)
	for _, o := range objects {
		if inner := s.inner[o.name]; inner != nil && o.kind == "HelmRelease" && answer.Refusal == "" {
			var err error
			if answer, err = s.helm.render(ctx, job{inner, o.name, v.Namespace, o.block("spec", "values")}); err != nil {
				return err
			}
			objects = append(objects, parseObjects(answer.Manifests)...)
		}
	}
	v.Helm, v.Kubernetes = answer.Refusal, invalid(objects)
	return nil
}

// holds reports whether a scalar is anywhere in value.
func holds(value, scalar spec.Value) bool {
	within := func(child spec.Value) bool { return holds(child, scalar) }
	switch value := value.(type) {
	case spec.Object:
		return slices.ContainsFunc(slices.Collect(maps.Values(value)), within)
	case spec.List:
		return slices.ContainsFunc(value, within)
	}
	return value == scalar
}

// checkBaseline says why the kind cannot be verified: if its least spec does
// not render, every other refusal would be for that same reason.
func (s *subject) checkBaseline(ctx context.Context) (obstacle string, err error) {
	verdicts, err := s.judge(ctx, []Case{s.caseOf()})
	if err != nil || verdicts[0].Helm == "" {
		return "", err
	}
	return fmt.Sprintf("its least spec does not render: %s", strings.TrimSpace(verdicts[0].Helm)), nil
}

// smallest returns one edit of a pair if that alone has the same outcome.
func (s *subject) smallest(ctx context.Context, v Verdict) (Verdict, error) {
	if len(v.edits) < 2 {
		return v, nil
	}
	for _, e := range slices.Backward(v.edits) {
		alone, err := s.judge(ctx, []Case{s.caseOf(e)})
		if err != nil {
			return v, err
		}
		if alone[0].Outcome() == v.Outcome() {
			return alone[0], nil
		}
	}
	return v, nil
}
