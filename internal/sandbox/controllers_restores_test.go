package sandbox_test

import (
	"cmp"
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
)

func (c cluster) install(kind, name, valuesJSON string) {
	c.t.Helper()
	var values spec.Object
	if err := json.Unmarshal([]byte(cmp.Or(valuesJSON, "{}")), &values); err != nil {
		c.t.Fatal(err)
	}
	c.Store(kind, root, name, values)
	c.eventually(c.Idle, name, "is never installed")
}

// withHistory gives db the row a, the backup first, the row b, the backup second and the row c, each an hour after the last.
func (c cluster) withHistory(kind, holderKind, holder string) {
	for _, step := range []string{"a", "first", "b", "second", "c"} {
		if len(step) == 1 {
			c.WriteRow(holderKind, root, holder, step)
		} else {
			c.TakeBackup(kind, root, "db", step)
		}
		c.AgeBackups(time.Hour)
	}
}

// restore waits for the phase in which a restore comes to rest. One that can never end stays Running.
func (c cluster) restore(name, members, phase string) {
	c.t.Helper()
	before := c.Restores()
	c.post(restoreJobs, name, `"spec":{"backupRef":{"name":"first"}`+members+`}`)
	c.awaitPhase(restoreJobs, name, phase)
	if phase == "Running" {
		c.eventually(func() bool { return c.Restores() > before && c.Idle() }, name, "never deletes its target")
	}
}

func (c cluster) wantRows(kind, namespace, name, want string) {
	c.t.Helper()
	rows, hasVolume := c.Rows(kind, namespace, name)
	if !hasVolume {
		rows = []string{"no volume"}
	}
	same(c.t, "the data of "+name, strings.Join(rows, ""), want)
}

func TestWhatARestoreLeavesOfADatabase(t *testing.T) {
	t.Parallel()
	const systemBucket, ownBucket = `{"backup":{"enabled":true,"useSystemBucket":true}}`, `{"backup":{"enabled":true}}`
	const bucket = `"enabled":true,"s3CredentialsSecret":{"name":"s3"}`
	ago := func(minutes time.Duration) string {
		return `{"recoveryTime":"` + time.Now().Add(-minutes*time.Minute).Format(time.RFC3339) + `"}`
	}
	for name, test := range map[string]struct{ kind, source, copy, options, phase, rows string }{
		"Postgres replays to the end":        {"Postgres", "", "{}", "", "Succeeded", "abc"},
		"a time stops it":                    {"Postgres", "", "{}", ago(210), "Succeeded", "a"},
		"a time before the first backup":     {"Postgres", "", "{}", ago(270), "Running", "no volume"},
		"a time after the last commit":       {"Postgres", "", "{}", ago(30), "Running", "no volume"},
		"a misspelt option":                  {"Postgres", "", "{}", strings.Replace(ago(210), "T", "_t", 1), "Succeeded", "abc"},
		"a wrong type drops all options":     {"Postgres", "", "{}", `{"restoreTimeoutSeconds":"9",` + ago(210)[1:], "Succeeded", "abc"},
		"a namespace is ignored":             {"Postgres", "", "", `{"targetNamespace":"other",` + ago(210)[1:], "Succeeded", "a"},
		"the system bucket in place":         {"Postgres", systemBucket, "", "", "Running", "no volume"},
		"the system bucket on a copy":        {"Postgres", "", systemBucket, "", "Running", "no volume"},
		"its own archive in place":           {"Postgres", ownBucket, "", "", "Running", "no volume"},
		"another major version":              {"Postgres", `{"version":"v17"}`, "{}", "", "Running", "no volume"},
		"MariaDB takes the newest dump":      {"MariaDB", "", "{}", "", "Succeeded", "ab"},
		"ClickHouse takes the newest backup": {"ClickHouse", `{"backup":{` + bucket + `}}`, "", "", "Succeeded", "ab"},
		"its copy needs the source's path":   {"ClickHouse", `{"backup":{` + bucket + `}}`, `{"backup":{` + bucket + `}}`, "", "Failed", ""},
		"Etcd takes the named backup":        {"Etcd", "", "", "", "Succeeded", "a"},
		"Etcd makes no copy":                 {"Etcd", "", "{}", "", "Failed", ""},
		"a disk in place stays as it is":     {"VMDisk", "", "", "", "Succeeded", "abc"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c, target, members := start(t, sandbox.Options{Release: "v1.6.2"}), "db", `,"options":`+cmp.Or(test.options, "{}")
			c.install(test.kind, "db", test.source)
			c.withHistory(test.kind, test.kind, "db")
			if test.copy != "" {
				target, members = "copy", members+`,"targetApplicationRef":{"kind":"`+test.kind+`","name":"copy"}`
				c.install(test.kind, target, test.copy)
			}
			c.restore("back", members, test.phase)
			c.wantRows(test.kind, root, target, test.rows)
		})
	}
}

