// Package lifecycle holds the provider's rules: what a plan says, and what a
// create, an update, a refresh, an import and a delete do. It works on specs and
// a [Record], returns values and findings, and knows neither Terraform nor HTTP.
//
// Each request from Terraform is one method of an [Instance], in a file of that
// name. Read plan.go, then update.go: both ask losses.go what a write loses.
// What differs between API groups is behind [Dialect].
package lifecycle
