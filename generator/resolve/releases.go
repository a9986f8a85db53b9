package resolve

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/guard"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/naming"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/overrides"
)

// between returns those of releases that a rule's since, until and except leave.
func (r *resolver) between(rule *overrides.Rule, releases []string) []string {
	known := func(key, release string) string {
		if release == "" || r.ledger.Has(release) || r.ledger.Retired(release) {
			return release
		}
		r.failAt(rule.Source, ruleName(rule), "%s: the ledger has no release %q%s", key, release, naming.Hint(release, r.all))
		return ""
	}
	since, until := known("since", rule.Since), known("until", rule.Until)
	for _, release := range rule.Except {
		known("except", release)
	}
	if since != "" && until != "" && !r.reaches(since, until) {
		r.failAt(rule.Source, ruleName(rule), "since %s comes after until %s", since, until)
		return releases
	}
	return slices.DeleteFunc(slices.Clone(releases), func(release string) bool {
		excepted := slices.ContainsFunc(rule.Except, func(name string) bool { return release == name || r.succeeds(release, name) })
		started := since == "" || r.ledger.Descends(release, since) || r.succeeds(release, since)
		return excepted || !started || until != "" && !r.reaches(release, until)
	})
}

// succeeds reports whether a release is the final one that follows a preview, or comes from
// that one. What the overrides say of the preview holds there too, with no edit.
func (r *resolver) succeeds(release, preview string) bool {
	successor := r.ledger.Successor(preview)
	return successor != "" && r.ledger.Descends(release, successor)
}

// line returns the major and minor version of a release, or those of its base if its name has none.
func (r *resolver) line(release string) string {
	return cmp.Or(semver.MajorMinor("v"+strings.TrimPrefix(release, "v")), semver.MajorMinor("v"+strings.TrimPrefix(r.ledger.Base(release), "v")))
}

// reaches reports whether what holds until last holds in a release: last is it
// or comes from it, or it is a preview that branched off earlier than last.
// A reconstruction stands for its whole line of releases.
func (r *resolver) reaches(release, last string) bool {
	if ledger.IsReconstruction(last) {
		return semver.Compare(r.line(release), r.line(last)) <= 0
	}
	base := r.ledger.Base(release)
	return r.ledger.Descends(last, release) || base != "" && base != cmp.Or(r.ledger.Base(last), last) && r.ledger.Descends(last, base)
}

// checkClaims notes the guards that rules claim and kinds lack. That is no
// error, since a preview that is folded in again forgets its old guards.
func (r *resolver) checkClaims(rules []*overrides.Rule, kinds ...*ledger.Kind) {
	for _, rule := range rules {
		for _, digest := range rule.Guards {
			if !slices.ContainsFunc(kinds, func(k *ledger.Kind) bool { return hasGuard(k, digest) }) {
				r.notes.Addf(rule.File, rule.Line, ruleName(rule), "no release has the guard %s", digest)
			}
		}
	}
}

func hasGuard(k *ledger.Kind, digest string) bool {
	for _, guards := range k.Guards {
		if slices.ContainsFunc(guards, func(g guard.Guard) bool { return g.Digest == digest }) {
			return true
		}
	}
	return false
}
