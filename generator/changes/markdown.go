package changes

import (
	"fmt"
	"slices"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/guard"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/markdown"
)

// mostDecisions keeps the start of a report short enough to be read.
const mostDecisions = 10

// Markdown returns the report for people. All that comes from a schema is in
// code spans, where it is no markup, link or mention.
func (r Report) Markdown() string { return r.Summary() + r.Details() }

// Summary is the start of [Report.Markdown]: what a reviewer must decide.
func (r Report) Summary() string {
	text := fmt.Sprintf("## From %s to %s\n\n", markdown.Code(r.From), markdown.Code(r.To))
	if r.Unread != "" {
		text += markdown.Code(r.Unread) + " came without templates, so guards, Secrets and Services are not compared.\n\n"
	}
	if len(r.Changes) == 0 {
		return text + "No facts changed.\n"
	}
	pressing := r.countDecisions()
	items := checklist(r.Tasks[:min(pressing, mostDecisions)])
	if pressing > mostDecisions {
		items = append(items, fmt.Sprintf("The first %d of **Needs a person** are decisions too.", pressing-mostDecisions))
	}
	return text + r.Tally() + "\n" + section("Decide before you merge", items)
}

// Details are the rest of [Report.Markdown].
func (r Report) Details() string {
	var breaking, guards, compatible []string
	for _, change := range r.Changes {
		switch {
		case change.Template != "":
			guards = append(guards, change.guardMarkdown())
		case change.Breaking:
			breaking = append(breaking, change.markdown())
		default:
			compatible = append(compatible, change.markdown())
		}
	}
	tasks := checklist(r.Tasks[min(r.countDecisions(), mostDecisions):])
	return section("Breaks users", breaking) + section("Needs a person", tasks) + section("Guards", guards) + section("Compatible", compatible)
}

func (r Report) countDecisions() int {
	return len(slices.DeleteFunc(slices.Clone(r.Tasks), func(task Task) bool { return urgency(task) == len(decisions) }))
}

func checklist(tasks []Task) (items []string) {
	for _, task := range tasks {
		items = append(items, task.markdown())
	}
	return items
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
	case strings.HasSuffix(c.Rule, "added") || strings.HasSuffix(c.Rule, "removed"):
		return text + ", " + value(c.Old+c.New)
	}
	return text + " from " + value(c.Old) + " to " + value(c.New)
}

func (c Change) guardMarkdown() string {
	digests := slices.DeleteFunc(slices.Compact([]string{c.Old, c.New}), func(digest string) bool { return digest == "" })
	text := linkedPlace(c.Kind, guard.Place(c.Template, c.Line), c.URL, c.OldURL) + ": " + strings.ReplaceAll(c.Rule, "-", " ") + ", " + codes(digests, " to ")
	if c.ClaimedBy == "" {
		return text + ". No rule claims it."
	}
	return text + ". Claimed by " + markdown.Code(c.ClaimedBy) + "."
}

func (t Task) markdown() string {
	text := "[ ] " + linkedPlace(t.Kind, t.Path+guard.Place(t.Template, t.Line), t.URL, t.OldURL) + ": " + t.Advice
	if t.Candidates == nil {
		return text
	}
	return text + " See " + codes(t.Candidates, ", ") + "."
}

func codes(texts []string, between string) string {
	spans := make([]string, len(texts))
	for i, text := range texts {
		spans[i] = markdown.Code(text)
	}
	return strings.Join(spans, between)
}

// place needs no span for the kind, which is letters, digits and a group's name.
func place(kind, path string) string {
	if path == "" {
		return kind
	}
	return kind + " " + markdown.Code(path)
}

// linkedPlace is [place] with links to upstream's tree, after and before a change.
func linkedPlace(kind, path, now, old string) string {
	text := place(kind, path)
	if now != "" {
		text = kind + " [" + markdown.Code(path) + "](" + now + ")"
	}
	if old != "" {
		text += " ([before](" + old + "))"
	}
	return text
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
