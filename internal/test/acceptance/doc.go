// Package acceptance tests the provider through a real CLI, and asserts what
// the server stored.
//
// COZYSTACK_TEST_CLI picks tofu (the default) or terraform. Tests named TestAcc
// run against the cluster of COZYSTACK_TEST_KUBECONFIG when that is set; all
// others need the sandbox's controls, and always start their own.
package acceptance
