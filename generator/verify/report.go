package verify

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/markdown"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Report is the result of a run.
type Report struct {
	Release string
	Seed    uint64
	Kinds   []KindReport
}

// KindReport is the result for one kind.
type KindReport struct {
	Kind string
	// Obstacle says why the kind was not verified, if it was not.
	Obstacle string
	// Verdicts are on the cases as they were drawn.
	Verdicts []Verdict
	// Examples are the disagreements, each as small as it could be made.
	Examples []Verdict
}

// Verdict is what each side says of one case.
type Verdict struct {
	Case
	// Helm and Kubernetes are the reasons for a refusal, or empty.
	Helm, Kubernetes string
	planned
}

// Outcome is how the plan's verdict stands to Helm's.
type Outcome int

// The outcomes.
const (
	Agreed         Outcome = iota
	Missed                 // Helm refuses, and the plan passes
	FalselyRefused         // the plan refuses in the chart's name, and the spec renders
	Unworkable             // the spec renders what Kubernetes refuses, and the plan passes
	BeyondHelm             // the plan refuses what renders, for Kubernetes or an operator
)

// Outcome compares the verdicts.
func (v Verdict) Outcome() Outcome {
	switch refused := v.refusals != nil; {
	case v.Helm != "" && !refused:
		return Missed
	case v.Helm != "" || !refused && v.Kubernetes == "":
		return Agreed
	case !refused:
		return Unworkable
	case v.blamesChart && v.Kubernetes == "":
		return FalselyRefused
	}
	return BeyondHelm
}

// Count returns how many of the drawn cases a test holds for.
func (r *Report) Count(test func(Verdict) bool) int {
	var count int
	for _, k := range r.Kinds {
		for _, v := range k.Verdicts {
			if test(v) {
				count++
			}
		}
	}
	return count
}

func (r *Report) outcomes(want Outcome) int {
	return r.Count(func(v Verdict) bool { return v.Outcome() == want })
}

// Markdown returns the figures, and up to most examples of each outcome. Zero means all.
func (r *Report) Markdown(most int) string {
	var text strings.Builder
	all := r.Count(func(Verdict) bool { return true })
	refused := r.Count(func(v Verdict) bool { return v.Helm != "" })
	bySchema := r.Count(func(v Verdict) bool { return strings.Contains(v.Helm, "specifications of the schema") })
	fmt.Fprintf(&text, "## The plan against Helm on %s\n\n", markdown.Code(r.Release))
	fmt.Fprintf(&text, "Seed %d drew %d specs. Helm refuses %d, %d of them by the schema, and renders %d.\n\n", r.Seed, all, refused, bySchema, all-refused)
	fmt.Fprintf(&text, "- The plan misses %d of the %d that Helm refuses (%.1f%%).\n", r.outcomes(Missed), refused, 100*float64(r.outcomes(Missed))/float64(max(refused, 1)))
	fmt.Fprintf(&text, "- Of those that render, it refuses %d falsely, and %d for Kubernetes or an operator.\n", r.outcomes(FalselyRefused), r.outcomes(BeyondHelm))
	fmt.Fprintf(&text, "- It passes %d that render an invalid name, label or key.\n", r.outcomes(Unworkable))
	for _, k := range r.Kinds {
		if k.Obstacle != "" {
			fmt.Fprintf(&text, "- **%s was not verified**: %s\n", markdown.Escape(k.Kind), markdown.Code(brief(k.Obstacle)))
		}
	}
	r.section(&text, FalselyRefused, "Refused by the plan, and rendered by Helm", most)
	r.section(&text, Missed, "Refused by Helm, and passed by the plan", most)
	r.section(&text, Unworkable, "Invalid for Kubernetes, and passed by the plan", most)
	r.section(&text, BeyondHelm, "Refused by the plan for Kubernetes or an operator", most)
	return text.String()
}

func (r *Report) section(text *strings.Builder, outcome Outcome, title string, most int) {
	var lines []string
	for _, k := range r.Kinds {
		for _, v := range k.Examples {
			if v.Outcome() == outcome {
				lines = append(lines, v.line())
			}
		}
	}
	if most > 0 && len(lines) > most {
		lines = append(lines[:most], fmt.Sprintf("- And %d more.", len(lines)-most))
	}
	if lines != nil {
		fmt.Fprintf(text, "\n### %s\n\n%s\n", title, strings.Join(lines, "\n"))
	}
}

func (v Verdict) line() string {
	line := fmt.Sprintf("- %s %s %s", markdown.Escape(v.Kind), markdown.Code(shorten(v.Name)), markdown.Code(shorten(spec.Encode(v.Spec))))
	for _, part := range [][2]string{
		{"refused by", strings.Join(v.refusals, ", ")}, {"warned of by", strings.Join(v.warnings, ", ")},
		{"Helm", v.Helm}, {"Kubernetes", v.Kubernetes},
	} {
		if part[1] != "" {
			line += "; " + part[0] + ": " + markdown.Code(brief(part[1]))
		}
	}
	return line
}

var padding = regexp.MustCompile(`a{20,}|n{20,}|x{20,}`)

// shorten writes the padding of a long name as its letter and its count.
func shorten(text string) string {
	return padding.ReplaceAllStringFunc(text, func(run string) string { return fmt.Sprintf("<%d×%s>", len(run), run[:1]) })
}

// brief keeps the start of a reason, which has the place, and its end, which has the cause.
func brief(reason string) string {
	const half = 110
	letters := []rune(shorten(markdown.OneLine(reason)))
	if len(letters) <= 2*half {
		return string(letters)
	}
	return string(letters[:half]) + " … " + string(letters[len(letters)-half:])
}
