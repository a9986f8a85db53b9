package overrides

import (
	"cmp"
	"slices"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/guard"
)

// Claim is a rule that stands for some of a chart's guards.
type Claim struct {
	// ID is the rule's, or the name of the rule set whose use makes the claim.
	ID     string
	Guards []string
	// Ends says that the rule, or its use, has an until. Except is that of both.
	Ends   bool
	Except []string
}

// Claims returns the rules of an application kind that claim a guard. The set may be nil.
func (s *Set) Claims(kind, digest string) []Claim {
	if s == nil {
		return nil
	}
	rules := s.Common.Rules
	for _, file := range s.Kinds {
		if file.Name == kind {
			rules = slices.Concat(rules, file.Rules)
		}
	}
	var claims []Claim
	add := func(rule, use *Rule) {
		if slices.Contains(rule.Guards, digest) {
			claims = append(claims, Claim{
				ID: cmp.Or(rule.ID, rule.Use), Guards: rule.Guards,
				Ends: rule.Until != "" || use.Until != "", Except: slices.Concat(rule.Except, use.Except),
			})
		}
	}
	for _, rule := range rules {
		add(rule, &Rule{})
		if set := s.Common.RuleSets[rule.Use]; set != nil {
			for _, member := range set.Rules {
				add(member, rule)
			}
		}
	}
	return claims
}

// ClaimIDs returns the ids of claims, sorted and once each.
func ClaimIDs(claims []Claim) []string {
	var ids []string
	for _, claim := range claims {
		ids = append(ids, claim.ID)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

func digests(target *[]string) func(node) {
	return list(func(n node) {
		// A digest may look like a number to YAML, so its text is taken as written.
		if !guard.IsDigest(n.yaml.Value) {
			n.fail("must be the digest of a guard, as `cozygen guards` prints it")
		}
		*target = append(*target, n.yaml.Value)
	})
}

func texts(target *[]string) func(node) {
	return list(func(n node) {
		*target = append(*target, "")
		text(&(*target)[len(*target)-1])(n)
	})
}
