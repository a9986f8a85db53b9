// Package expr evaluates the CEL expressions of the overrides: the rules that
// charts put on a spec, and the outputs that come from other objects.
//
// The generator type-checks each expression with [CheckRule] or [CheckOutput].
// The provider then only parses one, the first time that it needs its value.
// docs/maintainers/expressions.md lists the variables and functions.
package expr
