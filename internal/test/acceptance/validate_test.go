package acceptance_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestValidateObjectsToWhatNoKnownReleaseAllows(t *testing.T) {
	t.Parallel()
	w := newAudited(t)
	// A later release may allow more values, so validate only warns of these.
	const laterReleases = "unless the cluster's own schema allows it"
	cases := []struct {
		kind, line string
		// want is what the diagnostic says. Without it, the line is valid.
		want []string
	}{
		{"redis", `version = "v99"`, []string{"version", "v8", "v7", laterReleases}},
		{"kubernetes", `oidc = { users = [{ email = "a@example.org", role = "owner" }] }`, []string{"oidc.users[0].role", "admin", "view", laterReleases}},
		{"kubernetes", `version = "v1.30"`, nil},
		{"redis", `size = "1 GB"`, []string{"size", "quantity"}},
		{"kubernetes", `node_groups = { web = { disk_size = "lots" } }`, []string{"node_groups.web.disk_size", "quantity"}},
		{"tenant", `resource_quotas = { cpu = "many" }`, []string{"resource_quotas.cpu", "quantity"}},
		{"kubernetes_nodes", `max_unavailable = -1`, []string{"max_unavailable", "at least 0", laterReleases}},
		{"kubernetes_nodes", `max_unavailable = 2147483648`, []string{"max_unavailable", "at most 2147483647", laterReleases}},
		{"kubernetes_nodes", `max_unavailable = 0`, nil},
		{"kubernetes_nodes", `max_unavailable = 2147483647`, nil},
		{"kubernetes", `control_plane = { api_server = { extra_volumes = ["{}", "{name: audit"] } }`, []string{"extra_volumes[1]", "JSON"}},
		{"kubernetes", `addons = { cilium = { values_override = "debug: true" } }`, []string{"values_override", "JSON"}},
		{"redis", `wait_timeout = "soon"`, []string{"wait_timeout", "soon"}},
		{"redis", `timeouts = { create = "-1s" }`, []string{"timeouts.create", "-1s"}},
		{"redis", `metadata = { labels = { team = "a b" } }`, []string{"team"}},
		{"redis", `metadata = { annotations = { "terraform.cozystack.io/create-id" = "x" } }`, []string{"Reserved annotation"}},
	}
	var config strings.Builder
	for i, c := range cases {
		fmt.Fprintf(&config, "resource \"cozystack_%s\" \"case%02d\" {\nname = \"x\"\n%s\n}\n", c.kind, i, c.line)
	}
	result := w.Configure(config.String()).Validate()
	for i, c := range cases {
		severity := "error"
		if slices.Contains(c.want, laterReleases) {
			severity = "warning"
		}
		if refused := result.Has(severity, append(c.want, fmt.Sprintf("case%02d", i))...); refused != (c.want != nil) {
			t.Errorf("%s: refused is %t, for an error with %q", c.line, refused, c.want)
		}
	}
	if t.Failed() {
		t.Log(result)
	}
	if requests := w.Sandbox.Requests(); len(requests) > 0 {
		t.Errorf("validate made %d requests", len(requests))
	}
}

func TestAPlanHidesTheOIDCConfiguration(t *testing.T) {
	t.Parallel()
	w := newAudited(t)
	shown := w.Configure(`resource "cozystack_kubernetes" "k" {
		name = "k"
		oidc = { mode = "CustomConfig", custom_config = { config = "clientSecret: not-for-the-terminal" } }
	}`).Run("apply", "-auto-approve", "-no-color").OK().Output
	hidden := regexp.MustCompile(`\+ config += \(sensitive value\)`)
	if strings.Contains(shown, "not-for-the-terminal") || !hidden.MatchString(shown) || !strings.Contains(shown, "CustomConfig") {
		t.Errorf("the plan should hide config, and show mode:\n%s", shown)
	}
	w.WantStored("Kubernetes", "k", `{"oidc": {"mode": "CustomConfig", "customConfig": {"config": "clientSecret: not-for-the-terminal"}}}`)
}
