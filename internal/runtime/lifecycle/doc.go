// Package lifecycle sequences the I/O of each request from Terraform: it reads,
// asks package rules what to do, writes, and waits. It knows neither Terraform nor HTTP.
//
// Each request is one method of an [Instance], in a file of that name. What differs
// between API groups is behind [Dialect].
package lifecycle
