package bump

import (
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/changes"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/overrides"
)

const (
	// trailer marks the job's commits, and holds their fingerprint.
	trailer = "Upstream-Facts"
	// Together these leave room below GitHub's limit of 65,536 characters for a body.
	longestReports, longestVerdicts = 45_000, 15_000
)

// proposal is the text of a pull request, and its commit's message.
type proposal struct {
	title, message string
	// reports say what changed, verdicts what Helm says, and mark is the trailer.
	reports, verdicts, mark string
}

func (p proposal) body() string { return p.reports + p.verdicts + "\n<!-- " + p.mark + " -->\n" }

func newProposal(updates []update, set *overrides.Set) proposal {
	var names, reports, tallies []string
	for _, u := range updates {
		report := changes.Compare(u.from, u.to, set)
		names = append(names, u.to.Name)
		reports = append(reports, clip(report.Markdown(), longestReports/len(updates), "cozygen diff"))
		tallies = append(tallies, u.to.Name+": "+report.Tally())
	}
	title := "Follow Cozystack " + strings.Join(names, " and ")
	mark := trailer + ": " + fingerprint(updates)
	return proposal{
		title:   title,
		reports: strings.Join(reports, "\n"),
		mark:    mark,
		message: title + "\n\n" + strings.Join(tallies, "\n") + "\n\n" + mark + "\n",
	}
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
		for _, c := range u.to.Charts {
			fmt.Fprintln(hash, u.to.Name, c.Kind, c.Plural, c.Singular, c.Prefix, c.API, string(c.Root.Schema()))
			writeDeprecations(hash, c.Root)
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
