package bump

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/changes"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/overrides"
)

const (
	// trailer marks the job's commits, and holds their fingerprint.
	trailer = "Upstream-Facts"
	// longestBody leaves room below GitHub's limit of 65,536 characters.
	longestBody = 60_000
)

// proposal is the text of a pull request, and its commit's message.
type proposal struct{ title, body, message string }

func newProposal(updates []update, set *overrides.Set) proposal {
	var names, reports, tallies []string
	for _, u := range updates {
		report := changes.Compare(u.from, u.to, set)
		names = append(names, u.to.Name)
		reports = append(reports, clip(report.Markdown(), longestBody/len(updates)))
		tallies = append(tallies, u.to.Name+": "+report.Tally())
	}
	title := "Follow Cozystack " + strings.Join(names, " and ")
	mark := trailer + ": " + fingerprint(updates)
	return proposal{
		title:   title,
		body:    strings.Join(reports, "\n") + "\n<!-- " + mark + " -->\n",
		message: title + "\n\n" + strings.Join(tallies, "\n") + "\n\n" + mark + "\n",
	}
}

// clip cuts between lines, so that no code span is left open.
func clip(report string, length int) string {
	if len(report) <= length {
		return report
	}
	return report[:strings.LastIndexByte(report[:length], '\n')+1] + "\nThe report is cut short here. `cozygen diff` prints all of it.\n"
}

// fingerprint identifies the facts that updates bring, whatever their prose.
func fingerprint(updates []update) string {
	hash := sha256.New()
	for _, u := range updates {
		for _, c := range u.to.Charts {
			fmt.Fprintln(hash, u.to.Name, c.Kind, c.Plural, c.Singular, c.Prefix, string(c.Root.Schema()))
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}
