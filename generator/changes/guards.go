package changes

import (
	"cmp"
	"errors"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/guard"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/overrides"
)

// likenesses pair an old guard with a new one, the surest first. Each gets only
// the guards that those before it left.
var likenesses = []struct {
	// rule is empty where nothing changed.
	rule string
	key  func(guard.Guard) string
}{
	{"", func(g guard.Guard) string { return g.Template + g.Digest }},
	{"guard-moved", func(g guard.Guard) string { return g.Digest }},
	{"guard-changed", func(g guard.Guard) string { return g.Template + g.Wording }},
	{"guard-changed", func(g guard.Guard) string { return g.Wording }},
}

// guardChange is a guard before and after. One that is new or gone has a zero side.
type guardChange struct {
	rule     string
	old, now guard.Guard
}

func (c guardChange) place() guard.Guard { return cmp.Or(c.now, c.old) }

// compareGuards returns the changes in the order in which a reader meets them.
func compareGuards(old, now []guard.Guard) []guardChange {
	var found []guardChange
	for _, likeness := range likenesses {
		unpaired := map[string][]guard.Guard{}
		for _, g := range old {
			unpaired[likeness.key(g)] = append(unpaired[likeness.key(g)], g)
		}
		paired := map[guard.Guard]bool{}
		now = slices.DeleteFunc(slices.Clone(now), func(g guard.Guard) bool {
			alike := unpaired[likeness.key(g)]
			if len(alike) == 0 {
				return false
			}
			unpaired[likeness.key(g)], paired[alike[0]] = alike[1:], true
			if likeness.rule != "" {
				found = append(found, guardChange{likeness.rule, alike[0], g})
			}
			return true
		})
		old = slices.DeleteFunc(slices.Clone(old), func(g guard.Guard) bool { return paired[g] })
	}
	for _, g := range now {
		found = append(found, guardChange{rule: "guard-added", now: g})
	}
	for _, g := range old {
		found = append(found, guardChange{rule: "guard-removed", old: g})
	}
	slices.SortStableFunc(found, func(a, b guardChange) int { return guard.ComparePlaces(a.place(), b.place()) })
	return found
}

// guards notes how a kind's guards changed. A chart without templates says nothing of them.
func (c *comparison) guards(old []guard.Guard, now *chart.Chart) {
	if old == nil || now.Guards == nil {
		return
	}
	for _, found := range compareGuards(old, now.Guards) {
		place := found.place()
		change := Change{Rule: found.rule, Kind: now.Key(), Template: place.Template, Line: place.Line, Old: found.old.Digest, New: found.now.Digest}
		change.URL, change.OldURL = c.to.link(found.now), c.from.link(found.old)
		before, after := c.said.set.Claims(now.Key(), found.old.Digest), c.said.set.Claims(now.Key(), found.now.Digest)
		rules := overrides.ClaimIDs(slices.Concat(before, after))
		change.ClaimedBy = strings.Join(rules, ", ")
		c.changes = append(c.changes, change)

		task := Task{Kind: change.Kind, Template: change.Template, Line: change.Line, URL: change.URL, OldURL: change.OldURL, Candidates: rules}
		switch {
		case found.rule == "guard-moved" || after != nil:
		case found.rule == "guard-added", found.rule == "guard-changed" && before == nil:
			task.Rule, task.Advice = "guard-unclaimed", "If a spec can trip this guard, write a rule with `guards: ["+change.New+"]`."
		case found.rule == "guard-changed":
			task.Rule, task.Advice = "guard-to-review", "Hold the rule against the changed guard, then add `"+change.New+"` to its `guards`."
		case slices.ContainsFunc(before, func(claim overrides.Claim) bool { return outlivesItsGuards(claim, now, c.to.Name) }):
			task.Rule, task.Advice = "rule-without-guard", "The rule may now refuse what the chart accepts. End it with `until` or `except`."
		}
		if task.Rule != "" {
			c.found = append(c.found, task)
		}
	}
}

// link returns the address of a guard's line, or of its file where the line is not known.
func (r Release) link(g guard.Guard) string {
	file := r.realPath(g.Template)
	if r.Browse == "" || file == "" {
		return ""
	}
	address := r.Browse
	for segment := range strings.SplitSeq(file, "/") {
		address += "/" + url.PathEscape(segment)
	}
	if g.Line > 0 {
		address += "#L" + strconv.Itoa(g.Line)
	}
	return address
}

// realPath follows the link by which a chart includes a library, since the web
// shows no file below a link. It is "" where that cannot be done.
func (r Release) realPath(template string) string {
	if !strings.Contains(template, "/charts/") {
		return template
	}
	root, errRoot := filepath.EvalSymlinks(r.dir)
	file, errFile := filepath.EvalSymlinks(filepath.Join(root, template))
	inside, err := filepath.Rel(root, file)
	if r.dir == "" || errors.Join(errRoot, errFile, err) != nil || !filepath.IsLocal(inside) {
		return ""
	}
	return filepath.ToSlash(inside)
}

func outlivesItsGuards(claim overrides.Claim, now *chart.Chart, release string) bool {
	// What is said of a reconstruction holds from the first tag of its line on.
	excepted := slices.ContainsFunc(claim.Except, func(name string) bool {
		return name == release || ledger.IsReconstruction(name) && semver.Compare(release, name) >= 0
	})
	return !claim.Ends && !excepted &&
		!slices.ContainsFunc(now.Guards, func(g guard.Guard) bool { return slices.Contains(claim.Guards, g.Digest) })
}
