package bump

import (
	"fmt"
	"regexp"
	"strings"
)

// failure is a step that keeps a pull request from being merged.
type failure struct {
	// what is a sentence of Markdown, and log what the step printed.
	what, log string
}

// passedPackage is a line of go test that would only crowd out the failures.
var passedPackage = regexp.MustCompile(`(?m)^(ok  |\?   )\t.*\n`)

// failuresMarkdown shows the failures in at most about length bytes.
func failuresMarkdown(failures []failure, length int) string {
	if len(failures) == 0 {
		return ""
	}
	text := "## This cannot be merged yet\n\nPush the cure to this branch, or merge it into the base. The next run tries again, and marks this ready once all passes.\n"
	for _, f := range failures {
		text += "\n" + f.what + "\n"
		// An indented block has no fence that a log could close.
		log := strings.TrimSpace(passedPackage.ReplaceAllString(strings.ReplaceAll(f.log, "\r", "\n"), ""))
		if log != "" {
			text += "\n" + ends("    "+strings.ReplaceAll(log, "\n", "\n    ")+"\n", length/len(failures))
		}
	}
	return text + "\n"
}

// ends keeps the start and the end of an indented log: a compiler has its cause first, and a crash last.
func ends(log string, length int) string {
	if len(log) <= length {
		return log
	}
	start, end := log[:length/2], strings.TrimSuffix(log[len(log)-length/2:], "\n")
	if _, wholeLines, found := strings.Cut(end, "\n"); found {
		end = wholeLines
	} else {
		end = "    " + end
	}
	return strings.ToValidUTF8(fmt.Sprintf("%s\n    [Lines are left out here. The job's log has them all.]\n%s\n", start, end), "")
}
