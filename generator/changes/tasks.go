package changes

import (
	"slices"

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
	Path   string `json:"path,omitempty"`
	Advice string `json:"advice"`
	// Candidates are where a removed field may have gone, as "Kind path".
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
}

const movedAdvice = "It looks moved or renamed. If so, set `replacedBy`."

func (c *comparison) tasks(charts []chart.Chart, said advisor) []Task {
	tasks := []Task{}
	for _, gone := range c.removed {
		candidates := whereabouts(gone, c.added, charts)
		if candidates != nil && !said.of(gone, func(e *overrides.Field) bool { return e.ReplacedBy != "" }) && !said.hides(gone) {
			tasks = append(tasks, Task{"looks-moved", gone.kind, gone.place, movedAdvice, candidates})
		}
	}
	for _, rule := range taskRules {
		for _, f := range c.added {
			if rule.applies(f, said) && !said.hides(f) {
				tasks = append(tasks, Task{Rule: rule.id, Kind: f.kind, Path: f.place, Advice: rule.advice})
			}
		}
	}
	return tasks
}

func undecidedSecret(f field, said advisor) bool {
	return naming.LooksSecret(f.key()) && innermost(f.Node).Shape() == chart.TypeName(spec.TypeString) &&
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
	return !f.element && !said.of(f, func(e *overrides.Field) bool { return e.Description != "" })
}

// advisor answers what overrides, which may be nil, already say.
type advisor struct{ set *overrides.Set }

func (a advisor) file(kind string) *overrides.Kind {
	if a.set != nil {
		for _, file := range a.set.Kinds {
			if file.Name == kind {
				return file
			}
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

// hides reports whether overrides leave the field without an attribute.
func (a advisor) hides(f field) bool {
	return a.of(f, func(e *overrides.Field) bool { return overrides.On(e.Omit) }) ||
		a.above(f, func(e *overrides.Field) bool { return overrides.On(e.Omit) || overrides.On(e.JSON) })
}

func (a advisor) at(kind string, path spec.Path, test func(*overrides.Field) bool) bool {
	if a.set == nil {
		return false
	}
	own := func(e *overrides.Field) bool { return slices.Equal(e.Path, path) && test(e) }
	shared := func(e *overrides.Field) bool {
		return slices.Equal(e.Path, path[max(len(path)-len(e.Path), 0):]) && test(e)
	}
	return slices.ContainsFunc(a.file(kind).Fields, own) || slices.ContainsFunc(a.set.Common.Fields, shared)
}
