package changes

import (
	"fmt"
	"slices"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/guard"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/markdown"
)

// Markdown returns the report for people. All that comes from a schema is in
// code spans, where it is no markup, link or mention.
func (r Report) Markdown() string {
	text := fmt.Sprintf("## From %s to %s\n\n", markdown.Code(r.From), markdown.Code(r.To))
	if r.Unread != "" {
		text += markdown.Code(r.Unread) + " came without templates, so guards are not compared.\n\n"
	}
	if len(r.Changes) == 0 {
		return text + "No facts changed.\n"
	}
	var tasks, breaking, guards, compatible []string
	for _, task := range r.Tasks {
		tasks = append(tasks, task.markdown())
	}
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
	return text + r.Tally() + "\n" +
		section("Breaks users", breaking) + section("Needs a person", tasks) + section("Guards", guards) + section("Compatible", compatible)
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

func (c Change) guardMarkdown() string {
	digests := slices.DeleteFunc(slices.Compact([]string{c.Old, c.New}), func(digest string) bool { return digest == "" })
	text := place(c.Kind, guard.Place(c.Template, c.Line)) + ": " + strings.ReplaceAll(c.Rule, "-", " ") + ", " + codes(digests, " to ")
	if c.ClaimedBy == "" {
		return text + ". No rule claims it."
	}
	return text + ". Claimed by " + markdown.Code(c.ClaimedBy) + "."
}

func (t Task) markdown() string {
	text := "[ ] " + place(t.Kind, t.Path+guard.Place(t.Template, t.Line)) + ": " + t.Advice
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
