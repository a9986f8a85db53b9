package acceptance_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

// redisBlocks declares a Redis of each name, under that name, with the same lines.
func redisBlocks(lines string, names ...string) string {
	var hcl strings.Builder
	for _, name := range names {
		fmt.Fprintf(&hcl, "resource \"cozystack_redis\" %[1]q {\n  name = %[1]q\n  %[2]s\n}\n", name, lines)
	}
	return hcl.String()
}

// wantRedises asserts which Redis objects the root namespace holds.
func wantRedises(t *testing.T, w *harness.Workspace, names ...string) {
	t.Helper()
	slices.Sort(names)
	if got := w.Sandbox.Names("Redis", sandbox.RootNamespace); !slices.Equal(got, names) {
		t.Errorf("the server has the Redis objects %v, want %v", got, names)
	}
}

// recreateRedis is someone else deleting a Redis and making another of its name.
func recreateRedis(w *harness.Workspace, name string) {
	w.Sandbox.Remove("Redis", sandbox.RootNamespace, name)
	w.Store("Redis", name, `{"replicas": 1, "size": "9Gi"}`)
}