func TestASecondRestoreOfTheSameValuesNeverEndsAndLeavingRecoveryGivesAnEmptyDatabase(t *testing.T) {
	t.Parallel()
	c := start(t, sandbox.Options{Release: "v1.6.2"})
	c.install("Postgres", "db", "")
	c.withHistory("Postgres", "Postgres", "db")
	c.restore("once", "", "Succeeded")
	c.restore("twice", "", "Running")
	c.wantRows("Postgres", root, "db", "no volume")
	c.install("Postgres", "db", "")
	c.wantRows("Postgres", root, "db", "")
}

func TestWhatARestoreLeavesOfAMachine(t *testing.T) {
	t.Parallel()
	c := start(t, sandbox.Options{Release: "v1.6.2"})
	c.install("VMDisk", "boot", "")
	c.install("VMInstance", "db", `{"disks":[{"name":"boot"}]}`)
	c.withHistory("VMInstance", "VMDisk", "boot")
	c.install("VMInstance", "db", `{"disks":[{"name":"boot"}],"external":true}`)
	const renamed = `,"targetApplicationRef":{"kind":"VMInstance","name":"other"}`

	c.restore("renamed", renamed, "Failed")
	c.AddNamespace("elsewhere")
	c.restore("moved", renamed+`,"options":{"targetNamespace":"elsewhere"}`, "Succeeded")
	same(t, "the machines", c.Names("VMInstance", "elsewhere"), []string{"other"})
	c.wantRows("VMDisk", "elsewhere", "boot", "a")

	c.restore("unchanged", `,"options":{"keepOriginalPVC":false}`, "Succeeded")
	c.wantRows("VMDisk", root, "boot", "abc")
	values, _ := c.Stored("VMInstance", root, "db")
	same(t, "the reverted spec", spec.Encode(values), `{"disks":[{"name":"boot"}]}`)
	c.restore("in-place", "", "Succeeded")
	c.wantRows("VMDisk", root, "boot", "a")

	c.AgeBackups(31 * 24 * time.Hour)
	c.post(restoreJobs, "expired", `"spec":{"backupRef":{"name":"first"}}`)
	c.eventually(func() bool { _, hasVolume := c.Rows("VMDisk", root, "boot"); return !hasVolume }, "the disk is never moved aside")

	c.post(backupJobs, "no-group", `"spec":{"applicationRef":{"kind":"VMInstance","name":"db"},"backupClassName":"cozy-default"}`)
	c.post(backupJobs, "with-group", `"spec":{"applicationRef":{"apiGroup":"apps.cozystack.io","kind":"VMInstance","name":"db"},"backupClassName":"cozy-default"}`)
	c.awaitPhase(backupJobs, "with-group", "Succeeded")
	same(t, "the phase without a group", text(c.get(backupJobs.path("no-group")), "status", "phase"), "")
	same(t, "the phase of the expired restore", text(c.get(restoreJobs.path("expired")), "status", "phase"), "Running")
}
