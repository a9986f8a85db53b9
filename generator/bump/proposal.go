package bump

import (
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/changes"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/markdown"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/overrides"
)

const (
	// trailer marks the job's commits, and holds their fingerprint.
	trailer = "Upstream-Facts"
	// failedMark ends the body of a pull request that shows a failure.
	failedMark = "<!-- Upstream-Failed -->"
	// Together these leave room below GitHub's limit of 65,536 characters for a body.
	longestFailures, longestSummaries, longestDetails, longestVerdicts = 10_000, 12_000, 28_000, 12_000
)

// proposal is the text of a pull request, and its commit's message.
type proposal struct {
	title, message string
	failures       []failure
	// reports say what changed, verdicts what Helm says, and mark is the trailer.
	reports, verdicts, mark string
}

func (p proposal) text() string {
	return failuresMarkdown(p.failures, longestFailures) + p.reports + p.verdicts
}

func (p proposal) body() string {
	body := p.text() + "\n<!-- " + p.mark + " -->\n"
	if p.failures != nil {
		body += failedMark + "\n"
	}
	return body
}

// propose writes the report, by the overrides and examples of the worktree.
func (j *job) propose(updates []update) proposal {
	p := proposal{mark: trailer + ": " + fingerprint(updates)}
	set, err := overrides.Load(os.DirFS(filepath.Join(j.work, overrides.Folder)))
	if err != nil {
		p.failures = append(p.failures, failure{"The overrides cannot be read, so the report goes without them.", err.Error()})
	}
	examples := changes.WithExamples(os.DirFS(filepath.Join(j.work, "examples")))
	var names, tallies []string
	var reports, corrections []changes.Report
	for _, u := range updates {
		if names = append(names, u.to.Name); u.problem != "" {
			p.failures = append(p.failures, failure{"Upstream's " + markdown.Code(u.to.Name) + " cannot be taken into the ledger.", u.problem})
			tallies = append(tallies, u.to.Name+": not folded in.")
			continue
		}
		report := changes.Compare(u.from, u.to, set, examples)
		reports, tallies = append(reports, report), append(tallies, u.to.Name+": "+report.Tally())
		for _, reconstruction := range u.replaces {
			corrections = append(corrections, changes.Compare(reconstruction, u.to, set, examples))
		}
	}
	p.title, p.reports = "Follow Cozystack "+strings.Join(names, " and "), reportsMarkdown(reports, corrections)
	p.message = p.title + "\n\n" + strings.Join(tallies, "\n") + "\n\n" + p.mark + "\n"
	return p
}

// reportsMarkdown puts the decisions of all releases before the details of any.
// Corrections compare a reconstruction with the real release that takes its place.
func reportsMarkdown(reports, corrections []changes.Report) string {
	var summaries, details []string
	count := len(reports) + len(corrections)
	for _, report := range reports {
		summaries = append(summaries, clip(report.Summary(), longestSummaries/len(reports), "cozygen diff"))
		if text := report.Details(); text != "" {
			details = append(details, "## The changes of "+markdown.Code(report.To)+"\n"+clip(text, longestDetails/count, "cozygen diff"))
		}
	}
	for _, report := range corrections {
		note := fmt.Sprintf("%s takes the place of the reconstruction %s, and inherits its rules, outputs and descriptions.",
			markdown.Code(report.To), markdown.Code(report.From))
		summaries = append(summaries, note+" The two are compared further down.\n")
		details = append(details, clip(report.Markdown(), longestDetails/count, "cozygen diff"))
	}
	return strings.Join(slices.Concat(summaries, details), "\n")
}

// clip cuts between lines, so that no code span is left open.
func clip(report string, length int, command string) string {
	if len(report) <= length {
		return report
	}
	return report[:strings.LastIndexByte(report[:length], '\n')+1] + "\nThe report is cut short here. `" + command + "` prints all of it.\n"
}

// fingerprint identifies the facts that updates bring, whatever their prose.
func fingerprint(updates []update) string {
	hash := sha256.New()
	for _, u := range updates {
		fmt.Fprint(hash, u.problem)
		for _, c := range u.to.Charts {
			fmt.Fprintln(hash, u.to.Name, c.Kind, c.Plural, c.Singular, c.Prefix, c.API, string(c.Root.Schema()))
			writeDeprecations(hash, c.Root)
			fmt.Fprintln(hash, c.Dependents)
			for _, g := range c.Guards {
				fmt.Fprintln(hash, g.Template, g.Digest)
			}
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

// writeDeprecations writes the one fact that a rebuilt schema leaves out.
func writeDeprecations(to io.Writer, node *chart.Node) {
	if node == nil {
		return
	}
	fmt.Fprint(to, node.Deprecated)
	writeDeprecations(to, node.Elem)
	for _, key := range slices.Sorted(maps.Keys(node.Properties)) {
		writeDeprecations(to, node.Properties[key])
	}
}
