package changes

import (
	"cmp"
	"slices"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/naming"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/overrides"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Task is a decision that only a person can make, in overrides.
type Task struct {
	Rule string `json:"rule"`
	Kind string `json:"kind"`
	// Path is empty for the kind itself.
	Path string `json:"path,omitempty"`
	// Template and Line place a guard.
	Template string `json:"template,omitempty"`
	Line     int    `json:"line,omitempty"`
	// URL and OldURL are as in [Change].
	URL    string `json:"url,omitempty"`
	OldURL string `json:"oldUrl,omitempty"`
	Advice string `json:"advice"`
	// Candidates are where a removed field may have gone, as "Kind path", the rules that claim a
	// guard, or the outputs that read an object.
	Candidates []string `json:"candidates,omitempty"`
}

// taskRules look at each new field, the most pressing first.
var taskRules = []struct {
	id, advice string
	applies    func(f field, said advisor) bool
}{
	{"looks-secret", "The name looks like a secret. It is sensitive until overrides set `sensitive`.", undecidedSecret},
	{"untyped", "It cannot be typed, so it is a JSON string. Confirm with `json`, or set `marker` if only its presence counts.", undecidedJSON},
	{"needs-description", "Write a `description`.", undescribed},
	{"borrowed-description", "It takes the description that `_common.yaml` has for its name. If that is wrong here, write a `description`.", borrowsDescription},
}

const (
	movedAdvice = "It looks moved or renamed. If so, set `replacedBy`."
	offerAdvice = "If people should use it, give it a file in `overrides/objects/`."
)

func (c *comparison) tasks(charts []chart.Chart) []Task {
	tasks, said := append([]Task{}, c.found...), c.said
	for _, gone := range c.removed {
		candidates := whereabouts(gone, c.added, charts)
		if candidates != nil && !said.of(gone, func(e *overrides.Field) bool { return e.ReplacedBy != "" }) && !said.hides(gone) {
			tasks = append(tasks, Task{Rule: "looks-moved", Kind: gone.kind, Path: gone.place, Advice: movedAdvice, Candidates: candidates})
		}
	}
	for _, f := range c.added {
		if _, group, _ := strings.Cut(f.kind, "."); len(f.path) == 0 && said.withholds(f.kind) && said.file("*."+group).Name == "" {
			tasks = append(tasks, Task{Rule: "not-offered", Kind: f.kind, Advice: offerAdvice})
		}
	}
	for _, rule := range taskRules {
		for _, f := range c.added {
			if rule.applies(f, said) && !said.hides(f) {
				tasks = append(tasks, Task{Rule: rule.id, Kind: f.kind, Path: f.place, Advice: rule.advice})
			}
		}
	}
	slices.SortStableFunc(tasks, func(a, b Task) int { return urgency(a) - urgency(b) })
	return tasks
}

func undecidedSecret(f field, said advisor) bool {
	return !f.Secret && naming.LooksSecret(f.key()) && innermost(f.Node).Shape() == chart.TypeName(spec.TypeString) &&
		!said.of(f, func(e *overrides.Field) bool { return e.Sensitive != nil }) &&
		!said.above(f, func(e *overrides.Field) bool { return overrides.On(e.Sensitive) })
}

func undecidedJSON(f field, said advisor) bool {
	return f.Reason != "" && f.Reason != chart.ReasonFreeForm &&
		!said.of(f, func(e *overrides.Field) bool { return e.JSON != nil || e.Marker != nil })
}

func undescribed(f field, said advisor) bool {
	if len(f.path) == 0 {
		return said.file(f.kind).Description == ""
	}
	// A kind that has no file borrows nothing.
	return !f.element && (said.file(f.kind).Name == "" || !said.of(f, hasDescription))
}

func hasDescription(e *overrides.Field) bool { return e.Description != "" }

func borrowsDescription(f field, said advisor) bool {
	return len(f.path) > 0 && !f.element && !undescribed(f, said) &&
		!slices.ContainsFunc(said.file(f.kind).Fields, func(e *overrides.Field) bool { return slices.Equal(e.Path, f.path) && hasDescription(e) })
}

// advisor answers what overrides, which may be nil, already say.
type advisor struct{ set *overrides.Set }

func isOrdinary(kind string) bool { return strings.Contains(kind, ".") }

// setOf returns the set that speaks of a kind, which may be empty.
func (a advisor) setOf(kind string) *overrides.Set {
	set := a.set
	if set != nil && isOrdinary(kind) {
		set = set.Objects
	}
	return cmp.Or(set, &overrides.Set{})
}

func (a advisor) file(kind string) *overrides.Kind {
	for _, file := range a.setOf(kind).Kinds {
		if file.Name == kind {
			return file
		}
	}
	return &overrides.Kind{}
}

// of reports whether some entry for the field passes a test.
func (a advisor) of(f field, test func(*overrides.Field) bool) bool {
	return a.at(f.kind, f.path, func(e *overrides.Field) bool {
		return slices.Contains([]string{"", f.Shape(), chart.Shape(f.Type, "")}, e.Shape) && test(e)
	})
}

// above reports whether some entry for one of the field's ancestors passes a test.
func (a advisor) above(f field, test func(*overrides.Field) bool) bool {
	for length := 1; length < len(f.path); length++ {
		if a.at(f.kind, f.path[:length], test) {
			return true
		}
	}
	return false
}

// withholds reports whether an ordinary kind has no file, and so no attributes.
func (a advisor) withholds(kind string) bool {
	return a.set != nil && isOrdinary(kind) && a.file(kind).Name == ""
}

// hides reports whether overrides leave the field without an attribute.
func (a advisor) hides(f field) bool {
	return a.withholds(f.kind) ||
		a.of(f, func(e *overrides.Field) bool { return overrides.On(e.Omit) }) ||
		a.above(f, func(e *overrides.Field) bool { return overrides.On(e.Omit) || overrides.On(e.JSON) })
}

func (a advisor) at(kind string, path spec.Path, test func(*overrides.Field) bool) bool {
	own := func(e *overrides.Field) bool { return slices.Equal(e.Path, path) && test(e) }
	shared := func(e *overrides.Field) bool {
		return slices.Equal(e.Path, path[max(len(path)-len(e.Path), 0):]) && test(e)
	}
	return slices.ContainsFunc(a.file(kind).Fields, own) || slices.ContainsFunc(a.setOf(kind).Common.Fields, shared)
}
