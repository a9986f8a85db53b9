package shipping

import (
	"slices"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
)

func tryBackups(t *testing.T, u user, cli string) {
	server := u.startSandbox(t, sandbox.Options{})
	dir := copyExample(t, "backups")
	u.run(t, dir, cli, "init")
	u.run(t, dir, cli, "apply", "-auto-approve")
	stored := func(name string, path ...string) string {
		values, _ := server.Stored("Postgres", sandbox.RootNamespace, name)
		value, _ := spec.Path(path).Get(values)
		return spec.Encode(value)
	}

	upgrade := []string{"apply", "-auto-approve", "-var=upgrade_to=v18"}
	server.FailJob("orders-before-v18", "the bucket is full")
	failure, _ := u.Command(t.Context(), dir, cli, upgrade...).CombinedOutput()
	wantText(t, string(failure), "the bucket is full")
	wantText(t, stored("orders", "version"), "v17")

	server.FailJob("orders-before-v18", "")
	_, outputs, _ := strings.Cut(u.run(t, dir, cli, upgrade...), "Outputs:")
	wantText(t, outputs, "orders-before-v18")
	wantText(t, stored("orders", "version"), "v18")

	restore := slices.Concat(upgrade, []string{"-var=restore_from=orders-before-v18"})
	wantText(t, strings.Join(strings.Fields(u.run(t, dir, cli, restore...)), " "), "It overwrites Postgres orders-copy.")
	wantText(t, u.run(t, dir, cli, restore...), "0 added, 0 changed, 0 destroyed")
	wantText(t, stored("orders-copy", "databases"), "orders")
	if restores := server.Restores(); restores != 1 {
		t.Errorf("%d restores, want 1", restores)
	}
}
