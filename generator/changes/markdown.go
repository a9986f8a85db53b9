package changes

import (
	"fmt"
	"slices"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/markdown"
)

// Markdown returns the report for people. All that comes from a schema is in
// code spans, where it is no markup, link or mention.
func (r Report) Markdown() string {
	text := fmt.Sprintf("## From %s to %s\n\n", markdown.Code(r.From), markdown.Code(r.To))
	if len(r.Changes) == 0 {
		return text + "No facts changed.\n"
	}
	var tasks, breaking, compatible []string
	for _, task := range r.Tasks {
		tasks = append(tasks, task.markdown())
	}
	for _, change := range r.Changes {
		if change.Breaking {
			breaking = append(breaking, change.markdown())
		} else {
			compatible = append(compatible, change.markdown())
		}
	}
	return text + r.Tally() + "\n" +
		section("Breaks users", breaking) + section("Needs a person", tasks) + section("Compatible", compatible)
}

// Tally counts the changes and tasks in one line.
func (r Report) Tally() string {
	return fmt.Sprintf("Changes: %d. Breaking: %d. For a person: %d.", len(r.Changes), r.Breaking(), len(r.Tasks))
}

func section(title string, items []string) string {
	if len(items) == 0 {
		return ""
	}
	return "\n### " + title + "\n\n- " + strings.Join(items, "\n- ") + "\n"
}

func (c Change) markdown() string {
	text := place(c.Kind, c.Path) + ": " + strings.ReplaceAll(c.Rule, "-", " ")
	switch {
	case c.Old == "" && c.New == "":
		return text
	case c.Rule == "added" || c.Rule == "removed":
		return text + ", " + value(c.Old+c.New)
	}
	return text + " from " + value(c.Old) + " to " + value(c.New)
}

func (t Task) markdown() string {
	text := "[ ] " + place(t.Kind, t.Path) + ": " + t.Advice
	if t.Candidates == nil {
		return text
	}
	candidates := slices.Clone(t.Candidates)
	for i, candidate := range candidates {
		candidates[i] = markdown.Code(candidate)
	}
	return text + " See " + strings.Join(candidates, ", ") + "."
}

// place needs no span for the kind, which is letters and digits.
func place(kind, path string) string {
	if path == "" {
		return kind
	}
	return kind + " " + markdown.Code(path)
}

// longestValue is how many characters of a value are shown. JSON has them all.
const longestValue = 300

func value(text string) string {
	if text == "" {
		return "none"
	}
	if characters := []rune(text); len(characters) > longestValue {
		text = string(characters[:longestValue]) + "…"
	}
	return markdown.Code(text)
}
