// Package promise holds the provider to "nothing lost, no change that the plan
// did not show" and to keeping secrets, under random sequences of events.
//
// It plays Terraform's part of the protocol against the sandbox, which is far
// quicker than a CLI. For a long run with other seeds:
//
//	go test ./internal/test/promise -run Lost -timeout 0 -rapid.checks 20000 -rapid.seed 7
package promise
