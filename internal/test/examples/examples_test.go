package examples_test

import (
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/examples"
)

func TestWhichReleasesAnExampleIsFor(t *testing.T) {
	const all = "v1.5.4 v1.6.2 pr-3797"
	for text, want := range map[string]string{
		`resource "cozystack_redis" "a" { replicas = 1 }`:                                          all,
		`resource "cozystack_redis" "a" { replicaz = 1 }`:                                          all,
		`resource "other_redis" "a" {}`:                                                            all,
		`data "cozystack_kubernetes_nodes" "a" {}`:                                                 "v1.6.2 pr-3797",
		`resource "cozystack_etcd" "a" { backup = {} }`:                                            "v1.5.4",
		`resource "cozystack_kubernetes" "a" { node_groups = { a = { log_serial_console = 1 } } }`: "pr-3797",
		"# For Cozystack up to v1.5.\r\n":                                                          "v1.5.4",
		"# For Cozystack v1.6 and later, which has pools.\n":                                       "v1.6.2 pr-3797",
	} {
		example := examples.Parse(t, "main.tf", 1, []byte(text))
		var got []string
		for release := range strings.FieldsSeq(all) {
			if example.IsFor(t, release) {
				got = append(got, release)
			}
		}
		if got := strings.Join(got, " "); got != want {
			t.Errorf("%s is for %q, want %q", text, got, want)
		}
	}
}
