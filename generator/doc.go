// Package generator is the root of the stages that turn chart schemas into the
// provider's code. The provider's binary links none of them.
//
//	values.schema.json ─chart─▶ ledger ─┐
//	                         overrides ─┴─resolve─▶ emit ─▶ internal/generated
//
// The stages are:
//
//   - upstream fetches a Cozystack tree by its tag.
//   - chart reads a tree's definitions and schemas.
//   - ledger folds them into schemas/, the record of every release.
//   - overrides loads overrides/, which says what no schema does.
//   - resolve joins the two, and makes every decision about an attribute.
//   - emit prints the result as Go.
//   - pipeline runs these in order, and writes only if all succeed.
//
// Beside them, changes compares two releases, bump opens the pull request for a
// new one, verify compares the plan's verdicts with Helm's, and golden holds one
// crowded chart with the code that it must give. The stages share naming,
// markdown and problem. The commands for the provider's users are in tools/.
package generator
