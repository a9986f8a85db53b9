// Package verify holds the plan's verdicts against `helm template`.
//
// It draws specs from each chart's schema, asks the plan about each, and has
// Helm render what the provider would store. What Helm renders is then read as
// Kubernetes would read its names. docs/maintainers/verifying.md has the method.
package verify
