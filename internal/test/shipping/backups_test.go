package shipping

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
)

// tryBackups follows the guide: a nightly plan, an upgrade after a backup, a restore into a copy, and one in place.
func tryBackups(t *testing.T, u user, cli string) {
	const root = sandbox.RootNamespace
	server := u.startSandbox(t, sandbox.Options{})
	dir := copyExample(t, "backups")
	arguments := []string{"apply", "-auto-approve"}
	apply := func(more ...string) string {
		t.Helper()
		arguments = append(arguments, more...)
		return strings.Join(strings.Fields(u.run(t, dir, cli, arguments...)), " ")
	}
	write := func(row string) {
		server.WriteRow("Postgres", root, "orders", row)
		server.AgeBackups(time.Hour)
	}
	want := func(name, version, rows string) {
		t.Helper()
		values, _ := server.Stored("Postgres", root, name)
		held, _ := server.Rows("Postgres", root, name)
		if spec.Member[string](values, "version") != version || strings.Join(held, "") != rows {
			t.Fatalf("%s is on %v with the rows %q, want %s and %q", name, values["version"], held, version, rows)
		}
	}
	u.run(t, dir, cli, "init")
	wantNoWarning(t, u.run(t, dir, cli, "plan"))
	wantText(t, apply(), "Postgres orders does not exist, so there is nothing to back up")
	write("a")

	server.FirePlan(root, "orders-nightly", "night-1")
	server.AgeBackups(30 * time.Hour)
	server.FailJob("night-2", "the bucket is full")
	server.FirePlan(root, "orders-nightly", "night-2")
	failing := apply("-var=postgres_version=v18")
	for _, text := range []string{"The last nightly backup failed.", "more than a day old", "night-2 says: the bucket is full"} {
		wantText(t, failing, text)
	}
	want("orders", "v18", "a")
	_, taken, _ := strings.Cut(failing, `backups = tolist([ "`)
	beforeUpgrade, _, _ := strings.Cut(taken, `"`)
	wantText(t, beforeUpgrade, "orders-v17-")

	wantText(t, apply(fmt.Sprintf(`-var=copy={backup=%q, version="v17"}`, beforeUpgrade)), "It overwrites Postgres orders-copy.")
	want("orders-copy", "v17", "a")

	// The data of the backup does not load into the upgraded database.
	write("b")
	halfAnHourAgo := time.Now().Add(-30 * time.Minute).Format(time.RFC3339)
	rollback := func(backup string) string {
		return fmt.Sprintf(`-var=rollback={backup=%q, time=%q}`, backup, halfAnHourAgo)
	}
	refusal, _ := u.Command(t.Context(), dir, cli, append(arguments, rollback(beforeUpgrade))...).CombinedOutput()
	wantText(t, string(refusal), "another major version")
	want("orders", "v18", "ab")

	server.FirePlan(root, "orders-nightly", "night-3")
	server.AgeBackups(time.Hour)
	server.WriteRow("Postgres", root, "orders", "mistake")
	apply(rollback("night-3"))
	apply()
	want("orders", "v18", "ab")
	if restores := server.Restores(); restores != 2 {
		t.Errorf("%d restores, want 2", restores)
	}
	wantNoWarning(t, u.run(t, dir, cli, append([]string{"plan", "-detailed-exitcode"}, arguments[2:]...)...))
}
