// Package rules decides what a write stores, what it loses, and what the user must be told.
// Its functions are pure: they take [Facts], which the caller has read, and return values.
//
// Start at [Propose]. A plan and an apply both call it. The plan then shows
// [Proposal.Explain], and the apply writes only what passes [Proposal.Verify].
package rules
