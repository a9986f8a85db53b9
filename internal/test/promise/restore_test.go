package promise_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"pgregory.net/rapid"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
)

func drawPostgres(d drawer) spec.Object {
	values := spec.Object{"version": "v18"}
	if d.chance(5, "an older version") {
		values["version"] = "v17"
	}
	if d.chance(3, "backup settings") {
		values["backup"] = spec.Object{"enabled": d.chance(2, "enabled"), "useSystemBucket": d.chance(2, "system bucket")}
	}
	return values
}

// The source has the row a, a backup, the row b, another backup and the row c, each an hour after the last.
// Whatever the restore asks for, it is either refused with nothing touched, or brings back the rows of that time.
func TestARestoreDoesWhatWasAskedOrTouchesNothing(t *testing.T) {
	const root, postgres = sandbox.RootNamespace, "Postgres"
	p := startPlatform(t)
	tenant, schemas := p.connect(t, sandbox.TenantAdmin)
	cases, restored := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		cases++
		d, source := drawer{t: t}, fmt.Sprint("db", cases)
		p.sandbox.Store(postgres, root, source, drawPostgres(d))
		for _, step := range []string{"a", "-1", "b", "-2", "c"} {
			if len(step) == 1 {
				p.sandbox.WriteRow(postgres, root, source, step)
			} else {
				p.sandbox.TakeBackup(postgres, root, source, source+step)
				defer p.sandbox.RemoveObject(sandbox.Address{Group: sandbox.BackupsGroup, Kind: "Backup", Namespace: root, Name: source + step})
				defer p.sandbox.RemoveObject(sandbox.Address{Group: sandbox.BackupsGroup, Kind: "BackupJob", Namespace: root, Name: source + step})
			}
			p.sandbox.AgeBackups(time.Hour)
		}
		tf := &terraform{t: t, server: tenant, schemas: schemas, typeName: "cozystack_restore_job", name: source}
		tf.state = tftypes.NewValue(tf.of(), nil)
		block, target := tf.block(), source
		block["wait_for_ready"], block["wait_timeout"] = tftypes.NewValue(tftypes.Bool, true), text("2m")
		if d.chance(2, "a copy") {
			target += "-copy"
			p.sandbox.Store(postgres, root, target, drawPostgres(d))
			reference := nullMembers(block["target_application_ref"].Type())
			reference["kind"], reference["name"] = text(postgres), text(target)
			block["target_application_ref"] = tftypes.NewValue(block["target_application_ref"].Type(), reference)
		}
		backup := rapid.SampledFrom([]string{"-2", "-1"}).Draw(t, "backup")
		block["backup_name"] = text(source + backup)
		// Without a time, only the newest backup stands for the newest state.
		want := map[string]string{"-2": "abc", "-1": "a"}[backup]
		if minutes := rapid.SampledFrom([]int{0, 90, 150, 210, 270, -60}).Draw(t, "minutes ago"); minutes != 0 {
			key := rapid.SampledFrom([]string{"recoveryTime", "recoveryTime", "recoveryTime", "recovery_time"}).Draw(t, "key")
			block["options"] = text(spec.Encode(spec.Object{key: time.Now().Add(-time.Duration(minutes) * time.Minute).Format(time.RFC3339)}))
			want = map[int]string{90: "ab", 150: "ab", 210: "a", 270: "a", -60: "abc"}[minutes]
		}
		rows := func() string {
			held, hasVolume := p.sandbox.Rows(postgres, root, target)
			return fmt.Sprint(strings.Join(held, ""), hasVolume)
		}
		before := rows()
		change := tf.plan(tftypes.NewValue(tf.of(), block))
		// Nothing tells the version of someone else's backup, so the plan can only warn of a target that is older than the source.
		warned := slices.ContainsFunc(tf.warnings, func(d *tfprotov6.Diagnostic) bool { return strings.Contains(d.Summary, "older version") })
		if change != nil && !warned {
			tf.apply(change)
		}
		switch {
		case tf.state.IsNull() && rows() != before:
			t.Fatalf("a refused restore changed the data from %s to %s", before, rows())
		case !tf.state.IsNull() && rows() != fmt.Sprint(want, true):
			t.Fatalf("the restore left %s, want %s", rows(), want)
		case !tf.state.IsNull():
			restored++
		}
	})
	if restored < cases/10 {
		t.Errorf("only %d of %d restores ran", restored, cases)
	}
}
