package verify

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/naming"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
)

// Options say what to verify.
type Options struct {
	// Tree is the folder of a Cozystack tree, and Release its name in the ledger.
	Tree, Release string
	Kinds         []*kind.Kind
	World         *World
	// Only names the kinds to verify. Nil means all of the tree's.
	Only []string

	Seed uint64
	// Specs is about how many to draw, over all kinds. Larger schemas get more.
	Specs int

	// Helm is the program. Cache, if set, is a folder that keeps its answers between runs.
	Helm, Cache string
}

// Run draws specs, and compares the plan's verdict on each with Helm's.
func Run(ctx context.Context, options Options) (*Report, error) {
	program, err := exec.LookPath(options.Helm)
	if err != nil {
		return nil, fmt.Errorf("verifying needs Helm: %w", err)
	}
	if options.Cache != "" {
		if err := os.MkdirAll(options.Cache, 0o700); err != nil {
			return nil, err
		}
	}
	home, err := os.MkdirTemp("", "cozygen-verify-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(home) }()
	subjects, err := subjectsOf(options, &helm{program, options.World, home, options.Cache})
	if err != nil {
		return nil, err
	}

	var total int
	for _, s := range subjects {
		total += len(s.edits)
	}
	share := float64(options.Specs) * 2 / 3 / float64(total)
	report := &Report{Release: options.Release, Seed: options.Seed, Kinds: make([]KindReport, len(subjects))}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for index, s := range subjects {
		group.Go(func() (err error) {
			report.Kinds[index], err = s.verify(ctx, s.draw(options.Seed, share))
			return err
		})
	}
	return report, group.Wait()
}

func subjectsOf(options Options, h *helm) ([]*subject, error) {
	charts, err := chart.Read(options.Tree)
	if err != nil {
		return nil, err
	}
	version, err := shownVersion(options.Kinds, charts)
	if err != nil {
		return nil, err
	}
	var names []string
	var subjects []*subject
	for _, c := range charts {
		if names = append(names, c.Kind); options.Only != nil && !slices.Contains(options.Only, c.Kind) {
			continue
		}
		index := slices.IndexFunc(options.Kinds, func(k *kind.Kind) bool {
			return k.Name == c.Kind && cmp.Or(k.Group, kind.AppsGroup) == kind.AppsGroup &&
				slices.ContainsFunc(k.Releases, func(r kind.Release) bool { return r.Name == options.Release })
		})
		if index < 0 {
			return nil, fmt.Errorf("the ledger has no %s in the release %q: fold the tree in first", c.Kind, options.Release)
		}
		s, err := newSubject(options, c, options.Kinds[index], h)
		if err != nil {
			return nil, err
		}
		s.planner.version = version
		subjects = append(subjects, s)
	}
	for _, name := range options.Only {
		if !slices.Contains(names, name) {
			return nil, fmt.Errorf("the tree has no kind %q%s", name, naming.Hint(name, names))
		}
	}
	return subjects, nil
}

func (s *subject) verify(ctx context.Context, cases []Case) (KindReport, error) {
	report := KindReport{Kind: s.chart.Kind}
	var err error
	if report.Obstacle, err = s.checkBaseline(ctx); err != nil || report.Obstacle != "" {
		return report, err
	}
	if report.Verdicts, err = s.judge(ctx, cases); err != nil {
		return report, err
	}
	for _, v := range report.Verdicts {
		if v.Outcome() == Agreed {
			continue
		}
		if v, err = s.smallest(ctx, v); err != nil {
			return report, err
		}
		report.Examples = append(report.Examples, v)
	}
	slices.SortFunc(report.Examples, func(a, b Verdict) int { return cmp.Compare(a.key(), b.key()) })
	report.Examples = slices.CompactFunc(report.Examples, func(a, b Verdict) bool { return a.key() == b.key() })
	return report, nil
}
