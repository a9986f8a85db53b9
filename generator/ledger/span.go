package ledger

import (
	"fmt"
	"slices"
	"strings"
)

// formatSpan names some of a parent's releases as runs: "a..b", "a.." or "..b".
// A run that reaches an end stays open, so that a new release in which nothing
// changed changes no line. All releases are "".
func formatSpan(some, all []string) string {
	if len(some) == len(all) {
		return ""
	}
	var runs []string
	for first := 0; first < len(all); first++ {
		if !slices.Contains(some, all[first]) {
			continue
		}
		last := first
		for last+1 < len(all) && slices.Contains(some, all[last+1]) {
			last++
		}
		switch {
		case last == len(all)-1:
			runs = append(runs, all[first]+"..")
		case first == 0:
			runs = append(runs, ".."+all[last])
		case first == last:
			runs = append(runs, all[first])
		default:
			runs = append(runs, all[first]+".."+all[last])
		}
		first = last
	}
	return strings.Join(runs, " ")
}

// parseSpan is the inverse of formatSpan.
func parseSpan(span string, all []string) ([]string, error) {
	if span == "" {
		return all, nil
	}
	var some []string
	for _, run := range strings.Fields(span) {
		from, to, isRange := strings.Cut(run, "..")
		if !isRange {
			to = from
		}
		first, last := slices.Index(all, from), slices.Index(all, to)
		if from == "" {
			first = 0
		}
		if to == "" {
			last = len(all) - 1
		}
		if first < 0 || last < first {
			return nil, fmt.Errorf("%q is not among its parent's releases, [%s]", run, strings.Join(all, ", "))
		}
		some = append(some, all[first:last+1]...)
	}
	return some, nil
}
